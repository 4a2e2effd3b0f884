package tilemap

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io"
	"maps"
	"path"
	"strings"
)

// The properties of a map in which an export keeps its notes. They lie in the map itself, so that undo and git move both together.
const (
	// RecordProperty has the seal and the [Record].
	RecordProperty = "propmaster_record"
	// RemovedProperty lists the props that were deleted by hand, one a line, so that a designer can take one off the list.
	RemovedProperty = "propmaster_removed"
)

// The properties of an exported object.
const (
	// BakedAt is the world's tile on which the bake put the object.
	BakedAt = "baked_at"
	// RuleProperty names the rule that placed it.
	RuleProperty = "rule"
	// SpriteBox is its picture's width and height, and the x and y of the pixel on which it stands. Our tiles have it too.
	SpriteBox = "sprite_box"
)

// What an export writes layers for.
const (
	DressingLayer  = "dressing"
	FrontLayer     = "front"
	CollisionLayer = "collision"
)

// PinnedRule is the rule of what a world pins.
const PinnedRule = "(pinned)"

// GridTag marks a prop that is drawn for the cells of a map, as one that came from its tiles is.
const GridTag = "snap:grid"

// recordVersion 2 added the notes and the flips of objects.
const recordVersion = 2

// Record is what an export wrote into a map. Whatever differs from it later is a hand edit.
type Record struct {
	Version int
	// Size is the map's. Scale is what the sprites were scaled by.
	Size  image.Point
	Scale float64
	// Objects are in the order in which they were written.
	Objects []WrittenObject `json:",omitempty"`
	Stamps  []WrittenStamp  `json:",omitempty"`
	// Collision has the cells of our layer of collision, and Painted those of them that were changed by hand before.
	Collision []WrittenCell `json:",omitempty"`
	Painted   []image.Point `json:",omitempty"`
}

// Baked is a prop, and the world's tile that is the lowest corner of its footprint.
type Baked struct {
	Prop string
	Tile image.Point
}

// WrittenObject is one object of our layers.
type WrittenObject struct {
	Baked
	Rule string
	// Layer is what its layer is for.
	Layer string
	// Footprint is in the map's tiles.
	Footprint image.Rectangle
	// Sprite is the id of its tile, or -1 for a point.
	Sprite   int
	At, Size Vec
	Flips    GID        `json:",omitempty"`
	Notes    Properties `json:",omitempty"`
}

// WrittenStamp is one prop that was written as the game's own tiles.
type WrittenStamp struct {
	Baked
	Rule  string
	Cells []WrittenCell
}

// WrittenCell is one cell. It names its tile and its layer in two ways each, so that either can be renamed.
type WrittenCell struct {
	Cell    image.Point
	Layer   string `json:",omitempty"`
	LayerID int    `json:",omitempty"`
	Set     string
	Picture string `json:",omitempty"`
	ID      int
	Flips   GID `json:",omitempty"`
	// Foot is set if the prop stands on the cell's tile. A crown and collision are not its foot.
	Foot bool `json:",omitempty"`
}

// CellOfTile describes a tile in a cell.
func CellOfTile(cell image.Point, t *Tile, flips GID) WrittenCell {
	return WrittenCell{Cell: cell, Set: t.Set.Name, Picture: pictureName(t), ID: t.ID, Flips: flips}
}

func pictureName(t *Tile) string {
	if t.Set.Image.File == "" || t.Set.Ours {
		return ""
	}
	return path.Base(t.Set.Image.File)
}

// is reports whether a gid of a map is the tile that was written. The editor renumbers gids, so they are never compared.
func (c WrittenCell) is(m *Map, gid GID) bool {
	t := m.Tile(gid)
	if t == nil || t.ID != c.ID || gid.Flips() != c.Flips {
		return false
	}
	return t.Set.Name == c.Set || c.Picture != "" && pictureName(t) == c.Picture
}

// Encode returns the value of RecordProperty.
func (r Record) Encode() string {
	r.Version = recordVersion
	var packed bytes.Buffer
	w, _ := flate.NewWriter(&packed, flate.DefaultCompression) // the level is valid
	_ = json.NewEncoder(w).Encode(r)                           // it has only plain values, and goes to memory
	_ = w.Close()
	return Unsealed + " " + base64.StdEncoding.EncodeToString(packed.Bytes())
}

func decodeRecord(value string) (r Record, err error) {
	_, text, _ := strings.Cut(strings.TrimSpace(value), " ")
	packed := base64.NewDecoder(base64.StdEncoding, strings.NewReader(text))
	if json.NewDecoder(io.LimitReader(flate.NewReader(packed), maxBytes)).Decode(&r) != nil {
		return r, errors.New("is damaged: restore it, or delete it to make all that was exported as tiles your own")
	}
	if r.Version > recordVersion {
		return r, errors.New("is from a newer Propmaster: upgrade it")
	}
	return r, nil
}

// EncodeRemoved returns the value of RemovedProperty.
func EncodeRemoved(removed []Baked) string {
	lines := make([]string, len(removed))
	for i, b := range removed {
		lines[i] = fmt.Sprintf("%d,%d %s", b.Tile.X, b.Tile.Y, b.Prop)
	}
	return strings.Join(lines, "\n")
}

func decodeRemoved(value string) (removed []Baked, err error) {
	for line := range strings.Lines(value) {
		place, prop, _ := strings.Cut(strings.TrimSpace(line), " ")
		tile, ok := parseTile(place)
		switch {
		case place == "":
		case !ok || prop == "":
			return nil, fmt.Errorf("has the line %q: write a tile and a prop, as in 12,30 oak", strings.TrimSpace(line))
		default:
			removed = append(removed, Baked{strings.TrimSpace(prop), tile})
		}
	}
	return removed, nil
}

func parseTile(text string) (tile image.Point, ok bool) {
	_, err := fmt.Sscanf(text, "%d,%d", &tile.X, &tile.Y)
	return tile, err == nil
}

// BakedAt returns the world's tile on which a bake put the object, if it was exported.
func (o *Object) BakedAt() (tile image.Point, ok bool) { return parseTile(o.Own[BakedAt]) }

// AddedProperties returns the object's own properties, without those that an export gives it.
func (o *Object) AddedProperties() Properties {
	added := maps.Clone(o.Own)
	for _, name := range []string{BakedAt, RuleProperty, SpriteBox} {
		delete(added, name)
	}
	for name := range o.Notes() {
		delete(added, name)
	}
	return added
}
