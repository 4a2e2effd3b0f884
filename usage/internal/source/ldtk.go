package source

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/internal/tilemap"
)

// ldtkLevels gathers what the levels of an LDtk project use. Its definitions list what could be placed, so they prove nothing alone.
type ldtkLevels struct {
	project *file
	defs    *node
	// tiles has, for each tileset that is used, the tiles of it that are. Both go by their numbers, as they are written.
	tiles map[string]map[string]bool
	// values has, for each layer, the values of its grid that are used.
	values map[string]map[string]bool
}

func readLDtk(f *file) error {
	root := parseTree(f)
	l := ldtkLevels{f, root.get("defs"), map[string]map[string]bool{}, map[string]map[string]bool{}}
	levels := root.get("levels").items()
	for _, world := range root.get("worlds").items() {
		levels = slices.Concat(levels, world.get("levels").items())
	}
	if root.get("layerInstances") != nil { // the file of one level
		levels = []*node{root}
	}
	for _, level := range levels {
		l.level(f, level)
		if name := level.get("externalRelPath").value(); name != "" && level != root {
			l.external(path.Join(path.Dir(f.name), name))
		}
	}
	l.addDefinitions()
	return nil
}

// external reads a level that has a file of its own.
func (l ldtkLevels) external(name string) {
	f, err := open(l.project.fsys, name)
	if err != nil {
		l.project.lost = fmt.Errorf("%w whole, since it needs %s: %s", Unreadable, name, err.Error())
		return
	}
	l.level(f, parseTree(f))
	l.project.found = append(l.project.found, f.found...)
}

func (l ldtkLevels) level(f *file, level *node) {
	f.addStrings(level.get("bgRelPath"), "", "")
	l.fields(f, level)
	for _, layer := range level.get("layerInstances").items() {
		if !l.isExported(layer) {
			l.layer(f, layer)
		}
	}
}

func (l ldtkLevels) layer(f *file, layer *node) {
	for _, entity := range layer.get("entityInstances").items() {
		f.addStrings(entity.get("__identifier"), "", "")
		l.fields(f, entity)
	}
	tiles := slices.Concat(layer.get("gridTiles").items(), layer.get("autoLayerTiles").items())
	if len(tiles) > 0 {
		f.addStrings(layer.get("__tilesetRelPath"), "", "")
	}
	for _, tile := range tiles {
		use(l.tiles, layer.get("__tilesetDefUid"), tile.get("t"))
	}
	for _, value := range layer.get("intGridCsv").items() {
		use(l.values, layer.get("layerDefUid"), value)
	}
}

// fields adds the values that a level or an entity has, and notes the tiles that show them.
func (l ldtkLevels) fields(f *file, owner *node) {
	use(l.tiles, owner.get("__tile").get("tilesetUid"), nil)
	for _, field := range owner.get("fieldInstances").items() {
		name := field.get("__identifier").value()
		if name == tilemap.RecordProperty || name == tilemap.RemovedProperty {
			continue
		}
		inert := ""
		if isRemark(name) {
			inert = InComment
		}
		f.addStrings(field.get("__value"), name, inert)
		field.walk(func(n *node) { use(l.tiles, n.get("tilesetUid"), nil) })
	}
}

func use(used map[string]map[string]bool, owner, part *node) {
	if owner.value() == "" {
		return
	}
	if used[owner.value()] == nil {
		used[owner.value()] = map[string]bool{}
	}
	used[owner.value()][part.value()] = true
}

// addDefinitions adds what the definitions say of the tiles and the values that are used, and the rest as no proof.
func (l ldtkLevels) addDefinitions() {
	const unused = "a definition that no level uses"
	add := func(n *node, isUsed bool) {
		if isUsed {
			l.project.addStrings(n, "", "")
		} else {
			l.project.addStrings(n, "", unused)
		}
	}
	for _, set := range l.defs.get("tilesets").items() {
		tiles := l.tiles[set.get("uid").value()]
		isUsed := func(tile *node) bool { return tiles[tile.value()] }
		add(set.get("relPath"), tiles != nil)
		for _, tag := range set.get("enumTags").items() {
			add(tag.get("enumValueId"), slices.ContainsFunc(tag.get("tileIds").items(), isUsed))
		}
		for _, custom := range set.get("customData").items() {
			add(custom.get("data"), isUsed(custom.get("tileId")))
		}
	}
	for _, layer := range l.defs.get("layers").items() {
		for _, value := range layer.get("intGridValues").items() {
			add(value.get("identifier"), l.values[layer.get("uid").value()][value.get("value").value()])
		}
	}
	for _, entity := range l.defs.get("entities").items() {
		add(entity.get("identifier"), false)
	}
	for _, enum := range slices.Concat(l.defs.get("enums").items(), l.defs.get("externalEnums").items()) {
		for _, value := range enum.get("values").items() {
			add(value.get("id"), false)
		}
	}
}

// isExported reports whether bake export wrote a layer. That proves only that a bake once placed what is there.
// A level's own file has no definitions, so its layers are known by their entities.
func (l ldtkLevels) isExported(layer *node) bool {
	const mark = "propmaster"
	for _, def := range l.defs.get("layers").items() {
		if def.get("uid").value() == layer.get("layerDefUid").value() {
			return strings.HasPrefix(def.get("doc").value(), mark+": ")
		}
	}
	return slices.ContainsFunc(layer.get("entityInstances").items(), func(entity *node) bool {
		return slices.ContainsFunc(entity.get("__tags").items(), func(tag *node) bool { return tag.value() == mark })
	})
}
