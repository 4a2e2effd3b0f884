package world

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// tmx is a map of 4x2 cells of 10 px. Its tiles are 1 grass, 2 water, 3 their shore, 4 of the class Sand, 5 with no name,
// 6 that collides, and 7 that is two cells each way.
func tmx(layers ...string) string {
	return `<map width="4" height="2" tilewidth="10" tileheight="10"><tileset firstgid="1" name="land">
<tile id="3" type="Sand"/><tile id="4"/><tile id="5"><properties><property name="collides" value="true"/></properties></tile>
<tile id="6"><image source="oak.png" width="20" height="20"/></tile>
<wangsets><wangset><wangcolor name="Grass"/><wangcolor name="Deep Water"/><wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/>
<wangtile tileid="1" wangid="0,2,0,2,0,2,0,2"/><wangtile tileid="2" wangid="0,1,0,1,0,1,0,2"/></wangset></wangsets></tileset>` + strings.Join(layers, "\n") + "</map>"
}

func tiles(name, rows string) string {
	return `<layer name="` + name + `"><data encoding="csv">` + strings.Join(strings.Split(strings.ReplaceAll(rows, " ", ""), ""), ",") + `</data></layer>`
}

func ground(rows string) string { return tiles("Tile Layer 1", rows) }

func objects(name, list string) string {
	return `<objectgroup name="` + name + `">` + list + `</objectgroup>`
}

func live(text, mapping string) fstest.MapFS {
	return folder("tiled: {map: a.tmx, mapping: mapping.yaml}", "a.tmx", text, "mapping.yaml", "version: 1\n"+mapping)
}

// useOf spells each tile: # for solid, x for taken, o for a clearing.
func useOf(w *World) string {
	return sketch(w, func(p image.Point) byte {
		if i := slices.IndexFunc(w.Reserved, func(r Reserve) bool { return p.In(r.Bounds) }); i >= 0 {
			return map[bool]byte{false: 'x', true: '#'}[w.Reserved[i].Solid]
		} else if slices.ContainsFunc(w.Clearings, func(d Disc) bool { return d.Contains(p) }) {
			return 'o'
		}
		return '.'
	})
}

func TestWhatAMapMeans(t *testing.T) {
	grass := ground("1111 1111")
	for name, c := range map[string]struct{ text, mapping, terrain, use string }{
		"wang colours and classes": {tmx(ground("1234 5601")), "", "gdds uuvg", "..x. x##."},
		"ranges and names": {
			tmx(ground("1234 5671")), "tiles: [{named: grass, terrain: Lawn}, {gids: 5, terrain: path}, {tileset: LAND, ids: [5..6], terrain: rubble}]",
			"ldrr prrl", ".... .#..",
		},
		"the top layer wins":                 {tmx(grass, tiles("Forest", "0550 0000"), tiles("More", "0020 0002")), "", "gfdg gggd", ".... ...."},
		"tiles that mean nothing":            {tmx(grass, tiles("Decor", "5600 0000")), "tiles: [{gids: 5, terrain: ignore}]", "gggg gggg", ".#.. ...."},
		"a group's role":                     {tmx(grass, `<group name="Sky">`+tiles("Walls", "5000 0000")+tiles("Fog", "0500 0000")+`</group>`), "layers: {Sky: ignore, Fog: collision}", "gggg gggg", ".#.. ...."},
		"a tile larger than its cell":        {tmx(grass, tiles("Trees", "0000 0700")), "", "gggg gggg", ".xx. .xx."},
		"a tile object":                      {tmx(grass, objects("Things", `<object gid="7" x="19" y="11" height="10"/>`)), "", "gggg gggg", "..xx ...."},
		"a tile object has its tile's class": {tmx(grass, objects("Things", `<object gid="4" x="10" y="10" width="10" height="10"/>`)), "objects: [{class: sand, as: collision}]", "gggg gggg", ".#.. ...."},
		"collision shapes":                   {tmx(grass, objects("Collisions", `<object x="6" y="0" width="8" height="9"/><object x="31" y="11" width="1" height="8"/>`)), "", "gggg gggg", "##.. ...#"},
		"a polygon is a clearing":            {tmx(grass, objects("Zones", `<object><polygon points="0,0 36,0 0,18"/></object>`)), "", "gggg gggg", "ooo. o..."},
		"a river drawn as a line":            {tmx(grass, objects("Lines", `<object type="River" x="15" y="-20"><polyline points="0,0 0,60"/></object>`)), "", "grgg grgg", ".... ...."},
		"a road frees the shore":             {tmx(ground("1331 1331"), objects("Lines", `<object x="5" y="5"><polyline points="0,0 30,0"/></object>`)), "", "gddg gddg", ".... .xx."},
		"a bridge keeps its ends open":       {tmx(ground("1211 1211"), tiles("Bridges", "0500 0000")), "", "gdgg gdgg", "xxx. .x.."},
	} {
		t.Run(name, func(t *testing.T) {
			w := mustLoad(t, live(c.text, c.mapping))
			same(t, []string{c.terrain, c.use}, []string{terrainOf(w), useOf(w)})
		})
	}
}

