package world

import (
	"image"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/mapping"
	"github.com/propmaster/propmaster/internal/stamp"
	"github.com/propmaster/propmaster/internal/tilemap"
)

// OwnProp is something that the world has by itself, which rules can ask to be near.
type OwnProp struct {
	// Names are all that it may be called: its id, its class and the like. None need be in the order.
	Names []string
	Tiles []image.Rectangle
}

// Props returns what the world has by itself, such as the trees that were put on its map by hand. Pins are not among them.
// For a live map, the first call reads the project's stamps from the files that the world was read from.
func (w *World) Props() []OwnProp {
	if w.mapProps == nil {
		return w.props
	}
	return slices.Concat(w.props, w.mapProps())
}

// findMapProps puts that work off until a rule asks, since most projects have no such rule.
func (r *reader) findMapProps(reading *mapping.Reading) func() []OwnProp {
	fsys := r.fsys
	stamps := path.Join(path.Dir(r.dir), stamp.File)
	return sync.OnceValue(func() (props []OwnProp) {
		for _, p := range reading.Props(stampsByTile(fsys, stamps)) {
			props = append(props, OwnProp(*p))
		}
		return props
	})
}

// stampsByTile returns a function that gives the props whose stamps have a tile at their foot.
func stampsByTile(fsys fs.FS, file string) func(*tilemap.Tile) []string {
	type key struct {
		tileset string
		id      int
	}
	ids := map[key][]string{}
	stamps := stamp.Read(fsys, file, new(diag.List)) // the commands that write stamps report their faults
	for _, id := range slices.Sorted(maps.Keys(stamps)) {
		for _, t := range stamps[id].Tiles {
			if t.Part == mapping.PropsPart || t.Part == mapping.GroundPart {
				k := key{strings.ToLower(t.Tileset), t.ID}
				ids[k] = append(ids[k], id)
			}
		}
	}
	return func(t *tilemap.Tile) []string { return ids[key{strings.ToLower(t.Set.Name), t.ID}] }
}
