package source

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
)

// tiledMap gathers what a map places. A tileset lists every tile that could be placed, so a tile counts only
// where a layer or an object has it.
type tiledMap struct {
	*file
	tilesets []tileset
	// placed has the offset at which each tile, by global id, is first used.
	placed    map[uint32]int
	templates map[string]bool
}

type tileset struct {
	first  uint32
	offset int
	// names has, for each tile, what could be a prop's id. Those under -1 are for every tile.
	names map[int][]string
}

// gidMask clears the bits that flip and turn a tile.
const gidMask = 1<<28 - 1

func readTiled(f *file, root *element) error {
	m := &tiledMap{file: f, placed: map[uint32]int{}, templates: map[string]bool{}}
	if err := m.read(root, path.Dir(f.name)); err != nil {
		return err
	}
	slices.SortStableFunc(m.tilesets, func(a, b tileset) int { return cmp.Compare(a.first, b.first) })
	for _, gid := range slices.Sorted(maps.Keys(m.placed)) {
		i, _ := slices.BinarySearchFunc(m.tilesets, gid+1, func(t tileset, gid uint32) int { return cmp.Compare(t.first, gid) })
		if i > 0 {
			set := m.tilesets[i-1]
			for _, name := range slices.Concat(set.names[int(gid-set.first)], set.names[-1]) {
				f.add(name, m.placed[gid], "")
			}
		}
	}
	for _, set := range m.tilesets {
		for id, names := range set.names {
			if _, placed := m.placed[set.first+uint32(id)]; !placed && id >= 0 {
				for _, name := range names {
					f.add(name, set.offset, "a tileset, as a tile that the map never uses")
				}
			}
		}
	}
	return nil
}

func (m *tiledMap) read(e *element, dir string) error {
	var err error
	switch e.name {
	case "tileset":
		set, err := m.tileset(e, dir)
		m.tilesets = append(m.tilesets, set)
		return err
	case "data", "chunk":
		err = m.tiles(e)
	case "tile":
		m.place(number(e.attrs["gid"]), e.offset)
	case "image": // of an image layer
		m.add(e.attrs["source"], e.offset, "")
	case "object":
		err = m.object(e, dir)
	}
	for _, child := range e.children {
		if child.name == "chunk" {
			child.attrs = e.attrs // for the encoding
		}
		if err == nil {
			err = m.read(child, dir)
		}
	}
	return err
}

func number(text string) uint32 {
	n, _ := strconv.ParseUint(text, 10, 32) // an attribute that is left out is 0
	return uint32(n)
}

func (m *tiledMap) place(gid uint32, offset int) {
	if _, seen := m.placed[gid&gidMask]; !seen && gid != 0 {
		m.placed[gid&gidMask] = offset
	}
}

func (m *tiledMap) tiles(e *element) error {
	gids, err := decodeTiles(e.text, e.attrs["encoding"], e.attrs["compression"])
	if err != nil {
		return fmt.Errorf("the tiles at line %d cannot be read: %w", m.pos(e.offset).Line, err)
	}
	for _, gid := range gids {
		m.place(gid, e.offset)
	}
	return nil
}

// names returns what a tile or an object is called: its name and class, its picture and its properties.
func names(e *element) []string {
	list := []string{e.attrs["name"], e.attrs["type"], e.attrs["class"]}
	for _, child := range e.children {
		if child.name == "image" {
			list = append(list, child.attrs["source"])
		}
		for _, property := range child.children {
			if property.name == "property" && !isRemark(property.attrs["name"]) {
				list = append(list, cmp.Or(property.attrs["value"], property.text))
			}
		}
	}
	return list
}

func (m *tiledMap) object(e *element, dir string) error {
	for _, name := range names(e) {
		m.add(name, e.offset, "")
	}
	m.place(number(e.attrs["gid"]), e.offset)
	// An object that has a tile of its own shows that, and not its template's.
	template := e.attrs["template"]
	if template == "" || e.attrs["gid"] != "" || m.templates[template] {
		return nil
	}
	m.templates[template] = true
	root, name, err := m.linked(dir, template)
	if err != nil {
		return err
	}
	var set tileset
	for _, child := range root.children {
		if child.name == "tileset" {
			if set, err = m.tileset(child, path.Dir(name)); err != nil {
				return err
			}
		}
	}
	for _, child := range root.children {
		if child.name == "object" {
			for _, name := range slices.Concat(names(child), set.names[int(number(child.attrs["gid"])&gidMask-set.first)], set.names[-1]) {
				m.add(name, e.offset, "")
			}
		}
	}
	return nil
}

func (m *tiledMap) tileset(e *element, dir string) (set tileset, err error) {
	set = tileset{first: number(e.attrs["firstgid"]), offset: e.offset, names: map[int][]string{}}
	// Tiled's own tiles for automapping are inside the program.
	if source := e.attrs["source"]; source != "" && !strings.HasPrefix(source, ":/") && !strings.HasPrefix(source, "qrc:") {
		if e, _, err = m.linked(dir, source); err != nil {
			return set, err
		}
	}
	for _, child := range e.children {
		switch child.name {
		case "image": // one picture, cut into tiles
			set.names[-1] = []string{child.attrs["source"]}
		case "tile":
			set.names[int(number(child.attrs["id"]))] = names(child)
		}
	}
	return set, nil
}

// linked reads a tileset or a template, in either format.
func (m *tiledMap) linked(dir, source string) (root *element, name string, err error) {
	if name = strings.ReplaceAll(source, `\`, "/"); !path.IsAbs(name) {
		name = path.Join(dir, name)
	}
	f, err := open(m.fsys, name)
	if err == nil && strings.HasPrefix(strings.TrimSpace(f.text), "{") {
		root, err = parseTiledJSON(f)
	} else if err == nil {
		root, err = parseXML(f)
	}
	if err != nil {
		return nil, name, fmt.Errorf("it needs %s: %s", name, err.Error()) // the map itself is no pointer or listing
	}
	return root, name, nil
}
