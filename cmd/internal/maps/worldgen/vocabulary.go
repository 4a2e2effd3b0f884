package worldgen

import (
	"slices"
	"strings"
)

// A name is a key of `declares` and a value, such as marker and ruin.
type name = [2]string

// vocabulary returns every name that features can have, sorted.
func vocabulary() []name {
	var all []name
	add := func(key string, values ...string) {
		for _, v := range values {
			all = append(all, name{key, v})
		}
	}
	add("marker", "harbour", "building_site")
	add("path", "highway", "road", "trail", "street", "lane")
	add("quarter", "rich", "poor", "market", "craft", "docks")
	add("role", "house", "dock", "merchant", "guard", "cook")
	for _, t := range trades {
		add("role", t.role)
	}
	for _, r := range ranks {
		add("settlement", r.name)
		for _, c := range r.charters {
			all = append(all, name{"site", c.site}, name{"trade", c.trade})
		}
	}
	for _, p := range places() {
		add("marker", p.kind)
		if p.keys != nil {
			all = append(all, name(p.keys))
		}
	}
	slices.SortFunc(all, func(a, b name) int { return strings.Compare(a[0]+" "+a[1], b[0]+" "+b[1]) })
	return slices.Compact(all)
}

// names returns the names of this world's features, once for each time that one is used.
func (g *generator) names() (all []name) {
	for _, s := range g.settlements {
		all = append(all, name{"settlement", ranks[s.rank].name}, name{"site", s.site}, name{"trade", s.trade})
		for _, q := range s.quarters {
			all = append(all, name{"quarter", q.name})
		}
	}
	for _, p := range g.paths {
		all = append(all, name{"path", p.kind})
	}
	for _, b := range g.buildings {
		all = append(all, name{"role", b.role})
	}
	for _, s := range slices.Concat(g.markers, g.keepClear) {
		all = append(all, name{"marker", s.kind})
		for pair := range slices.Chunk(s.keys, 2) {
			all = append(all, name(pair))
		}
	}
	return all
}
