package land

import (
	"image"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/grammar"
)

func init() { tests[grammar.NearSite.Index] = &test{holds: nearSite, may: mayBeNearSite} }

func nearSite(l *Land, c *lang.Cond, at image.Point) bool {
	disc := world.Disc{At: at, Radius: c.Within}
	return l.anyRegion(disc.Bounds(), func(r *region, _ image.Point) bool {
		return slices.ContainsFunc(r.sites, func(site statics.Site) bool {
			isNear := disc.Contains(image.Pt(site.X, site.Y))
			return isNear && lang.NamesSite(c.Values, site.Rule, site.Kind) && !slices.Contains(c.Unseen, site.Rule)
		})
	})
}

func mayBeNearSite(l *Land, c *lang.Cond, tiles image.Rectangle) bool {
	around := tiles.Inset(-c.Within)
	return l.anyRegion(around, func(r *region, _ image.Point) bool {
		for i := range r.sites {
			if site := &r.sites[i]; image.Pt(site.X, site.Y).In(around) && lang.NamesSite(c.Values, site.Rule, site.Kind) {
				return true
			}
		}
		return false
	})
}
