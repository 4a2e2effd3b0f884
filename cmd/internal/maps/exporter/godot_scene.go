package exporter

import (
	"cmp"
	"image"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/internal/format/godot"
	"github.com/propmaster/propmaster/internal/mapping"
	"github.com/propmaster/propmaster/internal/tilemap"
)

// godotScene is the scene of a small world, or of one region. All positions in it are the world's pixels.
type godotScene struct {
	*godotExport
	*godot.Scene
	// home leads from the scene's file to the export's folder.
	home string
}

func (g *godotExport) newScene(home string) *godotScene {
	const comment = "Written by Propmaster. Each export replaces this file, so add it to a scene of your own."
	return &godotScene{g, &godot.Scene{Version: g.version, Comment: comment}, home}
}

// shownStatic is a static with the pixel where it stands, and with its look or its edits by hand.
type shownStatic struct {
	*statics.Static
	pixel tilemap.Vec
	edits mapping.Edits
}

// fill adds the root, and under it the statics whose lowest corner is on some tiles, and those tiles' collision.
func (s *godotScene) fill(root godot.Node, tiles image.Rectangle) error {
	var overlapping []statics.Static
	for st, err := range s.Bake.In(tiles) {
		if err != nil {
			return err
		}
		overlapping = append(overlapping, st)
	}
	top := s.Add("", root)
	// Flat is not sorted, so it is drawn as one thing. It lies at y 0, and thus before all that stands. It needs no z_index,
	// which would put it under the game's ground.
	flat := s.Add(top, godot.Node{Name: "Flat", Type: "Node2D"})
	standing := s.Add(top, godot.Node{Name: "Standing", Type: godot.YSort})
	for _, st := range s.backToFront(overlapping, tiles) {
		parent := standing
		if lies(st.Static) {
			parent = flat
		}
		if err := s.addStatic(parent, st); err != nil {
			return err
		}
		s.result.Statics++
	}
	s.addTileCollision(top, tiles, overlapping)
	return nil
}

func (s *godotScene) backToFront(list []statics.Static, tiles image.Rectangle) (shown []shownStatic) {
	for i := range list {
		st := &list[i]
		// One that reaches into the whole area from outside belongs to the scene that has its first tile within.
		if st.Bounds().Intersect(s.Area).Min.In(tiles) {
			pin := s.pins.of(st)
			shown = append(shown, shownStatic{st, s.grid().Screen(s.pins.shownAt(st, pin)), s.pins.editsOf(st, pin)})
		}
	}
	slices.SortStableFunc(shown, func(a, b shownStatic) int { return cmp.Compare(a.pixel.Y, b.pixel.Y) })
	return shown
}

func (s *godotScene) addStatic(parent godot.Path, st shownStatic) error {
	meta, err := s.metaOf(st)
	node := godot.Node{Name: st.ID.String(), Meta: meta}
	node.Properties.Set("position", godot.Vector(st.pixel))
	switch {
	case s.props[st.Prop].scene != "":
		s.addOwnScene(parent, node, st)
	case !s.hasOwnCollision(st.Static):
		s.addPicture(parent, node, st, tilemap.Vec{})
	default:
		// The picture is a child, so that its scale and its flip leave the collision alone.
		node.Type = "Node2D"
		picture := godot.Node{Name: "Sprite"}
		var shift tilemap.Vec
		if st.Edges != 0 {
			// A fence stands on the side of its tile, so it must be sorted there, and not by its anchor.
			node.Type = godot.YSort
			shift = s.grid().Screen(middleOfEdges(st.Static)).Sub(st.pixel)
			picture.Properties.Set("position", godot.Vector(shift))
		}
		path := s.Add(parent, node)
		s.addPicture(path, picture, st, shift)
		s.addFooting(path, footingOf(st.Static), st.pixel)
	}
	return err
}

// addOwnScene leaves the flip and the size to the scene's own script, since they would also change its collision.
func (s *godotScene) addOwnScene(parent godot.Path, node godot.Node, st shownStatic) {
	node.Instance = s.External("PackedScene", s.props[st.Prop].scene)
	setColour(&node, st.edits)
	node.Meta.Set("flip", godot.Bool(st.edits.FlipX))
	node.Meta.Set("scale", godot.Vector(sizeOf(st.edits)))
	if st.edits.FlipY {
		node.Meta.Set("flip_y", godot.Bool(true))
	}
	if st.edits.Rotation != 0 {
		node.Meta.Set("rotation", godot.Number(st.edits.Rotation))
	}
	s.Add(parent, node)
}

func sizeOf(e mapping.Edits) tilemap.Vec {
	if e.Scale == nil {
		return tilemap.Vec{X: 1, Y: 1}
	}
	return tilemap.Vec{X: e.Scale[0], Y: e.Scale[1]}
}

// scaleOfEdits returns a node's scale, which is negative along an axis that is flipped.
func scaleOfEdits(e mapping.Edits) tilemap.Vec {
	scale := sizeOf(e)
	if e.FlipX {
		scale.X = -scale.X
	}
	if e.FlipY {
		scale.Y = -scale.Y
	}
	return scale
}

