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
	// Read reads a map that has passed [Map.Check]. A fault in a file comes back as a diag.List.
	Read(open Opener, at Address) (*Map, error)
	// IsProject reports whether a file is the kind that an Address names as its Project.
	IsProject(name string) bool
	// Fingerprint returns a hash of a map's text that no export changes. It is empty for any other text.
	Fingerprint(text string) string
	// IsGenerated reports whether a file is one that an export writes beside a map. A bake does not depend on those.
	IsGenerated(name string) bool
}

// Address says where a map is.
type Address struct {
	File string
	// Project is the editor's own file of settings, if the map depends on one.
	Project string
}

// Source is the text of a map.
type Source interface {
	// CanBeCalled reports whether a copy of the map may have a name, since a copy keeps its format.
	CanBeCalled(name string) bool
	// Edit starts an edit. Link turns a file's name into the way to it from where the map will be saved.
	Edit(link func(name string) string) Editor
}

// Editor puts an export's tilesets and layers into a map, and leaves the rest of its text as it is.
type Editor interface {
	// Tileset makes sure that the map has a tileset with room for so many tiles, and returns its first gid.
	Tileset(file string, count int) GID
	// Put replaces the layer that an earlier export wrote for the same purpose. If there is none, it adds the
	// layer above another or, with nil, on top.
	Put(l NewLayer, above *Layer)
	// Relink points every file that the map names at the same file from the map's new folder.
	Relink()
	// Text returns the edited map.
	Text() string
}

// NewLayer is a layer to write. Cells makes it a tile layer; otherwise it has Objects, which are drawn in their order.
type NewLayer struct {
	Name string
	// Ours says what the layer is for. The next export replaces the layer that says the same, and imports skip it.
	Ours string
	// Seal is kept beside Ours, to tell later whether the map has been edited.
	Seal    string
	Hidden  bool
	Objects []NewObject
	Cells   map[image.Point]GID
}

// NewObject is a tile object or, with no GID, a point.
type NewObject struct {
	Name       string
	GID        GID
	At, Size   Vec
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
