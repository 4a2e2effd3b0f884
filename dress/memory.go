package dress

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"io"
	"os"
	"runtime/debug"
	"sync"

	"github.com/propmaster/propmaster/dress/internal/fingerprint"
	"github.com/propmaster/propmaster/dress/internal/flat"
	"github.com/propmaster/propmaster/dress/internal/plan"
)

// Memory is what one bake or plan of a world leaves for the next, which then does only what the edits since can reach.
// It never changes a result. The zero value is empty. Only one call at a time may use it.
type Memory struct {
	planned *planned
	baked   *baked
}

// planned is what a plan was made from, and how.
type planned struct {
	// Base covers all that cannot be edited without starting from nothing.
	Base  uint64
	World fingerprint.World
	Steps plan.Memory
}

// stored is a Memory as it is written.
type stored struct {
	Planned *planned
	Baked   *baked
}

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// programSum tells this build of the program from any other, whose bakes and whose layout of data may differ.
// It is 0 if that cannot be told.
var programSum = sync.OnceValue(func() uint64 {
	path, _ := os.Executable() // if it fails, so does the next line
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	build, _ := debug.ReadBuildInfo()
	return fingerprint.Of(fmt.Sprint(info.Size(), info.ModTime().UnixNano(), build))
})

// A stored memory ends with the sum of the program, and then a checksum of all before it.
const programSize, checksumSize = 8, 4

// Save writes the memory for [LoadMemory]. It does not hold the bake itself.
func (m *Memory) Save(w io.Writer) (err error) {
	var checksum uint32
	write := func(data []byte) {
		checksum = crc32.Update(checksum, castagnoli, data)
		if err == nil {
			_, err = w.Write(data)
		}
	}
	flat.Encode(&stored{m.planned, m.baked}, write)
	write(binary.LittleEndian.AppendUint64(nil, programSum()))
	write(binary.LittleEndian.AppendUint32(nil, checksum))
	return err
}

// LoadMemory reads what [Memory.Save] wrote, given the File of the bake that left it. It keeps both slices.
// It leaves out whatever it cannot trust: data that is damaged or from another build of the program, and another bake.
func LoadMemory(data, bakeFile []byte) *Memory {
	end := len(data) - programSize - checksumSize
	if end < 0 || programSum() == 0 || binary.LittleEndian.Uint64(data[end:]) != programSum() {
		return &Memory{}
	}
	var s stored
	isWhole := crc32.Checksum(data[:end+programSize], castagnoli) == binary.LittleEndian.Uint32(data[end+programSize:])
	if !isWhole || flat.Decode(data[:end], &s) != nil {
		return &Memory{}
	}
	if s.Baked != nil && !s.Baked.open(bakeFile) {
		s.Baked = nil
	}
	return &Memory{s.Planned, s.Baked}
}

// edits is how a world differs from the one that was planned last.
type edits struct {
	// pixels has the tiles of the repainted parts of the layers. all has those too, and the markers and the hand edits.
	pixels, all []image.Rectangle
}

// describe returns what a plan is about to be made from.
func (d *Dresser) describe(o Options, notes bool) *planned {
	p := &planned{World: fingerprint.OfWorld(d.world)}
	var props []string
	for _, prop := range d.program.Props {
		props = append(props, prop.ID)
	}
	p.Base = fingerprint.Of([]any{p.World.Fixed, o.Seed, notes, props})
	return p
}

// recall gives the planner an earlier plan and the edits since, if anything of that plan can be kept. It may be nil.
func (p *Plan) recall(last *planned, in *plan.Input) {
	p.related = last != nil && last.Base == p.source.Base
	if !p.related {
		return
	}
	now := &p.source.World
	p.edits.pixels = fingerprint.Differences(last.World.Pixels, now.Pixels)
	p.edits.all = append(fingerprint.Differences(last.World.Spots, now.Spots), p.edits.pixels...)
	in.Last = &last.Steps
	in.Edited = p.edits.all
}
