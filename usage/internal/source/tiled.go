package source

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/tiled"
	"github.com/propmaster/propmaster/internal/tilemap"
)

// tiledMap gathers what a map places. A tileset lists every tile that could be placed, so a tile counts only
// where a layer or an object has it.
type tiledMap struct {
	*file
	placed map[*tilemap.Tileset]map[int]bool
}

func readTiled(f *file) error {
	m, err := tiled.Read(f.openLinked, f.name)
	if faults, ok := errors.AsType[diag.List](err); ok && faults[0].File != f.name {
		return fmt.Errorf("it needs %s: %s", faults[0].File, faults[0].Message)
	} else if ok {
		return errors.New(faults[0].Message)
	} else if err != nil {
		return err
	}
	if m.Check() == nil {
		// Tiles that an export stamped are no proof, so they are taken out.
		if err := m.FindHandWork(); err != nil {
			return errors.New(err.(diag.List)[0].Message) //nolint:errorlint // it is never wrapped
		}
	}
	found := tiledMap{f, map[*tilemap.Tileset]map[int]bool{}}
	for _, l := range m.Layers {
		// What an export wrote proves only that a bake once placed it, and what lies in Removed is not wanted.
		if l.Ours == "" && !l.Is(tilemap.Removed) {
			found.layer(m.Map, l)
		}
	}
	for _, set := range m.Tilesets {
		for _, id := range slices.Sorted(maps.Keys(set.Tiles)) {
			if t := set.Tiles[id]; !found.placed[set][id] && !set.Ours {
				found.name(set.Pos, "a tileset, as a tile that the map never uses", t.Properties, t.Class, ownPicture(t))
			}
		}
	}
	return nil
}

// openLinked returns the text of a map, or of a tileset or template that it needs.
func (f *file) openLinked(name string) (string, error) {
	if name == f.name {
		return f.text, nil
	}
	linked, err := open(f.fsys, name)
	if err != nil {
		return "", err
	}
	return linked.text, nil
}

func ownPicture(t *tilemap.Tile) string {
	if t.Image == t.Set.Image {
		return ""
	}
	return t.Image.Source
}

func (m tiledMap) layer(in *tilemap.Map, l *tilemap.Layer) {
	m.name(l.Pos, "", nil, l.Image.Source)
	seen := map[tilemap.GID]bool{}
	for _, c := range l.Chunks {
		for _, gid := range c.GIDs {
			if !seen[gid] {
				seen[gid] = true
				m.place(in.Tile(gid), l.Pos)
			}
		}
	}
	for _, o := range l.Objects {
		if o.Tile != nil && o.Tile.Set.Ours {
			o.Own = nil // they tell of the rule that it came from
		}
		m.name(o.Pos, "", o.Own, o.Name, o.Class)
		m.place(o.Tile, o.Pos)
	}
}

func (m tiledMap) place(t *tilemap.Tile, at diag.Pos) {
	if t == nil || m.placed[t.Set][t.ID] {
		return
	}
	picture := ownPicture(t)
	if m.placed[t.Set] == nil { // the first tile of a sheet stands for the sheet
		m.placed[t.Set] = map[int]bool{}
		picture = t.Image.Source
	}
	m.placed[t.Set][t.ID] = true
	m.name(at, "", t.Properties, t.Class, picture)
	if t.PropID() == t.NumberedID() {
		m.name(at, "", nil, t.NumberedID())
	}
}

// name adds what a tile or an object is called, and the values of its properties.
func (m tiledMap) name(at diag.Pos, inert string, properties tilemap.Properties, names ...string) {
	for _, key := range slices.Sorted(maps.Keys(properties)) {
		if !isRemark(key) {
			names = append(names, properties[key])
		}
	}
	for _, name := range names {
		if name != "" {
			m.found = append(m.found, Text{Value: name, Pos: at, Inert: inert})
		}
	}
}
