package catalog

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/propmaster/propmaster/requests"
)

// judge gives a verdict to the art that oak has now, and returns the order after it.
func judge(t failer, order *requests.Order, s Store, verdict requests.State) *requests.Order {
	c, _, err := s.Read()
	if err != nil {
		t.Fatal(err)
	}
	review := requests.Review{Verdict: verdict, Hash: ArtHash([]*Sprite{c.Find("oak")})}
	_, after, diags := order.Edit([]requests.Change{{ID: "oak", Review: &review}})
	if diags.HasErrors() {
		t.Fatal(diags)
	}
	return after
}

func TestLastApprovedAndRejectedPixelsOutliveAnyRepack(t *testing.T) {
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "order.csv"), []byte("id\noak\n"))
	options := requests.Options{Tracking: "tracking.yaml", Signature: func() (string, time.Time) { return "lead", time.Unix(0, 0) }}
	rapid.Check(t, func(rt *rapid.T) {
		order, _, err := requests.Read(os.DirFS(dir), []string{"order.csv"}, options)
		if err != nil {
			rt.Fatal(err)
		}
		s := Store{Dir: t.TempDir()}
		last := map[requests.State]int{}
		steps := rapid.SliceOfN(rapid.SampledFrom([]requests.State{"", requests.Approved, requests.Retake}), 1, 4).Draw(rt, "verdicts")
		for i, verdict := range steps {
			mustMerge(rt, s, newBatch(t, "trees", seeds{"oak": i + 1}), MergeOptions{})
			if verdict != "" {
				order = judge(rt, order, s, verdict)
				last[verdict] = i + 1
			}
			s.Reviewed = order
			if _, diags, err := s.Repack(t.Context(), Packing{}, false); err != nil || diags.HasErrors() {
				rt.Fatal(diags, err)
			}
		}
		c, _, _ := s.Read()
		h := c.Histories(order)[order.Find("oak")]
		if len(h.Versions) != len(steps) {
			rt.Fatalf("%d versions, want %d", len(h.Versions), len(steps))
		}
		for verdict, got := range map[requests.State]*Version{requests.Approved: h.LastApproved(), requests.Retake: h.LastRejected()} {
			if (got == nil) != (last[verdict] == 0) {
				rt.Fatalf("the last %s is %v, want picture %d", verdict, got, last[verdict])
			} else if got != nil {
				sameVisible(rt, "oak", must(c.Canvas(got.Sprites[0])), picture(last[verdict]))
			}
		}
	})
}

func TestAnApprovalThatIsOverruledDoesNotCount(t *testing.T) {
	versions := []*Version{{Hash: "a"}, {Hash: "b"}}
	for _, overruling := range []requests.State{requests.Retake, requests.Withdrawn} {
		h := newHistory(versions, []requests.Verdict{
			{Verdict: requests.Approved, Hash: "a"}, {Verdict: requests.Approved, Hash: "b"}, {Verdict: overruling, Hash: "b"},
		})
		if got := h.LastApproved(); got != versions[0] {
			t.Errorf("after %s the last approved version is %v", overruling, got)
		}
	}
}
