package catalog

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/requests"
)

// Change is how one id differs between two catalogs. A new place on a page is no change.
type Change struct {
	ID string `json:"id"`
	// Kind is "added", "removed" or "changed".
	Kind string `json:"kind"`
	// What lists, of a changed sprite, any of "pixels", "canvas", "anchor", "animation", "borders" and "slices".
	What   []string `json:"what,omitempty"`
	Before *Sprite  `json:"before,omitempty"`
	After  *Sprite  `json:"after,omitempty"`
}

// Diff returns what changed from one catalog to another, in order of id. It reads no pixels.
func Diff(before, after *Catalog) []Change {
	changes := []Change{}
	oldParts := before.parts()
	newParts := after.parts()
	for _, s := range after.Sprites {
		if old := before.Find(s.ID); old == nil {
			changes = append(changes, Change{ID: s.ID, Kind: "added", After: s})
		} else if what := differences(old, s, oldParts[old] == newParts[s]); what != nil {
			changes = append(changes, Change{s.ID, "changed", what, old, s})
		}
	}
	for _, s := range before.Sprites {
		if after.Find(s.ID) == nil {
			changes = append(changes, Change{ID: s.ID, Kind: "removed", Before: s})
		}
	}
	slices.SortFunc(changes, func(a, b Change) int { return strings.Compare(requests.Fold(a.ID), requests.Fold(b.ID)) })
	return changes
}

// parts describes each frame's place and timing in animations, however those were delivered.
func (c *Catalog) parts() map[*Sprite]string {
	parts := map[*Sprite]string{}
	for _, a := range c.Animations(nil) {
		for i, frame := range a.Frames {
			parts[frame] += fmt.Sprintln(a.Name, i, a.Durations[i], a.Loop, a.Stack)
		}
	}
	return parts
}

func differences(a, b *Sprite, sameParts bool) (what []string) {
	if a.Hash != b.Hash {
		what = append(what, "pixels")
	}
	if a.Source != b.Source {
		what = append(what, "canvas")
	}
	if a.Anchor != b.Anchor {
		what = append(what, "anchor")
	}
	if !sameParts {
		what = append(what, "animation")
	}
	if !reflect.DeepEqual(a.Borders, b.Borders) {
		what = append(what, "borders")
	}
	if !reflect.DeepEqual(a.Slices, b.Slices) {
		what = append(what, "slices")
	}
	return what
}
