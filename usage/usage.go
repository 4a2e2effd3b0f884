// Package usage tells which ordered props are placed, and gives the proof.
//
// Finding a prop's name is no proof. A prop is used if a rule that can fire reaches it, or if a string in one
// of the game's own files names it outside a comment.
package usage

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"slices"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/dress/rules"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/requests"
)

// Diagnostics are remarks about users' files, each with its place.
type Diagnostics = diag.List

// Input is what the gate looks at. It needs an order, and rules or sources.
type Input struct {
	Order *requests.Order
	Rules *rules.Book
	// Worlds need no pixels. With none, the rules' conditions are taken on trust.
	Worlds []*world.World

	// FS holds the Sources, and the RuleFiles, whose comments help to explain a finding.
	FS                 fs.FS
	Sources, RuleFiles []string
	Game

	// Catalog may be nil. CatalogFile is where findings about its sprites point. Companions are the suffixes
	// of maps that go with a sprite.
	Catalog     *catalog.Catalog
	CatalogFile string
	Companions  []string
	// Bakes are read if Options.Baked is set.
	Bakes []Bake

	// Waivers are the entries of the allow-list and the baseline.
	Waivers []Waiver
	Options
}

// Game tells how the game finds its sprites. Any part may be left out.
type Game struct {
	// Roots are the folders that the sources lie in. A path in a source may start from one.
	Roots []string
	// ArtFolders hold only sprites: the exports and the batches. ExportNames start the names of the exports' own files.
	ArtFolders, ExportNames []string
	// Constants are the files of names that exports write. A use of such a name is proof.
	Constants []string
	// NamedIn lists the keys and the functions whose strings always name a sprite. A function may have
	// the number of one argument after a colon, as in image:4.
	NamedIn []string
	// Suffixes make names at run time: a prop whose id is a used name and one of these is used too.
	Suffixes []string
	// Loaded has the folders and the globs of sprites that the game loads whole.
	Loaded []Loaded
}

// Loaded is a folder or a glob, of ids or of the game's pictures.
type Loaded struct {
	Glob string
	// Except says that the game does not load these, although a format or another entry fits them.
	Except bool
	// Pos is where the settings have it.
	Pos diag.Pos
}

// Options say what fails the gate, besides faults in the rules and stale waivers, which always do.
type Options struct {
	// FailUnused fails on a prop that nothing places.
	FailUnused bool
	// Strict accepts no proof by a glob, tag, placeholder or format.
	Strict bool
	// Baked accepts a rule's proof only if a bake holds the prop.
	Baked bool
	// FailMissing and FailUnapproved fail on a placed prop with no real art, or none that is approved.
	// FailMissing also fails on a string in the game that names a renamed or a cut prop.
	FailMissing, FailUnapproved bool
	// FailBroken fails on every string in the game that asks for a sprite which no export would hold.
	FailBroken bool
}

// ErrNothingToSearch tells that there is no rule and no source, so that every prop would be unused.
var ErrNothingToSearch = errors.New("nothing to search")

// gate is one run of the checks.
type gate struct {
	Input
	report   *Report
	verdicts map[*requests.Prop]*Verdict
	art      map[*requests.Prop][]*catalog.Sprite
	// spare has the sprites that answer no wanted prop, and whether a source places them.
	spare map[*catalog.Sprite]bool
	// removed has the folded ids that the catalog once held.
	removed map[string]bool

	index     *index
	described slotSet
	habits    habits
	suspects  []suspect
	// filesWith has the files that each suspect name is found in.
	filesWith map[string][]string
	// firstNamed has the first live string for each folded name, and gameKeys the names that the game gives to pictures.
	firstNamed map[string]diag.Pos
	gameKeys   map[string]bool

	// files and stats keep what is known of the disk. See filesNamed and exists.
	files map[string][]string
	stats map[string]bool
}

func newGate(in Input) *gate {
	return &gate{
		Input: in, report: &Report{Props: []*Verdict{}, Findings: []Finding{}, Skipped: map[string]int{}}, verdicts: map[*requests.Prop]*Verdict{},
		habits: newHabits(), firstNamed: map[string]diag.Pos{}, gameKeys: map[string]bool{}, stats: map[string]bool{},
	}
}

// Check runs the gate. It reads no pixels. If a source cannot be read, the error is a [Diagnostics].
func Check(ctx context.Context, in Input) (*Report, error) {
	if in.Order == nil || len(in.Order.Props) == 0 {
		return nil, errors.New("the order has no props, so there is nothing to check")
	}
	g := newGate(in)
	for _, p := range in.Order.Props {
		if !p.Cut {
			g.verdicts[p] = &Verdict{ID: p.ID, Group: p.Group, Pos: p.Pos, prop: p}
			g.report.Props = append(g.report.Props, g.verdicts[p])
		}
	}
	g.sortArt()
	hasRules := g.followRules()
	if err := g.searchSources(ctx); err != nil {
		return nil, err
	}
	if !hasRules && g.report.Searched == 0 {
		return nil, ErrNothingToSearch
	}
	g.followLoaded()
	g.followSuffixes()
	g.followTwins()
	g.doubtWays()
	g.judge()
	g.checkReferences()
	g.explainMisses()
	g.warnOfBroadProof()
	g.checkArt()
	g.waive()
	g.suggest()
	g.report.order = in.Order
	g.report.baked = in.Baked
	g.report.finish()
	return g.report, nil
}

// Failed returns the report of a gate that could not run, so that CI has something to show.
func Failed(diags Diagnostics) *Report {
	r := &Report{Props: []*Verdict{}, Findings: []Finding{}}
	for _, d := range diags {
		r.Findings = append(r.Findings, Finding{Kind: badInput, Diagnostic: d})
	}
	r.finish()
	return r
}

// add records a finding. The result is good until the next.
func (g *gate) add(kind, id string, severity diag.Severity, at diag.Pos, format string, args ...any) *Finding {
	var list diag.List
	g.report.Findings = append(g.report.Findings, Finding{Kind: kind, ID: id, Diagnostic: *list.Addf(severity, at, format, args...)})
	return &g.report.Findings[len(g.report.Findings)-1]
}

func (r *Report) finish() {
	slices.SortStableFunc(r.Findings, func(a, b Finding) int {
		return cmp.Or(kindIndex(a.Kind)-kindIndex(b.Kind), a.Compare(b.Pos))
	})
	r.Passed = !slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Severity == diag.Error })
}