func setColour(node *godot.Node, e mapping.Edits) {
	if e.Tint != "" {
		node.Properties.Set("modulate", godot.Colour(tilemap.ParseColour(e.Tint)))
	}
	if e.Hidden {
		node.Properties.Set("visible", godot.Bool(false))
	}
}

// addPicture completes a node as a static's picture. The node lies some pixels away from the anchor.
func (s *godotScene) addPicture(parent godot.Path, node godot.Node, st shownStatic, shift tilemap.Vec) {
	scale := scaleOfEdits(st.edits)
	if st.edits.Rotation != 0 {
		node.Properties.Set("rotation", godot.Number(st.edits.Rotation*math.Pi/180))
	}
	if scale != (tilemap.Vec{X: 1, Y: 1}) {
		node.Properties.Set("scale", godot.Vector(scale))
	}
	setColour(&node, st.edits)
	var anchor tilemap.Vec
	if back := shift.Turned(-st.edits.Rotation); scale.X*scale.Y != 0 { // an object can be resized to nothing by hand
		anchor = tilemap.Vec{X: -back.X / scale.X, Y: -back.Y / scale.Y}
	}
	switch p := &s.props[st.Prop]; {
	case len(p.frames) == 0:
		node.Type = "Marker2D"
		s.Add(parent, node)
	case p.frames[0].Stack() > 0:
		node.Type = "Node2D"
		s.addSlices(s.Add(parent, node), p.frames, anchor)
	case p.animation != nil:
		s.Add(parent, s.animated(node, p.animation, anchor, st.Static))
	default:
		s.Add(parent, s.still(node, p.frames[0], anchor))
	}
}

func (s *godotScene) addSlices(parent godot.Path, slices []*catalog.Sprite, anchor tilemap.Vec) {
	for i, slice := range slices {
		rise := tilemap.Vec{Y: math.Round(float64(i) * slices[0].Stack())}
		s.Add(parent, s.still(godot.Node{Name: "Slice" + strconv.Itoa(i)}, slice, anchor.Sub(rise)))
	}
}

func (s *godotScene) still(node godot.Node, sprite *catalog.Sprite, anchor tilemap.Vec) godot.Node {
	node.Type = "Sprite2D"
	node.Properties.Set("texture", s.External("Texture2D", s.home+atlasName+".sprites/"+sprite.ID+".tres"))
	standOn(&node, sprite, anchor)
	return node
}

// animated starts a loop at a frame that follows from the tile, so that a row of torches does not flicker in step.
// An animation that does not loop waits on its first frame for the game to play it.
func (s *godotScene) animated(node godot.Node, a *catalog.Animation, anchor tilemap.Vec, st *statics.Static) godot.Node {
	node.Type = "AnimatedSprite2D"
	node.Properties.Set("sprite_frames", s.External("SpriteFrames", s.home+atlasName+".animations/"+a.Name+".tres"))
	standOn(&node, a.Frames[0], anchor)
	if !a.Loop {
		return node
	}
	const goldenRatio = 0x9e3779b97f4a7c15 // Fibonacci hashing
	first := (uint64(st.X) | uint64(st.Y)<<16) * goldenRatio >> 32 * uint64(len(a.Frames)) >> 32
	node.Properties.Set("frame", godot.Number(float64(first)))
	if s.version == godot.V3 {
		node.Properties.Set("playing", godot.Bool(true))
	} else {
		node.Properties.Set("autoplay", godot.String("default"))
	}
	return node
}

// standOn puts a sprite's anchor on a point of its node, in whole pixels as our own pictures do.
func standOn(node *godot.Node, sprite *catalog.Sprite, anchor tilemap.Vec) {
	corner := sprite.Standing().Min.Sub(sprite.Bounds().Min)
	node.Properties.Set("centered", godot.Bool(false))
	node.Properties.Set("offset", godot.Vector(anchor.Add(tilemap.VecOf(corner))))
}

// metaOf always gives the first seven keys, because Godot reports an error for a key that is missing.
func (s *godotScene) metaOf(st shownStatic) (meta godot.Properties, err error) {
	f := s.factsOf(st.Static)
	prop := &s.Bake.Props[st.Prop]
	data := godot.Dictionary(nil)
	if f.Data != nil {
		data, err = godot.FromJSON(f.Data)
	}
	meta.Set("id", godot.String(f.ID))
	meta.Set("prop", godot.String(prop.ID))
	meta.Set("rule", godot.String(f.Rule))
	meta.Set("group", godot.String(f.Group))
	meta.Set("tags", godot.Strings(f.Tags))
	meta.Set("data", data)
	meta.Set("facing", godot.String(compass[st.Facing:][:1]))
	if st.Level != 0 {
		meta.Set("level", godot.Number(float64(st.Level)))
	}
	for _, text := range [][2]string{{"resource", prop.Resource}, {"name", st.edits.Name}, {"class", st.edits.Class}} {
		if text[1] != "" {
			meta.Set(text[0], godot.String(text[1]))
		}
	}
	if len(st.edits.Properties) > 0 {
		var own godot.Properties
		for _, name := range slices.Sorted(maps.Keys(st.edits.Properties)) {
			own.Set(name, godot.String(st.edits.Properties[name]))
		}
		meta.Set("properties", godot.Dictionary(own))
	}
	return meta, err
}
