package tiled

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/internal/tilemap"
)

// template is an object that others take after.
type template struct {
	object *node
	sets   []*tilemap.Tileset
}

func (r *reader) template(n *node) *template {
	name := r.resolve(n.attrs["template"])
	if r.templates[name] == nil {
		r.templates[name] = &template{object: &node{}}
		if name == "" {
			return r.templates[name]
		}
		if f := r.linked(r.file, n, name, "template"); f != nil {
			r.templates[name] = &template{f.root.child("object"), r.tilesets(f)}
		}
	}
	return r.templates[name]
}

func (r *reader) object(own *node, l *tilemap.Layer) *tilemap.Object {
	base := r.template(own)
	sets := r.m.Tilesets
	n := &node{name: own.name, span: own.span, attrs: map[string]string{}, children: slices.Concat(own.children, base.object.children)}
	maps.Copy(n.attrs, base.object.attrs)
	maps.Copy(n.attrs, own.attrs)
	if own.attrs["gid"] == "" {
		sets = base.sets
	}
	o := &tilemap.Object{
		Layer: l, Name: n.attrs["name"], Class: cmp.Or(own.class(), n.class()), Pos: r.pos(own.start),
		At: tilemap.Vec{X: r.float(n, "x"), Y: r.float(n, "y")}, Size: tilemap.Vec{X: r.float(n, "width"), Y: r.float(n, "height")}, Rotation: r.float(n, "rotation"),
	}
	o.Hidden = n.attrs["visible"] != "" && !n.is("visible")
	o.Own = layered(r.classes.propertiesOf(base.object), r.classes.propertiesOf(own))
	gid, err := strconv.ParseUint(cmp.Or(n.attrs["gid"], "0"), 10, 32)
	if err != nil {
		r.fail(n, "%q is not a tile's number", n.attrs["gid"])
	}
	o.Tile = tilemap.TileIn(sets, tilemap.GID(gid))
	var ofTile tilemap.Properties
	if o.Tile != nil {
		ofTile = o.Tile.Properties
		o.Flips = tilemap.GID(gid).Flips()
		o.Class = cmp.Or(o.Class, o.Tile.Class)
		own := tilemap.VecOf(o.Tile.Part.Size())
		o.Shape = tilemap.Picture
		o.Size = tilemap.Vec{X: cmp.Or(o.Size.X, own.X), Y: cmp.Or(o.Size.Y, own.Y)}
	} else {
		r.shape(o, n)
	}
	o.Properties = layered(r.classes[o.Class], ofTile, o.Own)
	return o
}

func (r *reader) shape(o *tilemap.Object, n *node) {
	for _, child := range n.children {
		switch shape := tilemap.Shape(child.name); shape {
		case tilemap.Ellipse, tilemap.Point, tilemap.Text, tilemap.Polygon, tilemap.Polyline:
			o.Shape = shape
			for pair := range strings.FieldsSeq(child.attrs["points"]) {
				x, y, _ := strings.Cut(pair, ",")
				o.Points = append(o.Points, tilemap.Vec{X: r.parse(n, "point", x), Y: r.parse(n, "point", y)})
			}
			return
		}
	}
	o.Shape = tilemap.Rectangle
	if o.Size == (tilemap.Vec{}) { // how points were drawn before Tiled had them
		o.Shape = tilemap.Point
		o.IsEmptyBox = true
	}
}
