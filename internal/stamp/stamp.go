// Package stamp says which of a game's own tiles make up each prop, so that an export can write the prop back as those tiles.
package stamp

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/mapping"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
	"github.com/propmaster/propmaster/internal/tilemap"
)

// File has a project's stamps. It lies in the folder of the worlds, and all of them share it.
const File = "stamps.yaml"

const version = 1

// Stamp is the tiles of one prop.
type Stamp struct {
	// Size is the footprint that the tiles count from. If the order has another, the two share their middle.
	Size  image.Point
	Tiles []Tile
}

// Tile is one tile of a stamp.
type Tile struct {
	// At counts tiles from the footprint's lowest corner.
	At      image.Point
	Part    mapping.Part
	Tileset string
	ID      int
	Flips   tilemap.GID
}

// flipLetters spells the flips, in the order of flipBits.
const flipLetters = "xyd"

var flipBits = [...]tilemap.GID{tilemap.FlipX, tilemap.FlipY, tilemap.FlipDiagonal}

// Read returns the stamps of a file by their props' ids. A missing file has none.
func Read(fsys fs.FS, name string, diags *diag.List) map[string]Stamp {
	stamps := map[string]Stamp{}
	if _, err := fs.Stat(fsys, name); errors.Is(err, fs.ErrNotExist) {
		return stamps
	}
	root := yaml.ReadFile(fsys, name, diags)
	if root == nil || !root.CheckVersion(version) {
		return stamps
	}
	root.Read(yaml.Keys{
		"version": func(*yaml.Node) {},
		"stamps": func(n *yaml.Node) {
			for _, e := range n.Entries() {
				stamps[e.Name] = readStamp(e.Value)
			}
		},
	})
	return stamps
}

func readStamp(n *yaml.Node) Stamp {
	s := Stamp{Size: image.Pt(1, 1)}
	n.Read(yaml.Keys{
		"size": func(n *yaml.Node) { s.Size = readPair(n, 1) },
		"tiles": func(n *yaml.Node) {
			for _, item := range n.Items() {
				s.Tiles = append(s.Tiles, readTile(item))
			}
		},
	})
	n.Require("tiles")
	return s
}

func readTile(n *yaml.Node) Tile {
	t := Tile{Part: mapping.PropsPart}
	n.Read(yaml.Keys{
		"at":      func(n *yaml.Node) { t.At = readPair(n, -farthest) },
		"part":    func(n *yaml.Node) { t.Part = mapping.Parts[n.OneOf("part", "ground", "props", "over", "collision")] },
		"tileset": func(n *yaml.Node) { t.Tileset = n.Text() },
		"id":      func(n *yaml.Node) { t.ID = n.IntIn(0, tilemap.MaxCells) },
		"flip": func(n *yaml.Node) {
			for _, item := range n.OneOrMore() {
				t.Flips |= flipBits[item.OneOf("flip", "x", "y", "d")]
			}
		},
	})
	n.Require("tileset", "id")
	return t
}

// farthest is the limit on a stamp's sides.
const farthest = 64

func readPair(n *yaml.Node, least int) image.Point {
	items := n.Items()
	if len(items) != 2 {
		n.Errorf("expected two whole numbers, such as [0, 1]")
		return image.Pt(1, 1)
	}
	return image.Pt(items[0].IntIn(least, farthest), items[1].IntIn(least, farthest))
}

// Encode returns the text of a file of stamps.
func Encode(stamps map[string]Stamp) []byte {
	text := []byte("# The tiles that bake export --tiles writes for each prop. world import --props writes this file anew, and keeps all but its comments.\n")
	text = fmt.Appendf(text, "version: %d\nstamps:\n", version)
	for _, id := range slices.Sorted(maps.Keys(stamps)) {
		s := stamps[id]
		text = fmt.Appendf(text, "  %s:\n    size: [%d, %d]\n    tiles:\n", mapping.Quote(id), s.Size.X, s.Size.Y)
		for _, t := range s.Tiles {
			text = fmt.Appendf(text, "      - {at: [%d, %d], part: %s, tileset: %s, id: %d%s}\n", t.At.X, t.At.Y, t.Part, mapping.Quote(t.Tileset), t.ID, spellFlips(t.Flips))
		}
	}
	return text
}

func spellFlips(flips tilemap.GID) string {
	var letters []string
	for i, bit := range flipBits {
		if flips&bit != 0 {
			letters = append(letters, flipLetters[i:i+1])
		}
	}
	if len(letters) == 0 {
		return ""
	}
	return ", flip: [" + strings.Join(letters, ", ") + "]"
}
