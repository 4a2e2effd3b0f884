package exporter

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/mapping"
	"github.com/propmaster/propmaster/internal/stamp"
	"github.com/propmaster/propmaster/internal/tilemap"
	"github.com/propmaster/propmaster/requests"
)

// stamping is one run that writes props into the designer's layers as the game's own tiles.
type stamping struct {
	*dresser
	stamps map[*requests.Prop]stamp.Stamp
	layers map[mapping.Part][]*tilemap.Layer
	// cells has what has been written so far.
	cells map[*tilemap.Layer]map[image.Point]tilemap.GID
	// solid is the tile that the map's own collision has most of, or 0.
	solid tilemap.GID
	// leftOut counts the statics of each prop that were not written, by the reason.
	leftOut map[omission]map[string]int
}

// omission is a reason to leave something out, and its remedy.
type omission struct{ why, hint string }

var (
	noStamp     = omission{"such a prop did not come from tiles", "draft props from tiles with world import --props, or export them as objects without --tiles"}
	noTileset   = omission{"a tile of theirs is in none of the map's tilesets", "add that tileset to the map"}
	noLayer     = omission{"the map has no layer for a tile of theirs", "name layers under stamps in the mapping"}
	noRoom      = omission{"a cell that they need is taken in every layer that they may use", "name more layers under stamps in the mapping, or give them a larger footprint"}
	noCollision = omission{"the map has no layer and tile for collision", "name the layer under stamps in the mapping, and paint one cell of it"}
	onEdges     = omission{"a tile of collision cannot block one side, or be a deck", ""}
)

// addStamps writes the statics as tiles, and takes out the layers and tilesets of an earlier export as objects.
func (d *dresser) addStamps(list []statics.Static) error {
	if d.stamper == nil {
		return fmt.Errorf("--tiles cannot write into %s: export objects, without it", d.format.Title())
	}
	s := &stamping{dresser: d, stamps: d.readStamps(), layers: map[mapping.Part][]*tilemap.Layer{}, leftOut: map[omission]map[string]int{}}
	if d.Diags.HasErrors() { // the file of stamps is damaged
		return nil
	}
	s.cells = map[*tilemap.Layer]map[image.Point]tilemap.GID{}
	for _, part := range mapping.Parts {
		s.layers[part] = d.target.StampLayers(part, &d.Diags)
	}
	for _, l := range s.layers[mapping.CollisionPart] {
		s.solid = cmp.Or(s.solid, l.CommonestTile())
	}
	// What blocks has the first claim on cells: a missing tree leaves a gap, and a missing flower does not.
	slices.SortStableFunc(list, func(a, b statics.Static) int { return int(b.Flags&statics.Blocks) - int(a.Flags&statics.Blocks) })
	pins := d.pins()
	for i := range list {
		if pin := pins.of(&list[i]); pin != nil && (pin.Object.Tile != nil || pin.Object.Layer.Ours != "") {
			s.stampCollision(&list[i]) // its object stays, with its edits
		} else {
			s.stamp(&list[i])
		}
	}
	d.setCells(s.cells)
	s.report()
	d.dropObjectLayers()
	return nil
}

// readStamps returns the stamp of each prop that has one. A prop that is one whole tile of the map needs none in the file.
func (d *dresser) readStamps() map[*requests.Prop]stamp.Stamp {
	stamps := map[*requests.Prop]stamp.Stamp{}
	for _, set := range d.m.Tilesets {
		for id := 0; id < set.Count && !set.Ours; id++ {
			t := set.Tile(id)
			if prop := d.Order.Find(t.PropID()); prop != nil && d.isWholeSprite(prop, t) {
				stamps[prop] = stamp.Stamp{Size: image.Pt(1, 1), Tiles: []stamp.Tile{{Part: mapping.PropsPart, Tileset: set.Name, ID: id}}}
			}
		}
	}
	listed := stamp.Read(d.FS, d.Stamps, &d.Diags)
	for _, id := range slices.Sorted(maps.Keys(listed)) {
		if prop := d.Order.Find(id); prop != nil {
			stamps[prop] = listed[id]
		}
	}
	return stamps
}

// isWholeSprite reports whether a tile is as large as a prop's sprite. The id of a tree of several tiles is that of its first.
func (d *dresser) isWholeSprite(prop *requests.Prop, t *tilemap.Tile) bool {
	sprite := d.Catalog.Find(prop.ID)
	return sprite == nil || image.Pt(sprite.Source.W, sprite.Source.H) == t.Part.Size()
}

// placement is a tile that is about to be written.
type placement struct {
	layer *tilemap.Layer
	cell  image.Point
	gid   tilemap.GID
	foot  bool
}

// stamp writes all of a static's tiles, or none.
func (s *stamping) stamp(st *statics.Static) {
	tiles, ok := s.stamps[s.Order.Find(s.Bake.Props[st.Prop].ID)]
	if !ok {
		s.leaveOut(st, noStamp)
		return
	}
	corner := standing(st).Sub(tilemap.VecOf(tiles.Size).Mul(0.5)).Round().Add(s.origin)
	var planned, solid []placement
	for _, t := range tiles.Tiles {
		p := placement{cell: s.m.CellOf(corner.Add(t.At)), gid: s.gidOf(t), foot: t.Part != mapping.OverPart}
		switch {
		case !corner.Add(t.At).In(s.m.Bounds()) || !s.m.Infinite && !p.cell.In(image.Rectangle{Max: s.m.Size}):
			// The edge of the map cuts a crown, as it does the designer's.
		case t.Part == mapping.CollisionPart && p.gid != 0 && corner.Add(t.At).Sub(s.origin).In(st.Bounds()):
			solid = append(solid, placement{cell: p.cell, gid: p.gid})
		case t.Part == mapping.CollisionPart:
		case p.gid == 0:
			s.leaveOut(st, noTileset)
			return
		case len(s.layers[t.Part]) == 0:
			s.leaveOut(st, noLayer)
			return
		default:
			p.layer = s.freeLayer(t.Part, p.cell, planned)
			if p.layer == nil {
				s.leaveOut(st, noRoom)
				return
			}
			planned = append(planned, p)
		}
	}
	s.result.Statics++
	s.write(st, append(planned, s.collisionOf(st, solid)...))
}

