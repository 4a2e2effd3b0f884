package tilemap

import (
	"cmp"
	"image"
	"maps"
	"math"
	"slices"

	"github.com/propmaster/propmaster/internal/diag"
)

// HandWork is what has been done by hand to the last export into a map.
type HandWork struct {
	// Recorded is false if the map has no record: nothing was exported into it, or the first release did that.
	Recorded bool
	// Scale is what the sprites were scaled by.
	Scale float64
	// Edited are the objects of our layers that are not as they were written.
	Edited []*Object
	// Removed are the props that were deleted or edited, since the last export or before it.
	Removed []Baked
	// Painted has the cells of our layer of collision that were changed. An erased one is 0.
	Painted map[image.Point]GID
	// Stamped has the designer's layers that hold tiles of ours. Those tiles have been taken out of their Chunks.
	Stamped map[*Layer]bool
	// Lost has an error for each edit that the next export cannot keep, and a warning for each that it will undo.
	Lost diag.List
}

// comparer finds the hand work in a map.
type comparer struct {
	*HandWork
	m      *Map
	record Record
	// shift is how many cells the map's content has moved, if the map has been resized.
	shift image.Point
	// entriesAt indexes the record's objects by their tile, and found has those that the map still has.
	entriesAt map[image.Point][]int
	found     []bool
	// paintedBefore has the cells that had been painted before the last export.
	paintedBefore map[image.Point]bool
}

// FindHandWork compares a map that has passed its Check with its record. It sets m.Hand, and takes our tiles out of the designer's layers.
func (m *Map) FindHandWork() error {
	m.Hand = HandWork{Scale: 1, Painted: map[image.Point]GID{}, Stamped: map[*Layer]bool{}}
	c := &comparer{HandWork: &m.Hand, m: m}
	var err error
	c.Removed, err = decodeRemoved(m.Properties[RemovedProperty])
	if err != nil {
		return Fault(m.Start, "the map's property %s %v", RemovedProperty, err)
	}
	if m.Properties[RecordProperty] == "" {
		return nil
	}
	c.record, err = decodeRecord(m.Properties[RecordProperty])
	if err != nil {
		return Fault(m.Start, "the map's property %s %v", RecordProperty, err)
	}
	c.Recorded = true
	c.Scale = cmp.Or(c.record.Scale, 1)
	c.followResize()
	c.compareCollision()
	c.compareObjects()
	c.compareStamps()
	slices.SortFunc(c.Removed, func(a, b Baked) int { return cmp.Or(ByRow(a.Tile, b.Tile), cmp.Compare(a.Prop, b.Prop)) })
	c.Removed = slices.Compact(c.Removed)
	return nil
}

// OurLayer returns the layer that an export wrote for a purpose, or nil.
func (m *Map) OurLayer(purpose string) *Layer {
	for _, l := range m.Layers {
		if l.Ours == purpose {
			return l
		}
	}
	return nil
}

// remove notes a prop that is no longer as it was written. One that the world pins has to be changed where it is pinned.
func (c *comparer) remove(b Baked, rule string) {
	b.Tile = b.Tile.Add(c.shift)
	if rule != PinnedRule {
		c.Removed = append(c.Removed, b)
		return
	}
	c.Lost.Errorf(c.m.Start, "the %s at %d,%d was changed by hand, but it only shows a pin, and the export would lose that change", b.Prop, b.Tile.X, b.Tile.Y).
		Hintf("change the pin in overrides.yaml or in the layer %s, and export with --force", Pinned)
}

func (c *comparer) compareCollision() {
	l := c.m.OurLayer(CollisionLayer)
	if l == nil {
		return
	}
	now := maps.Collect(l.Cells())
	for _, cell := range c.record.Painted {
		c.Painted[cell.Add(c.shift)] = now[cell.Add(c.shift)]
	}
	for _, written := range c.record.Collision {
		cell := written.Cell.Add(c.shift)
		if !written.is(c.m, now[cell]) {
			c.Painted[cell] = now[cell]
		}
		delete(now, cell)
	}
	maps.Copy(c.Painted, now)
}

// isPaintedUnder reports whether the collision of some tiles was changed by hand since the last export.
func (c *comparer) isPaintedUnder(tiles image.Rectangle) bool {
	const widest = 64
	for y := tiles.Min.Y; y < min(tiles.Max.Y, tiles.Min.Y+widest); y++ {
		for x := tiles.Min.X; x < min(tiles.Max.X, tiles.Min.X+widest); x++ {
			cell := c.m.CellOf(image.Pt(x, y))
			if _, painted := c.Painted[cell.Add(c.shift)]; painted && !c.paintedBefore[cell] {
				return true
			}
		}
	}
	return false
}

// compareObjects pairs each object with the entry of the record that it still equals. An object that is left over was edited
// or added, and an entry that is left over was edited or deleted.
func (c *comparer) compareObjects() {
	c.entriesAt = map[image.Point][]int{}
	for i, w := range c.record.Objects {
		c.entriesAt[w.Tile] = append(c.entriesAt[w.Tile], i)
	}
	c.paintedBefore = map[image.Point]bool{}
	for _, cell := range c.record.Painted {
		c.paintedBefore[cell] = true
	}
	c.found = make([]bool, len(c.record.Objects))
	for _, l := range c.m.Layers {
		if l.Is(Pinned) || l.Is(Removed) {
			c.compareMoved(l)
		} else if l.Ours != "" {
			c.checkLayer(l, c.compareOurs(l))
		}
	}
	c.removeMissing()
}

