package mapping

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/tilemap"
)

// widest is the limit on a line's width, in tiles.
const widest = 64

// Feature is an object that rules can ask about: a path, marker, kept-clear spot, building or settlement.
type Feature struct {
	As   Use
	Kind string
	// Keys are its name and its other properties.
	Keys map[string]string
	// Bounds holds its tiles, and At is the middle one.
	Bounds image.Rectangle
	At     image.Point
	Points []image.Point
	Width  int
	// Side is the way that it faces or that its door does: 0 for south, 1 for east, 2 for north, 3 for west, and -1 for none.
	Side int
	Pos  diag.Pos

	outline []tilemap.Vec
}

// Meaning returns what an object stands for, its kind, and its width if it is a line.
func (m *Mapping) Meaning(g tilemap.Grid, o *tilemap.Object, role Role) (as Use, kind string, width int) {
	rule := m.objectRule(o)
	guessed := guessUse(g, o, role)
	if m.GuessAreas && guessed == AsClearing && looksLikeArea(o) {
		guessed = AsArea
	}
	rule.as = cmp.Or(rule.as, guessed)
	as = cmp.Or(Use(tilemap.Slug(o.Properties.Get("as"))), rule.as)
	own := o.Properties.Get("kind")
	switch as {
	case AsTerrain:
		own = cmp.Or(o.Properties.Get("terrain"), own)
	case AsBuilding:
		own = cmp.Or(o.Properties.Get("role"), own)
	case AsArea:
		own = cmp.Or(own, rule.kind, o.Name)
	}
	return as, tilemap.Slug(cmp.Or(own, rule.kind, kindOf(o, as))), cmp.Or(rule.width, 1)
}

// objectRule returns the first line of the mapping for an object, or an empty one.
func (m *Mapping) objectRule(o *tilemap.Object) objectRule {
	for _, r := range m.objects {
		// An area may be named as rules spell it.
		isNamed := r.name.matches(o.Name) || r.as == AsArea && r.name.matches(tilemap.Slug(o.Name))
		if isNamed && r.layer.layer(o.Layer) && r.class.matches(o.Class) && r.shape.matches(string(o.Shape)) {
			return r
		}
	}
	return objectRule{}
}

// kindOf returns an object's class or else its name, or else what such a thing usually is.
func kindOf(o *tilemap.Object, as Use) string {
	usual := map[Use]string{AsPath: "road", AsBuilding: "house", AsSettlement: "village"}[as]
	return cmp.Or(tilemap.Slug(o.Class), tilemap.Slug(o.Name), usual, tilemap.Slug(o.Layer.Name), string(as))
}

func (r *reader) readObjects(l *tilemap.Layer) {
	for _, o := range l.Objects {
		switch {
		case l.Is(tilemap.Pinned) || l.Is(tilemap.Removed):
			r.readHandEdit(o)
		case r.Roles[l] == NumberLayer:
			r.readNumberShape(o)
		case r.Roles[l] != IgnoredLayer:
			r.readObject(o)
		}
	}
}

func (r *reader) readObject(o *tilemap.Object) {
	f := Feature{Pos: o.Pos, outline: r.Map.Outline(o)}
	f.As, f.Kind, f.Width = r.Meaning(r.Map.Grid, o, r.Roles[o.Layer])
	if f.As == AsNothing || !r.isInReach(o, f.outline) {
		return
	}
	if o.Shape == tilemap.Polyline {
		f.Width = r.number(o, "width", f.Width, widest)
	}
	cause := Cause{Layer: o.Layer, Object: o, Line: r.objectRule(o).pos}
	mark := func(m Mark) { r.cover(o, f, (&brush{Cause: cause, marks: m}).apply(r)) }
	switch f.As {
	case AsCollision:
		mark(Solid)
	case AsProp:
		mark(Taken | handPlaced)
		r.handPlaced = append(r.handPlaced, placedObject{o, f})
		if o.Tile != nil && o.Tile.Blocks() {
			mark(Solid)
		}
	case AsClearing:
		mark(Clearing)
		r.doubtClearing(o)
	case AsArea:
		r.cover(o, f, r.area(f.Kind).add)
	case AsTerrain:
		b := &brush{Cause: cause, paints: true, terrain: r.place(f.Kind)}
		if o.Shape != tilemap.Polyline && r.Legend[b.terrain].Ground != water {
			b.spares = notLandTile // a forest that is drawn around a pond leaves the pond
		}
		r.cover(o, f, b.apply(r))
	case AsKeepClear:
		if o.Shape != tilemap.Point {
			mark(Taken)
		}
		r.addFeature(o, f)
	case AsPath, AsMarker, AsBuilding, AsSettlement:
		if o.Layer.Sense == tilemap.Markers && f.As == AsMarker {
			mark(Clearing) // the game draws something there
			r.handPlaced = append(r.handPlaced, placedObject{o, f})
			if mentions(o.Class, passageWords+" "+playerWords) {
				r.addFeature(o, Feature{As: AsKeepClear, Kind: f.Kind, Pos: f.Pos, outline: f.outline})
			}
		}
		r.addFeature(o, f)
	default:
		known := strings.Fields(strings.Trim(fmt.Sprint(uses), "[]"))
		r.diags.Errorf(o.Pos, "the object's property \"as\" is %q", f.As).Suggest(string(f.As), known)
	}
}