// stampCollision writes only what a static blocks.
func (s *stamping) stampCollision(st *statics.Static) {
	s.result.Statics++
	if cells := s.collisionOf(st, nil); len(cells) > 0 {
		s.write(st, cells)
	}
}

// collisionOf returns the cells to add to the game's collision: those of the stamp if it has some, or else the whole footprint.
func (s *stamping) collisionOf(st *statics.Static, ofStamp []placement) (cells []placement) {
	layers := s.layers[mapping.CollisionPart]
	if st.Edges != 0 || st.Flags&statics.Deck != 0 {
		s.leaveOut(st, onEdges)
	}
	switch {
	case st.Flags&statics.Blocks == 0:
		return nil
	case len(layers) == 0 || len(ofStamp) == 0 && s.solid == 0:
		if !s.tilesBlock(st) {
			s.leaveOut(st, noCollision)
		}
		return nil
	case len(ofStamp) == 0:
		for i := range int(st.W) * int(st.H) {
			tile := st.Bounds().Min.Add(image.Pt(i%int(st.W), i/int(st.W)))
			ofStamp = append(ofStamp, placement{cell: s.m.CellOf(tile.Add(s.origin)), gid: s.solid})
		}
	}
	for _, p := range ofStamp {
		p.layer = layers[0]
		if s.isFree(p.layer, p.cell) { // scenery is solid already
			cells = append(cells, p)
		}
	}
	return cells
}

// tilesBlock reports whether a static's tiles say for themselves that they block, so that the game needs no layer for it.
func (s *stamping) tilesBlock(st *statics.Static) bool {
	return slices.ContainsFunc(s.stamps[s.Order.Find(s.Bake.Props[st.Prop].ID)].Tiles, func(t stamp.Tile) bool {
		return s.gidOf(t) != 0 && s.m.Tile(s.gidOf(t)).Blocks()
	})
}

// gidOf returns a stamp's tile as this map numbers it, or 0.
func (s *stamping) gidOf(t stamp.Tile) tilemap.GID {
	for _, set := range s.m.Tilesets {
		gid := set.FirstGID + tilemap.GID(t.ID)
		if found := s.m.Tile(gid); strings.EqualFold(set.Name, t.Tileset) && found != nil && found.Set == set && (t.ID < set.Count || set.Count == 0) {
			return gid | t.Flips
		}
	}
	return 0
}

func (s *stamping) isFree(l *tilemap.Layer, cell image.Point) bool {
	return l.At(cell).Plain() == 0 && s.cells[l][cell] == 0
}

func (s *stamping) freeLayer(part mapping.Part, cell image.Point, planned []placement) *tilemap.Layer {
	for _, l := range s.layers[part] {
		if s.isFree(l, cell) && !slices.ContainsFunc(planned, func(p placement) bool { return p.layer == l && p.cell == cell }) {
			return l
		}
	}
	return nil
}

// write sets some cells, and notes them in the record.
func (s *stamping) write(st *statics.Static, cells []placement) {
	written := tilemap.WrittenStamp{Baked: tilemap.Baked{Prop: s.Bake.Props[st.Prop].ID, Tile: st.Bounds().Min}, Rule: s.Bake.Rules[st.Rule].Name}
	for _, p := range cells {
		if s.cells[p.layer] == nil {
			s.cells[p.layer] = map[image.Point]tilemap.GID{}
		}
		s.cells[p.layer][p.cell] = p.gid
		cell := tilemap.CellOfTile(p.cell, s.m.Tile(p.gid), p.gid.Flips())
		cell.Layer = p.layer.Path
		cell.LayerID = p.layer.ID
		cell.Foot = p.foot
		written.Cells = append(written.Cells, cell)
	}
	s.record.Stamps = append(s.record.Stamps, written)
}

func (s *stamping) leaveOut(st *statics.Static, why omission) {
	if s.leftOut[why] == nil {
		s.leftOut[why] = map[string]int{}
	}
	s.leftOut[why][s.Bake.Props[st.Prop].ID]++
}

func (s *stamping) report() {
	for _, why := range []omission{noStamp, noTileset, noLayer, noRoom, noCollision, onEdges} {
		total := 0
		for _, n := range s.leftOut[why] {
			total += n
		}
		if total == 0 {
			continue
		}
		start := "left out"
		if why == noCollision || why == onEdges {
			start = "written without collision"
		} else {
			s.result.LeftOut += total
		}
		props := diag.Some(slices.Sorted(maps.Keys(s.leftOut[why])))
		fault := s.Diags.Warnf(diag.Pos{File: s.out}, "%s: %s of %s; %s", start, diag.Count(total, "static"), props, why.why)
		fault.Hint = why.hint
	}
}
