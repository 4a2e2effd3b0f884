package exporter

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/internal/mapping"
	"github.com/propmaster/propmaster/internal/tilemap"
)

// addObjects writes the statics as objects in layers of ours, with a layer for their collision.
func (d *dresser) addObjects(ctx context.Context, list []statics.Static) error {
	collision, err := d.collisionLayer(list)
	if err != nil {
		return err
	}
	if err := d.addSprites(ctx); err != nil || d.Diags.HasErrors() {
		return err
	}
	d.setCells(nil)
	behind, inFront := d.objectLayers(list)
	d.putUnderOver(behind, d.target.TopGround())
	if old := d.m.OurLayer(tilemap.FrontLayer); old != nil && !d.m.Hand.Recorded && d.target.IsOver(old) {
		d.stamper.Remove(old) // the first release put it on top
	}
	if d.own && d.edit.Can().HandLayers {
		d.addHandLayers()
	}
	if len(inFront.Objects) > 0 {
		d.putUnderOver(inFront, d.underOver())
	}
	d.edit.Put(collision, nil)
	d.result.Statics = len(list)
	return nil
}

// underOver returns the layer just below those that are drawn over the characters. With none of those it is nil, for the top.
func (d *dresser) underOver() *tilemap.Layer {
	if d.target.Over == nil {
		return nil
	}
	return d.m.Layers[max(slices.Index(d.m.Layers, d.target.Over)-1, 0)]
}

// putUnderOver puts a layer above another, and keeps it under those that are drawn over the characters, even if they share a group.
func (d *dresser) putUnderOver(l tilemap.NewLayer, above *tilemap.Layer) {
	if above != nil && d.target.Over != nil {
		group, _, grouped := strings.Cut(above.Path, "/")
		l.Beside = grouped && strings.HasPrefix(d.target.Over.Path, group+"/")
	}
	d.edit.Put(l, above)
}

func (d *dresser) addHandLayers() {
	for _, name := range []string{tilemap.Removed, tilemap.Pinned} {
		if !slices.ContainsFunc(d.m.Layers, func(l *tilemap.Layer) bool { return l.Is(name) }) {
			d.putUnderOver(tilemap.NewLayer{Name: name, Hidden: name == tilemap.Removed}, d.underOver())
		}
	}
}

// objectLayers gives the statics as objects: those for below the map's own props, and those that must be drawn over them.
func (d *dresser) objectLayers(list []statics.Static) (behind, inFront tilemap.NewLayer) {
	behind = tilemap.NewLayer{Name: "Dressing", Ours: tilemap.DressingLayer}
	inFront = tilemap.NewLayer{Name: "Dressing in front", Ours: tilemap.FrontLayer}
	layers := map[bool]*tilemap.NewLayer{false: &behind, true: &inFront}
	kept := map[*tilemap.Object]bool{}
	keep := func(o *tilemap.Object, id string) {
		l := layers[o.Layer.Ours == tilemap.FrontLayer]
		l.Objects = append(l.Objects, tilemap.NewObject{Keep: o, Properties: tilemap.Properties{tilemap.IDNote: id}})
		kept[o] = true
	}
	screen := d.handPlaced()
	pins := d.pins()
	for i := range list {
		s := &list[i]
		pin := pins.of(s)
		switch {
		case d.own && pin != nil && pin.Object.Layer.Ours != "":
			keep(pin.Object, s.ID.String())
		case d.own && pin != nil && pin.Object.Tile != nil: // the layer Pinned shows it
		default:
			foot := d.m.Screen(pins.shownAt(s, pin).Add(tilemap.VecOf(d.origin)))
			body := bodyWith(d.looks[s.Prop].body, s.Look)
			l := layers[!lies(s) && screen.rises(figure{tilemap.Box{Min: body.Min.Add(foot), Max: body.Max.Add(foot)}, foot.Y})]
			l.Objects = append(l.Objects, d.object(s, foot, pins.editsOf(s, pin), l.Ours))
		}
	}
	for _, o := range d.m.Hand.Edited {
		if !kept[o] {
			keep(o, "")
		}
	}
	return behind, inFront
}

// bodyWith returns where a sprite's visible pixels lie with a look.
func bodyWith(body tilemap.Box, look statics.Look) tilemap.Box {
	if look.Flip {
		body.Min.X, body.Max.X = -body.Max.X, -body.Min.X
	}
	return tilemap.Box{Min: body.Min.Mul(look.Size()), Max: body.Max.Mul(look.Size())}
}

// object returns a static's object, which stands on a pixel, and notes it in the record.
func (d *dresser) object(s *statics.Static, foot tilemap.Vec, edits mapping.Edits, layer string) tilemap.NewObject {
	look := d.looks[s.Prop]
	prop := d.Bake.Props[s.Prop].ID
	rule := d.Bake.Rules[s.Rule].Name
	if d.own {
		edits = lookOf(s) // a pin's own object has its edits
	}
	o := tilemap.NewObject{Name: cmp.Or(edits.Name, prop), Class: edits.Class, Hidden: edits.Hidden, At: d.m.PositionAt(foot)}
	o.Properties = tilemap.Properties{tilemap.RuleProperty: rule, tilemap.BakedAt: fmt.Sprintf("%d,%d", s.X, s.Y)}
	written := tilemap.WrittenObject{Rule: rule, Layer: layer, Footprint: s.Bounds().Add(d.origin), Sprite: -1, Notes: d.notesOf(s, edits.Tint)}
	maps.Copy(o.Properties, written.Notes)
	maps.Copy(o.Properties, edits.Properties)
	if look.gid != 0 {
		o.GID = look.gid | edits.Flips()
		o.Size = look.sprite.Size.Mul(d.record.Scale)
		if edits.Scale != nil {
			o.Size = tilemap.Vec{X: o.Size.X * edits.Scale[0], Y: o.Size.Y * edits.Scale[1]}
		}
		o.Rotation = edits.Rotation
		o.At = d.m.PositionAt(foot.Sub(look.sprite.Foot(o.Size, o.Rotation)))
		o.Properties[tilemap.SpriteBox] = look.sprite.String()
		written.Sprite = look.tile
		written.Flips = edits.Flips()
	}
	written.Baked = tilemap.Baked{Prop: prop, Tile: s.Bounds().Min}
	written.At = o.At
	written.Size = o.Size
	d.record.Objects = append(d.record.Objects, written)
	return o
}
