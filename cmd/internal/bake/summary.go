package bake

import (
	"fmt"
	"image"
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

// IdleRules tells of the rules that placed nothing in a bake of the whole world, or is empty.
func IdleRules(m *statics.Manifest) string {
	var names []string
	for _, r := range m.Rules {
		if r.Placed+r.Spots == 0 && IsWhole(m) {
			names = append(names, r.Name)
		}
	}
	slices.Sort(names)
	if len(names) == 0 {
		return ""
	}
	return fmt.Sprintf("%s placed nothing: %s. bake --rules and bake explain say why.", diag.Count(len(names), "rule"), diag.Some(names))
}

// IsWhole reports whether a bake covers all of its world.
func IsWhole(m *statics.Manifest) bool { return m.Bounds() == image.Rect(0, 0, m.Width, m.Height) }
