package png

import (
	"bytes"
	"compress/flate"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// sample describes a PNG that is put together here byte by byte, since image/png writes few of the kinds.
type sample struct {
	colourType, depth byte
	interlaced, keyed bool
	size              image.Point
	level             int
}

func chunk(kind string, body []byte) []byte {
	named := append([]byte(kind), body...)
	return binary.BigEndian.AppendUint32(append(binary.BigEndian.AppendUint32(nil, uint32(len(body))), named...), crc32.ChecksumIEEE(named))
}

// file has random rows under random filters: any bytes are a picture. Many are zero, so that there is something to trim.
func (s sample) file(r *rand.Rand) []byte {
	passes := [][4]int{{0, 0, 1, 1}}
	header := append(binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(s.size.X)), uint32(s.size.Y)), s.depth, s.colourType, 0, 0, 0)
	if s.interlaced {
		passes = [][4]int{{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}}
		header[12] = 1
	}
	var z bytes.Buffer
	w, _ := zlib.NewWriterLevel(&z, s.level)
	bitsPerPixel := int(s.depth) * map[byte]int{0: 1, 2: 3, 3: 1, 4: 2, 6: 4}[s.colourType]
	for _, p := range passes {
		across := (s.size.X - p[0] + p[2] - 1) / p[2]
		for y := p[1]; y < s.size.Y && across > 0; y += p[3] {
			row := make([]byte, 1+(across*bitsPerPixel+7)/8)
			if y > 1 && y < s.size.Y-2 {
				row[0] = byte(r.IntN(5))
				for i := 1 + len(row)/3; i < len(row)*3/4; i++ {
					row[i] = byte(r.IntN(1 + r.IntN(256)))
				}
			}
			_, _ = w.Write(row)
		}
	}
	_ = w.Close()
	file := slices.Concat([]byte(signature), chunk("IHDR", header), s.colours(r), chunk("tEXt", []byte("a\x00b")))
	for part := range slices.Chunk(z.Bytes(), 97) {
		file = append(file, chunk("IDAT", part)...)
	}
	return append(file, chunk("IEND", nil)...)
}

func (s sample) colours(r *rand.Rand) (chunks []byte) {
	key := map[byte][]byte{0: {0, 0}, 2: make([]byte, 6), 3: {0, 128}}[s.colourType]
	if s.colourType == paletted {
		palette := make([]byte, 3*min(1<<s.depth, 200))
		for i := range palette {
			palette[i] = byte(r.Uint32())
		}
		chunks = chunk("PLTE", palette)
	}
	if s.keyed && key != nil {
		chunks = append(chunks, chunk("tRNS", key)...)
	}
	return chunks
}

// agree holds a cutout against image/png's picture, pixel by pixel, with none of this package's help.
func agree(t *testing.T, got Cutout, want image.Image) {
	t.Helper()
	var visible image.Rectangle
	for y := range want.Bounds().Dy() {
		for x := range want.Bounds().Dx() {
			c := color.NRGBAModel.Convert(want.At(x, y)).(color.NRGBA)
			if deep, ok := want.At(x, y).(color.NRGBA64); ok {
				c = color.NRGBA{byte(deep.R / 256), byte(deep.G / 256), byte(deep.B / 256), byte(deep.A / 256)}
			}
			if c.A == 0 {
				c = color.NRGBA{}
			} else {
				visible = visible.Union(image.Rect(x, y, x+1, y+1))
			}
			if got.NRGBAAt(x, y) != c {
				t.Fatalf("pixel %d,%d is %v, want %v", x, y, got.NRGBAAt(x, y), c)
			}
		}
	}
	if visible.Empty() {
		visible = image.Rect(0, 0, 1, 1)
	}
	if got.Rect != visible || got.Canvas != want.Bounds().Size() {
		t.Fatalf("trimmed to %v of %v, want %v of %v", got.Rect, got.Canvas, visible, want.Bounds())
	}
}

func TestEveryKindOfPNG(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for colourType, depths := range [][]byte{0: {1, 2, 4, 8, 16}, 2: {8, 16}, 3: {1, 2, 4, 8}, 4: {8, 16}, 6: {8, 16}} {
		for _, depth := range depths {
			for n := range 48 {
				s := sample{byte(colourType), depth, n%4 == 3, n%2 == 0, image.Pt(1+r.IntN(90), 1+r.IntN(40)), []int{0, 1, 9, zlib.HuffmanOnly}[r.IntN(4)]}
				t.Run(fmt.Sprint(s), func(t *testing.T) {
					file := append(s.file(r), "bytes after IEND"...)
					want, err := Decode(file)
					got, fastErr := DecodeTrimmed(file)
					if err != nil || fastErr != nil {
						t.Fatal(err, fastErr)
					}
					agree(t, got, want)
					common := depth == 8 && !s.interlaced && (colourType == 3 || colourType == 6 || colourType == 2 && !s.keyed)
					if d := new(decoder); (d.readChunks(file, s.size) && d.readRows()) != common {
						t.Errorf("took the fast path: %t, want %t", !common, common)
					}
				})
			}
		}
	}
}

