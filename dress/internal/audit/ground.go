package audit

import (
	"encoding/binary"
	"image"

	"github.com/propmaster/propmaster/dress/internal/parallel"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/requests"
)

// features is the parts of the world that reach into one sheet or its border.
type features struct {
	segments        []segment
	buildings, kept []image.Rectangle
	clearings       []world.Disc
	reserved        []world.Reserve
}

type segment struct {
	path *world.Path
	i    int
}

func featuresBySheet(w *world.World) map[image.Point]*features {
	sheets := map[image.Point]*features{}
	each := func(r image.Rectangle, add func(*features)) {
		for _, part := range parallel.Squares(r.Inset(-borderRows).Intersect(w.Bounds), parallel.SheetSide) {
			key := part.Min.Div(parallel.SheetSide)
			if sheets[key] == nil {
				sheets[key] = &features{}
			}
			add(sheets[key])
		}
	}
	keep := func(at image.Point) {
		around := world.Disc{At: at, Radius: 1}.Bounds()
		each(around, func(f *features) { f.kept = append(f.kept, around) })
	}
	for p := range w.Paths {
		path := &w.Paths[p]
		for i := range len(path.Points) - 1 {
			each(path.Brush(path.Points[i]).Union(path.Brush(path.Points[i+1])), func(f *features) { f.segments = append(f.segments, segment{path, i}) })
		}
	}
	for _, b := range w.Buildings {
		each(b.Bounds, func(f *features) { f.buildings = append(f.buildings, b.Bounds) })
		for _, door := range b.Doors {
			keep(door)
		}
	}
	for _, spot := range w.KeepClear {
		keep(spot.At)
	}
	for _, d := range w.Clearings {
		each(d.Bounds(), func(f *features) { f.clearings = append(f.clearings, d) })
	}
	for _, r := range w.Reserved {
		each(r.Bounds, func(f *features) { f.reserved = append(f.reserved, r) })
	}
	return sheets
}

// ground is what the world says of a sheet's tiles.
type ground struct {
	land, water, rock              plane
	path, building, kept, clearing plane
	reserved, solid                plane
}

func (s *sheet) readTerrain() {
	const stride = planeWords * tilesPerWord
	var grounds [256]uint8
	for i, class := range s.world.Terrain.Legend {
		grounds[i] = map[requests.Ground]uint8{requests.OnWater: 1, requests.OnRock: 2}[class.Ground]
	}
	if s.terrain == nil {
		s.terrain = make([]uint8, planeRows*stride)
	}
	w := s.window
	s.world.Terrain.Fill(w.Add(s.origin), s.terrain[w.Min.Y*stride+w.Min.X:], stride)
	for y := w.Min.Y; y < w.Max.Y; y++ {
		row, planes := s.terrain[y*stride:], [3]*planeRow{&s.land[y], &s.water[y], &s.rock[y]}
		for x := w.Min.X; x < w.Max.X; {
			// Eight tiles of one terrain are the common case.
			run, bits := 1, uint64(1)
			if x%8 == 0 && x+8 <= w.Max.X && binary.LittleEndian.Uint64(row[x:]) == uint64(row[x])*0x0101010101010101 {
				run, bits = 8, 0xff
			}
			planes[grounds[row[x]]][uint(x)/tilesPerWord] |= bits << (uint(x) % tilesPerWord)
			x += run
		}
	}
}

func (s *sheet) readFeatures(f *features) {
	if f == nil {
		return
	}
	for _, seg := range f.segments {
		seg.path.Walk(seg.i, func(at image.Point) { s.path.fill(s.local(seg.path.Brush(at))) })
	}
	for _, b := range f.buildings {
		s.building.fill(s.local(b))
	}
	for _, r := range f.kept {
		s.kept.fill(s.local(r))
	}
	for _, r := range f.reserved {
		if s.reserved.fill(s.local(r.Bounds)); r.Solid {
			s.solid.fill(s.local(r.Bounds))
		}
	}
	for _, d := range f.clearings {
		eachTile(s.local(d.Bounds()), func(at image.Point) {
			if d.Contains(at.Add(s.origin)) {
				s.clearing.set(at)
			}
		})
	}
}

func eachTile(r image.Rectangle, visit func(image.Point)) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			visit(image.Pt(x, y))
		}
	}
}
