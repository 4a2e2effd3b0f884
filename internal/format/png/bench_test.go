package png

import (
	"bytes"
	"image"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/klauspost/compress/flate"

	"github.com/propmaster/propmaster/internal/versus"
)

// realSprites returns every fiftieth PNG of the corpus.
func realSprites(b *testing.B) (files [][]byte) {
	corpus := os.Getenv("PROPMASTER_CORPUS")
	if corpus == "" {
		b.Skip("set PROPMASTER_CORPUS to a folder with sprites/kenney")
	}
	seen := 0
	err := filepath.WalkDir(filepath.Join(corpus, "sprites", "kenney"), func(name string, _ os.DirEntry, err error) error {
		if err != nil || filepath.Ext(name) != ".png" {
			return err
		}
		seen++
		if seen%50 == 0 {
			data, err := os.ReadFile(name)
			files = append(files, data)
			return err
		}
		return nil
	})
	if err != nil {
		b.Fatal(err)
	}
	return files
}

func BenchmarkFastPathReader(b *testing.B) {
	files := realSprites(b)
	ours := func() {
		for _, file := range files {
			if _, err := DecodeTrimmed(file); err != nil {
				b.Fatal(err)
			}
		}
	}
	library := func() {
		for _, file := range files {
			img, err := Decode(file)
			if err != nil {
				b.Fatal(err)
			}
			Trim(img)
		}
	}
	versus.Run(b, ours, library)
}

func BenchmarkFastPathInflate(b *testing.B) {
	type stream struct{ compressed, out []byte }
	var streams []stream
	for _, file := range realSprites(b) {
		size, _ := Size(file)
		d := new(decoder)
		if d.readChunks(file, size) && d.readRows() {
			length := (1 + size.X*d.bytesPerPixel()) * size.Y
			streams = append(streams, stream{d.compressed[2:], make([]byte, length+outputSlack)})
		}
	}
	var own inflater
	ours := func() {
		for _, s := range streams {
			if !own.inflate(s.out, s.compressed) {
				b.Fatal("a stream was declined")
			}
		}
	}
	reader := flate.NewReader(nil)
	library := func() {
		for _, s := range streams {
			_ = reader.(flate.Resetter).Reset(bytes.NewReader(s.compressed), nil)
			if _, err := io.ReadFull(reader, s.out[:len(s.out)-outputSlack]); err != nil {
				b.Fatal(err)
			}
		}
	}
	versus.Run(b, ours, library)
}

// No library offers this step alone, so the other side is the loop over bytes that other colour types use.
func BenchmarkFastPathUnfilter(b *testing.B) {
	noise := image.NewNRGBA(image.Rect(0, 0, 512, 96))
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Pix)
	rows := slices.Collect(slices.Chunk(noise.Pix, noise.Stride))
	eachRow := func(restore func(filter byte, row, above []byte)) func() {
		filters := []byte{filterSub, filterAverage, filterPaeth}
		return func() {
			for y := 1; y < len(rows); y++ {
				restore(filters[y%len(filters)], rows[y], rows[y-1])
			}
		}
	}
	byBytes := func(filter byte, row, above []byte) { unfilterBytes(filter, row, above, 4) }
	versus.Run(b, eachRow(unfilterPixels), eachRow(byBytes))
}
