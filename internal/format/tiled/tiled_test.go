package tiled

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"maps"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
	"pgregory.net/rapid"

	_ "github.com/propmaster/propmaster/internal/seeded"
	"github.com/propmaster/propmaster/internal/tilemap"
)

// files opens names and texts that are given in turn.
func files(pairs ...string) tilemap.Opener {
	return func(name string) (string, error) {
		for i := 0; i < len(pairs); i += 2 {
			if pairs[i] == name {
				return pairs[i+1], nil
			}
		}
		return "", fs.ErrNotExist
	}
}

func load(text string, others ...string) (*Document, error) {
	m, err := Read(files(append(others, "maps/a", text)...), "maps/a")
	if err != nil {
		return nil, err
	}
	if err := m.Check(); err != nil {
		return nil, err
	}
	return m, m.FindHandWork()
}

func mustLoad(t testing.TB, text string, others ...string) *Document {
	t.Helper()
	m, err := load(text, others...)
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return m
}

func inXML(attrs, body string) string {
	return `<map width="2" height="2" tilewidth="32" tileheight="16" ` + attrs + `>` + body + `</map>`
}

func inJSON(members, layers string) string {
	return `{"width": 2, "height": 2, "tilewidth": 32, "tileheight": 16, ` + members + ` "layers": [` + layers + `]}`
}

func packed(t *testing.T, compression string, gids ...tilemap.GID) string {
	var data bytes.Buffer
	var w io.WriteCloser
	switch compression {
	case "gzip":
		w = gzip.NewWriter(&data)
	case "zlib":
		w = zlib.NewWriter(&data)
	default:
		w, _ = zstd.NewWriter(&data)
	}
	if err := errors.Join(binary.Write(w, binary.LittleEndian, gids), w.Close()); err != nil {
		t.Fatal(err)
	}
	return base64.StdEncoding.EncodeToString(data.Bytes())
}

func TestEveryEncodingGivesTheSameCells(t *testing.T) {
	const flipped = 3 | tilemap.FlipX | tilemap.FlipDiagonal
	texts := []string{
		inXML("", `<layer><data encoding="csv">1,0,`+"\r\n"+`0,2684354563</data></layer>`),
		inXML("", `<layer><data><tile gid="1"/><tile/><tile gid="0"/><tile gid="2684354563"/></data></layer>`),
		"\ufeff" + inXML("", `<layer><data encoding="base64"> AQAAAAAAAAAAAAAAAwAAoA== </data></layer>`),
		"\ufeff" + inJSON(`"tilesets": [],`, `{"type": "group", "layers": [{"data": [1, 0, 0, 2684354563], "type": "tilelayer"}]}`),
	}
	for _, c := range []string{"gzip", "zlib", "zstd"} {
		data := packed(t, c, 1, 0, 0, flipped)
		texts = append(texts,
			inXML("", `<layer><data encoding="base64" compression="`+c+`">`+data+`</data></layer>`),
			inXML(`infinite="1"`, `<layer><data encoding="base64" compression="`+c+`"><chunk width="2" height="2">`+data+`</chunk></data></layer>`),
			inJSON(`"tilesets": [], "infinite": true,`, `{"chunks": [{"data": "`+strings.ReplaceAll(data, "/", `\/`)+`", "width": 2, "height": 2}], "compression": "`+c+`", "encoding": "base64", "type": "tilelayer"}`))
	}
	for _, text := range texts {
		if got := maps.Collect(mustLoad(t, text).Layers[0].Cells()); !maps.Equal(got, map[image.Point]tilemap.GID{{0, 0}: 1, {1, 1}: flipped}) {
			t.Errorf("%s\ngives %v", text, got)
		}
		m := mustLoad(t, dressed(mustLoad(t, text), 0))
		own := m.layers[m.Layers[0]].node.child("data")
		added := m.Layers[3]
		if got := maps.Collect(added.Cells()); !maps.Equal(own.attrs, m.layers[added].node.child("data").attrs) || len(got) != 1 || got[image.Pt(1, 1)] == 0 {
			t.Errorf("the added layer is not stored as the map's own is:\n%s", m.file.text)
		}
	}
}

