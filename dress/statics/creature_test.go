package statics_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/propmaster/propmaster/dress/statics"
)

func TestTheVectorsHoldOnEveryProcessor(t *testing.T) {
	data, err := os.ReadFile("../../docs/routine-vectors.json")
	var vectors []struct {
		Routine statics.Routine
		Poses   []struct {
			Clock int64
			statics.Pose
		}
	}
	if err != nil || json.Unmarshal(data, &vectors) != nil || len(vectors) == 0 {
		t.Fatal("the vectors cannot be read", err)
	}
	for i, v := range vectors {
		for _, want := range v.Poses {
			if got := v.Routine.At(want.Clock); got != want.Pose {
				t.Errorf("routine %d at %d: got %+v, want %+v", i, want.Clock, got, want.Pose)
			}
		}
	}
}

func TestTheLeashIsACircleAroundTheCreature(t *testing.T) {
	r := statics.Routine{Period: 2000, Day: 1000, Span: 1000, Leash: 500, Steps: []statics.Step{{X: 1000, Y: 1000}, {Start: 1000, X: 3000, Y: 1000}}}
	if !r.InReach(0, 1300, 1400) || r.InReach(0, 1301, 1400) || r.InReach(500, 1300, 1400) || !r.InReach(500, 2500, 1000) {
		t.Error("the leash is not 500 units from where the creature is")
	}
}

func TestAGameLinksNoSpreadsheetOrParser(t *testing.T) {
	out, err := exec.Command("go", "list", "-deps", ".", "../detail").Output()
	if err != nil {
		t.Fatal(err)
	}
	for name := range strings.FieldsSeq(string(out)) {
		if host, _, _ := strings.Cut(name, "/"); strings.Contains(host, ".") &&
			!strings.Contains(name, "klauspost/compress") && !strings.Contains(name, "opensimplex") && !strings.Contains(name, "propmaster/dress/") {
			t.Errorf("it imports %s", name)
		}
	}
}
