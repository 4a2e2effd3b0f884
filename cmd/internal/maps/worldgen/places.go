package worldgen

import (
	"image"
	"math"
	"slices"
)

// test is a condition on a node.
type test func(g *generator, node int) bool

// place is a kind of marker, or one variety of a kind.
type place struct {
	kind string
	keys []string
	// full is how many the full world has, and least how many any world has from the default size up.
	full, least int
	// room is the open land around it, in tiles.
	room int
	// needs must hold. likes is given up if nowhere else is left.
	needs, likes test
	// trail is the share that get a trail to a road nearby.
	trail float64
}

// places are in the order in which they choose, so those that are hard to please come first.
func places() []place {
	list := []place{
		{kind: "old_capital", least: 1, room: 48, likes: allOf(inRealm(wilds), on(grassland, steppe, heath, forest, hills)), trail: 1},
		{kind: "lighthouse", least: 2, room: 8, needs: onShore, likes: onHeadland, trail: 1},
		{kind: "battlefield", full: 55, least: 4, room: 30, likes: allOf(onFrontier, on(grassland, steppe, heath, farmland, hills))},
		{kind: "gem_seam", full: 35, least: 5, room: 8, needs: atFoot, likes: inValley},
		{kind: "ferry", full: 35, least: 4, room: 8, needs: onBank, likes: onLakeside, trail: 1},
		{kind: "inn", full: 17, least: 4, room: 16, needs: byRoad, likes: not(on(farmland))},
		{kind: "farmstead", full: 440, least: 20, room: 14, needs: on(farmland), likes: byRoad},
		{kind: "abandoned_mine", full: 63, least: 4, room: 8, needs: atFoot, trail: 0.7},
		{kind: "quarry", full: 50, least: 5, room: 8, needs: atFoot, likes: nearRoad, trail: 1},
		{kind: "shipwreck", full: 52, least: 5, room: 8, needs: onShore, likes: on(beach)},
		{kind: "fishing_camp", full: 65, least: 5, room: 8, needs: anyOf(onShore, onLakeside), likes: nearRoad, trail: 0.7},
		{kind: "woodcutter_camp", full: 85, least: 5, room: 12, needs: on(forest, taiga), likes: nearRoad, trail: 1},
		{kind: "waystone", full: 23, least: 4, room: 12, likes: byRoad},
		{kind: "watchtower", full: 71, least: 5, room: 14, likes: allOf(nearRoad, anyOf(onFrontier, on(hills))), trail: 1},
		{kind: "graveyard", full: 128, least: 8, room: 16, likes: allOf(nearRoad, on(grassland, heath, steppe, farmland)), trail: 0.8},
		{kind: "orc_camp", full: 57, least: 4, room: 16, likes: allOf(remote, anyOf(inRealm(wilds), on(ashLands, tundra))), trail: 1},
		{kind: "fey_ring", full: 36, least: 4, room: 12, likes: on(elderwood)},
		{kind: "ancient_tree", full: 127, least: 5, room: 14, likes: on(elderwood, forest, jungle, taiga)},
		{kind: "wizard_tower", full: 74, least: 4, room: 14, likes: remote, trail: 1},
		{kind: "bandit_camp", full: 234, least: 6, room: 14, likes: allOf(nearRoad, on(forest, taiga, jungle, hills, heath)), trail: 1},
		{kind: "hermit_hut", full: 353, least: 6, room: 14, likes: allOf(remote, not(on(glacier, snow, ashLands, beach))), trail: 1},
		{kind: "standing_stones", keys: []string{"size", "large"}, full: 41, least: 3, room: 16, likes: on(heath, hills, tundra)},
		{kind: "standing_stones", keys: []string{"size", "small"}, full: 90, least: 3, room: 12, likes: on(heath, hills, grassland, steppe)},
	}
	list = append(list, varieties(place{kind: "dungeon", full: 17, least: 3, room: 14, trail: 0.3}, "entrance", []variety{
		{"mine", atFoot}, {"cave", atFoot}, {"ice_cave", allOf(atFoot, on(snow, glacier, tundra))}, {"sea_grotto", onShore},
		{"fire_lair", on(ashLands)}, {"sunken_temple", on(swamp)}, {"fey_hollow", on(elderwood)},
		{"barrow", on(heath, hills, tundra)}, {"crypt", on(grassland, forest, steppe)}, {"ruined_keep", anyOf(onFrontier, on(hills))},
	})...)
	list = append(list, varieties(place{kind: "deposit", full: 25, least: 3, room: 8, needs: atFoot, trail: 0.15}, "ore", []variety{
		{"mithril", inValley}, {"meteoric", remote}, {"cobalt", remote}, {"gold", nil}, {"silver", nil}, {"iron", nearRoad}, {"coal", nearRoad}, {"copper", nil}, {"tin", nil},
	})...)
	list = append(list, varieties(place{kind: "ruin", full: 162, least: 4, room: 16}, "style", []variety{
		{"elven", on(elderwood, forest)}, {"imperial", inZone(middle)}, {"northern", inZone(north)}, {"southern", inZone(south)},
	})...)
	list = append(list, varieties(place{kind: "lair", full: 39, least: 2, room: 12}, "", []variety{
		{"", on(swamp)}, {"", on(forest, elderwood)}, {"", on(jungle)}, {"", on(snow, tundra, taiga)}, {"", on(ashLands, hills)}, {"", allOf(remote, inRealm(wilds))},
	})...)
	return append(list, varieties(place{kind: "shrine", full: 39, least: 3, room: 12, trail: 0.4}, "virtue", []variety{
		{"realm", nearRoad}, {"realm", nil}, {"honesty", nil}, {"compassion", nil}, {"valor", nil}, {"justice", nil}, {"sacrifice", nil}, {"honor", nil}, {"spirituality", nil}, {"humility", nil},
	})...)
}

