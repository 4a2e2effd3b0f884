package requests

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/ids"
)

// Order is the props that were ordered, in the order of their files and rows.
type Order struct {
	Props []*Prop
	// Columns names the team's own columns, in the order that they were met.
	Columns []string

	// source is nil unless the order was read from files.
	source  *source
	twins   Twins
	byKey   map[string]*Prop
	byTwins map[twinKey][]*Prop
	// byFacing and facings are set in a view by model.
	byFacing *Order
	facings  map[*Prop][]*Prop
}

// NewOrder indexes props whose ids are distinct, and gives unset fields their defaults.
// Nil twins stand for the default suffixes.
func NewOrder(props []*Prop, twins Twins) *Order {
	o := &Order{Props: props, twins: twins.folded(), byKey: make(map[string]*Prop, len(props)), byTwins: map[twinKey][]*Prop{}}
	for _, p := range props {
		for _, alias := range append(p.fileSpellings(), p.Aliases...) {
			o.byKey[Fold(alias)] = p
		}
	}
	for _, p := range props {
		p.Footprint = cmp.Or(p.Footprint, Size{1, 1})
		p.Blocks = cmp.Or(p.Blocks, BlocksNo)
		p.On = cmp.Or(p.On, OnLand)
		o.byKey[Fold(p.ID)] = p
		if key, facing := o.twins.split(Fold(p.ID)); facing >= 0 {
			if o.byTwins[key] == nil {
				o.byTwins[key] = make([]*Prop, len(o.twins[key.set]))
			}
			o.byTwins[key][facing] = p
		}
	}
	return o
}

// Find returns the prop that answers to an id, however it is spelt, or nil. A renamed prop answers to its old ids too.
func (o *Order) Find(id string) *Prop { return o.byKey[Fold(id)] }

// IDs returns every prop's id.
func (o *Order) IDs() []string {
	ids := make([]string, len(o.Props))
	for i, p := range o.Props {
		ids[i] = p.ID
	}
	return ids
}

// Match returns the props that the patterns name, in the order's own sequence. A pattern is an id, a family,
// a glob, tag:NAME, group:NAME or owner:NAME, and may have braces. Each must name some prop.
func (o *Order) Match(patterns ...string) ([]*Prop, Diagnostics) {
	var diags Diagnostics
	chosen := map[*Prop]bool{}
	for _, pattern := range patterns {
		names, err := ids.Expand(pattern)
		if err != nil {
			diags.Errorf(Pos{}, "the pattern %q: %v", pattern, err)
		}
		for _, name := range names {
			found, err := o.match(name)
			if err != nil {
				diags.Errorf(Pos{}, "the pattern %q: %v", name, err)
			} else if len(found) == 0 {
				o.suggest(diags.Errorf(Pos{}, "no prop in the order matches %q", name), name)
			}
			for _, p := range found {
				chosen[p] = true
			}
		}
	}
	return o.filter(func(p *Prop) bool { return chosen[p] }), diags
}

// selectors give the values that a pattern such as tag:forest is tried on.
var selectors = map[string]func(*Prop) []string{
	"tag":   func(p *Prop) []string { return p.Tags },
	"group": func(p *Prop) []string { return []string{p.Group} },
	"owner": func(p *Prop) []string { return []string{p.Owner} },
}

func (o *Order) match(pattern string) ([]*Prop, error) {
	if p := o.Find(pattern); p != nil {
		return []*Prop{p}, nil
	}
	values := func(p *Prop) []string { return []string{p.ID} }
	if kind, rest, ok := strings.Cut(pattern, ":"); ok && selectors[kind] != nil {
		pattern = rest
		values = selectors[kind]
	} else if !strings.ContainsAny(pattern, "*?[") {
		values = func(p *Prop) []string { return []string{o.Family(p), o.modelName(p)} }
	}
	// A star crosses the folders of a path id.
	flat := func(s string) string { return strings.ReplaceAll(Fold(s), "/", "\x00") }
	glob := flat(pattern)
	_, err := path.Match(glob, "")
	return o.filter(func(p *Prop) bool {
		return slices.ContainsFunc(values(p), func(value string) bool {
			ok, _ := path.Match(glob, flat(value)) // a bad glob is reported above
			return ok || flat(value) == glob
		})
	}), err
}

func (o *Order) filter(keep func(*Prop) bool) []*Prop {
	return slices.DeleteFunc(slices.Clone(o.Props), func(p *Prop) bool { return !keep(p) })
}

func (o *Order) suggest(d *diag.Diagnostic, pattern string) {
	kind, name, _ := strings.Cut(pattern, ":")
	if selectors[kind] == nil {
		if near := diag.Nearest(pattern, o.IDs()); near != "" {
			d.Hint = fmt.Sprintf("did you mean %q?", near)
		}
		return
	}
	var known []string
	for _, p := range o.Props {
		known = append(known, selectors[kind](p)...)
	}
	slices.Sort(known)
	d.Suggest(name, slices.DeleteFunc(slices.Compact(known), func(s string) bool { return s == "" }))
}
