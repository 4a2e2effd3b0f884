package catalog

import (
	"context"
	"slices"

	"github.com/propmaster/propmaster/catalog/internal/record"
)

// CheckFlaws looks for [Flaws] in the real art that the catalog has, as a merge of all of it would. They are warnings.
// It skips sprites whose pages cannot be read.
func (c *Catalog) CheckFlaws(ctx context.Context, spec Spec) (Diagnostics, error) {
	// Art that was sent back is rightly still there.
	spec.Art = append(slices.Clip(spec.Art), ArtRule{Allow: []string{flawUnchanged}})
	sc := newScope(c, spec)
	var versions []*record.Version
	for _, s := range c.Sprites {
		if !s.Blockout {
			versions = append(versions, s.version)
		}
	}
	pictures, _, err := c.arts(ctx, versions)
	if err != nil {
		return nil, err
	}
	m := &merge{MergeOptions: MergeOptions{Spec: spec}, before: sc}
	for i, v := range versions {
		if pictures[i].hash != "" {
			m.current = append(m.current, &delivery{Sprite: *v.Sprite, art: pictures[i], at: c.at(record.Dir, v.Record.Name)})
		}
	}
	m.checkFlaws(sc, animations(c.Sprites, sc.answers))
	return m.diags, nil
}
