package ldtk

import (
	"cmp"
	"image"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/internal/tilemap"
)

// writeLevel gives a level our fields and our layers. Only the one that is dressed gets anything new in them.
func (e *edit) writeLevel(level object, fields []field, dressed bool) {
	e.writeFields(level, fields, dressed)
	instances := map[int]object{}
	for _, instance := range level.get("layerInstances").objects() {
		instances[instance.get("layerDefUid").int()] = instance
		e.refreshTiles(instance)
		if e.out != e.name {
			e.relinkLayer(instance)
		}
	}
	if e.out != e.name {
		e.relink(level.get("bgRelPath"))
		e.relinkFields(level)
	}
	var added []addition
	for i, l := range e.layers {
		old, found := instances[l.uid]
		switch {
		case l.purpose == "" || found && !dressed:
		case found:
			e.refill(level, l, old)
		default:
			a := addition{text: e.newInstance(level, l, dressed)}
			if k := slices.IndexFunc(e.layers[i:], func(next *layer) bool { return instances[next.uid].file != nil }); k >= 0 {
				a.before = instances[e.layers[i+k].uid].value
			}
			added = append(added, a)
		}
	}
	e.add(level.get("layerInstances"), added)
}

func (e *edit) writeFields(level object, fields []field, dressed bool) {
	old := level.get("fieldInstances").objects()
	var added []addition
	for _, f := range fields {
		i := slices.IndexFunc(old, func(instance object) bool { return instance.get("__identifier").string() == f.name })
		text := e.properties[f.name]
		switch {
		case dressed:
		case i >= 0 && (old[i].get("__value").string() != "" || f.name != tilemap.RecordProperty):
			continue
		case f.name == tilemap.RecordProperty: // an empty one, for the seal that it has
			text = tilemap.Record{}.Encode()
		default:
			text = ""
		}
		if i >= 0 {
			e.set(old[i].value, f.instance(text))
		} else {
			added = append(added, addition{text: spell(f.instance(text))})
		}
	}
	e.add(level.get("fieldInstances"), added)
}

// refreshTiles points our entities at their sprites' places in the new picture.
func (e *edit) refreshTiles(instance object) {
	for _, entity := range instance.get("entityInstances").objects() {
		if kind := e.kinds[entity.get("defUid").int()]; kind != nil {
			e.set(entity.get("__tile"), kind.tile)
		}
	}
}

func (e *edit) refill(level object, l *layer, instance object) {
	for _, key := range []string{"pxOffsetX", "pxOffsetY"} {
		e.set(instance.get(key), 0)
		e.set(l.old.object().get(key), 0)
	}
	e.update(instance, members{{"__pxTotalOffsetX", 0}, {"__pxTotalOffsetY", 0}})
	if list := instance.get("intGridCsv"); l.kind == intGrid && list.file != nil {
		e.set(list, e.grid(level, l, l.content.Cells, list.margin()))
	} else if list := instance.get("entityInstances"); list.file != nil {
		e.set(list, lines(e.entityTexts(level, l.content.Objects), list.margin()))
	}
}

func (e *edit) newInstance(level object, l *layer, dressed bool) string {
	var content tilemap.NewLayer
	if dressed {
		content = l.content
	}
	margin := level.get("layerInstances").margin() + "\t"
	size := sizeIn(level, l)
	values := none
	opacity := 1.0
	if l.kind == intGrid {
		values = e.grid(level, l, content.Cells, margin)
		opacity = 0.5
	}
	return spell(members{
		{"__identifier", l.name}, {"__type", l.kind}, {"__cWid", size.X}, {"__cHei", size.Y}, {"__gridSize", l.side}, {"__opacity", opacity},
		{"__pxTotalOffsetX", 0}, {"__pxTotalOffsetY", 0}, {"__tilesetDefUid", nil}, {"__tilesetRelPath", nil},
		{"iid", e.newIID(levelOf(level).ID, l.uid)}, {"levelId", level.uid()}, {"layerDefUid", l.uid}, {"pxOffsetX", 0}, {"pxOffsetY", 0},
		{"visible", l.kind != intGrid}, {"optionalRules", none}, {"intGridCsv", values}, {"autoLayerTiles", none}, {"seed", 1},
		{"overrideTilesetUid", nil}, {"gridTiles", none}, {"entityInstances", lines(e.entityTexts(level, content.Objects), margin)},
	})
}

