//go:build consumers

package exporter_test

import (
	"fmt"
	"image"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/propmaster/propmaster/cmd/internal/maps/exporter"
)

// tiledFiles has a Tiled map of 70x20 tiles. Its own pillars stand in the row 10, and the one at x = 12 has collision.
func tiledFiles() map[string][]byte {
	const width, height = 70, 20
	layer := func(name, attributes string, gid func(x, y int) uint32) string {
		cells := make([]string, width*height)
		for i := range cells {
			cells[i] = fmt.Sprint(gid(i%width, i/width))
		}
		return fmt.Sprintf(`<layer name=%q width="%d" height="%d" %s><data encoding="csv">%s</data></layer>`, name, width, height, attributes, strings.Join(cells, ","))
	}
	only := func(gid uint32, is bool) uint32 {
		if is {
			return gid
		}
		return 0
	}
	const flipped = 1 << 31
	files := newFiles()
	delete(files, "assets/worlds/main/overrides.yaml")
	files["propmaster.yaml"] = []byte("tile: {size: [48, 48], projection: top-down}")
	files["assets/rules/rules.yaml"] = []byte(`rules:
  woods: {scatter: oak, density: 0.05}
  turf: {detail: blade, density: 1}`)
	files["assets/worlds/main/world.yaml"] = []byte("tiled: {map: map.tmx}")
	files["assets/worlds/main/ground.png"] = encode([]patch{box(0, 0, 48, 48, 0x408030ff), box(0, 0, 9, 20, 0x205020ff)})
	files["assets/worlds/main/pillar.png"] = encode([]patch{box(0, 0, 48, 144, 0x9090a0ff)})
	files["assets/worlds/main/map.tmx"] = fmt.Appendf(nil, `<map orientation="orthogonal" width="%d" height="%d" tilewidth="48" tileheight="48">
<tileset firstgid="1" name="ground" tilewidth="48" tileheight="48" tilecount="1" columns="1"><image source="ground.png" width="48" height="48"/><tile id="0" type="grass"/></tileset>
<tileset firstgid="2" name="pillar" tilewidth="48" tileheight="144" tilecount="1" columns="1"><image source="pillar.png" width="48" height="144"/></tileset>
%s%s%s</map>`, width, height,
		layer("Ground", `id="1"`, func(x, y int) uint32 { return 1 + only(flipped, (x+y)%3 == 0) }),
		layer("Pillars", `id="2"`, func(x, y int) uint32 { return only(2, y == 10 && x%3 == 0) }),
		layer("Collision", `id="3" visible="0"`, func(x, y int) uint32 { return only(1, y == 10 && x == 12) }))
	return files
}

func TestConsumerWalkOnATiledMap(t *testing.T) {
	w := newWalker(t, tiledFiles())
	w.matchesRender(image.Pt(12, 10), rarely)
	w.matchesRender(image.Pt(62, 10), rarely)

	w.open("at=12.5,11.5")
	inFront := w.cloak()
	if at := w.hold(1, "ArrowUp"); at.Y < 11 {
		t.Errorf("the player walked into the map's collision, to %v", at)
	}
	w.open("at=12.5,9.5")
	if behind := w.cloak(); inFront < 50 || behind > 0 {
		t.Errorf("the cloak has %d pixels in front of the map's pillar, and %d behind it", inFront, behind)
	}

	// A designer widens an exported tree, and paints collision on the first tile of our layer.
	w.check(exporter.Export(t.Context(), w.project, exporter.Request{Format: "tiled", InPlace: true}))
	file := w.project.Abs("assets/worlds/main/map.tmx")
	text := string(must(os.ReadFile(file)))
	for _, edit := range [][2]string{
		{`(?s)^(.*?<object [^>]*? width=")\d+`, "${1}260"},
		{`(?s)(name="Dressing collision".*?encoding="csv">\s*)0`, "${1}1"},
	} {
		edited := regexp.MustCompile(edit[0]).ReplaceAllString(text, edit[1])
		if edited == text {
			t.Fatalf("the map has no %s", edit[0])
		}
		text = edited
	}
	must(0, os.WriteFile(file, []byte(text), 0o666))
	w.bakeAndExport()
	for _, s := range w.staticsIn(w.Bake.Bounds()) {
		if w.Bake.Rules[s.Rule].Verb == "pinned" {
			w.matchesRender(s.Bounds().Min, rarely)
		}
	}
	got := w.inNode(nil, `const world = await open();
		await world.load(world.cameraOn({ x: 35, y: 10 }, 4000, 1000));
		return [world.blocked(0, 0), world.staticsIn(world.area).flatMap(({ pinned }) => pinned?.frame.width ?? [])];`)
	w.same("hand edits", got, true, []int{260})
}
