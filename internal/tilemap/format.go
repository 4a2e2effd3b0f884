package tilemap

import (
	"errors"
	"image"
	"io"
	"io/fs"
	"strings"

	"github.com/propmaster/propmaster/internal/diag"
)

// Format is the file format of one level editor.
type Format interface {
	// Name is its key in world.yaml, and its name in the flags and the JSON of commands.
	Name() string
	// Title names one map in a message, as in "a Tiled map".
	Title() string
	// MayBeMap reports whether a file has one of the extensions that the editor gives to maps.
	MayBeMap(name string) bool
	// Recognises reports whether a file is meant as a map of this format. A damaged one is too, so that Read can say what is wrong.
	Recognises(name string, data []byte) bool
	// Levels lists the maps of a file that has several. It is nil for a format in which a file is one map.
	Levels(open Opener, name string) ([]Level, error)
	// Read reads a map that has passed [Map.Check]. A fault in a file comes back as a diag.List.
	Read(open Opener, at Address) (*Map, error)
	// IsProject reports whether a file is the kind that an Address names as its Project.
	IsProject(name string) bool
	// IsSealed reports whether a text is as an export left it.
	IsSealed(text string) bool
	// Fingerprint returns a hash of a map's text that no export changes. It is empty for any other text.
	Fingerprint(text string) string
	// IsGenerated reports whether a file is one that an export writes beside a map. A bake does not depend on those.
	IsGenerated(name string) bool
}

// Address says where a map is.
type Address struct {
	File string
	// Level is the ID or the name of one of the file's levels, if it has such.
	Level string
	// Project is the editor's own file of settings, if the map depends on one.
	Project string
}

// Level is one of the maps of a file. Its ID stays when it is renamed.
type Level struct{ ID, Name string }

// Source is the text of a map.
type Source interface {
	// CanBeCalled reports whether a copy of the map may have a name, since a copy keeps its format.
	CanBeCalled(name string) bool
	// Edit starts an edit that will be saved under a name. Link returns the way from one file to another.
	Edit(out string, link func(from, to string) string) Editor
}

// Editor puts an export into a map, and leaves the rest of its text as it is.
type Editor interface {
	// Can tells what the format is able to hold.
	Can() Abilities
	// Tileset makes sure that the map has one of our tilesets, and returns its first gid. It may give the tiles other ids.
	Tileset(set *Tileset) GID
	// Put replaces what is in the layer that an earlier export wrote for the same purpose. If there is none, it adds the
	// layer above another or, with nil, on top.
	Put(l NewLayer, above *Layer)
	// SetProperties sets some properties of the map. An empty value takes one away.
	SetProperties(p Properties)
	// Files returns the edited files, sealed. The map's own file is the last.
	Files() ([]File, error)
}

// Stamper is an Editor that can also write into the designer's layers, as an export as tiles does.
type Stamper interface {
	// SetCells writes a layer's Chunks, with some cells changed.
	SetCells(l *Layer, changes map[image.Point]GID)
	// Remove takes a layer out of the map, and RemoveTileset a tileset.
	Remove(l *Layer)
	RemoveTileset(set *Tileset)
}

// Abilities says what a format is able to hold.
type Abilities struct {
	// TilesetFiles is set if a tileset is a file of its own, in which each tile can have its own picture. Otherwise it
	// lies in the map, with one picture or none.
	TilesetFiles bool
	// HandLayers is set if a map can have the layers Pinned and Removed.
	HandLayers bool
	// ShowsFlips is set if the editor draws a flipped object as flipped.
	ShowsFlips bool
}

// File is a file to write.
type File struct{ Name, Text string }

// NewLayer is a layer to write. Cells makes it a tile layer; otherwise it has Objects, which are drawn in their order.
type NewLayer struct {
	Name string
	// Ours says what the layer is for. The next export replaces the layer that says the same, and imports skip it.
	Ours string
	// Beside adds it within the groups of the layer that it goes above, and not above those too.
	Beside  bool
	Hidden  bool
	Objects []NewObject
	Cells   map[image.Point]GID
}

// NewObject is a tile object or, with no GID, a point.
type NewObject struct {
	// Keep is an object of our layers that is written back as it is. Of the rest, only the id among the Properties is then used.
	Keep        *Object
	Name, Class string
	GID         GID
	// At is the bottom left corner of its picture, as an object's position is given.
	At, Size   Vec
	Rotation   float64
	Hidden     bool
	Properties Properties
}

const maxBytes = 256 << 20

// Opener returns a file's text.
type Opener func(name string) (string, error)

// From opens the files of a file system.
func From(fsys fs.FS) Opener {
	return func(name string) (string, error) {
		f, err := fsys.Open(name)
		if err != nil {
			return "", err
		}
		defer f.Close()
		var text strings.Builder
		_, err = io.Copy(&text, io.LimitReader(f, maxBytes+1))
		if text.Len() > maxBytes {
			return "", errors.New("it is over the limit of 256 MiB for a map's file")
		}
		return text.String(), err
	}
}

// Fault returns an error at a place in a map's files.
func Fault(at diag.Pos, format string, args ...any) error {
	var diags diag.List
	diags.Errorf(at, format, args...)
	return diags
}