// doubtClearing warns of a clearing that is only a guess, if the shape is called an area.
func (r *reader) doubtClearing(o *tilemap.Object) {
	isGuess := r.objectRule(o).as == "" && o.Properties.Get("as") == ""
	if isGuess && looksLikeArea(o) {
		r.diags.Warnf(o.Pos, "this shape is read as a clearing, so nothing is scattered in it").
			Hintf("to make it an area for rules, add {name: %q, as: area} under objects in the mapping, or write as: clearing there to keep it", o.Name)
	}
}

// isInReach reports whether an object has an outline that is near enough to the map to be read.
func (r *reader) isInReach(o *tilemap.Object, outline []tilemap.Vec) bool {
	const furthest = 1 << 17
	if len(outline) == 0 {
		return false
	}
	box := tilemap.BoxOf(outline...)
	low := box.Min.Sub(tilemap.VecOf(r.Origin))
	high := box.Max.Sub(tilemap.VecOf(r.Origin))
	if max(-low.X, -low.Y, high.X, high.Y) > furthest {
		r.diags.Warnf(o.Pos, "this object reaches far outside the map, and is left out")
		return false
	}
	return true
}

// number reads a whole number from an object's property.
func (r *reader) number(o *tilemap.Object, name string, usual, most int) int {
	text := o.Properties.Get(name)
	v, err := strconv.ParseFloat(text, 64)
	if text == "" {
		return usual
	} else if err != nil || !(v >= 1 && v <= float64(most)) {
		r.diags.Warnf(o.Pos, "the object's %s is %q, so %d is used", name, text, usual).Hintf("give a number of tiles from 1 to %d", most)
		return usual
	}
	return int(math.Round(v))
}

func (r *reader) addFeature(o *tilemap.Object, f Feature) {
	box := tilemap.BoxOf(f.outline...)
	f.At = box.Min.Add(box.Max).Mul(0.5).Floor().Sub(r.Origin)
	if o.Shape == tilemap.Picture && !o.Tile.Set.Ours {
		covered := r.Map.Covered(r.Map.ObjectBox(o))
		box = tilemap.BoxOf(tilemap.VecOf(covered.Min), tilemap.VecOf(covered.Max))
		f.At = box.Min.Add(box.Max).Mul(0.5).Floor().Sub(r.Origin)
	}
	f.Bounds = image.Rectangle{box.Min.Round(), box.Max.Round()}.Sub(r.Origin).Union(tilemap.Square(f.At))
	world := image.Rectangle{Max: r.Size}
	switch {
	case f.As == AsPath:
		for _, p := range f.outline {
			f.Points = append(f.Points, p.Floor().Sub(r.Origin))
		}
		if o.Shape != tilemap.Polyline || len(f.Points) == 1 {
			f.Points = append(f.Points, f.Points[0])
		}
	case !f.At.In(world):
		r.diags.Warnf(o.Pos, "the %s %s is outside the map, and is left out", f.As, f.Kind)
		return
	case f.As == AsSettlement:
		f.Width = 2 * r.number(o, "radius", max(f.Bounds.Dx()/2, f.Bounds.Dy()/2, 1), 4096)
	}
	f.Bounds = f.Bounds.Intersect(world)
	f.Side = r.side(o, f.As)
	f.Keys = keysOf(o)
	r.Features = append(r.Features, f)
}

// side reads a building's door or a spot's facing. Any other value is taken to be the game's own.
func (r *reader) side(o *tilemap.Object, as Use) int {
	text := o.Properties.Get("facing")
	if as == AsBuilding {
		text = o.Properties.Get("door")
		if strings.EqualFold(text, "none") || text == "false" {
			return -1
		}
	}
	return max(slices.Index([]string{"s", "e", "n", "w", "south", "east", "north", "west", "down", "right", "up", "left"}, strings.ToLower(text)), 0) % 4
}

func keysOf(o *tilemap.Object) map[string]string {
	keys := map[string]string{}
	for name := range o.Properties {
		if value := o.Properties.Get(name); value != "" && tilemap.Slug(name) != "" {
			keys[tilemap.Slug(name)] = max(value, keys[tilemap.Slug(name)])
		}
	}
	for _, own := range []string{"as", "kind", "width", "radius", "door", "facing"} {
		delete(keys, own)
	}
	if o.Name != "" {
		keys["name"] = o.Name
	}
	return keys
}
