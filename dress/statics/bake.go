package statics

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"io"
	"iter"
	"os"
	"slices"
)

const (
	magic         = "PROPBAKE"
	formatVersion = 2
	headerSize    = len(magic) + 4
	footerSize    = 20
	entrySize     = 24
	maxWorldSide  = 65536
)

// ErrNewer tells that a bake is in a format from a later release.
var ErrNewer = errors.New("upgrade Propmaster")

var errDamaged = errors.New("the bake is damaged; bake again")

// Bake is an open bake. It is safe for use by several goroutines.
type Bake struct {
	Manifest

	file    io.ReaderAt
	regions image.Rectangle
	index   []byte
	// chunksEnd is where the chunks stop and the index starts.
	chunksEnd uint64
}

// Open opens a bake's file, reading its manifest and index only.
func Open(path string) (*Bake, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	var b *Bake
	info, err := f.Stat()
	if err == nil {
		b, err = Read(f, info.Size())
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), f.Close())
	}
	return b, nil
}

// Read is Open for a bake that is not a file of its own, such as one inside a game's archive.
func Read(r io.ReaderAt, size int64) (*Bake, error) {
	var header [headerSize]byte
	var footer [footerSize]byte
	if _, err := r.ReadAt(header[:], 0); err != nil || string(header[:len(magic)]) != magic {
		return nil, errors.New("this is not a bake")
	}
	if v := binary.LittleEndian.Uint32(header[len(magic):]); v > formatVersion {
		return nil, fmt.Errorf("the bake has format version %d, and this reader knows up to %d; %w", v, formatVersion, ErrNewer)
	}
	if n, _ := r.ReadAt(footer[:], max(size-footerSize, 0)); n < footerSize {
		return nil, errDamaged
	}
	indexAt := binary.LittleEndian.Uint64(footer[0:])
	manifestAt := binary.LittleEndian.Uint64(footer[8:])
	end := uint64(size - footerSize)
	if indexAt > manifestAt || manifestAt > end {
		return nil, errDamaged
	}
	tail := make([]byte, end-indexAt)
	if _, err := r.ReadAt(tail, int64(indexAt)); err != nil || crc32.ChecksumIEEE(tail) != binary.LittleEndian.Uint32(footer[16:]) {
		return nil, errDamaged
	}
	b := &Bake{file: r, index: tail[:manifestAt-indexAt], chunksEnd: indexAt}
	if json.Unmarshal(tail[len(b.index):], &b.Manifest) != nil || max(b.Width, b.Height) > maxWorldSide || !b.Bounds().In(image.Rect(0, 0, b.Width, b.Height)) {
		return nil, errDamaged
	}
	b.regions = RegionsOf(b.Bounds())
	if len(b.index) != b.regions.Dx()*b.regions.Dy()*entrySize || !b.soundEcotypes() {
		return nil, errDamaged
	}
	return b, nil
}

func (m *Manifest) soundEcotypes() bool {
	return !slices.ContainsFunc(m.Ecotypes, func(e Ecotype) bool {
		return e.Density > 64 || e.Blend < 0 || e.Blend > 8 || e.Drift != nil && e.Drift.Size < 0 ||
			slices.ContainsFunc(e.Props, func(w Weight) bool { return int(w.Prop) >= len(m.Props) })
	})
}

// Close closes the file of a bake that came from Open.
func (b *Bake) Close() error {
	if f, ok := b.file.(io.Closer); ok {
		return f.Close()
	}
	return nil
}

// RegionsOf returns the regions that hold some tiles, as a rectangle of region coordinates.
func RegionsOf(tiles image.Rectangle) image.Rectangle {
	if tiles.Empty() {
		return image.Rectangle{}
	}
	const shift = 6 // of RegionSize
	return image.Rect(tiles.Min.X>>shift, tiles.Min.Y>>shift, (tiles.Max.X-1)>>shift+1, (tiles.Max.Y-1)>>shift+1)
}

// entry returns a region's place in the index: an offset, a count of statics, and each part's size.
func (b *Bake) entry(x, y int) []byte {
	if !image.Pt(x, y).In(b.regions) {
		return make([]byte, entrySize)
	}
	return b.index[((y-b.regions.Min.Y)*b.regions.Dx()+x-b.regions.Min.X)*entrySize:]
}

// Count returns how many statics a region has, from the index alone.
func (b *Bake) Count(x, y int) int { return int(binary.LittleEndian.Uint32(b.entry(x, y)[8:])) }

// In yields the statics whose footprints overlap some tiles, region by region. It stops after an error.
func (b *Bake) In(tiles image.Rectangle) iter.Seq2[Static, error] {
	around := image.Rectangle{tiles.Min.Sub(image.Pt(RegionSize-1, RegionSize-1)), tiles.Max}
	return overlapping(b, around, b.AppendRegion, func(s *Static) bool { return s.Bounds().Overlaps(tiles) })
}

// overlapping yields what passes a test, of all that is read from the regions of some tiles.
func overlapping[T any](b *Bake, tiles image.Rectangle, read func([]T, int, int) ([]T, error), test func(*T) bool) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		regions := RegionsOf(tiles).Intersect(b.regions)
		var list []T
		var err error
		for i := range regions.Dx() * regions.Dy() {
			list, err = read(list[:0], regions.Min.X+i%regions.Dx(), regions.Min.Y+i/regions.Dx())
			if err != nil {
				yield(*new(T), err)
				return
			}
			for k := range list {
				if test(&list[k]) && !yield(list[k], nil) {
					return
				}
			}
		}
	}
}
