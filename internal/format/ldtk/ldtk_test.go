package ldtk

import (
	"image"
	"maps"
	"strings"
	"testing"

	"github.com/propmaster/propmaster/internal/tilemap"
)

const sample = `{"jsonVersion": "1.5.3", "nextUid": 3, "defs": {"entities": [], "levelFields": [],
 "tilesets": [{"identifier": "Art", "uid": 9, "relPath": "a \"b\".png", "__cWid": 2, "__cHei": 1, "tileGridSize": 8}],
 "layers": [{"__type": "IntGrid", "uid": 1, "gridSize": 16, "intGridValues": [{"value": 3}]}, {"__type": "Tiles", "uid": 2}, {"__type": "IntGrid", "uid": 4}]},
 "levels": [{"identifier": "A", "iid": "a", "pxWid": 32, "pxHei": 8, "fieldInstances": [], "layerInstances": [
  {"__type": "IntGrid", "__identifier": "Coarse", "layerDefUid": 1, "__gridSize": 16, "__cWid": 2, "__cHei": 1, "intGridCsv": [0,3]},
  {"__type": "Tiles", "layerDefUid": 2, "__gridSize": 8, "__tilesetDefUid": 9, "gridTiles": [{"px": [8,0], "t": 0}, {"px": [8,0], "t": 1, "f": 3}]},
  {"__type": "IntGrid", "layerDefUid": 4, "__gridSize": 8, "__cWid": 4, "__cHei": 1, "intGridCsv": [0,0,0,0]}]}]}`

func read(text string) (*tilemap.Map, error) {
	return Format{}.Read(func(string) (string, error) { return text, nil }, tilemap.Address{File: "a.ldtk"})
}

func TestStackedTilesAndCoarseGridsAreLaidOnTheMapsCells(t *testing.T) {
	m, err := read("\ufeff" + sample)
	if err != nil || len(m.Layers) != 5 {
		t.Fatal(m, err)
	}
	top := m.Layers[3].At(image.Pt(1, 0))
	if tile := m.Tile(top); tile.ID != 1 || top.Flips() != tilemap.FlipX|tilemap.FlipY || tile.Image.File != `a "b".png` {
		t.Errorf("the upper tile of the stack is %v: %+v", top, tile)
	}
	cells := maps.Collect(m.Layers[4].Cells())
	if tile := m.Tile(cells[image.Pt(2, 0)]); len(cells) != 2 || tile == nil || tile.Class != "Coarse 3" {
		t.Errorf("the coarse grid covers %v", cells)
	}
}

// Whatever level can be read can be exported into. It is then the same level, and its fingerprint is the same.
func FuzzLevel(f *testing.F) {
	f.Add(sample)
	f.Add(strings.ReplaceAll(sample, "\n", "\r\n"))
	f.Fuzz(func(t *testing.T, text string) {
		m, err := read(text)
		if err != nil || m.Size.X*m.Size.Y > 1<<12 {
			return
		}
		e := m.Source.Edit("a.ldtk", nil)
		e.Put(tilemap.NewLayer{Name: "Dressing", Ours: tilemap.DressingLayer, Objects: []tilemap.NewObject{{Name: `"oak"`}}}, m.Layers[0])
		e.SetProperties(tilemap.Properties{tilemap.RecordProperty: tilemap.Record{}.Encode()})
		files, err := e.Files()
		if err != nil {
			return
		}
		once := files[len(files)-1].Text
		again, err := read(once)
		if err != nil || again.Size != m.Size || (Format{}).Fingerprint(once) != (Format{}).Fingerprint(text) {
			t.Fatal(err, once)
		}
	})
}
