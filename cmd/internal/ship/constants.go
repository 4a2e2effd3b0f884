package ship

import (
	"slices"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/cmd/internal/constants"
	"github.com/propmaster/propmaster/requests"
)

// Names returns what an export's constants name: its props, and its sprites and animations that answer none.
// A plain export also names the props that have no art yet, so that code need not wait for it. A cut prop has no name.
func (s *Shipper) Names(cargo *Cargo, selection catalog.Selection) (entries []constants.Entry) {
	c := cargo.Catalog
	chosen, _ := c.Select(selection, s.Spec) // the export reports a faulty selection
	unnamed := map[*catalog.Sprite]bool{}
	for _, sprite := range chosen {
		unnamed[sprite.Sprite] = true
	}
	animations := slices.DeleteFunc(c.Animations(s.Spec.Order), func(a catalog.Animation) bool { return !unnamed[a.Frames[0]] })
	taken := map[string]bool{}
	add := func(e constants.Entry) {
		if !taken[requests.Fold(e.ID)] && !taken[requests.Fold(e.Sprite)] {
			entries = append(entries, e)
		}
		taken[requests.Fold(e.ID)] = true
		taken[requests.Fold(e.Sprite)] = true
	}
	unwanted := map[*catalog.Sprite]bool{}
	answers := c.Answers(s.Spec.Order)
	for _, prop := range s.props() {
		art := answers[prop]
		waits := art == nil && c == s.Catalog && Selects(selection, prop)
		if !prop.Cut && (waits || art != nil && unnamed[art[0]]) {
			add(constants.Entry{ID: prop.ID, Sprite: nameInEngine(prop, art, animations), Group: prop.Group, Footprint: prop.Footprint, Tags: prop.Tags})
		}
		for _, sprite := range art {
			delete(unnamed, sprite)
			unwanted[sprite] = prop.Cut
		}
	}
	for _, a := range animations {
		if !unwanted[a.Frames[0]] {
			add(constants.Entry{ID: a.Name, Sprite: a.Name})
		}
		for _, frame := range a.Frames {
			delete(unnamed, frame)
		}
	}
	for _, sprite := range chosen {
		if unnamed[sprite.Sprite] {
			add(constants.Entry{ID: sprite.ID, Sprite: sprite.ID})
		}
	}
	return entries
}

func (s *Shipper) props() []*requests.Prop {
	if s.Spec.Order == nil {
		return nil
	}
	return s.Spec.Order.Props
}

// nameInEngine returns the id of a prop's sprite or the name of its animation, which may be a path that ends in the prop's id.
func nameInEngine(prop *requests.Prop, art []*catalog.Sprite, animations []catalog.Animation) string {
	if len(art) == 1 {
		return art[0].ID
	}
	for _, a := range animations {
		if slices.Equal(a.Frames, art) {
			return a.Name
		}
	}
	return prop.ID
}