// sizeIn returns how many cells of a layer a level has.
func sizeIn(level object, l *layer) image.Point {
	return level.point("pxWid", "pxHei").Add(image.Pt(l.side-1, l.side-1)).Div(l.side)
}

// grid spells the values of our IntGrid, with a line for each row.
func (e *edit) grid(level object, l *layer, cells map[image.Point]tilemap.GID, margin string) rawJSON {
	size := sizeIn(level, l)
	var rows []string
	for y := range size.Y {
		numbers := make([]string, max(size.X, 0))
		for x := range numbers {
			numbers[x] = "0"
			if gid := cells[image.Pt(x, y).Mul(l.side).Div(e.m.Cell.X)]; gid != 0 {
				numbers[x] = strconv.Itoa(int(gid-firstCollision) + 1)
			}
		}
		rows = append(rows, strings.Join(numbers, ","))
	}
	return lines(rows, margin)
}

func (e *edit) entityTexts(level object, objects []tilemap.NewObject) (texts []string) {
	for _, o := range objects {
		if o.Keep != nil {
			texts = append(texts, o.Kept(e.apply(e.entities[o.Keep].value)))
		} else {
			texts = append(texts, spell(e.entity(level, o)))
		}
	}
	return texts
}

func (e *edit) entity(level object, o tilemap.NewObject) members {
	kind := e.kindOf(o)
	at := o.At.Round()
	size := cmp.Or(o.Size.Round(), e.m.Cell.Div(2))
	cell := o.At.Mul(1 / float64(e.m.Cell.X)).Floor()
	world := level.point("worldX", "worldY").Add(at)
	var fields []members
	for _, f := range kind.fields {
		switch {
		case f.name == nameField:
			fields = append(fields, f.instance(o.Name))
		case f.name == flipXField && o.GID&tilemap.FlipX != 0:
			fields = append(fields, f.ticked())
		default:
			fields = append(fields, f.instance(o.Properties[f.name]))
		}
	}
	return members{
		{"__identifier", kind.name}, {"__grid", []int{cell.X, cell.Y}}, {"__pivot", []int{0, 1}}, {"__tags", []string{ourMark}},
		{"__tile", kind.tile}, {"__smartColor", ourColour}, {"iid", e.newIID(levelOf(level).ID, o.Name, o.Properties[tilemap.BakedAt])},
		{"width", size.X}, {"height", size.Y}, {"defUid", kind.uid}, {"px", []int{at.X, at.Y}}, {"fieldInstances", fields},
		{"__worldX", world.X}, {"__worldY", world.Y},
	}
}

// relink points a path at the same file from the folder of a copy.
func (e *edit) relink(link value) {
	if source := link.string(); source != "" && !path.IsAbs(source) && !strings.Contains(source, ":") {
		e.set(link, e.link(e.out, e.resolve(source)))
	}
}

func (e *edit) relinkDefs() {
	for _, def := range e.defs.get("tilesets").objects() {
		if !isOurTileset(def) {
			e.relink(def.get("relPath"))
		}
	}
	for _, def := range e.defs.get("externalEnums").objects() {
		e.relink(def.get("externalRelPath"))
	}
}

func (e *edit) relinkLayer(instance object) {
	e.relink(instance.get("__tilesetRelPath"))
	for _, entity := range instance.get("entityInstances").objects() {
		e.relinkFields(entity)
	}
}

func (e *edit) relinkFields(owner object) {
	for _, f := range owner.get("fieldInstances").objects() {
		if !strings.Contains(f.get("__type").string(), "FilePath") {
			continue
		}
		links := append(f.get("__value").items(), f.get("__value"))
		for _, typed := range f.get("realEditorValues").objects() {
			links = append(links, typed.get("params").items()...)
		}
		for _, link := range links {
			e.relink(link)
		}
	}
}
