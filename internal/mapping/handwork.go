package mapping

import (
	"bytes"
	"cmp"
	"encoding/json"
	"image"
	"math"
	"path"
	"slices"
	"strconv"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/tilemap"
)

// HandEdit is a prop that is pinned or removed in the map.
type HandEdit struct {
	Prop string
	// At is where it stands.
	At tilemap.Vec
	// Corner is set if At is the lowest corner of its footprint instead.
	Corner bool
	// Object is what the designer sees of a pin.
	Object *tilemap.Object
	Pos    diag.Pos
	// Data is the JSON object that a pin had from its rule, or that the designer made of it.
	Data string
}

// Standing returns the place on the ground where an object stands. A sprite of ours stands on its anchor, which the first
// release put on the object's position. Any other tile stands as it would in a cell: in the middle of the tiles at its foot.
func Standing(g tilemap.Grid, o *tilemap.Object) tilemap.Vec {
	if sprite, ok := tilemap.SpriteOf(o.Properties); ok && o.Tile != nil && o.Tile.Set.Ours {
		return g.Ground(g.Pixel(o).Add(sprite.Foot(o.Size, o.Rotation)))
	}
	if o.Tile == nil || o.Tile.Set.Ours {
		box := tilemap.BoxOf(g.Outline(o)...)
		return box.Min.Add(box.Max).Mul(0.5)
	}
	box := g.ObjectBox(o)
	return g.Ground(tilemap.Vec{X: (box.Min.X + box.Max.X) / 2, Y: box.Max.Y - float64(g.Cell.Y)/2})
}

// PropOf returns the prop that a pinned object is. Its tile decides, since a designer may swap that and leave the name.
func PropOf(o *tilemap.Object) string {
	named := cmp.Or(o.Properties.Get("prop"), o.Name, o.Class)
	if o.Tile == nil || o.Tile.Image.File == "" || o.Properties.Get("prop") != "" || path.Base(o.Tile.PropID()) == o.Name {
		return named
	}
	return o.Tile.PropID()
}

func (r *reader) pinOf(o *tilemap.Object) HandEdit {
	return HandEdit{Prop: PropOf(o), At: Standing(r.Map.Grid, o).Sub(tilemap.VecOf(r.Origin)), Object: o, Pos: o.Pos, Data: r.dataOf(o)}
}

func (r *reader) dataOf(o *tilemap.Object) string {
	text := o.Notes()[tilemap.DataNote]
	if text == "" || o.Layer.Is(tilemap.Removed) {
		return ""
	}
	var compact bytes.Buffer
	if json.Compact(&compact, []byte(text)) != nil || compact.Bytes()[0] != '{' {
		r.diags.Errorf(o.Pos, "the property %s of this object is not a JSON object", tilemap.DataNote).Hintf(`write it as in {"gold": 5}`)
		return ""
	}
	return compact.String()
}

// readHandEdit reads an object of the layer Pinned or Removed.
func (r *reader) readHandEdit(o *tilemap.Object) {
	edit := r.pinOf(o)
	was, exported := o.BakedAt()
	if exported {
		// The original is the prop that the object is named after, and must not come back.
		r.Removals = append(r.Removals, HandEdit{Prop: o.Name, At: tilemap.Centre(was), Pos: o.Pos})
	}
	switch {
	case o.Layer.Is(tilemap.Removed) && !exported:
		r.Removals = append(r.Removals, edit)
	case o.Layer.Is(tilemap.Removed):
	case edit.Prop == "":
		r.diags.Errorf(o.Pos, "this object in the layer %s names no prop", o.Layer.Name).Hintf("name it after one, or move it to another layer")
	default:
		r.Pins = append(r.Pins, edit)
	}
}

// readHandWork reads what has been done to the last export.
func (r *reader) readHandWork() {
	hand := &r.Map.Hand
	originals := map[image.Point]string{}
	for _, b := range hand.Removed {
		r.Removals = append(r.Removals, HandEdit{Prop: b.Prop, At: tilemap.Centre(b.Tile), Pos: r.Map.Pos()})
		originals[b.Tile] = b.Prop
	}
	held := map[image.Point]bool{}
	for _, o := range hand.Edited {
		pin := r.pinOf(o)
		was, exported := o.BakedAt()
		original := originals[was]
		if exported && original != "" && o.Properties.Get("prop") == "" && (o.Tile == nil || o.Tile.Image.File == "") {
			pin.Prop = original // it has no picture to tell by, and may have been renamed
		}
		if exported && original != "" && !held[was] && r.isReshapedInPlace(o, was) {
			held[was] = true
			pin.At = tilemap.VecOf(was)
			pin.Corner = true
		}
		if isOurs := o.Tile != nil && o.Tile.Set.Ours || o.Shape == tilemap.Point; isOurs && pin.Prop != "" {
			r.Pins = append(r.Pins, pin)
		} else {
			r.readObject(o) // the designer's own, which strayed into our layer
		}
	}
	r.readPainted()
}

// isReshapedInPlace reports whether an object was resized or turned, and still covers the tile that it was baked on.
// Pulling a handle moves a sprite's anchor too, but the designer means it to stay where it is.
func (r *reader) isReshapedInPlace(o *tilemap.Object, baked image.Point) bool {
	if o.Tile == nil || o.Rotation == 0 && !r.isResized(o) {
		return false
	}
	box := r.Map.ObjectBox(o)
	middle := r.Map.Screen(tilemap.Centre(baked.Add(r.Origin)))
	slack := tilemap.VecOf(r.Map.Cell).Mul(0.5)
	low := box.Min.Sub(slack)
	high := box.Max.Add(slack)
	return middle.X >= low.X && middle.X <= high.X && middle.Y >= low.Y && middle.Y <= high.Y
}

