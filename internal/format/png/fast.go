package png

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"slices"
	"sync"
)

// The colour types that have a fast path.
const (
	trueColour      = 2
	paletted        = 3
	trueColourAlpha = 6
)

// DecodeTrimmed reads a PNG of any colour type, and keeps only its visible part. For the common types
// it never builds the whole picture, which for sprites is often twenty times the size.
func DecodeTrimmed(data []byte) (Cutout, error) {
	d := decoders.Get().(*decoder)
	defer decoders.Put(d)
	return d.decode(data, new([]byte))
}

// Lend is DecodeTrimmed for a caller that is done with the pixels when use returns. Their memory is used again.
func Lend(data []byte, use func(Cutout)) error {
	d := decoders.Get().(*decoder)
	defer decoders.Put(d)
	cutout, err := d.decode(data, &d.lent)
	if err == nil {
		use(cutout)
	}
	return err
}

// decode may put the pixels in a buffer, which it grows as needed.
func (d *decoder) decode(data []byte, buffer *[]byte) (Cutout, error) {
	size, err := Size(data)
	if err != nil {
		return Cutout{}, err
	}
	if d.readChunks(data, size) && d.readRows() {
		return d.cutout(buffer), nil
	}
	img, err := Decode(data)
	if err != nil {
		return Cutout{}, err
	}
	return Trim(img), nil
}

var decoders = sync.Pool{New: func() any { return new(decoder) }}

// decoder reads valid 8-bit PNGs that are not interlaced, and declines all others.
type decoder struct {
	inflater
	size       image.Point
	colourType byte
	// palette holds NRGBA pixels as little-endian words, of which colours are set.
	palette [256]uint32
	colours int
	// rows holds each row behind its filter's byte.
	compressed, rows []byte
	// spans gives each row's visible pixels, from and to.
	spans [][2]int
	// lent holds the pixels that Lend hands out.
	lent []byte
}

func (d *decoder) bytesPerPixel() int {
	return [...]int{trueColour: 3, paletted: 1, trueColourAlpha: 4}[d.colourType]
}

func (d *decoder) readChunks(data []byte, size image.Point) bool {
	d.size = size
	d.colourType = 0
	d.colours = 0
	d.compressed = d.compressed[:0]
	for data = data[len(signature):]; len(data) >= 12; {
		n := int(binary.BigEndian.Uint32(data))
		if n < 0 || n > len(data)-12 || crc32.ChecksumIEEE(data[4:8+n]) != binary.BigEndian.Uint32(data[8+n:]) {
			return false
		}
		kind := string(data[4:8])
		body := data[8 : 8+n]
		if kind == "IEND" {
			return d.colourType != 0 && (d.colourType != paletted || d.colours > 0)
		} else if (kind == "IHDR") != (d.colourType == 0) || !d.readChunk(kind, body) {
			return false
		}
		data = data[12+n:]
	}
	return false
}

func (d *decoder) readChunk(kind string, body []byte) bool {
	switch kind {
	case "IHDR":
		if len(body) != 13 || body[8] != 8 || string(body[10:]) != "\x00\x00\x00" || min(d.size.X, d.size.Y) < 1 {
			return false
		}
		d.colourType = body[9]
		return d.colourType == trueColour || d.colourType == paletted || d.colourType == trueColourAlpha
	case "PLTE":
		if len(body)%3 != 0 || len(body) > 3*256 || d.colours > 0 {
			return false
		}
		d.colours = len(body) / 3
		for i := range d.palette {
			d.palette[i] = 0xff << 24 // an index past the palette is black, as in image/png and browsers
			if i < d.colours {
				d.palette[i] |= uint32(body[3*i]) | uint32(body[3*i+1])<<8 | uint32(body[3*i+2])<<16
			}
		}
	case "tRNS":
		if d.colourType != paletted || len(body) > d.colours {
			return false
		}
		for i, alpha := range body {
			d.palette[i] = d.palette[i]&0xffffff | uint32(alpha)<<24
			if alpha == 0 {
				d.palette[i] = 0
			}
		}
	case "IDAT":
		d.compressed = append(d.compressed, body...)
	}
	return true
}

