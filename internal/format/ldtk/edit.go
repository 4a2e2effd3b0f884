package ldtk

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/internal/lazy"
	"github.com/propmaster/propmaster/internal/tilemap"
)

const (
	intGrid  = "IntGrid"
	entities = "Entities"
)

// edit puts an export into a project. Definitions are the project's, so every level gets our layers, though only one is dressed.
type edit struct {
	*level
	changes
	out  string
	link func(from, to string) string

	nextUID int
	// names has the identifiers that are in use, in lower case.
	names map[string]bool
	// layers are the project's definitions, from the top down, with the new ones among them.
	layers []*layer
	// kinds has our entities by their uid, and point the one for props with no sprite. newKinds are their new definitions.
	kinds      map[int]*entityKind
	point      *entityKind
	newKinds   []addition
	values     []members
	properties tilemap.Properties
	// iids has those that are in use in our layers of the level.
	iids map[string]bool
	// fault is why the project cannot take the export.
	fault error
}

// layer is a layer's definition, and what the export puts into it.
type layer struct {
	uid           int
	name, purpose string
	kind          string
	side          int
	// old is missing in a new one.
	old     value
	content tilemap.NewLayer
}

// entityKind is one of our definitions of an entity.
type entityKind struct {
	uid    int
	name   string
	tile   any
	fields []field
}

// CanBeCalled requires the extension of a project.
func (l *level) CanBeCalled(name string) bool { return isProject(name) }

// Edit starts an edit that will be saved under a name.
func (l *level) Edit(out string, link func(from, to string) string) tilemap.Editor {
	e := &edit{level: l, changes: changes{}, out: out, link: link, names: map[string]bool{}, kinds: map[int]*entityKind{}, iids: map[string]bool{}}
	e.nextUID = l.get("nextUid").int()
	for _, list := range []string{"layers", "entities", "tilesets"} {
		for _, def := range l.defs.get(list).objects() {
			e.names[strings.ToLower(def.get("identifier").string())] = true
			e.nextUID = max(e.nextUID, def.uid()+1)
		}
	}
	for _, def := range l.defs.get("layers").objects() {
		old := &layer{uid: def.uid(), name: def.get("identifier").string(), purpose: ours(def), old: def.value}
		old.kind = def.get("__type").string()
		old.side = max(def.get("gridSize").int(), 1)
		e.layers = append(e.layers, old)
	}
	for _, o := range l.m.Hand.Edited {
		e.iids[l.entities[o].get("iid").string()] = true
	}
	return e
}

// Can tells what LDtk is able to hold.
func (e *edit) Can() tilemap.Abilities { return tilemap.Abilities{} }

func (e *edit) newUID() int {
	e.nextUID++
	return e.nextUID - 1
}

var notIdentifier = lazy.Regexp(`[^A-Za-z0-9]+`)

// newName returns an identifier that LDtk accepts, and that no definition has.
func (e *edit) newName(words string) string {
	base := strings.Trim(notIdentifier().ReplaceAllString(words, "_"), "_")
	name := base
	for n := 2; e.names[strings.ToLower(name)]; n++ {
		name = base + strconv.Itoa(n)
	}
	e.names[strings.ToLower(name)] = true
	return name
}

// newIID returns a UUID that is the same at every export of the same thing, so that the designer's references to an entity hold.
func (e *edit) newIID(of ...any) string {
	for n := 0; ; n++ {
		sum := sha256.Sum256(fmt.Append(nil, of, n))
		sum[6] = sum[6]&0x0f | 0x40
		sum[8] = sum[8]&0x3f | 0x80
		iid := fmt.Sprintf("%x-%x-%x-%x-%x", sum[:4], sum[4:6], sum[6:8], sum[8:10], sum[10:16])
		if !e.iids[iid] {
			e.iids[iid] = true
			return iid
		}
	}
}

// update sets some keys of a definition, and leaves those that the designer may have changed.
func (e *edit) update(def object, look members) {
	for _, m := range look {
		e.set(def.get(m.key), m.value)
	}
}

