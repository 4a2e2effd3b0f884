package art

import (
	"errors"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
)

// MatchSprites returns the sprites that [catalog.Catalog.Match] finds, and those of the props that group:NAME,
// tag:NAME and owner:NAME name. A pattern that names nothing is an error.
func MatchSprites(p *project.Project, c *catalog.Catalog, patterns []string) ([]*catalog.Sprite, error) {
	var plain, ofProps []string
	for _, pattern := range patterns {
		if kind, _, ok := strings.Cut(pattern, ":"); ok && slices.Contains([]string{"group", "tag", "owner"}, kind) && c.Find(pattern) == nil {
			ofProps = append(ofProps, pattern)
		} else {
			plain = append(plain, pattern)
		}
	}
	if ofProps != nil {
		ids, err := spritesOf(p, c, ofProps)
		plain = append(plain, ids...)
		if err != nil || plain == nil {
			return []*catalog.Sprite{}, err
		}
	}
	sprites, diags := c.Match(plain...)
	return sprites, diags.Err()
}

// CheckPatterns fails if one of the patterns names no sprite.
func CheckPatterns(p *project.Project, patterns []string) error {
	c, _, err := p.OpenCatalog()
	if err != nil {
		return err
	}
	_, diags := c.Match(patterns...)
	return diags.Err()
}

// spritesOf returns the ids of the sprites that answer the props that some patterns name, and of their companion maps.
func spritesOf(p *project.Project, c *catalog.Catalog, patterns []string) (ids []string, err error) {
	order, _, err := p.Order()
	if err != nil {
		return nil, err
	}
	props, diags := order.Match(patterns...)
	answers := c.Answers(order)
	for _, prop := range props {
		for _, s := range answers[prop] {
			ids = append(ids, s.ID)
			for _, suffix := range p.Companions {
				if c.Find(s.ID+suffix) != nil {
					ids = append(ids, s.ID+suffix)
				}
			}
		}
	}
	return ids, diags.Err()
}

// Animations returns those of the catalog's animations that have a frame among the sprites.
func Animations(p *project.Project, c *catalog.Catalog, sprites []*catalog.Sprite) []catalog.Animation {
	order, _, _ := p.Order() // with none, the batches' own animations are all
	among := make(map[*catalog.Sprite]bool, len(sprites))
	for _, s := range sprites {
		among[s] = true
	}
	return slices.DeleteFunc(c.Animations(order), func(a catalog.Animation) bool {
		return !slices.ContainsFunc(a.Frames, func(s *catalog.Sprite) bool { return among[s] })
	})
}

// CheckSelection fails if a part of a selection from the command line names nothing, or if it picks no sprite.
func CheckSelection(p *project.Project, s catalog.Selection) error {
	if s.All() {
		return nil
	}
	c, _, err := p.OpenCatalog()
	if err != nil || len(c.Sprites) == 0 { // the export says that it is empty
		return err
	}
	order, _, err := p.Order()
	if err != nil && !errors.Is(err, project.ErrNoOrder) {
		return err
	}
	chosen, diags := c.Select(s, p.SpecOf(order))
	_, unknown := c.Match(s.Sprites...)
	diags = append(diags, unknown...)
	if len(chosen) == 0 && !diags.HasErrors() {
		diags.Errorf(diag.Pos{}, "there is nothing to export: no prop of those groups or tags has a sprite")
	}
	return diags.Err()
}