func TestTilesetsReadAlikeInBothFormats(t *testing.T) {
	open := files("a/set.tsx", `<tileset name="Land" tilewidth="16" tileheight="16" margin="1" spacing="2"><image source="../art/land.png" width="54" height="36"/>
		<terraintypes><terrain name="Old"/></terraintypes>
		<tile id="4" class="Sand"><properties><property name="Collides" type="bool" value="true"/></properties></tile><tile id="1" terrain="0,,,"/>
		<wangsets><wangset name="Shore"><wangcolor name=""/><wangcolor name="Sea"/><wangtile tileid="4" wangid="0,1,0,2,0,2,0,0"/></wangset></wangsets></tileset>`,
		"a/set.tsj", `{"name": "Land", "tilewidth": 16, "tileheight": 16, "margin": 1, "spacing": 2, "image": "..\/art\/land.png", "imagewidth": 54, "imageheight": 36,
		"terrains": [{"name": "Old"}], "tiles": [{"id": 4, "type": "Sand", "properties": [{"name": "Collides", "value": true}]}, {"id": 1, "terrain": [0, -1, -1, -1]}],
		"wangsets": [{"name": "Shore", "colors": [{"name": ""}, {"name": "Sea"}], "wangtiles": [{"tileid": 4, "wangid": [0, 1, 0, 2, 0, 2, 0, 0]}]}]}`)
	for _, name := range []string{"a/set.tsx", "a/set.tsj"} {
		s, err := ReadTileset(open, name)
		if err != nil {
			t.Fatal(err)
		}
		tile := s.Tile(4)
		got := []any{s.Count, tile.Image.File, tile.Part, tile.Class, tile.Blocks(), tile.Wang, s.Tile(1).Wang, s.Tile(2).PropID()}
		want := []any{6, "art/land.png", image.Rect(19, 19, 35, 35), "Sand", true, [8]string{1: "Shore", 3: "Sea", 5: "Sea"}, [8]string{7: "Old"}, "land_2"}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestObjectsLieWhereTiledDrawsThem(t *testing.T) {
	const template = `<template><object type="road"><properties><property name="a" value="1"/><property name="b" value="1"/></properties><polyline points="0,0 16,32"/></object></template>`
	for _, c := range []struct {
		orientation, object string
		want                []tilemap.Vec
	}{
		{tilemap.Orthogonal, `<object x="48" y="8"><point/></object>`, []tilemap.Vec{{X: 1.5, Y: 0.5}}},
		{tilemap.Isometric, `<object x="24" y="8"/>`, []tilemap.Vec{{X: 1.5, Y: 0.5}}},
		{tilemap.Staggered, `<object x="16" y="8"/>`, []tilemap.Vec{{X: 0.5, Y: 0.5}}},
		{tilemap.Orthogonal, `<object x="32" y="0" width="16" height="32" rotation="90"/>`, []tilemap.Vec{{X: 1, Y: 0}, {X: 1, Y: 1}, {X: 0, Y: 1}, {X: 0, Y: 0}}},
		{tilemap.Isometric, `<object template="road.tx" x="16" y="0"/>`, []tilemap.Vec{{X: 1, Y: 0}, {X: 2, Y: 2}}},
	} {
		m := mustLoad(t, inXML(`orientation="`+c.orientation+`"`, `<group offsetx="3" offsety="-5"><objectgroup offsetx="-3" offsety="5">`+c.object+`</objectgroup></group>`), "maps/road.tx", template)
		if diff := cmp.Diff(c.want, m.Outline(m.Layers[0].Objects[0])); diff != "" {
			t.Errorf("%s %s:\n%s", c.orientation, c.object, diff)
		}
	}
	m := mustLoad(t, inXML("", `<objectgroup><object template="road.tx"><properties><property name="b" value="2"/></properties></object></objectgroup>`), "maps/road.tx", template)
	if o := m.Layers[0].Objects[0]; o.Class != "road" || !maps.Equal(o.Properties, tilemap.Properties{"a": "1", "b": "2"}) || len(m.Files) != 2 {
		t.Errorf("from a template: %+v, in %q", o, m.Files)
	}
}

func TestLimitsAndDamage(t *testing.T) {
	bomb := packed(t, "zstd", make([]tilemap.GID, 1<<16)...)
	for want, text := range map[string]string{
		"over the limit of 65,536 a side":     `<map width="65537" height="1" tilewidth="8" tileheight="8"><objectgroup/></map>`,
		"over the limit of 67,108,864":        `<map width="65536" height="65536" tilewidth="8" tileheight="8"><objectgroup/></map>`,
		"levels of XML":                       inXML("", strings.Repeat("<group>", 300)),
		"has 65536 tiles where 2x2 should be": inXML("", `<layer><data encoding="base64" compression="zstd">`+bomb+`</data></layer>`),
		"they are cut short":                  inXML("", `<layer><data encoding="base64" compression="zlib">`+packed(t, "zlib", 1, 2, 3, 4)[:12]+`</data></layer>`),
		`the compression "lzma" is unknown`:   inXML("", `<layer><data encoding="base64" compression="lzma">AAAA</data></layer>`),
		`the object's x is "1,5"`:             inXML("", `<objectgroup><object x="1,5"/></objectgroup>`),
		`the object's y is "NaN"`:             inXML("", `<objectgroup><object y="NaN"/></objectgroup>`),
		"oblique maps are not supported":      inXML(`orientation="oblique"`, `<objectgroup/>`),
		"a:2:1: error: the file has a merge":  "<map>\n<<<<<<< ours\n",
		"a:2:2: error: it is not valid JSON":  "{\n ,}",
		"this is not a Tiled map":             "<tileset/>",
		"the map has no tiles":                inXML(`infinite="1"`, `<layer><data encoding="csv"/></layer>`),
	} {
		if _, err := load(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

var plainMaps = []string{
	"<?xml version=\"1.0\"?>\r\n<!-- mine -->\r\n<map nextobjectid='8' width=\"2\" height=\"2\" tilewidth=\"32\" tileheight=\"16\" nextlayerid=\"4\">\r\n" +
		"\t<tileset firstgid=\"1\" tilewidth=\"8\" tileheight=\"8\"><image source=\"art/a.png\" width=\"16\" height=\"8\"/></tileset>\r\n" +
		"\t<group id=\"2\" offsetx=\"4\"><layer id=\"1\"><data encoding=\"csv\">1,2,0,1</data></layer></group>\r\n" +
		"\t<objectgroup id=\"3\"><object id=\"7\"><properties><property name=\"s\" type=\"file\" value=\"a.lua\"/></properties></object></objectgroup><odd/>\r\n</map>",
	inJSON(`"nextlayerid" : 4, "tilesets": [{"firstgid": 1, "image": "art\/a.png", "tilecount": 2}], "nextobjectid":8,`, `{"type": "tilelayer", "id": 1, "data": [1, 2, 0, 1]}`),
	inJSON(`"infinite": true, "tilesets": [ ],`, `{"type": "tilelayer", "chunks": [{"x": -1, "width": 1, "height": 1, "data": [0]}]}`),
	inXML("", `<objectgroup/>`),
}

// dressed adds what an export would, with so many objects.
func dressed(m *Document, objects int) string {
	e := m.Edit("maps/a", func(_, name string) string { return strings.TrimPrefix(name, "maps/") })
	marks := e.Tileset(&tilemap.Tileset{File: "maps/propmaster-marks.tsx", Count: 2})
	props := e.Tileset(&tilemap.Tileset{File: "maps/propmaster-props.tsx", Count: 5})
	l := tilemap.NewLayer{Name: "Dressing", Ours: "dressing"}
	for i := range objects {
		l.Objects = append(l.Objects, tilemap.NewObject{Name: `"<oak>" & é`, GID: props * tilemap.GID(i%2), At: tilemap.Vec{X: 1.5, Y: float64(i)}, Properties: tilemap.Properties{"a": "b\nc"}})
	}
	e.Put(l, m.Layers[0])
	if !strings.Contains(m.file.text, tilemap.Pinned) {
		e.Put(tilemap.NewLayer{Name: tilemap.Pinned}, nil)
	}
	e.Put(tilemap.NewLayer{Name: "Marks", Ours: "collision", Cells: map[image.Point]tilemap.GID{{1, 1}: marks}}, nil)
	return textOf(e)
}

func TestAnExportReplacesItsOwnAndKeepsTheRest(t *testing.T) {
	for _, text := range plainMaps {
		once := dressed(mustLoad(t, text), 2)
		m := mustLoad(t, once)
		if o := m.Layers[1].Objects[1]; o.Name != `"<oak>" & é` || o.Properties["a"] != "b\nc" || o.At != (tilemap.Vec{X: 1.5, Y: 1}) || !o.Tile.Set.Ours || o.Tile.ID != 0 {
			t.Errorf("an object came back as %+v", o)
		}
		if again := dressed(mustLoad(t, dressed(m, 5)), 2); again != once {
			t.Errorf("two more exports changed the map:\n%s", cmp.Diff(once, again))
		}
		if Fingerprint(once) != Fingerprint(text) || Fingerprint(text) == "" {
			t.Errorf("an export changed the fingerprint:\n%s", once)
		}
		if Fingerprint(strings.Replace(once, "32", "34", 1)) == Fingerprint(text) || Fingerprint(strings.Replace(once+" ", "1,2,0", "12,0,", 1)) == Fingerprint(text) == strings.Contains(text, "1,2,0") {
			t.Errorf("an edit left the fingerprint as it was:\n%s", once)
		}
		if strings.Contains(text, "\r\n") && strings.Count(once, "\n") != strings.Count(once, "\r\n") {
			t.Errorf("line endings are mixed:\n%q", once)
		}
	}
	once := dressed(mustLoad(t, plainMaps[0]), 2)
	for line := range strings.SplitSeq(strings.NewReplacer("'8'", "'10'", `nextlayerid="4"`, `nextlayerid="7"`, "<odd/>", "\r\n<odd/>").Replace(plainMaps[0]), "\r\n") {
		if !strings.Contains(once, line) {
			t.Errorf("the export lost %q", line)
		}
	}
}

func TestAnOutgrownTilesetIsAddedAgain(t *testing.T) {
	m := mustLoad(t, inXML("", `<tileset firstgid="1" source="old/propmaster-props.tsx"/><tileset firstgid="4"><tile id="2"/></tileset><objectgroup/>`))
	for count, want := range map[int]tilemap.GID{3: 1, 4: 7} {
		e := m.Edit("maps/a", func(_, name string) string { return name })
		if got := e.Tileset(&tilemap.Tileset{File: "new/propmaster-props.tsx", Count: count}); got != want || strings.Contains(textOf(e), "old/") {
			t.Errorf("%d tiles start at %d, not %d, in %s", count, got, want, textOf(e))
		}
	}
}

func TestACopyNamesTheSameFiles(t *testing.T) {
	for _, text := range plainMaps[:2] {
		e := mustLoad(t, text).Edit("copies/a", func(_, name string) string { return "../" + name })
		if got := textOf(e); !strings.Contains(got, `"../maps/art/a.png"`) || strings.Contains(text, "lua") != strings.Contains(got, `"../maps/a.lua"`) {
			t.Error(got)
		}
	}
}

// Whatever map can be read can be exported into, and is then the same map.
func FuzzMap(f *testing.F) {
	for _, text := range plainMaps {
		f.Add(text)
	}
	f.Add(dressed(mustLoad(f, plainMaps[0]), 2))
	f.Add(dressed(mustLoad(f, plainMaps[1]), 2))
	f.Fuzz(func(t *testing.T, text string) {
		m, err := load(text)
		Fingerprint(text)
		if err != nil || m.Size.X*m.Size.Y > 1<<12 {
			return
		}
		once := dressed(m, 2)
		if again, err := load(once); err != nil || again.Bounds() != m.Bounds() || Fingerprint(once) != Fingerprint(text) {
			t.Fatal(fmt.Sprint(err), "\n", once)
		}
	})
}

// However a map stores its cells, setting some changes those and no others.
func TestSetCellsChangesOnlyThoseCells(t *testing.T) {
	chunk := `"chunks": [{"x": 0, "y": 0, "width": 2, "height": 2, "data": [1, 0, 0, 2]}]`
	texts := []string{
		inXML("", `<layer><data encoding="csv"> 1, 0,\r\n0 ,2 </data></layer>`),
		inXML("", `<layer><data><tile gid="1"/><tile/><tile/><tile gid="2"/></data></layer>`),
		inXML("", `<layer><data encoding="base64" compression="zstd">`+packed(t, "zstd", 1, 0, 0, 2)+`</data></layer>`),
		inXML(`infinite="1"`, `<layer><data encoding="csv"><chunk x="0" y="0" width="2" height="2">1,0,0,2</chunk></data></layer>`),
		inJSON(`"tilesets": [],`, `{"type": "tilelayer", "data": [1, 0, 0, 2]}`),
		inJSON(`"tilesets": [], "properties": {"a": "b"},`, `{"type": "tilelayer", "encoding": "base64", "compression": "gzip", "data": "`+packed(t, "gzip", 1, 0, 0, 2)+`"}`),
		inJSON(`"tilesets": [], "infinite": true, "properties": [{"name": "a", "value": "b"}],`, `{"type": "tilelayer", `+chunk+`}`),
	}
	rapid.Check(t, func(r *rapid.T) {
		text := strings.ReplaceAll(rapid.SampledFrom(texts).Draw(r, "map"), `\r\n`, "\r\n")
		m := mustLoad(t, text)
		reach := rapid.IntRange(0, 1)
		if m.Infinite {
			reach = rapid.SampledFrom([]int{0, 1, -20, 40})
		}
		cell := rapid.Custom(func(r *rapid.T) image.Point { return image.Pt(reach.Draw(r, "x"), reach.Draw(r, "y")) })
		changes := rapid.MapOf(cell, rapid.SampledFrom([]tilemap.GID{0, 7, 9 | tilemap.FlipX})).Draw(r, "changes")
		want := maps.Collect(m.Layers[0].Cells())
		maps.Copy(want, changes)
		maps.DeleteFunc(want, func(_ image.Point, gid tilemap.GID) bool { return gid == 0 })

		e := m.Edit("maps/a", nil)
		e.(tilemap.Stamper).SetCells(m.Layers[0], changes)
		e.SetProperties(tilemap.Properties{tilemap.RecordProperty: tilemap.Record{Size: m.Size}.Encode()})
		edited := textOf(e)
		again := mustLoad(t, edited)
		if got := maps.Collect(again.Layers[0].Cells()); !maps.Equal(got, want) {
			r.Errorf("%s\nhas %v, not %v", edited, got, want)
		}
		if Fingerprint(edited) != Fingerprint(text) || !IsSealed(edited) || IsSealed(edited+" ") || again.Properties["a"] != m.Properties["a"] {
			r.Errorf("the seal or a property is wrong in %s", edited)
		}
	})
}

func textOf(e tilemap.Editor) string {
	files, _ := e.Files() // Tiled has one file, and it cannot fail
	return files[0].Text
}