// Tileset takes our tiles of collision for the values of an IntGrid, and our sprites for a tileset with an entity for each.
// A sprite's id becomes the uid of its entity.
func (e *edit) Tileset(set *tilemap.Tileset) tilemap.GID {
	if set.Image.File == "" {
		e.values = collisionValues(set)
		return firstCollision
	}
	uid := e.putTileset(set)
	old := map[string]object{}
	for _, def := range e.defs.get("entities").objects() {
		if _, prop, _ := strings.Cut(ours(def), " "); prop != "" && ours(def) != noSprite {
			old[prop] = def
		}
	}
	for _, id := range slices.Sorted(maps.Keys(set.Tiles)) {
		t := set.Tiles[id]
		prop := t.Properties["prop"]
		rect := tileRect(uid, t.Part)
		kind := e.putKind(old[prop], "Prop_"+prop, entityLook(t.Properties[tilemap.SpriteBox]+" "+prop, t.Part.Size(), uid, rect))
		kind.tile = rect
		t.ID = kind.uid
		delete(old, prop)
	}
	for _, def := range old { // its sprite is gone, and another may have its place in the picture
		e.update(def, members{{"renderMode", "Cross"}, {"tileRect", nil}})
		e.kinds[def.uid()] = &entityKind{}
	}
	return firstSprite
}

func (e *edit) putTileset(set *tilemap.Tileset) (uid int) {
	look := tilesetLook(e.link(e.out, set.Image.File), set.Image.Size, e.m.Cell.X)
	for _, def := range e.defs.get("tilesets").objects() {
		if isOurTileset(def) {
			e.update(def, look)
			return def.uid()
		}
	}
	uid = e.newUID()
	e.add(e.defs.get("tilesets"), []addition{{text: spell(tilesetDef(uid, e.newName("Propmaster props"), look))}})
	return uid
}

// ourFields are the name, the kind and the documentation of each field that our entities have.
var ourFields = [][3]string{
	{nameField, "String", "Rename it to pin it."},
	{flipXField, "Bool", "Flips it from side to side in the game. Change it to pin it."},
	{flipYField, "Bool", "Flips it upside down in the game, and pins it."},
	{tilemap.BakedAt, "String", "The tile on which the bake put it."},
	{tilemap.RuleProperty, "String", "The rule that placed it."},
	{tilemap.SpriteBox, "String", "Its picture's width and height, and the x and y of the pixel on which it stands."},
	{tilemap.IDNote, "String", "The static's id, which a game can save."},
	{tilemap.GroupNote, "String", "The vignette, plot or bridge that it is part of."},
	{tilemap.TagsNote, "String", "The prop's tags, with commas between them."},
	{tilemap.DataNote, "String", "The data of its rule or pin, as JSON."},
	{tilemap.ScaleNote, "String", "The factor that the bake gave its size."},
	{tilemap.TintNote, "String", "A colour that the game multiplies it by."},
}

// putKind updates the definition of an entity or, if it is missing, adds one.
func (e *edit) putKind(old object, name string, look members) *entityKind {
	kind := &entityKind{uid: old.uid(), name: old.get("identifier").string()}
	e.update(old, look)
	for _, def := range old.get("fieldDefs").objects() {
		kind.fields = append(kind.fields, fieldOf(def))
	}
	if old.file == nil {
		kind = &entityKind{uid: e.newUID(), name: e.newName(name)}
		e.newKinds = append(e.newKinds, addition{text: spell(entityDef(kind.uid, kind.name, look, e.completeFields(kind)))})
	} else {
		var added []addition
		for _, def := range e.completeFields(kind) {
			added = append(added, addition{text: spell(def)})
		}
		e.add(old.get("fieldDefs"), added)
	}
	e.kinds[kind.uid] = kind
	return kind
}

// completeFields gives an entity those of our fields that it lacks, and returns their definitions.
func (e *edit) completeFields(kind *entityKind) (defs []members) {
	for _, ours := range ourFields {
		i := slices.IndexFunc(kind.fields, func(f field) bool { return f.name == ours[0] })
		if i < 0 {
			f := newField(e.newUID(), ours[0], ours[1])
			kind.fields = append(kind.fields, f)
			defs = append(defs, f.def("F_"+ours[1], ours[2]))
		} else if kind.fields[i].kind != ours[1] {
			e.fault = tilemap.Fault(e.m.Pos(), "the export needs the field %s of the entity %s as a %s: give your own field another name", ours[0], kind.name, ours[1])
		}
	}
	return defs
}

func (e *edit) kindOf(o tilemap.NewObject) *entityKind {
	if o.GID != 0 {
		return e.kinds[int(o.GID.Plain()-firstSprite)]
	}
	if e.point == nil {
		var old object
		for _, def := range e.defs.get("entities").objects() {
			if ours(def) == noSprite {
				old = def
			}
		}
		e.point = e.putKind(old, "Prop without sprite", entityLook(noSprite, e.m.Cell.Div(2), nil, nil))
	}
	return e.point
}

