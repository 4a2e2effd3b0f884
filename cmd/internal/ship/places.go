package ship

import (
	"context"
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/catalog/export"
	"github.com/propmaster/propmaster/cmd/internal/bake"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/parallel"
	"github.com/propmaster/propmaster/requests"
)

// Places returns the regions of the project's bakes and the gate's sources, each with the cargo's sprites that are seen there.
func (s *Shipper) Places(ctx context.Context, cargo *Cargo) (places []export.Place, err error) {
	if s.Spec.Order == nil {
		return nil, fmt.Errorf("%w, so nothing says what is seen where", project.ErrNoOrder)
	}
	worlds, err := s.Project.WorldNames()
	if err != nil {
		return nil, err
	}
	for _, name := range worlds {
		regions, err := s.storedRegions(ctx, cargo, name)
		if err != nil {
			return nil, err
		}
		places = append(places, regions...)
	}
	if len(s.Project.Usage.Sources) > 0 {
		if err := s.runGate(ctx); err != nil {
			return nil, err
		}
		places = append(places, s.sources(cargo)...)
	}
	if len(places) == 0 {
		cargo.Diags.Warnf(diag.Pos{}, "there are no places to pack by").Hintf("run propmaster bake, or list the game's levels in usage.sources")
	}
	return places, nil
}

func (s *Shipper) storedRegions(ctx context.Context, cargo *Cargo, world string) ([]export.Place, error) {
	stored, err := bake.Open(s.Project, world)
	if errors.Is(err, bake.ErrMissing) {
		cargo.Diags.Warnf(diag.Pos{File: s.Project.WorldFile(world)}, "this world has no bake, so the pages are not packed for it").Hintf("run propmaster bake --world %s", world)
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer stored.Close()
	stale, err := bake.Staleness(s.Project, stored, s.Spec.Order, diag.Warning)
	if err != nil {
		return nil, err
	}
	cargo.Diags = append(cargo.Diags, stale...)
	return Regions(ctx, stored, stored.Bounds(), cargo.Catalog, s.Spec.Order)
}

// sources returns a place for each source that names a prop.
func (s *Shipper) sources(cargo *Cargo) (places []export.Place) {
	answers := cargo.Catalog.Answers(s.Spec.Order)
	named := map[string][]*catalog.Sprite{}
	for _, v := range s.placing.report.Props {
		for _, way := range v.Ways {
			if start := way.Chain[0]; way.Reason == "" && (start.Kind == "string" || start.Kind == "format") {
				named[start.File] = append(named[start.File], answers[s.Spec.Order.Find(v.ID)]...)
			}
		}
	}
	for _, file := range slices.Sorted(maps.Keys(named)) {
		places = append(places, export.Place{Name: file, Sprites: named[file]})
	}
	return places
}

// RegionName is the name of a region as a place.
func RegionName(world string, x, y int) string { return fmt.Sprintf("%s/%d_%d", world, x, y) }

// Regions returns a place for each region that some tiles of a bake touch, unless it is empty.
func Regions(ctx context.Context, b *statics.Bake, area image.Rectangle, c *catalog.Catalog, order *requests.Order) (places []export.Place, err error) {
	answers := c.Answers(order)
	art := make([][]*catalog.Sprite, len(b.Props))
	for i, prop := range b.Props {
		art[i] = slices.Clone(answers[order.Find(prop.ID)])
		for _, stage := range prop.Stages { // a crop grows where it stands
			art[i] = append(art[i], answers[order.Find(stage)]...)
		}
	}
	regions := statics.RegionsOf(area)
	places = make([]export.Place, regions.Dx()*regions.Dy())
	buffers := make([][]statics.Static, parallel.Cores())
	err = parallel.With(ctx, buffers, len(places), func(buffer *[]statics.Static, i int) error {
		at := regions.Min.Add(image.Pt(i%regions.Dx(), i/regions.Dx()))
		seen, err := propsIn(b, at, buffer)
		if slices.Contains(seen, true) {
			places[i].Name = RegionName(b.World, at.X, at.Y)
		}
		for prop, isSeen := range seen {
			if isSeen {
				places[i].Sprites = append(places[i].Sprites, art[prop]...)
			}
		}
		return err
	})
	return slices.DeleteFunc(places, func(p export.Place) bool { return p.Name == "" }), err
}

// propsIn marks the props of a region's statics, of the creatures that live there, and of its small flora.
func propsIn(b *statics.Bake, region image.Point, buffer *[]statics.Static) ([]bool, error) {
	seen := make([]bool, len(b.Props))
	standing, staticsErr := b.AppendRegion((*buffer)[:0], region.X, region.Y)
	*buffer = standing
	creatures, creaturesErr := b.AppendCreatures(nil, region.X, region.Y)
	ground, groundErr := b.Ground(region.X, region.Y)
	if err := errors.Join(staticsErr, creaturesErr, groundErr); err != nil {
		return nil, err
	}
	for i := range standing {
		seen[standing[i].Prop] = true
	}
	for _, c := range creatures {
		for _, prop := range c.Props {
			seen[prop] = true
		}
	}
	var ecotypes uint64
	for i := 0; ground != nil && i < len(ground); i++ {
		ecotypes |= ground[i].Ecotypes
	}
	for i, ecotype := range b.Ecotypes {
		for _, choice := range ecotype.Props {
			seen[choice.Prop] = seen[choice.Prop] || ecotypes>>i&1 != 0
		}
	}
	return seen, nil
}

// Pages returns the sprites on the pages that ship: those of the first export that has pages and all groups, or else the catalog's own.
func Pages(ctx context.Context, p *project.Project, c *catalog.Catalog, order *requests.Order) (*catalog.Catalog, error) {
	i := slices.IndexFunc(p.Exports, func(e project.Export) bool { return e.HasPages() && e.All() })
	if i < 0 || len(c.Sprites) == 0 {
		return c, nil
	}
	e := p.Exports[i]
	c.Packing = p.Pages.Or(c.Packing)
	s := &Shipper{Project: p, Catalog: c, Spec: p.SpecOf(order)}
	cargo, err := s.Load(ctx, e.Shipping, e.Selection)
	if err == nil && e.ByPlace {
		e.Places, err = s.Places(ctx, cargo)
	}
	if err != nil {
		return nil, err
	}
	laid, diags, err := export.Folder{Dir: p.Abs(string(e.Out)), Label: string(e.Out)}.Layout(ctx, cargo.Catalog, s.Spec, s.Options(cargo, e.Options))
	return laid, errors.Join(err, diags.Err())
}
