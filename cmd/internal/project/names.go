package project

import (
	"slices"
	"strings"

	"github.com/propmaster/propmaster/requests"
)

// Named is a name that a shell can offer, with a few words on it.
//
// The functions that list names report no fault: they give what can be read, and the command itself will say the rest.
type Named struct{ Name, About string }

func (p *Project) readableOrder() *requests.Order {
	if order, _, _ := p.Order(); order != nil {
		return order
	}
	return requests.NewOrder(nil, nil)
}

// PropNames lists the props' ids or, for "group", "owner" or "tag", the values of those.
func (p *Project) PropNames(of string) (names []Named) {
	for _, prop := range p.readableOrder().Props {
		if of == "id" {
			names = append(names, Named{prop.ID, prop.Description})
		}
		for _, name := range map[string][]string{"group": {prop.Group}, "owner": {prop.Owner}, "tag": prop.Tags}[of] {
			if name != "" {
				names = append(names, Named{Name: name})
			}
		}
	}
	return names
}

// FieldNames lists the keys that `order set` takes.
func (p *Project) FieldNames() (names []Named) {
	for _, field := range p.readableOrder().Fields() {
		names = append(names, Named{Name: strings.ToLower(field)})
	}
	return names
}

// OwnColumnNames lists the team's own columns.
func (p *Project) OwnColumnNames() []string { return p.readableOrder().Columns }

// SpriteNames lists the ids in the catalog.
func (p *Project) SpriteNames() (names []Named) {
	if c, _, _ := p.OpenCatalog(); c != nil {
		for _, s := range c.Sprites {
			names = append(names, Named{s.ID, s.Batch})
		}
	}
	return names
}

// PlaceNames lists what a picture of a world's bake can be centred on: its settlements, its sites, and the rules that placed something.
func (p *Project) PlaceNames(world string) (names []Named) {
	bake, err := p.OpenBake(world)
	if err != nil {
		return nil
	}
	defer bake.Close()
	others, _ := p.WorldNames()
	worlds, _, _ := p.Worlds(slices.DeleteFunc(others, func(name string) bool { return name == bake.World })...)
	for _, w := range worlds {
		for _, town := range w.Settlements {
			names = append(names, Named{town.Name, town.Kind}, Named{town.Kind, "settlement"})
		}
	}
	for _, site := range bake.Sites {
		names = append(names, Named{site.Kind, "site"})
	}
	for _, rule := range bake.Rules {
		if rule.Placed > 0 {
			names = append(names, Named{rule.Name, "rule"})
		}
	}
	return names
}