func TestEveryTruncationAndFlippedByteIsRefused(t *testing.T) {
	file := sample{trueColourAlpha, 8, false, false, image.Pt(9, 9), 9}.file(rand.New(rand.NewPCG(3, 4)))
	for n := len(signature); n < len(file); n++ {
		if _, err := DecodeTrimmed(file[:n]); err == nil || !strings.Contains(err.Error(), "truncated") {
			t.Errorf("cut at %d: %v", n, err)
		}
		flipped := slices.Clone(file)
		flipped[n] ^= 0x10
		if _, err := DecodeTrimmed(flipped); err == nil {
			t.Errorf("a flipped byte at %d went unnoticed", n)
		}
	}
}

func TestPaethOnFourChannels(t *testing.T) {
	abs := func(n int) int { return max(n, -n) }
	for n := 0; n < 1<<24; n += 7 {
		a := n & 255
		b := n >> 8 & 255
		c := n >> 16
		want := c
		if p := a + b - c; abs(p-a) <= abs(p-b) && abs(p-a) <= abs(p-c) {
			want = a
		} else if abs(p-b) <= abs(p-c) {
			want = b
		}
		shift := n % 4 * 8
		if got := paethPixel(uint64(a)<<shift, uint64(b)<<shift, uint64(c)<<shift); got != uint64(want)<<shift || paeth(a, b, c) != want {
			t.Fatalf("paeth(%d, %d, %d) = %d and %#x, want %d", a, b, c, paeth(a, b, c), got, want)
		}
	}
}

// FuzzInflate requires that whatever our decoder accepts is what compress/flate makes of it.
func FuzzInflate(f *testing.F) {
	r := rand.New(rand.NewPCG(5, 6))
	skewed := make([]byte, 40000) // rare bytes get codes longer than the root table
	for i := range skewed {
		skewed[i] = byte(r.ExpFloat64() * 6)
	}
	for _, level := range []int{flate.HuffmanOnly, 0, 1, 9} {
		for _, text := range [][]byte{nil, []byte("abcabcabcabcaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"), skewed} {
			var z bytes.Buffer
			w, _ := flate.NewWriter(&z, level)
			_, _ = w.Write(text)
			_ = w.Close()
			if !new(inflater).inflate(make([]byte, len(text)+outputSlack), append(slices.Clone(z.Bytes()), make([]byte, inputSlack)...)) {
				f.Errorf("declined %d bytes at level %d", len(text), level)
			}
			f.Add(z.Bytes())
		}
	}
	f.Fuzz(func(t *testing.T, z []byte) {
		want, err := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(z)), 1<<20))
		got := make([]byte, len(want)+outputSlack)
		if new(inflater).inflate(got, append(slices.Clone(z), make([]byte, inputSlack)...)) && (err != nil || !bytes.Equal(got[:len(want)], want)) {
			t.Fatalf("accepted a stream that compress/flate reads otherwise (%v)", err)
		}
	})
}

// FuzzDecodeTrimmed fixes the chunks' checksums, so that changes reach past them.
func FuzzDecodeTrimmed(f *testing.F) {
	for _, colourType := range []byte{trueColour, paletted, trueColourAlpha} {
		f.Add(sample{colourType, 8, false, colourType == paletted, image.Pt(7, 8), 0}.file(rand.New(rand.NewPCG(7, 8))))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		file = slices.Clone(file)
		for rest := file[min(len(file), len(signature)):]; len(rest) >= 12 && int64(binary.BigEndian.Uint32(rest)) <= int64(len(rest)-12); {
			n := binary.BigEndian.Uint32(rest)
			rest = rest[copy(rest, chunk(string(rest[4:8]), rest[8:8+n])):]
		}
		if size, _ := Size(file); size.X*size.Y > 1<<16 {
			return
		}
		got, fastErr := DecodeTrimmed(file)
		if want, err := Decode(file); err == nil && fastErr != nil {
			t.Fatal(fastErr)
		} else if err == nil {
			agree(t, got, want)
		}
	})
}
