package ldtk

import (
	"cmp"
	"image"
	"image/color"
	"slices"
	"strconv"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/tilemap"
)

// The first gids of our own tilesets. They lie above all that a project's can take.
const (
	firstSprite    tilemap.GID = 1 << 26
	firstCollision tilemap.GID = 1 << 27
	collisionName              = ourMark + "-collision"
)

// level is one level that has been read, with its place in the project's text.
type level struct {
	*project
	m *tilemap.Map
	// index is its place among the project's levels, and text all of it.
	index int
	text  object

	layerDefs, entityDefs map[int]object
	// tilesets are by their uid. pictures has the tiles that entities and the background are drawn with.
	tilesets          map[int]*tilemap.Tileset
	pictures, sprites *tilemap.Tileset
	nextGID           tilemap.GID
	// layerUIDs has the definition of each layer, and entities the text of each object of our layers.
	layerUIDs map[*tilemap.Layer]int
	entities  map[*tilemap.Object]object
}

func (p *project) read(name string) (*tilemap.Map, error) {
	index, err := p.find(name)
	if err != nil {
		return nil, err
	}
	text, err := p.whole(p.levels[index])
	if err != nil {
		return nil, err
	}
	l := &level{project: p, index: index, text: text, nextGID: 1, layerUIDs: map[*tilemap.Layer]int{}, entities: map[*tilemap.Object]object{}}
	l.layerDefs = byUID(p.defs.get("layers").objects())
	l.entityDefs = byUID(p.defs.get("entities").objects())
	l.m = &tilemap.Map{Files: slices.Compact([]string{p.name, text.name}), Start: text.place(), Source: l}
	instances := text.get("layerInstances").objects()
	slices.Reverse(instances) // LDtk lists the top one first
	if err := l.readGrid(instances); err != nil {
		return nil, err
	}
	l.readTilesets()
	l.readProperties()
	l.addFloor(instances)
	for _, instance := range instances {
		if err := l.readLayer(instance); err != nil {
			return nil, err
		}
	}
	collision := &tilemap.Tileset{Name: collisionName, Ours: true, FirstGID: firstCollision}
	l.m.Tilesets = append(l.m.Tilesets, l.sprites, collision)
	return l.m, nil
}

func (l *level) isOurs(instance object) bool {
	return ours(l.layerDefs[instance.get("layerDefUid").int()]) != ""
}

// readGrid takes the grid of the lowest IntGrid layer for the map's, or else that of the lowest layer of tiles.
func (l *level) readGrid(instances []object) error {
	side := 0
	for _, kind := range []string{"IntGrid", "Tiles", "AutoLayer", "Entities"} {
		for _, instance := range instances {
			if side == 0 && instance.get("__type").string() == kind && !l.isOurs(instance) {
				side = instance.get("__gridSize").int()
			}
		}
	}
	side = cmp.Or(side, l.get("defaultGridSize").int())
	pixels := l.text.point("pxWid", "pxHei")
	if side < 2 || min(pixels.X, pixels.Y) < 1 {
		return tilemap.Fault(l.m.Start, "the level has no size, or no grid")
	}
	l.m.Grid = tilemap.Grid{Orientation: tilemap.Orthogonal, Cell: image.Pt(side, side)}
	l.m.Size = pixels.Add(image.Pt(side-1, side-1)).Div(side)
	if l.m.Size.X*l.m.Size.Y*(len(instances)+1) > tilemap.MaxCells {
		return tilemap.Fault(l.m.Start, "the layers are over the limit of 67,108,864 cells in all")
	}
	return nil
}

func (l *level) addTileset(set *tilemap.Tileset) {
	set.FirstGID = l.nextGID
	set.Pos = l.m.Start
	l.nextGID = min(l.nextGID+tilemap.GID(max(set.Count, 1)), firstSprite-1)
	l.m.Tilesets = append(l.m.Tilesets, set)
}

func (l *level) readTilesets() {
	const mostTiles = 1 << 20
	l.tilesets = map[int]*tilemap.Tileset{}
	l.pictures = &tilemap.Tileset{Name: "entities", Virtual: true}
	l.sprites = &tilemap.Tileset{Name: ourMark + "-props", Ours: true, FirstGID: firstSprite, Tiles: map[int]*tilemap.Tile{}}
	for _, def := range l.defs.get("tilesets").objects() {
		side := def.get("tileGridSize").int()
		set := &tilemap.Tileset{Name: def.get("identifier").string(), TileSize: image.Pt(side, side), Tiles: map[int]*tilemap.Tile{}}
		set.Image = tilemap.Image{File: l.resolve(def.get("relPath").string()), Size: def.point("pxWid", "pxHei")}
		set.Columns = max(def.get("__cWid").int(), 1)
		set.Count = min(max(set.Columns*def.get("__cHei").int(), 0), mostTiles)
		set.Margin = def.get("padding").int()
		set.Spacing = def.get("spacing").int()
		l.tilesets[def.uid()] = set
		if set.Image.File == "" || isOurTileset(def) { // LDtk's own icons have no file
			continue
		}
		for _, tag := range def.get("enumTags").objects() {
			for _, id := range tag.get("tileIds").items() {
				set.Tiles[id.int()] = set.Tile(id.int())
				set.Tiles[id.int()].Class = cmp.Or(set.Tiles[id.int()].Class, tag.get("enumValueId").string())
			}
		}
		l.addTileset(set)
	}
}

