package tracker

import (
	"slices"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/requests"
)

// Versions is the history of one prop.
type Versions struct {
	ID    string         `json:"id"`
	State requests.State `json:"state"`
	// Versions are oldest first.
	Versions []Version `json:"versions"`
}

// Version is one delivery of a prop.
type Version struct {
	*catalog.Version
	// Current marks the art that the prop has now, and Pixels that the catalog can still show the version.
	Current bool `json:"current"`
	Pixels  bool `json:"pixels"`
}

// VersionsOf returns the history of the prop with an id. It is nil if the order has errors.
func VersionsOf(p *project.Project, id string) (*Versions, diag.List, error) {
	s, diags, err := Status(p)
	if s == nil {
		return nil, diags, err
	}
	item := s.Find(id)
	if item == nil {
		var faults diag.List
		faults.Errorf(diag.Pos{}, "%q is not in the order", id).Suggest(id, s.Order.IDs())
		return nil, diags, faults
	}
	result := &Versions{ID: item.ID, State: item.State, Versions: []Version{}}
	for _, v := range s.Catalog.Histories(s.Order)[item.Prop].Versions {
		result.Versions = append(result.Versions, Version{Version: v, Pixels: hasPixels(s.Catalog, v)})
	}
	for i, v := range slices.Backward(result.Versions) {
		if v.Hash == item.Hash || item.Hash == "" && len(item.Sprites) > 0 {
			result.Versions[i].Current = true
			break
		}
	}
	return result, diags, nil
}

func hasPixels(c *catalog.Catalog, v *catalog.Version) bool {
	sprites := slices.Clone(v.Sprites)
	for _, facing := range v.Facings {
		if facing != nil {
			sprites = append(sprites, facing.Sprites...)
		}
	}
	return len(sprites) > 0 && !slices.ContainsFunc(sprites, func(s *catalog.Sprite) bool { return !c.Holds(s) })
}
