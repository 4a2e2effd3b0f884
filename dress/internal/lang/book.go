package lang

import (
	"cmp"
	"io/fs"
	"slices"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/grammar"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
	"github.com/propmaster/propmaster/requests"
)

// Book is all of a project's rules, sets and vignettes, as parsed.
type Book struct {
	rules []*Rule
	defs  map[string]*definition
}

// definition is a set or a vignette. They share one namespace.
type definition struct {
	name     string
	pos      diag.Pos
	set      *Pick
	vignette *Vignette
}

func (d *definition) kind() string {
	if d.vignette != nil {
		return "vignette"
	}
	return "set"
}

// Parse reads rule files. With errors, the book holds what could be read, which is enough to link
// it and find the remaining faults in the same run.
func Parse(fsys fs.FS, files []string) (*Book, diag.List) {
	b := &Book{defs: map[string]*definition{}}
	var diags diag.List
	rules := map[string]diag.Pos{}
	for _, file := range files {
		root := yaml.ReadFile(fsys, file, &diags)
		if root == nil || !root.CheckVersion(grammar.Version) {
			continue
		}
		readMap(root, grammar.File(), fields{
			"version":   readElsewhere,
			"sets":      b.definitions(func(d *definition, n *yaml.Node) { d.set = parseSet(n) }),
			"vignettes": b.definitions(func(d *definition, n *yaml.Node) { d.vignette = parseVignette(n) }),
			"rules":     func(n *yaml.Node, _ grammar.Form) { b.addRules(n, rules) },
		})
	}
	slices.SortFunc(b.rules, func(a, b *Rule) int {
		return cmp.Or(b.Priority-a.Priority, a.Verb.Rank-b.Verb.Rank, cmp.Compare(a.Name, b.Name))
	})
	ecotypes := 0
	for _, r := range b.rules {
		if r.Verb == grammar.Detail {
			ecotypes++
			if ecotypes == MaxEcotypes+1 {
				diags.Errorf(r.Pos, "past the limit of %d detail rules", MaxEcotypes)
			}
		}
	}
	return b, diags
}

func (b *Book) definitions(parse func(*definition, *yaml.Node)) reader {
	return func(n *yaml.Node, _ grammar.Form) {
		for _, e := range n.Entries() {
			d := &definition{name: e.Name, pos: e.Key.Pos}
			parse(d, e.Value)
			if first := b.defs[requests.Fold(e.Name)]; first != nil {
				e.Key.Errorf("%q is the name of the %s at %s", e.Name, first.kind(), first.pos).Hintf("sets and vignettes share one namespace")
				continue
			}
			b.defs[requests.Fold(e.Name)] = d
		}
	}
}

func (b *Book) addRules(n *yaml.Node, seen map[string]diag.Pos) {
	for _, e := range n.Entries() {
		if first, taken := seen[requests.Fold(e.Name)]; taken {
			e.Key.Errorf("%q is the name of the rule at %s", e.Name, first).Hintf("a rule's name seeds it, so each needs its own")
			continue
		}
		seen[requests.Fold(e.Name)] = e.Key.Pos
		if r := parseRule(e); r != nil {
			b.rules = append(b.rules, r)
		}
	}
}

// Len returns the number of rules.
func (b *Book) Len() int { return len(b.rules) }
