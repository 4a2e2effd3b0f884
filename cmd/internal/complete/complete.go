// Package complete lists the names in a project that a shell can complete.
package complete

import (
	"slices"
	"strings"

	"github.com/propmaster/propmaster/cmd/internal/bake"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/requests"
)

// Named is a name that a shell can offer, with a few words on it.
//
// The functions that list names report no fault: they give what can be read, and the command itself will say the rest.
type Named struct{ Name, About string }

func readableOrder(p *project.Project) *requests.Order {
	if order, _, _ := p.Order(); order != nil {
		return order
	}
	return requests.NewOrder(nil, nil)
}

// Props lists the props' ids or, for "group", "owner" or "tag", the values of those.
func Props(p *project.Project, of string) (names []Named) {
	for _, prop := range readableOrder(p).Props {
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

// Fields lists the keys that `order set` takes.
func Fields(p *project.Project) (names []Named) {
	for _, field := range readableOrder(p).Fields() {
		names = append(names, Named{Name: strings.ToLower(field)})
	}
	return names
}

// OwnColumns lists the team's own columns.
func OwnColumns(p *project.Project) []string { return readableOrder(p).Columns }

// Sprites lists the ids in the catalog.
func Sprites(p *project.Project) (names []Named) {
	if c, _, _ := p.OpenCatalog(); c != nil {
		for _, s := range c.Sprites {
			names = append(names, Named{s.ID, s.Batch})
		}
	}
	return names
}

// Places lists what a picture of a world's bake can be centred on: its settlements, its sites, and the rules that placed something.
func Places(p *project.Project, world string) (names []Named) {
	stored, err := bake.Open(p, world)
	if err != nil {
		return nil
	}
	defer stored.Close()
	others, _ := p.WorldNames()
	worlds, _, _ := p.Worlds(slices.DeleteFunc(others, func(name string) bool { return name == stored.World })...)
	for _, w := range worlds {
		for _, town := range w.Settlements {
			names = append(names, Named{town.Name, town.Kind}, Named{town.Kind, "settlement"})
		}
	}
	for _, site := range stored.Sites {
		names = append(names, Named{site.Kind, "site"})
	}
	for _, rule := range stored.Rules {
		if rule.Placed > 0 {
			names = append(names, Named{rule.Name, "rule"})
		}
	}
	return names
}
