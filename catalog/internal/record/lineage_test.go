package record

import (
	"slices"
	"testing"
)

// delivering returns a sealed record with one version, which supersedes those of the earlier records.
func delivering(s Sprite, earlier ...*Record) *Record {
	s.Frame = [4]int{0, 0, 1, 1}
	for _, r := range earlier {
		s.Supersedes = append(s.Supersedes, r.Hash)
	}
	r := &Record{Sprites: []Sprite{s}}
	r.Seal(s.Batch)
	return r
}

func TestLineageIsOldestFirstAcrossARename(t *testing.T) {
	var records []*Record
	batches := []string{"e", "a", "d", "b", "c"}
	for _, batch := range batches {
		records = append(records, delivering(Sprite{Delivery: Delivery{ID: "oak", Batch: batch}}, records...))
	}
	rename := &Record{
		Sprites: []Sprite{{Delivery: Delivery{ID: "elm", Batch: "renamed"}, Was: "oak"}},
		Removed: []Removal{{"oak", Resolve(records).Of("oak").Known}},
	}
	rename.Seal("rename")
	var got []string
	for _, v := range Resolve(append(records, rename)).Lineage("elm") {
		got = append(got, v.Batch)
	}
	if want := slices.Concat(batches, []string{"renamed"}); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAfterOrdersRecordsOfDifferentFrames(t *testing.T) {
	for _, batch := range []string{"a", "b", "c", "d", "e", "f"} {
		first := delivering(Sprite{Delivery: Delivery{ID: "torch_0", Batch: batch}})
		second := &Record{After: []string{first.Hash}, Sprites: []Sprite{{Delivery: Delivery{ID: "torch_1"}}}}
		second.Seal(batch)
		if Resolve([]*Record{second, first}).Compare(first, second) >= 0 {
			t.Errorf("batch %s: the later record comes first", batch)
		}
	}
}

func TestARepackCanKeepAnOldVersion(t *testing.T) {
	old := delivering(Sprite{Delivery: Delivery{ID: "oak", Hash: "old", Anchor: [2]float64{1, 2}}})
	now := delivering(Sprite{Delivery: Delivery{ID: "oak", Hash: "new"}}, old)
	place := Place{Frame: [4]int{7, 7, 1, 1}}
	repack := &Record{Moved: []Move{{ID: "oak", Record: old.Hash, Place: place}}}
	repack.Seal("repack")
	state := Resolve([]*Record{old, now, repack})
	kept := state.Lineage("oak")[0]
	if kept.Home != repack || kept.At != place || kept.Anchor != [2]float64{1, 2} {
		t.Errorf("the old version is %+v", kept)
	}
	if live := state.Of("oak").Live; len(live) != 1 || live[0].Hash != "new" {
		t.Errorf("the live versions are %+v", live)
	}
}
