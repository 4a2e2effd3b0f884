package audit

import (
	"image"

	"github.com/propmaster/propmaster/dress/internal/sector"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/requests"
)

// features is the parts of the world that reach into one sector or its border.
type features struct {
	segments        []segment
	buildings, kept []image.Rectangle
	clearings       []world.Disc
	reserved        []world.Reserve
	collision       []image.Rectangle
}

type segment struct {
	path *world.Path
	i    int
}

func featuresBySector(w *world.World) map[image.Point]*features {
	sectors := map[image.Point]*features{}
	each := func(r image.Rectangle, add func(*features)) {
		for _, part := range sector.All(r.Inset(-borderRows).Intersect(w.Bounds)) {
			key := part.Min.Div(sector.Side)
			if sectors[key] == nil {
				sectors[key] = &features{}
			}
			add(sectors[key])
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
	for _, r := range w.Collision {
		each(r, func(f *features) { f.collision = append(f.collision, r) })
	}
	return sectors
}

// ground is what the world says of a sector's tiles.
type ground struct {
	land, water, rock              plane
	path, building, kept, clearing plane
	reserved, solid, collision     plane
}

// readTerrain fills the planes of land, water and rock. It goes by strips of 64x32 tiles, since the terrain's
// summary shows that most such strips are all one ground.
func (s *scanner) readTerrain() {
	const rows = 32
	planes := [3]*plane{&s.land, &s.water, &s.rock}
	// grounds has each terrain's index in planes. So bit 0 is set for water, and bit 1 for rock.
	var grounds [256]uint8
	// others has, for each ground, the set of the terrains of the other two grounds.
	var others [3]uint64
	for i, class := range s.world.Terrain.Legend {
		grounds[i] = map[requests.Ground]uint8{requests.OnWater: 1, requests.OnRock: 2}[class.Ground]
		others[(grounds[i]+1)%3] |= 1 << (i % 64)
		others[(grounds[i]+2)%3] |= 1 << (i % 64)
	}
	for y := s.window.Min.Y; y < s.window.Max.Y; y += rows {
		for word := range planeWords {
			strip := image.Rect(word*tilesPerWord, y, (word+1)*tilesPerWord, y+rows).Intersect(s.window)
			if strip.Empty() {
				continue
			}
			tiles := strip.Add(s.origin)
			if ground := grounds[s.world.Terrain.At(tiles.Min.X, tiles.Min.Y)]; s.world.Terrain.Classes(tiles)&others[ground] == 0 {
				planes[ground].fill(strip)
				continue
			}
			var terrain [rows * tilesPerWord]uint8
			s.world.Terrain.Fill(tiles, terrain[:], tilesPerWord)
			for row := range strip.Dy() {
				var water, rock uint64
				for x, class := range terrain[row*tilesPerWord:][:strip.Dx()] {
					water |= uint64(grounds[class]&1) << (x & 63)
					rock |= uint64(grounds[class]>>1) << (x & 63)
				}
				first := strip.Min.X % tilesPerWord
				s.land[y+row][word] = (1<<strip.Dx() - 1) &^ (water | rock) << first
				s.water[y+row][word] = water << first
				s.rock[y+row][word] = rock << first
			}
		}
	}
}

func (s *scanner) readFeatures(f *features) {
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
		s.reserved.fill(s.local(r.Bounds))
		if r.Solid {
			s.solid.fill(s.local(r.Bounds))
		}
	}
	for _, r := range f.collision {
		s.collision.fill(s.local(r))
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
