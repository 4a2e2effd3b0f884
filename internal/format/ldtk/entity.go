package ldtk

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/internal/tilemap"
)

// The fields of our entities, besides the properties that every exported object has. LDtk has no name or flip of its own.
const (
	nameField  = "name"
	flipXField = "flip_x"
	flipYField = "flip_y"
)

// noSprite is what our definition says of itself if it is for the props that have no picture. Any other has its sprite's box and its prop.
const noSprite = "no sprite"

func (l *level) readEntities(instance object) {
	layer := l.layerOf(tilemap.ObjectLayer, instance)
	layer.Sense = tilemap.Markers
	for _, entity := range instance.get("entityInstances").objects() {
		def := l.entityDefs[entity.get("defUid").int()]
		size := tilemap.VecOf(entity.point("width", "height"))
		pivot := entity.get("__pivot").pair()
		corner := entity.get("px").pair().Sub(tilemap.Vec{X: pivot.X * size.X, Y: pivot.Y * size.Y})
		o := addPicture(layer, nil, corner, size)
		o.Pos = entity.place()
		if ours(def) != "" {
			l.readOurEntity(o, entity, def)
		} else {
			l.readEntity(o, entity, def)
		}
		if l.isOurs(instance) {
			l.entities[o] = entity
		}
	}
}

// tileOf returns a part of a tileset as a tile, or nil if it has no picture.
func (l *level) tileOf(rect object, set *tilemap.Tileset) *tilemap.Tile {
	from := l.tilesets[rect.get("tilesetUid").int()]
	if len(rect.members) == 0 || from == nil || from.Image.File == "" {
		return nil
	}
	return &tilemap.Tile{Set: set, Image: from.Image, Part: rect.rect()}
}

func (l *level) readEntity(o *tilemap.Object, entity, def object) {
	o.Class = entity.get("__identifier").string()
	o.Own = fieldsOf(entity, nil)
	o.Properties = o.Own
	o.Name = o.Own.Get(nameField)
	o.Colour = tilemap.ParseColour(cmp.Or(entity.get("__smartColor").string(), def.get("color").string()))
	o.Tile = l.tileOf(entity.get("__tile").object(), l.pictures)
	if o.Tile == nil {
		o.Shape = tilemap.Rectangle
		o.At.Y -= o.Size.Y
	}
}

func (l *level) readOurEntity(o *tilemap.Object, entity, def object) {
	defaults := map[string]bool{}
	for _, field := range def.get("fieldDefs").objects() {
		defaults[field.get("identifier").string()] = len(field.get("defaultOverride").object().members) > 0
	}
	o.Own = fieldsOf(entity, defaults)
	o.Name = o.Own[nameField]
	for field, flip := range map[string]tilemap.GID{flipXField: tilemap.FlipX, flipYField: tilemap.FlipY} {
		if o.Own[field] == "true" {
			o.Flips |= flip
		}
		delete(o.Own, field)
	}
	delete(o.Own, nameField)
	o.Properties = maps.Clone(o.Own)
	if ours(def) == noSprite {
		o.Shape = tilemap.Point
		o.At = entity.get("px").pair()
		o.Size = tilemap.Vec{}
		return
	}
	if l.sprites.Tiles[def.uid()] == nil {
		t := cmp.Or(l.tileOf(def.get("tileRect").object(), l.sprites), &tilemap.Tile{Set: l.sprites})
		box, prop, _ := strings.Cut(ours(def), " ")
		t.ID = def.uid()
		t.Properties = tilemap.Properties{tilemap.SpriteBox: box, "prop": prop}
		l.sprites.Tiles[t.ID] = t
	}
	o.Tile = l.sprites.Tiles[def.uid()]
	o.Properties = maps.Clone(o.Tile.Properties)
	maps.Copy(o.Properties, o.Own)
}

// fieldsOf returns the fields of an entity or a level, as text. If it is given which fields have a default, it returns only what was set by hand:
// LDtk lists every field on every entity, so a new field would otherwise look like an edit of them all.
func fieldsOf(owner object, defaults map[string]bool) tilemap.Properties {
	p := tilemap.Properties{}
	for _, field := range owner.get("fieldInstances").objects() {
		name := field.get("__identifier").string()
		v := field.get("__value")
		typed := slices.ContainsFunc(field.get("realEditorValues").items(), func(v value) bool { return v.raw() != "null" })
		usual := defaults[name] || slices.Contains([]string{"false", "0", `""`, "[]", `"#000000"`}, v.raw())
		switch {
		case v.raw() == "null" || v.raw() == "" || defaults != nil && usual && !typed:
		case strings.HasPrefix(v.raw(), `"`):
			p[name] = v.string()
		default:
			var compact bytes.Buffer
			_ = json.Compact(&compact, []byte(v.raw())) // it is valid
			p[name] = compact.String()
		}
	}
	return p
}
