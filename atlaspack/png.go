package atlaspack

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/klauspost/compress/flate"

	"github.com/propmaster/propmaster/internal/parallel"
)

// bandBytes is about how much of a page is compressed at a time. Bands are independent, so one page keeps
// every core busy and none is ever in memory whole.
const bandBytes = 1 << 20

// mostWorkers bounds how many bands are compressed at once, so that memory does not grow with the number of cores.
const mostWorkers = 8

// band is some rows of a page, and what they compress to.
type band struct {
	page *Page
	// palette is nil unless the page is indexed.
	palette *palette
	rows    image.Rectangle
	data    *bytes.Buffer
	sum     adler
}

// EncodePNG returns each page as an 8-bit PNG: RGBA, or indexed where the page asks for that. The bytes do not depend on the number of cores.
// If progress is not nil it is told how much is done, from several goroutines.
func EncodePNG(ctx context.Context, pages []Page, progress func(done, total int)) ([][]byte, error) {
	type job struct{ page, band int }
	var jobs []job
	bands := make([][]band, len(pages))
	for i := range pages {
		if !pages[i].valid() {
			return nil, errors.New("a page is empty, or does not hold its stamps")
		}
	}
	parallel.Each(len(pages), func(i int) { bands[i] = pages[i].bands() })
	for i := range pages {
		for j := range bands[i] {
			jobs = append(jobs, job{i, j})
		}
	}
	var done atomic.Int64
	finished := make([]atomic.Int64, len(pages))
	files := make([][]byte, len(pages))
	spaces := make([]*workspace, min(parallel.Cores(), mostWorkers, len(jobs)))
	for i := range spaces {
		spaces[i] = workspaces.Get().(*workspace)
		defer workspaces.Put(spaces[i])
	}
	err := parallel.With(ctx, spaces, len(jobs), func(w **workspace, n int) error {
		page := jobs[n].page
		bands[page][jobs[n].band].compress(*w)
		if int(finished[page].Add(1)) == len(bands[page]) {
			files[page] = assemble(bands[page])
		}
		if progress != nil {
			progress(int(done.Add(1)), len(jobs))
		}
		return nil
	})
	return files, err
}

func (p *Page) valid() bool {
	whole := image.Rectangle{Max: p.Size}
	return !whole.Empty() && !slices.ContainsFunc(p.Stamps, func(s Stamp) bool {
		return !image.Rectangle{s.At, s.At.Add(s.Image.Rect.Size())}.In(whole)
	})
}

func (p *Page) bands() (bands []band) {
	var colours *palette
	if p.Indexed {
		colours = p.palette()
	}
	height := max(bandBytes/(4*p.Size.X), 16)
	for y := 0; y < p.Size.Y; y += height {
		bands = append(bands, band{page: p, palette: colours, rows: image.Rect(0, y, p.Size.X, min(y+height, p.Size.Y))})
	}
	return bands
}

// workspace is the memory that compressing a band needs.
type workspace struct {
	rows, sample    []byte
	out             bytes.Buffer
	quick, thorough *flate.Writer
}

var workspaces = sync.Pool{New: func() any {
	// Only a level out of range is an error.
	quick, _ := flate.NewWriter(nil, 1)
	thorough, _ := flate.NewWriter(nil, 5)
	return &workspace{quick: quick, thorough: thorough}
}}

var spareBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func (b *band) compress(w *workspace) {
	// Each row has its filter's byte in front, so the picture starts one byte in.
	stride := 1 + 4*b.rows.Dx()
	w.rows = slices.Grow(w.rows[:0], stride*b.rows.Dy())[:stride*b.rows.Dy()]
	clear(w.rows)
	b.page.draw(&image.NRGBA{Pix: w.rows[1:], Stride: stride, Rect: b.rows})
	writer := w.thorough
	if b.palette != nil {
		w.rows = b.palette.index(w.rows, stride)
	} else {
		writer = w.filter(stride, b.page.Salt)
	}
	// The salt ends the first deflate block early. That shifts all later blocks, and so changes their bytes.
	split := int(b.page.Salt) % len(w.rows)
	b.data = spareBuffers.Get().(*bytes.Buffer)
	b.sum = adlerOf(w.rows)
	b.data.Write(w.deflate(writer, w.rows[:split], w.rows[split:]))
}

// filter gives the rows the filter that suits them, and returns the compressor that suits that. Flat colours compress best with
// no filter and a thorough search for matches. Rendered art compresses best with the Sub filter, and a thorough search gains little there.
func (w *workspace) filter(stride int, salt uint16) *flate.Writer {
	switch plain, sub := w.trial(stride); {
	case salt != 0 && min(plain, sub) > len(w.sample)/2: // noise hardly compresses, so only other filters change its bytes
		scramble(w.rows, stride, salt)
	case sub < plain-plain/32:
		subtractLeft(w.rows, stride)
		return w.quick
	}
	return w.thorough
}

// deflate returns blocks that end on a byte, and refer to nothing before them.
func (w *workspace) deflate(writer *flate.Writer, parts ...[]byte) []byte {
	w.out.Reset()
	writer.Reset(&w.out)
	for _, part := range parts {
		if len(part) > 0 { // a buffer cannot fail
			_, _ = writer.Write(part)
			_ = writer.Flush()
		}
	}
	return w.out.Bytes()
}

// trial compresses a few rows as they are and with the Sub filter. The other filters were no better on flat or on rendered art.
func (w *workspace) trial(stride int) (plain, sub int) {
	height := len(w.rows) / stride
	rows := min(height/32+2, height)
	w.sample = append(w.sample[:0], w.rows[(height-rows)/2*stride:][:rows*stride]...)
	plain = len(w.deflate(w.thorough, w.sample))
	subtractLeft(w.sample, stride)
	return plain, len(w.deflate(w.quick, w.sample))
}

// assemble joins a page's bands into a file.
func assemble(bands []band) []byte {
	size := bands[0].page.Size
	stream := [][]byte{{0x78, 0x5e}}
	length := 0
	var sum adler
	for _, b := range bands {
		stream = append(stream, b.data.Bytes())
		sum = sum.then(b.sum)
		length += b.data.Len()
	}
	file := append(make([]byte, 0, length+128+4*mostColours), "\x89PNG\r\n\x1a\n"...)
	header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(size.X)), uint32(size.Y))
	const indexed, rgba = 3, 6
	if colours := bands[0].palette; colours != nil {
		file = colours.appendChunks(appendChunk(file, "IHDR", header, []byte{8, indexed, 0, 0, 0}))
	} else {
		file = appendChunk(file, "IHDR", header, []byte{8, rgba, 0, 0, 0})
	}
	file = appendChunk(file, "IDAT", append(stream, sum.end())...)
	for _, b := range bands {
		b.data.Reset()
		spareBuffers.Put(b.data)
	}
	return appendChunk(file, "IEND")
}

func appendChunk(file []byte, kind string, parts ...[]byte) []byte {
	start := len(file)
	file = append(append(file, 0, 0, 0, 0), kind...)
	for _, part := range parts {
		file = append(file, part...)
	}
	binary.BigEndian.PutUint32(file[start:], uint32(len(file)-start-8))
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start+4:]))
}