// readProperties reads the level's fields. One that was never exported into has an empty record, so that all in our layers is hand work.
func (l *level) readProperties() {
	l.m.Properties = fieldsOf(l.text, nil)
	if l.m.Properties[tilemap.RecordProperty] == "" {
		l.m.Properties[tilemap.RecordProperty] = tilemap.Record{Size: l.m.Size}.Encode()
	}
}

func (l *level) newLayer(kind tilemap.LayerKind, name string, pos diag.Pos) *tilemap.Layer {
	layer := &tilemap.Layer{Kind: kind, Name: name, Path: name, Pos: pos, Opacity: 1, Tint: color.NRGBA{255, 255, 255, 255}, InOrder: true}
	l.m.Layers = append(l.m.Layers, layer)
	return layer
}

func (l *level) emptyChunk() []tilemap.Chunk {
	return []tilemap.Chunk{{Bounds: image.Rectangle{Max: l.m.Size}, GIDs: make([]tilemap.GID, l.m.Size.X*l.m.Size.Y)}}
}

// addFloor adds the level's background. If it has an IntGrid, the cells with no value are the terrain "floor".
func (l *level) addFloor(instances []object) {
	set := &tilemap.Tileset{Name: "level", Virtual: true, Count: 1}
	floor := &tilemap.Tile{Set: set, Class: "floor", Colour: tilemap.ParseColour(l.text.get("__bgColor").string())}
	floor.Part = image.Rectangle{Max: l.m.Cell}
	set.Tiles = map[int]*tilemap.Tile{0: floor}
	l.addTileset(set)
	layer := l.newLayer(tilemap.TileLayer, "", l.m.Start)
	layer.Chunks = l.emptyChunk()
	for i := range layer.Chunks[0].GIDs {
		layer.Chunks[0].GIDs[i] = set.FirstGID
	}
	layer.Sense = tilemap.OnlyLooks
	hasTiles := slices.ContainsFunc(instances, func(i object) bool { return i.get("__type").string() == "Tiles" })
	if !hasTiles || slices.ContainsFunc(instances, func(i object) bool { return i.get("__type").string() == "IntGrid" && !l.isOurs(i) }) {
		layer.Sense = tilemap.Values
	}
	l.addBackground()
}

func (l *level) addBackground() {
	name := l.resolve(l.text.get("bgRelPath").string())
	place := l.text.get("__bgPos").object()
	crop := place.get("cropRect").items()
	if name == "" || len(crop) != 4 {
		return
	}
	part := image.Rect(0, 0, crop[2].int(), crop[3].int()).Add(image.Pt(crop[0].int(), crop[1].int()))
	scale := place.get("scale").pair()
	size := tilemap.Vec{X: crop[2].float() * scale.X, Y: crop[3].float() * scale.Y}
	layer := l.newLayer(tilemap.ObjectLayer, "", l.m.Start)
	layer.Sense = tilemap.OnlyLooks
	addPicture(layer, &tilemap.Tile{Set: l.pictures, Image: tilemap.Image{File: name}, Part: part}, place.get("topLeftPx").pair(), size)
}

func addPicture(layer *tilemap.Layer, t *tilemap.Tile, corner, size tilemap.Vec) *tilemap.Object {
	o := &tilemap.Object{Layer: layer, Shape: tilemap.Picture, Tile: t, At: corner.Add(tilemap.Vec{Y: size.Y}), Size: size, Pos: layer.Pos}
	layer.Objects = append(layer.Objects, o)
	return o
}

func (l *level) readLayer(instance object) error {
	uid := instance.get("layerDefUid").int()
	first := len(l.m.Layers)
	var err error
	switch instance.get("__type").string() {
	case "Entities":
		l.readEntities(instance)
	case "Tiles":
		l.readTiles(instance)
	case "AutoLayer":
		l.readLoose(instance, instance.get("autoLayerTiles").objects()).Sense = tilemap.OnlyLooks
	case "IntGrid":
		err = l.readIntGrid(instance)
	}
	for _, layer := range l.m.Layers[first:] {
		l.layerUIDs[layer] = uid
		layer.ID = uid
		layer.Ours = ours(l.layerDefs[uid])
		layer.Hidden = layer.Hidden || instance.get("visible").raw() == "false"
		layer.Opacity = instance.get("__opacity").share()
		layer.Shift = tilemap.VecOf(instance.point("__pxTotalOffsetX", "__pxTotalOffsetY"))
	}
	return err
}

func (l *level) layerOf(kind tilemap.LayerKind, instance object) *tilemap.Layer {
	return l.newLayer(kind, instance.get("__identifier").string(), instance.place())
}