// readRows inflates and unfilters the rows, and finds what is visible of each. The chunks' checksums have
// already been checked, so zlib's own checksum is skipped.
func (d *decoder) readRows() bool {
	const mostExpansion = 1032
	z := d.compressed
	stride := 1 + d.size.X*d.bytesPerPixel()
	size := stride * d.size.Y
	if len(z) < 6 || z[0]&0x8f != 8 || z[1]&0x20 != 0 || binary.BigEndian.Uint16(z)%31 != 0 || size/mostExpansion > len(z) {
		return false
	}
	d.compressed = z[:len(z)-4]
	d.compressed = append(d.compressed, make([]byte, inputSlack)...)
	d.rows = slices.Grow(d.rows[:0], stride+size+outputSlack)[:stride+size+outputSlack]
	clear(d.rows[:stride]) // the row above the first
	if !d.inflate(d.rows[stride:], d.compressed[2:]) {
		return false
	}
	d.spans = d.spans[:0]
	for y := range d.size.Y {
		row := d.row(y)
		if !unfilter(d.rows[(y+1)*stride], row, d.row(y-1), d.bytesPerPixel()) {
			return false
		}
		from := 0
		to := d.size.X
		switch d.colourType {
		case paletted:
			from, to = d.visibleIndexes(row)
		case trueColourAlpha:
			from, to = visibleSpan(row)
		}
		d.spans = append(d.spans, [2]int{from, to})
	}
	return true
}

func (d *decoder) row(y int) []byte {
	stride := 1 + d.size.X*d.bytesPerPixel()
	return d.rows[(y+1)*stride+1 : (y+2)*stride]
}

func (d *decoder) visibleIndexes(row []byte) (from, to int) {
	to = len(row)
	if first := row[:1]; d.palette[first[0]] == 0 {
		if bytes.Count(row, first) == len(row) {
			return 0, 0
		}
		word := uint64(first[0]) * 0x0101010101010101
		for from+8 <= to && binary.LittleEndian.Uint64(row[from:]) == word {
			from += 8
		}
		for from+8 <= to && binary.LittleEndian.Uint64(row[to-8:]) == word {
			to -= 8
		}
	}
	for from < to && d.palette[row[from]] == 0 {
		from++
	}
	for from < to && d.palette[row[to-1]] == 0 {
		to--
	}
	return from, to
}

func (d *decoder) cutout(buffer *[]byte) Cutout {
	var box image.Rectangle
	for y, span := range d.spans {
		if span[0] < span[1] {
			box = box.Union(image.Rect(span[0], y, span[1], y+1))
		}
	}
	if box.Empty() {
		return blank(d.size)
	}
	length := 4 * box.Dx() * box.Dy()
	if cap(*buffer) < length {
		*buffer = make([]byte, length)
	} else {
		clear((*buffer)[:length])
	}
	out := &image.NRGBA{Pix: (*buffer)[:length:length], Stride: 4 * box.Dx(), Rect: box}
	n := d.bytesPerPixel()
	for y := box.Min.Y; y < box.Max.Y; y++ {
		from := d.spans[y][0]
		to := d.spans[y][1]
		if from < to {
			d.expand(out.Pix[out.PixOffset(from, y):][:4*(to-from)], d.row(y)[n*from:n*to])
		}
	}
	return Cutout{out, d.size}
}

// expand turns a row's bytes into NRGBA pixels.
func (d *decoder) expand(dst, src []byte) {
	switch d.colourType {
	case trueColourAlpha:
		copyVisible(dst, src)
	case paletted:
		for i, index := range src {
			binary.LittleEndian.PutUint32(dst[4*i:4*i+4], d.palette[index])
		}
	case trueColour:
		for ; len(src) >= 3 && len(dst) >= 4; dst, src = dst[4:], src[3:] {
			dst[0] = src[0]
			dst[1] = src[1]
			dst[2] = src[2]
			dst[3] = 0xff
		}
	}
}
