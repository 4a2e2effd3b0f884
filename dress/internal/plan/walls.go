package plan

import (
	"image"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/requests"
)

// walls lays out a fence or the walls of rooms, of edge blockers or of props that fill their tiles.
type walls struct {
	layout             *layout
	frame              frame
	die                dice.Die
	gaps               lang.Span
	wall, corner, gate chooser
	broken             dice.Chance
	rubble             *lang.Pick
	// skipped are the sides that are gaps, or have a gate or a corner.
	skipped []wallSide
}

// wallSide is one side of one tile.
type wallSide struct {
	at     image.Point
	facing lang.Facing
}

func newWalls(l *layout, fence *lang.Fence, f frame, d dice.Die) *walls {
	l.grouped = true
	// Wall, corner and gate use the same die, so lists whose entries have the same names give the same material.
	return &walls{layout: l, frame: f, die: d, gaps: fence.Gaps, wall: l.oneOf(fence.Prop, d), corner: l.oneOf(fence.Corner, d), gate: l.oneOf(fence.Gate, d)}
}

func (w *walls) onEdges() bool {
	return w.wall.prop() != nil && w.wall.prop().Blocks == requests.BlocksEdge
}

func (w *walls) put(c chooser, s wallSide) {
	d := w.die.At(s.at.X, s.at.Y).With(uint64(s.facing))
	w.layout.put(c.choose(d), s.at, byCorner, s.facing, w.frame, d)
}

func (w *walls) open(s wallSide) {
	step := land.Steps[s.facing]
	w.skipped = append(w.skipped, s)
	w.layout.ways = append(w.layout.ways, s.at, s.at.Add(step))
	if !w.onEdges() {
		w.layout.ways = append(w.layout.ways, s.at.Sub(step))
	}
}

func (w *walls) yard(tiles image.Rectangle, front lang.Facing) {
	for i := range w.gaps.Roll(w.die.For("gaps")) {
		gap := wallSide{land.Middle(land.Side(tiles, front)), front}
		if d := w.die.For("gap").With(uint64(i)); i > 0 {
			gap.facing = lang.Facing(d.With(0).Below(4))
			run := land.Side(tiles, gap.facing)
			gap.at = run.Min.Add(land.Sideways(gap.facing).Mul(min(d.Between(1, max(runLength(run)-2, 1)), runLength(run)-1)))
		}
		w.open(gap)
	}
	for _, gap := range slices.Clone(w.skipped) {
		w.putGate(gap, tiles)
	}
	w.around(tiles)
}

func runLength(run image.Rectangle) int { return max(run.Dx(), run.Dy()) }

func (w *walls) putGate(gap wallSide, tiles image.Rectangle) {
	gate := w.gate.prop()
	if gate != nil && gate.Blocks != requests.BlocksNo {
		gap.at = gap.at.Add(land.Sideways(gap.facing))
		if !gap.at.In(tiles) || slices.Contains(w.skipped, gap) {
			return
		}
		w.skipped = append(w.skipped, gap)
	}
	w.put(w.gate, gap)
}

func (w *walls) around(tiles image.Rectangle) {
	if corner := w.corner.prop(); corner != nil {
		last := tiles.Max.Sub(image.Pt(1, 1))
		corners := []image.Point{last, {last.X, tiles.Min.Y}, tiles.Min, {tiles.Min.X, last.Y}}
		for i, at := range corners {
			sides := []wallSide{{at, lang.Facing(i)}, {at, lang.Facing((i + 1) % 4)}}
			if corner.Blocks == requests.BlocksEdge && i > 0 || slices.Contains(w.skipped, sides[0]) || slices.Contains(w.skipped, sides[1]) {
				continue
			}
			w.put(w.corner, sides[0])
			if corner.Corner || !w.onEdges() {
				w.skipped = append(w.skipped, sides...)
			}
		}
	}
	for _, facing := range []lang.Facing{lang.South, lang.North, lang.East, lang.West} {
		w.run(land.Side(tiles, facing), facing)
	}
}

// run lines one side of a row or column of tiles.
func (w *walls) run(run image.Rectangle, facing lang.Facing) {
	step := land.Sideways(facing)
	length := 1
	if prop := w.wall.prop(); prop != nil {
		length = max(prop.Turned[facing].W*step.X, prop.Turned[facing].H*step.Y)
	}
	for i := 0; i+length <= runLength(run); i++ {
		s := wallSide{run.Min.Add(step.Mul(i)), facing}
		covered := land.TileAt(s.at).Union(land.TileAt(s.at.Add(step.Mul(length - 1))))
		if slices.ContainsFunc(w.skipped, func(skip wallSide) bool { return skip.facing == facing && skip.at.In(covered) }) {
			continue
		}
		// Walls break two tiles at a time. One missing tile where walls meet would be a hole that nobody can reach.
		if d := w.die.For("broken").At(run.Min.X, run.Min.Y).With(uint64(i/2*4) + uint64(facing)); d.Hits(w.broken) {
			w.layout.scatter(w.layout.anyOf(w.rubble), covered, dice.One*2/3, lang.Random, frame{unit: w.frame.unit, jitter: true}, d)
		} else {
			w.put(w.wall, s)
		}
		i += length - 1
	}
}

// rooms lays out an outer wall, and cuts the inside into rooms. Walls lie at even offsets and doorways at odd ones,
// so no wall ends in a doorway.
func (w *walls) rooms(tiles image.Rectangle, front lang.Facing) {
	if !w.onEdges() {
		tiles = land.RectAt(tiles.Min, (tiles.Dx()-1)|1, (tiles.Dy()-1)|1)
	}
	w.doorway(land.Side(tiles, front), front)
	w.around(tiles)
	w.divide(tiles)
}

func (w *walls) doorway(run image.Rectangle, facing lang.Facing) {
	place := min(2*w.die.For("doorway").At(run.Min.X, run.Min.Y).Below(runLength(run)/2)+1, runLength(run)-1)
	w.open(wallSide{run.Min.Add(land.Sideways(facing).Mul(place)), facing})
}

// divide cuts a room in two with a wall and a doorway, and then cuts each half (binary space partitioning).
func (w *walls) divide(tiles image.Rectangle) {
	const smallest = 4
	facing := lang.South
	across := tiles.Dy()
	if tiles.Dx() > tiles.Dy() {
		facing = lang.East
		across = tiles.Dx()
	}
	if across <= 2*smallest {
		return
	}
	cut := 2 * w.die.For("cut").At(tiles.Min.X, tiles.Min.Y).At(tiles.Max.X, tiles.Max.Y).Between(smallest/2, (across-1-smallest)/2)
	first := tiles
	second := tiles
	if facing == lang.East {
		first.Max.X = tiles.Min.X + cut + 1
		second.Min.X = tiles.Min.X + cut
	} else {
		first.Max.Y = tiles.Min.Y + cut + 1
		second.Min.Y = tiles.Min.Y + cut
	}
	if w.onEdges() {
		second.Min = second.Min.Add(land.Steps[facing])
	}
	w.doorway(land.Side(first, facing), facing)
	w.run(land.Side(first, facing), facing)
	w.divide(first)
	w.divide(second)
}