func flipsOf(tile object) (flips tilemap.GID) {
	if tile.get("f").int()&1 != 0 {
		flips |= tilemap.FlipX
	}
	if tile.get("f").int()&2 != 0 {
		flips |= tilemap.FlipY
	}
	return flips
}

// readLoose reads tiles as objects, since they may lie off the map's grid.
func (l *level) readLoose(instance object, tiles []object) *tilemap.Layer {
	layer := l.layerOf(tilemap.ObjectLayer, instance)
	set := l.tilesets[instance.get("__tilesetDefUid").int()]
	for i := 0; i < len(tiles) && set != nil && set.FirstGID != 0; i++ {
		t := set.Tile(tiles[i].get("t").int())
		o := addPicture(layer, t, tiles[i].get("px").pair(), tilemap.VecOf(set.TileSize))
		o.Flips = flipsOf(tiles[i])
		o.Faded = 1 - tiles[i].get("a").share()
	}
	return layer
}

// readTiles reads a layer of tiles. LDtk can stack several in one cell, and each level of that stack becomes a layer.
func (l *level) readTiles(instance object) {
	const highestStack = 8
	set := l.tilesets[instance.get("__tilesetDefUid").int()]
	tiles := instance.get("gridTiles").objects()
	if set == nil || set.FirstGID == 0 || instance.get("__gridSize").int() != l.m.Cell.X {
		l.readLoose(instance, tiles)
		return
	}
	var stack []*tilemap.Layer
	grow := func() {
		stack = append(stack, l.layerOf(tilemap.TileLayer, instance))
		stack[len(stack)-1].Chunks = l.emptyChunk()
	}
	grow()
	for _, tile := range tiles {
		cell := tile.get("px").pair().Floor().Div(l.m.Cell.X)
		id := tile.get("t").int()
		if !cell.In(image.Rectangle{Max: l.m.Size}) || id < 0 || id >= set.Count {
			continue
		}
		free := slices.IndexFunc(stack, func(layer *tilemap.Layer) bool { return layer.At(cell) == 0 })
		if free < 0 {
			if len(stack) < highestStack {
				grow()
			}
			free = len(stack) - 1
		}
		chunk := stack[free].Chunks[0]
		chunk.GIDs[chunk.Index(cell)] = set.FirstGID + tilemap.GID(id) | flipsOf(tile)
	}
}

// readIntGrid reads the tiles that show a grid, and then its values. A cell of the map has the value that is at its middle.
func (l *level) readIntGrid(instance object) error {
	def := l.layerDefs[instance.get("layerDefUid").int()]
	looks := instance.get("autoLayerTiles").objects()
	if len(looks) > 0 {
		l.readLoose(instance, looks).Sense = tilemap.OnlyLooks
	}
	layer := l.layerOf(tilemap.TileLayer, instance)
	layer.Sense = tilemap.Values
	layer.Hidden = len(looks) > 0
	layer.Chunks = l.emptyChunk()
	values := instance.get("intGridCsv").items()
	size := instance.point("__cWid", "__cHei")
	side := instance.get("__gridSize").int()
	if side < 1 || size.X < 1 || size.X*size.Y != len(values) {
		return tilemap.Fault(layer.Pos, "the layer %q has %d values where %dx%d should be", layer.Name, len(values), size.X, size.Y)
	}
	gids := l.valueTiles(def, layer.Name)
	for i := range layer.Chunks[0].GIDs {
		at := image.Pt(i%l.m.Size.X, i/l.m.Size.X).Mul(l.m.Cell.X).Add(l.m.Cell.Div(2)).Div(side)
		number := values[min(at.Y, size.Y-1)*size.X+min(at.X, size.X-1)].int()
		if number != 0 && gids[number] == 0 {
			return tilemap.Fault(layer.Pos, "the layer %q has the value %d, which its definition lacks", layer.Name, number)
		}
		layer.Chunks[0].GIDs[i] = gids[number]
	}
	return nil
}

// valueTiles makes a tile of each value of an IntGrid, with the value as its id and its name as its class. It returns their gids.
func (l *level) valueTiles(def object, layer string) map[int]tilemap.GID {
	const highestValue = 1 << 16
	gids := map[int]tilemap.GID{}
	set := &tilemap.Tileset{Name: layer, Virtual: true, Tiles: map[int]*tilemap.Tile{}}
	for _, v := range def.get("intGridValues").objects() {
		if id := v.get("value").int(); id > 0 && id <= highestValue {
			class := cmp.Or(v.get("identifier").string(), layer+" "+strconv.Itoa(id))
			set.Tiles[id] = &tilemap.Tile{Set: set, ID: id, Class: class, Colour: tilemap.ParseColour(v.get("color").string()), Part: image.Rectangle{Max: l.m.Cell}}
			set.Count = max(set.Count, id+1)
		}
	}
	set.FirstGID = firstCollision - 1 // our values are the ids of our tiles, plus one
	if ours(def) == "" {
		l.addTileset(set)
	}
	for id := range set.Tiles {
		gids[id] = set.FirstGID + tilemap.GID(id)
	}
	return gids
}