// Put fills our layer of the same purpose in this level. If the project has none, it adds one above another or, with nil, on top.
func (e *edit) Put(l tilemap.NewLayer, above *tilemap.Layer) {
	if i := slices.IndexFunc(e.layers, func(old *layer) bool { return old.purpose == l.Ours }); i >= 0 {
		e.layers[i].content = l
		return
	}
	added := &layer{uid: e.newUID(), name: e.newName(l.Name), purpose: l.Ours, kind: entities, side: e.m.Cell.X, content: l}
	if l.Cells != nil {
		added.kind = intGrid
	}
	at := 0
	if above != nil {
		at = slices.IndexFunc(e.layers, func(old *layer) bool { return old.uid == e.layerUIDs[above] && above.Path != "" })
	}
	if at < 0 { // it is the level's background
		at = len(e.layers)
	}
	for at > 0 && above != nil && e.layers[at-1].purpose == tilemap.DressingLayer {
		at--
	}
	e.layers = slices.Insert(e.layers, at, added)
}

// SetProperties sets some fields of the level.
func (e *edit) SetProperties(p tilemap.Properties) { e.properties = p }

// Files returns the levels that have files of their own, and then the project.
func (e *edit) Files() (files []tilemap.File, err error) {
	if e.fault != nil {
		return nil, e.fault
	}
	fields := e.levelFields()
	for i, listed := range e.levels {
		text := e.text
		if i != e.index {
			text, err = e.whole(listed)
		}
		if err != nil {
			return nil, err
		}
		e.writeLevel(text, fields, i == e.index)
		if text.file != e.file {
			files = append(files, e.sealed(text.file, e.levelFile(listed)))
		}
	}
	e.add(e.defs.get("entities"), e.newKinds)
	e.addLayerDefs()
	e.set(e.get("nextUid"), e.nextUID)
	if e.out != e.name {
		e.relinkDefs()
	}
	return append(files, e.sealed(e.file, e.out)), nil
}

func (e *edit) sealed(f *file, name string) tilemap.File {
	return tilemap.File{Name: name, Text: tilemap.Seal(e.apply(value{f, 0, len(f.text)}), Format{}.Fingerprint(f.text))}
}

// levelFile returns where a level's own file is written. A copy has them in a folder of its name, as LDtk would save them.
func (e *edit) levelFile(listed object) string {
	own := e.resolve(listed.get("externalRelPath").string())
	if e.out == e.name {
		return own
	}
	name := path.Join(strings.TrimSuffix(e.out, path.Ext(e.out)), path.Base(own))
	e.set(listed.get("externalRelPath"), e.link(e.out, name))
	return name
}

// levelFields returns the fields that hold an export's notes, and defines them if they are new. The project's own seal lies in such a definition.
func (e *edit) levelFields() (fields []field) {
	kind := "String"
	if slices.ContainsFunc(e.get("flags").items(), func(flag value) bool { return flag.string() == "UseMultilinesType" }) {
		kind = "Multilines"
	}
	var added []addition
	old := e.defs.get("levelFields").objects()
	for _, f := range [][2]string{
		{tilemap.RecordProperty, "What the last export wrote. Leave it as it is. " + tilemap.Unsealed},
		{tilemap.RemovedProperty, "The props that you deleted. Delete a line to let one come back."},
	} {
		if i := slices.IndexFunc(old, func(def object) bool { return def.get("identifier").string() == f[0] }); i >= 0 {
			fields = append(fields, fieldOf(old[i]))
			continue
		}
		fields = append(fields, newField(e.newUID(), f[0], kind))
		added = append(added, addition{text: spell(fields[len(fields)-1].def("F_Text", f[1]))})
	}
	e.add(e.defs.get("levelFields"), added)
	return fields
}

func (e *edit) addLayerDefs() {
	var added []addition
	for i, l := range e.layers {
		if l.old.file != nil {
			continue
		}
		var values []members
		if l.kind == intGrid {
			values = e.values
		}
		a := addition{text: spell(layerDef(l.uid, l.name, l.purpose, l.kind, l.side, values))}
		if k := slices.IndexFunc(e.layers[i:], func(next *layer) bool { return next.old.file != nil }); k >= 0 {
			a.before = e.layers[i+k].old
		}
		added = append(added, a)
	}
	e.add(e.defs.get("layers"), added)
}
