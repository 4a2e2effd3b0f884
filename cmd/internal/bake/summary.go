package bake

import (
	"fmt"
	"image"
	"maps"
	"slices"

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/dress"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/internal/diag"
)

// Summary is what `bake` reports.
type Summary struct {
	World      string            `json:"world"`
	File       string            `json:"file"`
	Seed       int64             `json:"seed"`
	Statics    int               `json:"statics"`
	Sites      int               `json:"sites"`
	Creatures  int               `json:"creatures"`
	Digest     string            `json:"digest"`
	LifeDigest string            `json:"life_digest"`
	Passed     bool              `json:"passed"`
	Violations int               `json:"violations"`
	Faults     []dress.Violation `json:"faults"`
	// Props counts the statics and creatures of every prop that is not cut.
	Props    map[string]int          `json:"props"`
	Rules    map[string]statics.Rule `json:"rules"`
	Manifest *statics.Manifest       `json:"-"`
	// Idle is what IdleRules says, where that is to be printed with this bake.
	Idle string `json:"-"`
}

func summarise(p *project.Project, d *Dressing, result *dress.Result) *Summary {
	s := &Summary{
		World: result.World, File: File(p, result.World), Seed: result.Seed, Statics: result.Statics, Sites: len(result.Sites), Digest: result.Digest,
		Passed: len(result.Violations) == 0, Creatures: result.Creatures, LifeDigest: result.LifeDigest,
		Violations: len(result.Violations), Faults: result.Violations, Props: map[string]int{}, Rules: map[string]statics.Rule{}, Manifest: &result.Manifest,
	}
	for _, prop := range result.Props {
		if !d.Order.Find(prop.ID).Cut {
			s.Props[prop.ID] = prop.Count
		}
	}
	for _, r := range result.Rules {
		s.Rules[r.Name] = r
	}
	return s
}

// PropsPlaced counts the props that stand somewhere.
func (s *Summary) PropsPlaced() (n int) {
	for _, count := range s.Props {
		n += min(count, 1)
	}
	return n
}

// IdleRules tells of the rules that placed nothing in any of a project's worlds, or is empty. It needs a whole bake of each.
func IdleRules(bakes []*statics.Manifest) string {
	idle := map[string]bool{}
	for _, m := range bakes {
		if !IsWhole(m) {
			return ""
		}
		for _, r := range m.Rules {
			soFar, met := idle[r.Name]
			idle[r.Name] = (soFar || !met) && r.Placed+r.Spots == 0
		}
	}
	maps.DeleteFunc(idle, func(_ string, isIdle bool) bool { return !isIdle })
	if len(idle) == 0 {
		return ""
	}
	names := slices.Sorted(maps.Keys(idle))
	return fmt.Sprintf("%s placed nothing: %s. bake --rules and bake explain say why.", diag.Count(len(names), "rule"), diag.Some(names))
}

// IdleWith is IdleRules for a new bake and the stored bakes of the other worlds. It is empty if one of those has none.
func IdleWith(p *project.Project, fresh *statics.Manifest) string {
	bakes := []*statics.Manifest{fresh}
	names, _ := p.WorldNames() // they have just been listed
	for _, name := range names {
		if name == fresh.World || IdleRules(bakes[:1]) == "" {
			continue
		}
		stored, err := Open(p, name)
		if err != nil {
			return ""
		}
		bakes = append(bakes, &stored.Manifest)
		_ = stored.Close() // it was only read
	}
	return IdleRules(bakes)
}

// IsWhole reports whether a bake covers all of its world.
func IsWhole(m *statics.Manifest) bool { return m.Bounds() == image.Rect(0, 0, m.Width, m.Height) }