func TestObjectsBecomeFeatures(t *testing.T) {
	fsys := live(tmx(ground("1111 1111"), objects("Design", `
<object name="King's Way" type="Highway" x="5" y="5"><properties><property name="width" value="2"/><property name="Ground" value="hard"/></properties><polyline points="0,0 90,10"/></object>
<object type="Ruin" x="35" y="15"><properties><property name="Style" value="elven"/></properties><point/></object>
<object name="player start" x="5" y="15"><properties><property name="facing" value="left"/></properties><point/></object>
<object name="The Inn" x="9" y="1" width="21" height="9"><properties><property name="role" value="inn"/><property name="door" value="e"/></properties></object>
<object type="Village" name="Harrow" x="0" y="-10" width="40" height="40"><ellipse/></object>
<object type="NPC" x="5" y="5"><polyline points="0,0 10,0"/></object>
<object type="Ruin" x="45" y="15"><point/></object>`)), "objects: [{class: npc, as: path, kind: trail, width: 3}]")
	w, diags := Load(fsys, "main/world.yaml")
	named := func(name string) map[string]string { return map[string]string{"name": name} }
	same(t, "main/a.tmx:13:1: warning: the marker ruin is outside the map, and is left out", diags.Error())
	same(t, []Path{{Feature{Kind: "highway", Keys: named("King's Way")}, 2, []image.Point{{0, 0}, {9, 1}}}, {Feature{Kind: "trail"}, 3, []image.Point{{0, 0}, {1, 0}}}}, w.Paths)
	same(t, []Spot{{Feature{Kind: "ruin", Keys: map[string]string{"style": "elven"}}, image.Pt(3, 1), 0}}, w.Markers)
	same(t, []Spot{{Feature{Kind: "player_start", Keys: named("player start")}, image.Pt(0, 1), 3}}, w.KeepClear)
	same(t, []Building{{Feature: Feature{Kind: "inn", Keys: named("The Inn")}, Bounds: image.Rect(1, 0, 3, 1), Doors: []image.Point{{3, 0}}}}, w.Buildings)
	same(t, []Settlement{{Feature: Feature{Kind: "village", Keys: named("Harrow")}, Disc: Disc{"Harrow", image.Pt(2, 1), 2}}}, w.Settlements)
}

func TestHandEdits(t *testing.T) {
	const from = `<properties><property name="baked_at" value="3,1"/></properties>`
	w := mustLoad(t, live(tmx(ground("1111 1111"), `<tileset firstgid="50" source="propmaster-props.tsx"/>`,
		objects("pinned", `<object name="elm" gid="51" x="12.5" y="5">`+from+`</object><object gid="7" x="10" y="20"/>`),
		objects("Removed", `<object name="ash" x="99" y="99">`+from+`</object><object x="5" y="5"/>`)), ""))
	same(t, []Pin{{Prop: "elm", At: image.Pt(1, 0), Offset: image.Pt(-4, 0), Centred: true}, {Prop: "oak", At: image.Pt(2, 1), Offset: image.Pt(-8, 0), Centred: true}}, w.Pins)
	same(t, []Removal{{Prop: "elm", At: image.Pt(3, 1)}, {Prop: "ash", At: image.Pt(3, 1)}, {}}, w.Removals)
	same(t, ".... ....", useOf(w))
}

func TestAnInfiniteMapKeepsItsOrigin(t *testing.T) {
	chunk := func(x int) string { return fmt.Sprintf(`<chunk x="%d" y="-1" width="2" height="1">1,2</chunk>`, x) }
	text := strings.Replace(tmx(`<layer><data encoding="csv">`+chunk(-4)+chunk(0)+`</data></layer>`), "<map", `<map infinite="1"`, 1)
	w := mustLoad(t, live(text, ""))
	same(t, []any{"gdvvgd", image.Pt(-4, -1)}, []any{terrainOf(w), w.Tiled.Origin})
	w, diags := Load(folder("tiled: {map: a.tmx, origin: [0, -1]}", "a.tmx", text), "main/world.yaml")
	if terrainOf(w) != "gd" || !strings.Contains(diags.Error(), "set origin to [-4, -1]") {
		t.Errorf("%s, %v", terrainOf(w), diags)
	}
}

func TestAMisspeltLayerIsPointedOut(t *testing.T) {
	_, diags := Load(live(tmx(ground("1111 1111"), tiles("Fringe", "0000 0000")), "layers: {Fring: collision, Cellar: ignore}"), "main/world.yaml")
	same(t, `main/mapping.yaml:2:10: warning: the map has no layer "Fring"; did you mean "Fringe"?`, diags.Error())
}

func FuzzTiledWorld(f *testing.F) {
	f.Add(tmx(ground("1234 5671"), tiles("Walls", "0100 0000")), "tiles: [{gids: 5..6, terrain: path}]\nterrain: {path: {ground: rock}}\nlayers: {Walls: props}")
	f.Add(strings.Replace(tmx(ground("1111 1331"), objects("A", `<object type="house" width="20" height="9" rotation="30"/><object gid="7"/><object type="river"><polyline points="0,0 9,30"/></object>`),
		objects("Pinned", `<object gid="7" x="5"/>`)), "<map", `<map orientation="staggered"`, 1), "objects: [{shape: tile, as: marker}]")
	f.Add(`{"width":1,"height":1,"tilewidth":8,"tileheight":4,"orientation":"isometric","tilesets":[{"firstgid":1,"tiles":[{"id":0,"type":"sea"}]}],
		"layers":[{"type":"tilelayer","data":[1]},{"type":"objectgroup","objects":[{"ellipse":true,"width":9,"height":3},{"polygon":[{"x":1,"y":2}]}]}]}`, "")
	f.Fuzz(func(t *testing.T, text, mapping string) { usable(t, live(text, mapping)) })
}
