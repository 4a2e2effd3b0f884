package fingerprint

import (
	"hash/crc32"
	"image"
	"reflect"

	"github.com/propmaster/propmaster/dress/internal/sector"
	"github.com/propmaster/propmaster/dress/world"
)

// World is a world's fingerprint, in parts. Those of markers, hand edits and pixels have a place, so an edit of them is local.
type World struct {
	// Fixed covers all the rest, such as paths and buildings, and the layers' legends and sizes.
	Fixed uint64
	Spots []Part
	// Pixels has squares of each layer.
	Pixels []Part
}

// Part is the fingerprint of something, and the tiles that it affects.
type Part struct {
	Sum   uint64
	Tiles image.Rectangle
}

// OfWorld hashes a world.
func OfWorld(w *world.World) (f World) {
	var h Hasher
	f.Fixed = h.Of(*w)
	for _, layer := range h.layers {
		f.Fixed += Of(*layer)
		f.Pixels = appendPixels(f.Pixels, layer)
	}
	add := func(at image.Point, spot any) {
		f.Spots = append(f.Spots, Part{h.Of(spot), image.Rectangle{at, at.Add(image.Pt(1, 1))}})
	}
	for _, marker := range w.Markers {
		add(marker.At, marker)
	}
	for _, pin := range w.Pins {
		add(pin.At, pin)
	}
	for _, removal := range w.Removals {
		add(removal.At, removal)
	}
	return f
}

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// appendPixels hashes a layer's image in squares. It reads the layer's own fields, which package world does not export.
func appendPixels(parts []Part, layer *world.Layer) []Part {
	const squareTiles = 512
	fields := reflect.ValueOf(layer).Elem()
	pixels := fields.FieldByName("pix").Bytes()
	size := image.Pt(int(fields.FieldByName("size").Field(0).Int()), int(fields.FieldByName("size").Field(1).Int()))
	scale := int(fields.FieldByName("scale").Int())
	// A tile may take its value from a displaced place, and a number is blended with the next pixel's.
	blur := int(fields.FieldByName("jitter").Int()) + scale
	name := Of(layer.Name)
	var rows []byte
	for _, square := range sector.Cut(image.Rectangle{Max: size}, max(squareTiles/scale, 1)) {
		rows = rows[:0]
		for y := square.Min.Y; y < square.Max.Y; y++ {
			rows = append(rows, pixels[y*size.X+square.Min.X:][:square.Dx()]...)
		}
		// The processor does both kinds of CRC, and together they have 64 bits.
		sum := uint64(crc32.Checksum(rows, castagnoli))<<32 | uint64(crc32.ChecksumIEEE(rows))
		parts = append(parts, Part{name + sum, image.Rectangle{square.Min.Mul(scale), square.Max.Mul(scale)}.Inset(-blur)})
	}
	return parts
}

// Differences returns the tiles of the parts that one list has more often than the other.
func Differences(before, after []Part) (tiles []image.Rectangle) {
	counts := make(map[Part]int, len(before))
	for _, part := range before {
		counts[part]++
	}
	for _, part := range after {
		counts[part]--
	}
	for part, surplus := range counts {
		if surplus != 0 {
			tiles = append(tiles, part.Tiles)
		}
	}
	return tiles
}