// variety is one value of a marker's key, and where it likes to be.
type variety struct {
	value string
	likes test
}

func varieties(kind place, key string, list []variety) (all []place) {
	for _, v := range list {
		kind.likes = v.likes
		if key != "" {
			kind.keys = []string{key, v.value}
		}
		all = append(all, kind)
	}
	return all
}

func on(list ...terrain) test {
	set := setOf(list...)
	return func(g *generator, node int) bool { return set&(1<<g.terrainAt(g.ground.centre(node))) != 0 }
}

func inRealm(realm uint8) test {
	return func(g *generator, node int) bool { return g.realms.at(g.ground.centre(node)) == realm }
}

func inZone(zone uint8) test {
	return func(g *generator, node int) bool { return g.zones.at(g.ground.centre(node)) == zone }
}

func (t test) holds(g *generator, node int) bool { return t == nil || t(g, node) }

func allOf(a, b test) test {
	return func(g *generator, node int) bool { return a.holds(g, node) && b.holds(g, node) }
}

func anyOf(a, b test) test {
	return func(g *generator, node int) bool { return a(g, node) || b(g, node) }
}

func not(t test) test { return func(g *generator, node int) bool { return !t(g, node) } }

// atFoot holds beside a mountain that does not stand between the node and the camera.
func atFoot(g *generator, node int) bool {
	at := g.ground.centre(node)
	return g.toRock.v[node] <= nodeTiles && !slices.ContainsFunc([]image.Point{{0, 8}, {0, 14}, {8, 8}}, func(d image.Point) bool {
		return g.terrainAt(at.Add(d)) == mountain
	})
}

func onShore(g *generator, node int) bool    { return g.toSea.v[node] <= nodeTiles }
func onLakeside(g *generator, node int) bool { return g.toLake.v[node] <= nodeTiles }
func onBank(g *generator, node int) bool {
	return onLakeside(g, node) || g.toRiver.v[node] <= nodeTiles
}
func byRoad(g *generator, node int) bool   { return g.toRoad.v[node] <= 20 }
func nearRoad(g *generator, node int) bool { return g.toRoad.v[node] <= 90 }
func remote(g *generator, node int) bool   { return g.toRoad.v[node] > 70 }

func onFrontier(g *generator, node int) bool {
	at := g.ground.centre(node)
	return math.Abs(g.frontier.at(at)) < 0.07 && g.realms.at(at) != isles
}

// surrounded counts the directions in which some terrain lies at a distance.
func (g *generator) surrounded(node, tiles int, set terrains) (n int) {
	for _, d := range directions {
		if set&(1<<g.terrainAt(g.ground.centre(node).Add(image.Pt(d.X*tiles, d.Y*tiles)))) != 0 {
			n++
		}
	}
	return n
}

func inValley(g *generator, node int) bool { return g.surrounded(node, 36, setOf(mountain)) >= 5 }
func onHeadland(g *generator, node int) bool {
	return g.surrounded(node, 40, setOf(sea, shallows)) >= 6
}
