package gate_test

import (
	"errors"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"gopkg.in/yaml.v3"

	"github.com/propmaster/propmaster/cmd/internal/bake"
	"github.com/propmaster/propmaster/cmd/internal/gate"
	"github.com/propmaster/propmaster/cmd/internal/maps/importer"
	"github.com/propmaster/propmaster/cmd/internal/maps/worldgen"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/cmd/internal/tracker"
	"github.com/propmaster/propmaster/usage"
)

func referenceProject(t *testing.T) *project.Project {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../../../internal/sample/felucca")); err != nil {
		t.Fatal(err)
	}
	p, err := project.Open(dir)
	if err == nil {
		_, _, err = importer.GenerateWorld(t.Context(), p, importer.GenerateOptions{Options: worldgen.Options{Seed: 1}})
	}
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// gate returns the report, and the props that it names as unused.
func runGate(t *testing.T, p *project.Project) (report *usage.Report, unused []string) {
	t.Helper()
	report, _, err := gate.Run(t.Context(), p, usage.Options{FailUnused: true})
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range report.Findings {
		if f.Kind == "unused" {
			unused = append(unused, f.ID)
		}
	}
	return report, slices.Sorted(slices.Values(unused))
}

// outOfReach asks the rules themselves which props they cannot reach.
func outOfReach(t *testing.T, p *project.Project) (ids []string) {
	t.Helper()
	order, _, err := p.Order()
	if err != nil {
		t.Fatal(err)
	}
	byProp, diags, err := tracker.RulesByProp(p, order)
	if byProp == nil {
		t.Fatal(diags, err)
	}
	return slices.DeleteFunc(slices.Sorted(slices.Values(order.IDs())), func(id string) bool { return len(byProp[id]) > 0 || order.Find(id).Cut })
}

// hollow keeps a rule file's names and takes all else out, since a bake refuses rules that name a missing
// set, vignette or site. What is left leads only to a prop that is cut.
func hollow(t *testing.T, text []byte) []byte {
	t.Helper()
	var file struct {
		Sets, Vignettes map[string]any
		Rules           map[string]map[string]any
	}
	if err := yaml.Unmarshal(text, &file); err != nil {
		t.Fatal(err)
	}
	sets := map[string]any{}
	sites := map[string]any{}
	for _, name := range slices.AppendSeq(slices.Collect(maps.Keys(file.Sets)), maps.Keys(file.Vignettes)) {
		sets[name] = "stand_in"
	}
	for name, rule := range file.Rules {
		if rule["at"] != nil {
			sites[name] = map[string]any{"at": rule["at"], "place": "stand_in", "chance": 0}
		}
	}
	text, err := yaml.Marshal(map[string]any{"sets": sets, "rules": sites})
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func overwrite(t *testing.T, p *project.Project, name string, data []byte) {
	t.Helper()
	if err := os.WriteFile(p.Abs(name), data, 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestTakingOutARuleFileFailsExactlyItsProps(t *testing.T) {
	p := referenceProject(t)
	overwrite(t, p, "assets/requests/stand-in.csv", []byte("Prop,Status\nstand_in,cut\n"))
	whole, _ := runGate(t, p)
	files, err := p.RuleFiles()
	if !whole.Passed || len(whole.Props) != 1106 || len(files) < 9 || err != nil {
		t.Fatalf("the reference project must pass at first: %v, %v, %v", whole.Findings, files, err)
	}
	for _, file := range files {
		text, err := os.ReadFile(p.Abs(file))
		if err := errors.Join(err, os.Remove(p.Abs(file))); err != nil {
			t.Fatal(err)
		}
		report, unused := runGate(t, p)
		if diff := cmp.Diff(outOfReach(t, p), unused); diff != "" || report.Passed || len(unused) == 0 {
			t.Errorf("without %s, passed is %v; out of reach (-) and named by the gate (+):\n%s", file, report.Passed, diff)
		}
		for i, v := range whole.Props {
			if ownedBy(v, file) && report.Props[i].Used {
				t.Errorf("without %s, which has all its rules, %s still passes", file, v.ID)
			}
		}
		overwrite(t, p, file, hollow(t, text))
		summary, _, err := bake.Share(p, nil).Run(t.Context(), bake.Request{})
		if err != nil {
			t.Fatalf("without %s: %v", file, err)
		}
		if placed := slices.DeleteFunc(unused, func(id string) bool { return summary.Props[id] == 0 }); len(placed) > 0 {
			t.Errorf("without %s, a bake places what the gate calls unused: %s", file, strings.Join(placed, ", "))
		}
		overwrite(t, p, file, text)
	}
}

// ownedBy reports whether all the rules that place a prop are in one file.
func ownedBy(v *usage.Verdict, file string) bool {
	return !slices.ContainsFunc(v.Ways, func(w usage.Way) bool { return w.Reason == "" && w.Chain[0].File != file })
}