// isResized reports whether a tile object has another size than the bake gave it.
func (r *Reading) isResized(o *tilemap.Object) bool {
	scale, err := strconv.ParseFloat(o.Notes()[tilemap.ScaleNote], 64)
	if err != nil {
		scale = 1
	}
	return differsFrom(o.Size, r.plainSize(o).Mul(scale))
}

// plainSize returns the size of a tile object that nothing has scaled.
func (r *Reading) plainSize(o *tilemap.Object) tilemap.Vec {
	size := tilemap.VecOf(o.Tile.Part.Size())
	if sprite, ok := tilemap.SpriteOf(o.Properties); ok {
		size = sprite.Size
	}
	if o.Tile.Set.Ours {
		size = size.Mul(r.Map.Hand.Scale)
	}
	return size
}

// differsFrom allows for an editor that keeps whole pixels. Nothing differs from a size that is not known.
func differsFrom(size, written tilemap.Vec) bool {
	const pixel = 0.51
	change := size.Sub(written)
	return min(written.X, written.Y) > 0 && max(math.Abs(change.X), math.Abs(change.Y)) > pixel
}

// readPainted reads the cells that were painted into our layer of collision. Our tiles for edges and decks only keep scatter away.
func (r *reader) readPainted() {
	l := r.Map.OurLayer(tilemap.CollisionLayer)
	for cell, gid := range r.Map.Hand.Painted {
		if t := r.Map.Tile(gid); t != nil {
			b := &brush{Cause: Cause{Layer: l, Tile: t}, marks: Solid}
			if t.Set.Ours && t.ID != 0 {
				b.marks = Clearing
			}
			r.each(tilemap.Square(r.Map.TileOf(cell)), b.apply(r))
		}
	}
}

// Edits are what a designer has done to a pinned object, besides moving it.
type Edits struct {
	Name  string `json:"name,omitempty"`
	Class string `json:"class,omitempty"`
	FlipX bool   `json:"flip_x,omitempty"`
	FlipY bool   `json:"flip_y,omitempty"`
	// Scale multiplies its width and height, and Rotation turns it clockwise by some degrees. Both are about its anchor.
	Scale    *[2]float64 `json:"scale,omitempty"`
	Rotation float64     `json:"rotation,omitempty"`
	// Tint is a colour such as #ffe0c0, which multiplies the sprite.
	Tint       string             `json:"tint,omitempty"`
	Hidden     bool               `json:"hidden,omitempty"`
	Properties tilemap.Properties `json:"properties,omitempty"`
}

// EditsOf returns the edits of a pinned object. Its Name is the object's, whether or not that is the prop's.
func (r *Reading) EditsOf(o *tilemap.Object) Edits {
	e := Edits{Name: o.Name, Class: o.Class, Rotation: o.Rotation, Hidden: o.Hidden, Properties: o.AddedProperties()}
	if tint := tilemap.ParseColour(o.Notes()[tilemap.TintNote]); tint.A != 0 {
		e.Tint = ColourName(Opaque(tint))
	}
	e.FlipX = o.Flips&tilemap.FlipX != 0
	e.FlipY = o.Flips&tilemap.FlipY != 0
	if o.Tile == nil {
		return e
	}
	if written := r.plainSize(o); differsFrom(o.Size, written) {
		thousandths := func(v float64) float64 { return math.Round(v*1000) / 1000 }
		e.Scale = &[2]float64{thousandths(o.Size.X / written.X), thousandths(o.Size.Y / written.Y)}
	}
	return e
}

// PinFinder finds the pin that a static of a bake stands for.
type PinFinder map[pinPlace][]*HandEdit

// pinPlace is in sixteenths of a tile.
type pinPlace struct {
	at     image.Point
	corner bool
}

// FindPins indexes the pins.
func (r *Reading) FindPins() PinFinder {
	pins := PinFinder{}
	for i, pin := range r.Pins {
		place := pinPlace{pin.At.Mul(16).Round(), pin.Corner}
		pins[place] = append(pins[place], &r.Pins[i])
	}
	return pins
}

// Take returns the pin of a pinned static, by its lowest corner and the place where it stands, or nil. Each pin is given only once.
// Is tells whether a name is that of the static's prop.
func (f PinFinder) Take(corner image.Point, standing tilemap.Vec, is func(prop string) bool) *HandEdit {
	for _, place := range []pinPlace{{corner.Mul(16), true}, {standing.Mul(16).Round(), false}} {
		if i := slices.IndexFunc(f[place], func(pin *HandEdit) bool { return is(pin.Prop) }); i >= 0 {
			pin := f[place][i]
			f[place] = slices.Delete(f[place], i, i+1)
			return pin
		}
	}
	return nil
}

// Flips returns the bits of a gid that flip a tile as the object is flipped.
func (e Edits) Flips() (flips tilemap.GID) {
	if e.FlipX {
		flips |= tilemap.FlipX
	}
	if e.FlipY {
		flips |= tilemap.FlipY
	}
	return flips
}
