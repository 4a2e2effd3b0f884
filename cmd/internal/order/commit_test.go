package order

import (
	"bytes"
	"cmp"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/disintegration/imaging"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/cmd/internal/art"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/cmd/internal/tracker"
	"github.com/propmaster/propmaster/internal/safefile"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

const orderFile = "assets/requests/o.csv"

// newProject has one prop, oak, with a sprite and a rule.
func newProject(t *testing.T) *project.Project {
	var sprite bytes.Buffer
	must(0, png.Encode(&sprite, imaging.New(4, 4, color.Black)))
	dir := t.TempDir()
	must(0, os.CopyFS(dir, fstest.MapFS{
		orderFile:             {Data: []byte("id\noak\n")},
		"assets/rules/r.yaml": {Data: []byte("rules: {r: {scatter: oak, density: 0.1}}\n")},
		"art/oak.png":         {Data: sprite.Bytes()},
	}))
	p := must(project.Open(dir))
	_, diags, err := art.Merge(t.Context(), p, []string{p.Abs("art")}, "", catalog.MergeOptions{}, nil)
	must(0, cmp.Or(err, diags.Err()))
	return p
}

// killedRename does the first steps of Commit, and stops as a kill would.
func killedRename(t *testing.T, p *project.Project, steps int) {
	s, _, err := tracker.ReadStatus(p, tracker.ForEdit)
	must(0, err)
	r := &renaming{project: p, status: s, given: pair{"oak", "beech"}, files: map[string][]byte{}, sprites: map[string]string{}}
	must(0, r.plan())
	var set safefile.Set
	for _, name := range project.SortedNames(r.files) {
		must(0, set.AddBytes(p.Abs(name), r.files[name]))
	}
	journal := must(set.Begin(p.Abs(journalFile), Change{Command: "order rename", Sprites: r.sprites}))
	if steps > 0 {
		must(p.Store(nil).Rename(t.Context(), r.sprites))
	}
	for _, m := range journal.Moves[:max(steps-1, 0)] {
		must(0, os.Rename(filepath.Join(filepath.Dir(p.Abs(m.File)), m.Temp), p.Abs(m.File)))
	}
}

// names returns what the order, the rules and the catalog call the prop.
func names(p *project.Project) string {
	c, _, err := p.OpenCatalog()
	must(0, err)
	row := strings.Fields(string(must(os.ReadFile(p.Abs(orderFile)))))[1]
	rule := strings.Fields(string(must(os.ReadFile(p.Abs("assets/rules/r.yaml")))))[3]
	return row + " " + rule + " " + c.Sprites[0].ID
}

func TestTheNextCommandFinishesOrUndoesAKilledRename(t *testing.T) {
	for steps := range 5 {
		p := newProject(t)
		killedRename(t, p, steps)
		diags := must(Recover(t.Context(), p))
		want := "beech beech, beech"
		if steps == 0 {
			want = "oak oak, oak"
		}
		if got := names(p); got != want || len(diags) != 1 {
			t.Errorf("killed after %d steps: %q, want %q; %v", steps, got, want, diags)
		}
		left := must(doublestar.Glob(os.DirFS(p.Root), "**/{.*.tmp,"+journalFile+"}"))
		if len(left) > 0 {
			t.Errorf("killed after %d steps: %v are left", steps, left)
		}
	}
}

func TestAnEditMadeAfterTheKillIsKept(t *testing.T) {
	p := newProject(t)
	killedRename(t, p, 1)
	must(0, os.WriteFile(p.Abs(orderFile), []byte("id\noak\nelm\n"), 0o666))
	diags := must(Recover(t.Context(), p))
	if len(diags) != 1 || !strings.Contains(diags[0].String(), orderFile+" changed since; run it again") {
		t.Fatalf("got %v", diags)
	}
	_, diags, err := Rename(t.Context(), p, "oak", "beech", false)
	must(0, cmp.Or(err, diags.Err()))
	if text := string(must(os.ReadFile(p.Abs(orderFile)))); text != "id\nbeech\nelm\n" || names(p) != "beech beech, beech" {
		t.Errorf("the order is %q, and the names are %q", text, names(p))
	}
}
