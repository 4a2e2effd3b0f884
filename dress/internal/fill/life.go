package fill

import (
	"cmp"
	"encoding/binary"
	"image"
	"math/bits"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/bakefile"
	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/internal/grammar"
)

// haunts returns the tiles that the creatures of an area can walk on.
func (f *Filler) haunts(area image.Rectangle) (tiles image.Rectangle) {
	for region := range land.Points(statics.RegionsOf(area)) {
		homes := f.plan.Homes(region.Mul(statics.RegionSize))
		for i := range homes {
			tiles = tiles.Union(f.life.Range(&homes[i]).Bounds())
		}
	}
	return tiles.Intersect(f.land.Bounds)
}

func (f *Filler) appendCreatures(list []statics.Creature, corner image.Point) []statics.Creature {
	homes := f.plan.Homes(corner)
	grid := land.Grid{Rect: f.window.Rect, Tiles: f.tiles}
	for i := range homes {
		before := len(list)
		list = f.life.Append(list, &homes[i], &grid)
		if len(list) == before {
			f.recount(homes[i].Rule.Index, corner, land.Occupied)
		}
	}
	return list
}

// barren tiles grow no detail. Blockers are not among them: a game has those as statics.
const barren = land.Path | land.Square | land.Clearing | land.Building | land.Reserved | land.Deck | land.Bare

// ecotypes are the detail rules, each a bit.
type ecotypes struct {
	// on has, for each terrain, the set of ecotypes that might lie there. classes is the set of terrains that have any.
	on      [256]uint64
	classes uint64
	// picky are those that ask about more than the terrain. onlyPaved are those that lie only on paths and squares.
	picky, onlyPaved uint64
	// onSolid are those that ask for solid ground.
	onSolid uint64
	rules   []*lang.Rule
}

func (e *ecotypes) add(r *lang.Rule, l *land.Land) {
	bit := uint64(1) << len(e.rules)
	terrains, exact := l.Terrains(r.Where)
	for i, allowed := range terrains {
		if allowed {
			e.on[i] |= bit
			e.classes |= 1 << (i % 64)
		}
	}
	e.rules = append(e.rules, r)
	if !exact {
		e.picky |= bit
	}
	if r.AsksForSolid() {
		e.onSolid |= bit
	}
	if needsPaving(r.Where) {
		e.onlyPaved |= bit
	}
}

const paved = land.Path | land.Square

func needsPaving(c *lang.Cond) bool {
	switch {
	case c == nil:
		return false
	case c.Op == lang.All:
		return slices.ContainsFunc(c.Parts, needsPaving)
	case c.Op == lang.Any:
		return !slices.ContainsFunc(c.Parts, func(part *lang.Cond) bool { return !needsPaving(part) })
	}
	return c.Declared == grammar.Square || c.Op == lang.Is && c.Name == "path"
}

func (f *Filler) hasEcotypes(area image.Rectangle) bool {
	const widestBlend = 8
	return f.ecotypes.classes != 0 && f.land.Terrain.Classes(area.Inset(-widestBlend))&f.ecotypes.classes != 0
}

// appendGround appends the surfaces of a region, unless no ecotype lies there or near enough to blend into it.
func (f *Filler) appendGround(runs []bakefile.Run, corner image.Point) []bakefile.Run {
	const side = statics.RegionSize
	region := land.RectAt(corner, side, side)
	if !f.hasEcotypes(region) {
		return runs
	}
	var picky uint64
	for rest := f.ecotypes.picky; rest != 0; rest &= rest - 1 {
		if f.land.May(f.ecotypes.rules[bits.TrailingZeros64(rest)].Where, region) {
			picky |= rest & -rest
		}
	}
	for y := range side {
		first := f.index(corner) + y*f.stride
		tiles := (*[side]land.Tile)(f.tiles[first:])
		terrain := (*[side]uint8)(f.window.Terrain[first:])
		for x := 0; x < side; {
			asked := f.ecotypes.on[terrain[x]] & picky
			if tiles[x]&paved == 0 {
				asked &^= f.ecotypes.onlyPaved
			}
			end := x + 1
			if asked == 0 {
				end = runEnd(tiles, terrain, x)
			}
			if surface := f.surface(corner.Add(image.Pt(x, y)), tiles[x], terrain[x], asked); len(runs) > 0 && runs[len(runs)-1].Surface == surface {
				runs[len(runs)-1].Length += end - x
			} else {
				runs = append(runs, bakefile.Run{Surface: surface, Length: end - x})
			}
			x = end
		}
	}
	return runs
}

// runEnd returns the end of the run of tiles that have the same surface as tile x. While it can, it compares eight
// terrains at once, as one word: multiplying by 0x0101010101010101 repeats a byte eight times.
func runEnd(tiles *[statics.RegionSize]land.Tile, terrain *[statics.RegionSize]uint8, x int) int {
	const telling = barren | land.AnyGround | land.Collision
	like := tiles[x]
	class := terrain[x]
	for ; x+8 <= len(tiles) && binary.LittleEndian.Uint64(terrain[x:]) == uint64(class)*0x0101010101010101; x += 8 {
		t := (*[8]land.Tile)(tiles[x:])
		if (t[0]|t[1]|t[2]|t[3]|t[4]|t[5]|t[6]|t[7]|like)&(barren|land.Collision) != 0 || (t[7]^like)&telling != 0 {
			break
		}
	}
	for x < len(tiles) && terrain[x] == class && (tiles[x]^like)&telling == 0 {
		x++
	}
	return x
}

// surface returns what a tile offers to detail. Of the picky ecotypes, it tests only those in the set asked.
// The loop visits the set bits: rest&-rest is the lowest one, and rest&(rest-1) clears it.
func (f *Filler) surface(at image.Point, t land.Tile, terrain uint8, asked uint64) statics.Surface {
	if t&land.AnyGround == 0 {
		return statics.Surface{Bare: true}
	}
	set := f.ecotypes.on[terrain] &^ f.ecotypes.picky
	for rest := asked; rest != 0; rest &= rest - 1 {
		f.cursor.Point = at
		f.cursor.Terrain = terrain
		if f.cursor.Holds(f.ecotypes.rules[bits.TrailingZeros64(rest)].Where) {
			set |= rest & -rest
		}
	}
	bare := t&barren != 0
	if t&(land.Ground|land.Collision) == land.Ground|land.Collision { // solid water and rock grow what suits them
		asking := set & f.ecotypes.onSolid
		bare = bare || asking == 0
		set = cmp.Or(asking, set)
	}
	return statics.Surface{Ecotypes: set, Ground: uint8(t.Grounds() >> 1), Bare: bare}
}
