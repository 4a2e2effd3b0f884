package web

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"image"

	"github.com/klauspost/compress/zlib"

	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/reports/internal/picture"
)

// packer encodes files of regions, which client/packs.js and client/region.js decode. Each goroutine needs its own.
type packer struct {
	writer
	zlib *zlib.Writer

	statics   []statics.Static
	creatures []statics.Creature
	staticTables
	groundTables
}

// pack encodes one file. The world needs only the features around it.
func (p *packer) pack(e *Export, b *statics.Bake, w *world.World, at image.Point) ([]byte, error) {
	const level = 2 // higher ones save a few hundredths, and take twice the time
	if p.zlib == nil {
		p.zlib, _ = zlib.NewWriterLevel(nil, level) // the level is valid
	}
	const headerSize = 8
	var file bytes.Buffer
	file.WriteString("PMWB")
	file.Write(binary.LittleEndian.AppendUint32(nil, e.index.Stamp))
	file.Write(make([]byte, 4*(packSide*packSide+1)))
	noteOffset := func(i int) { binary.LittleEndian.PutUint32(file.Bytes()[headerSize+4*i:], uint32(file.Len())) }
	tiles := e.packTiles(at)
	p.readTiles(w, tiles)
	p.pinned = picture.PinPictures(e.scene)
	for i := range packSide * packSide {
		noteOffset(i)
		region := at.Mul(packSide).Add(image.Pt(i%packSide, i/packSide))
		if !region.In(statics.RegionsOf(tiles)) {
			continue
		}
		if err := p.region(e, b, region); err != nil {
			return nil, err
		}
		p.zlib.Reset(&file)
		_, err := p.zlib.Write(p.data)
		if err := cmp.Or(err, p.zlib.Close()); err != nil {
			return nil, err
		}
	}
	noteOffset(packSide * packSide)
	return file.Bytes(), nil
}

func (p *packer) region(e *Export, b *statics.Bake, at image.Point) error {
	var staticsErr, creaturesErr error
	p.statics, staticsErr = b.AppendRegion(p.statics[:0], at.X, at.Y)
	p.creatures, creaturesErr = b.AppendCreatures(p.creatures[:0], at.X, at.Y)
	ground, groundErr := b.Ground(at.X, at.Y)
	if err := cmp.Or(staticsErr, creaturesErr, groundErr); err != nil {
		return err
	}
	tiles := image.Rect(0, 0, statics.RegionSize, statics.RegionSize).Add(at.Mul(statics.RegionSize))
	p.data = p.data[:0]
	p.writeStatics(e.frames)
	p.writeCreatures()
	p.writeTiles(tiles)
	p.writeLevels(e.scene.World.Layers["elevation"], tiles)
	p.writeSurfaces(ground)
	p.number(len(e.painted[at]))
	for _, t := range e.painted[at] {
		p.numbers(t.tile, t.marks)
	}
	p.writePieces(e.pieces, at)
	return nil
}

func (p *packer) writePieces(byBlock map[image.Point][]piece, region image.Point) {
	if len(byBlock) == 0 {
		p.number(0)
		return
	}
	p.number(blocksAcross * blocksAcross)
	for i := range blocksAcross * blocksAcross {
		pieces := byBlock[region.Mul(blocksAcross).Add(image.Pt(i%blocksAcross, i/blocksAcross))]
		p.number(len(pieces))
		var last piece
		for _, next := range pieces {
			p.numbers(next.frame, next.layer, next.turn-last.turn)
			p.signed(next.at.X-last.at.X, next.at.Y-last.at.Y, next.foot-next.at.Y)
			last = next
		}
	}
}

// writer appends varints.
type writer struct{ data []byte }

func (w *writer) number(n int) { w.data = binary.AppendUvarint(w.data, uint64(n)) }

func (w *writer) numbers(numbers ...int) {
	for _, n := range numbers {
		w.number(n)
	}
}

func (w *writer) signed(numbers ...int) {
	for _, n := range numbers {
		w.data = binary.AppendVarint(w.data, int64(n))
	}
}

func (w *writer) hash(h uint64) { w.data = binary.BigEndian.AppendUint64(w.data, h) }

func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}

// table numbers values in the order in which they are first met.
type table[T comparable] struct {
	values  []T
	indexes map[T]int
}

func (t *table[T]) reset() {
	t.values = t.values[:0]
	if t.indexes == nil {
		t.indexes = map[T]int{}
	}
	clear(t.indexes)
}

func (t *table[T]) index(value T) int {
	i, known := t.indexes[value]
	if !known {
		i = len(t.values)
		t.indexes[value] = i
		t.values = append(t.values, value)
	}
	return i
}
