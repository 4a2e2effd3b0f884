package catalog

import (
	"slices"
	"strings"

	"github.com/propmaster/propmaster/requests"
)

// Change is how one id differs between two catalogs. A new place on a page is no change.
type Change struct {
	ID string `json:"id"`
	// Kind is "added", "removed" or "changed".
	Kind string `json:"kind"`
	// What lists, of a changed sprite, any of "pixels", "canvas", "anchor" and "animation".
	What   []string `json:"what,omitempty"`
	Before *Sprite  `json:"before,omitempty"`
	After  *Sprite  `json:"after,omitempty"`
}

// Diff returns what changed from one catalog to another, in order of id. It reads no pixels.
func Diff(before, after *Catalog) []Change {
	changes := []Change{}
	for _, s := range after.Sprites {
		if old := before.Find(s.ID); old == nil {
			changes = append(changes, Change{ID: s.ID, Kind: "added", After: s})
		} else if what := differences(old, s); what != nil {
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

func differences(a, b *Sprite) (what []string) {
	if a.Hash != b.Hash {
		what = append(what, "pixels")
	}
	if a.Source != b.Source {
		what = append(what, "canvas")
	}
	if a.Anchor != b.Anchor {
		what = append(what, "anchor")
	}
	if !slices.Equal(a.version.Animations, b.version.Animations) {
		what = append(what, "animation")
	}
	return what
}