// entriesOf returns the entries that were written on the tile which an object says that it is from.
func (c *comparer) entriesOf(o *Object) []int {
	if tile, exported := o.BakedAt(); exported {
		return c.entriesAt[tile]
	}
	return nil
}

// compareMoved finds the objects that were moved to Pinned or Removed. Each removes its original for as long as it is there.
func (c *comparer) compareMoved(l *Layer) {
	for _, o := range l.Objects {
		for _, i := range c.entriesOf(o) {
			c.found[i] = c.found[i] || c.record.Objects[i].Prop == o.Name
		}
	}
}

// compareOurs finds the edited objects of one of our layers, and reports whether the others are in another order.
func (c *comparer) compareOurs(l *Layer) (reordered bool) {
	written := c.record.Objects
	last := -1
	for _, o := range l.Objects {
		i := c.entryOf(o)
		showsPin := o.Own[RuleProperty] == PinnedRule && slices.ContainsFunc(c.entriesOf(o), func(i int) bool { return written[i].Rule == PinnedRule })
		switch {
		case i >= 0 && c.found[i]:
		case i >= 0 && (showsPin || !c.isPaintedUnder(written[i].Footprint)):
			c.found[i] = true
			reordered = reordered || i < last || written[i].Layer != l.Ours
			last = i
		case !showsPin:
			c.Edited = append(c.Edited, o)
		}
	}
	return reordered
}

// entryOf returns the entry that an object equals, or -1. An exact copy of an object shares its entry, and so is dropped.
func (c *comparer) entryOf(o *Object) int {
	entry := -1
	for _, i := range c.entriesOf(o) {
		if c.isAsWritten(o, c.record.Objects[i]) && (entry < 0 || c.found[entry]) {
			entry = i
		}
	}
	return entry
}

func (c *comparer) isAsWritten(o *Object, w WrittenObject) bool {
	sprite := -1
	if o.Tile != nil && o.Tile.Set.Ours {
		sprite = o.Tile.ID
	}
	moved := c.m.Position(VecOf(c.shift)).Sub(c.m.Position(Vec{}))
	sameLook := sprite == w.Sprite && (sprite < 0 || near(o.Size, w.Size)) && o.Flips == w.Flips && o.Rotation == 0 && !o.Hidden
	sameWords := o.Name == w.Prop && o.Class == "" && o.Own[RuleProperty] == w.Rule && len(o.AddedProperties()) == 0
	return near(o.At, w.At.Add(moved)) && sameLook && sameWords && maps.Equal(o.Notes(), w.Notes)
}

// near allows for rounding: LDtk keeps whole pixels, and Tiled six digits.
func near(a, b Vec) bool {
	const half, lastDigit = 0.51, 1e-5
	return math.Abs(a.X-b.X) <= half+lastDigit*math.Abs(b.X) && math.Abs(a.Y-b.Y) <= half+lastDigit*math.Abs(b.Y)
}

func (c *comparer) checkLayer(l *Layer, reordered bool) {
	if l.Shift != (Vec{}) {
		c.Lost.Errorf(l.Pos, "the layer %s has an offset, and the export would lose that", l.Name).Hintf("move its objects in place of the layer, or use --force")
	}
	if l.Ours == CollisionLayer && l != c.m.OurLayer(CollisionLayer) && slices.ContainsFunc(l.Chunks, Chunk.hasTiles) {
		c.Lost.Errorf(l.Pos, "the layer %s is a copy of ours, and the export would empty it", l.Name).Hintf("delete its property propmaster to keep it, or use --force")
	}
	if reordered {
		c.Lost.Warnf(l.Pos, "objects in the layer %s were put in another order, and the export sorts them again", l.Name).Hintf("move one to the layer %s to keep it on top", Pinned)
	}
}

func (c *comparer) removeMissing() {
	back := 0
	for i, w := range c.record.Objects {
		switch {
		case c.found[i]:
		case c.m.OurLayer(w.Layer) == nil:
			back++
		default:
			c.remove(w.Baked, w.Rule)
		}
	}
	if back > 0 {
		c.Lost.Warnf(c.m.Start, "a whole layer of ours was deleted, so the export writes it again, with its %s", diag.Count(back, "prop")).
			Hintf("to remove props, delete their objects and leave the layer")
	}
}

// compareStamps takes our tiles out of the designer's layers. A prop whose foot is erased is deleted, with its crown and
// its collision. One that is changed in any other way is the designer's from now on, just as it stands.
func (c *comparer) compareStamps() {
	for _, stamp := range c.record.Stamps {
		var intact []WrittenCell
		footErased := true
		for _, w := range stamp.Cells {
			gid := c.layerOf(w).At(w.Cell.Add(c.shift))
			if w.is(c.m, gid) {
				intact = append(intact, w)
			}
			footErased = footErased && (!w.Foot || gid.Plain() == 0)
		}
		changed := len(intact) < len(stamp.Cells)
		if changed {
			c.remove(stamp.Baked, stamp.Rule)
		}
		if changed && !footErased && stamp.Rule != PinnedRule {
			continue
		}
		for _, w := range intact {
			*c.layerOf(w).slot(w.Cell.Add(c.shift)) = 0
			c.Stamped[c.layerOf(w)] = true
		}
	}
}

// layerOf returns the layer that a cell was written into, or an empty one.
func (c *comparer) layerOf(w WrittenCell) *Layer {
	named := &Layer{}
	for _, l := range c.m.Layers {
		if l.Kind == TileLayer && l.ID == w.LayerID && l.ID != 0 {
			return l
		} else if l.Kind == TileLayer && l.Path == w.Layer && named.Kind == "" {
			named = l
		}
	}
	return named
}
