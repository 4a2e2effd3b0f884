package importer

import (
	_ "embed"
	"maps"
	"slices"

	"github.com/propmaster/propmaster/cmd/internal/maps/worldgen"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/mapping"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
	"github.com/propmaster/propmaster/internal/tilemap"
)

//go:embed azgaar.yaml
var defaultAzgaarMapping []byte

const ignored = "ignore"

// azgaarMapping gives Azgaar's names, as slugs, their meaning.
type azgaarMapping struct {
	biomes         map[string][]worldgen.Share
	states, routes map[string]string
	markers        map[string]worldgen.Place
	zones          map[string]float64
	town, village  float64
}

// read lays a mapping file over what has been read so far.
func (m *azgaarMapping) read(root *yaml.Node) {
	if root == nil || !root.CheckVersion(mapping.Version) {
		return
	}
	oneOf := func(what string, names ...string) func(*yaml.Node) string {
		return func(n *yaml.Node) string { return names[n.OneOf(what, names...)] }
	}
	root.Read(yaml.Keys{
		"version": func(*yaml.Node) {},
		"biomes":  readEach(&m.biomes, readMix),
		"states":  readEach(&m.states, oneOf("realm", worldgen.Realms...)),
		"routes":  readEach(&m.routes, oneOf("kind of path", append(slices.Clone(worldgen.WayKinds), ignored)...)),
		"markers": readEach(&m.markers, readPlace),
		"zones":   readEach(&m.zones, func(n *yaml.Node) float64 { return n.FloatIn(-1, 1) }),
		"settlements": func(n *yaml.Node) {
			n.Read(yaml.Keys{
				"town":    func(n *yaml.Node) { m.town = n.FloatIn(0, 1e9) },
				"village": func(n *yaml.Node) { m.village = n.FloatIn(0, 1e9) },
			})
		},
	})
}

func readEach[T any](into *map[string]T, read func(*yaml.Node) T) func(*yaml.Node) {
	return func(n *yaml.Node) {
		if *into == nil {
			*into = map[string]T{}
		}
		for _, e := range n.Entries() {
			(*into)[tilemap.Slug(e.Name)] = read(e.Value)
		}
	}
}

func readMix(n *yaml.Node) (mix []worldgen.Share) {
	terrain := func(n *yaml.Node) string {
		return worldgen.LandTerrains[n.OneOf("terrain", worldgen.LandTerrains...)]
	}
	if n.Kind != yaml.Map {
		return []worldgen.Share{{Terrain: terrain(n), Weight: 1}}
	}
	for _, e := range n.Entries() {
		mix = append(mix, worldgen.Share{Terrain: terrain(e.Key), Weight: e.Value.FloatIn(0, 1e6)})
	}
	return mix
}

func readPlace(n *yaml.Node) (p worldgen.Place) {
	if n.Kind != yaml.Map {
		return worldgen.Place{Kind: n.Text()}
	}
	for _, e := range n.Entries() {
		if e.Name == "kind" {
			p.Kind = e.Value.Text()
		} else {
			p.Keys = append(p.Keys, e.Name, e.Value.Text())
		}
	}
	n.Require("kind")
	return p
}

// unmapped collects the names that a mapping lacks, by the key that they belong under.
type unmapped map[string]map[string]bool

func (u unmapped) note(key, name string) {
	if u[key] == nil {
		u[key] = map[string]bool{}
	}
	u[key][name] = true
}

func (u unmapped) report(at diag.Pos, diags *diag.List) {
	instead := map[string]string{"biomes": "are grassland", "routes": "are trails", "markers": "keep their own names", "zones": "add no danger"}
	for key, names := range u {
		diags.Warnf(at, "these %s are not in the mapping, and %s: %s", key, instead[key], diag.Some(slices.Sorted(maps.Keys(names)))).
			Hintf("add them, and import again with --force")
	}
}
