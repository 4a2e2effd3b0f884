package ldtk

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/internal/tilemap"
)

// This file spells the definitions that an export adds. Each has every key that LDtk's schema requires.

const ourColour = "#63C74D"

func layerDef(uid int, name, purpose, kind string, side int, values []members) members {
	doc := fmt.Sprintf("%s: %s\nbake export writes this layer, and keeps what you delete or edit in it.", ourMark, purpose)
	opacity := 1.0
	tags := []string{ourMark}
	if kind == intGrid {
		opacity = 0.5
		tags = []string{}
	}
	return members{
		{"__type", kind}, {"identifier", name}, {"type", kind}, {"uid", uid}, {"doc", doc}, {"uiColor", ourColour},
		{"gridSize", side}, {"guideGridWid", 0}, {"guideGridHei", 0}, {"displayOpacity", opacity}, {"inactiveOpacity", 1},
		{"hideInList", false}, {"hideFieldsWhenInactive", true}, {"canSelectWhenInactive", true}, {"renderInWorldView", kind != intGrid},
		{"pxOffsetX", 0}, {"pxOffsetY", 0}, {"parallaxFactorX", 0}, {"parallaxFactorY", 0}, {"parallaxScaling", true},
		{"requiredTags", tags}, {"excludedTags", none}, {"autoTilesKilledByOtherLayerUid", nil}, {"uiFilterTags", none},
		{"useAsyncRender", false}, {"intGridValues", values}, {"intGridValuesGroups", none}, {"autoRuleGroups", none},
		{"autoSourceLayerDefUid", nil}, {"tilesetDefUid", nil}, {"tilePivotX", 0}, {"tilePivotY", 0}, {"biomeFieldUid", nil},
	}
}

// collisionValues names a value for each of our tiles of collision, as in blocks, edges_se and deck.
func collisionValues(set *tilemap.Tileset) (values []members) {
	for id := range set.Count {
		p := set.Tiles[id].Properties
		name := "blocks"
		colour := "#E43B44"
		if p["blocks"] == "" {
			name = strings.TrimSuffix("edges_"+p["edges"], "edges_")
			colour = "#FEAE34"
		}
		if p["deck"] != "" {
			name = strings.TrimSuffix("deck_"+name, "_")
			colour = ourColour
		}
		values = append(values, members{{"value", id + 1}, {"identifier", name}, {"color", colour}, {"tile", nil}, {"groupUid", 0}})
	}
	return values
}

func tilesetDef(uid int, name string, look members) members {
	return slices.Concat(members{{"identifier", name}, {"uid", uid}}, look, members{
		{"embedAtlas", nil}, {"spacing", 0}, {"padding", 0}, {"tags", []string{ourMark}}, {"tagsSourceEnumUid", nil},
		{"enumTags", none}, {"customData", none}, {"savedSelections", none},
	})
}

// tilesetLook has the keys of our tileset that change with its picture.
func tilesetLook(link string, size image.Point, side int) members {
	return members{
		{"__cWid", size.X / side}, {"__cHei", size.Y / side}, {"relPath", link}, {"pxWid", size.X}, {"pxHei", size.Y}, {"tileGridSize", side},
	}
}

// entityDef has its pivot at the bottom left corner, which no new sprite can move.
func entityDef(uid int, name string, look members, fields []members) members {
	return slices.Concat(members{{"identifier", name}, {"uid", uid}, {"tags", []string{ourMark}}}, look, members{
		{"exportToToc", false}, {"allowOutOfBounds", true}, {"resizableX", true}, {"resizableY", true}, {"keepAspectRatio", false},
		{"tileOpacity", 1}, {"fillOpacity", 0}, {"lineOpacity", 0}, {"hollow", false}, {"color", ourColour}, {"showName", false},
		{"tileRenderMode", "Stretch"}, {"nineSliceBorders", none}, {"maxCount", 0}, {"limitScope", "PerLevel"},
		{"limitBehavior", "MoveLastOne"}, {"pivotX", 0}, {"pivotY", 1}, {"fieldDefs", fields},
	})
}

// entityLook has the keys of an entity that change with its sprite. With no rect it is a cross.
func entityLook(doc string, size image.Point, tileset, rect any) members {
	mode := "Tile"
	if rect == nil {
		mode = "Cross"
	}
	return members{{"doc", ourMark + ": " + doc}, {"width", size.X}, {"height", size.Y}, {"renderMode", mode}, {"tilesetId", tileset}, {"tileRect", rect}}
}

func tileRect(tileset int, part image.Rectangle) members {
	return members{{"tilesetUid", tileset}, {"x", part.Min.X}, {"y", part.Min.Y}, {"w", part.Dx()}, {"h", part.Dy()}}
}

// field is what an instance needs to know of a field's definition.
type field struct {
	uid int
	// kind is its __type, such as String.
	name, kind string
	// unset is its value where nobody has given one.
	unset any
}

func (f field) def(internal, doc string) members {
	return members{
		{"identifier", f.name}, {"doc", doc}, {"__type", f.kind}, {"uid", f.uid}, {"type", internal}, {"isArray", false},
		{"canBeNull", f.kind != "Bool"}, {"editorDisplayMode", "Hidden"}, {"editorDisplayScale", 1}, {"editorDisplayPos", "Above"},
		{"editorLinkStyle", "StraightArrow"}, {"editorAlwaysShow", false}, {"editorShowInWorld", false}, {"editorCutLongValues", true},
		{"useForSmartColor", false}, {"exportToToc", false}, {"searchable", false}, {"defaultOverride", nil}, {"symmetricalRef", false},
		{"autoChainRef", false}, {"allowOutOfLevelRef", false}, {"allowedRefs", "OnlySame"}, {"allowedRefTags", none},
	}
}

// instance spells a field with a text, or with no value if that is empty.
func (f field) instance(text string) members {
	var shown any = text
	typed := spell([]members{{{"id", "V_String"}, {"params", []string{text}}}})
	if text == "" {
		shown = f.unset
		typed = string(none)
	}
	return f.holding(shown, typed)
}

// ticked spells a Bool that is true.
func (f field) ticked() members {
	return f.holding(true, spell([]members{{{"id", "V_Bool"}, {"params", []bool{true}}}}))
}

func (f field) holding(shown any, typed string) members {
	return members{{"__identifier", f.name}, {"__type", f.kind}, {"__value", shown}, {"__tile", nil}, {"defUid", f.uid}, {"realEditorValues", rawJSON(typed)}}
}

func newField(uid int, name, kind string) field {
	f := field{uid: uid, name: name, kind: kind}
	if kind == "Bool" {
		f.unset = false
	}
	return f
}

// fieldOf reads a definition, which may be one that a designer has added to our entity.
func fieldOf(def object) field {
	f := newField(def.uid(), def.get("identifier").string(), def.get("__type").string())
	params := def.get("defaultOverride").object().get("params").items()
	switch {
	case def.get("isArray").raw() == "true":
		f.unset = none
	case len(params) == 1 && f.kind != "Color":
		f.unset = rawJSON(params[0].raw())
	case def.get("canBeNull").raw() == "false" && (f.kind == "Int" || f.kind == "Float"):
		f.unset = 0
	}
	return f
}
