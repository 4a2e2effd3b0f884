package raster

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"iter"
	"maps"
	"slices"

	"golang.org/x/image/webp"

	"github.com/propmaster/propmaster/internal/format/png"
)

// riffChunks yields each chunk's kind and body.
func riffChunks(data []byte) iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		for len(data) >= 8 {
			n := int64(binary.LittleEndian.Uint32(data[4:]))
			if 8+n > int64(len(data)) || !yield(string(data[:4]), data[8:8+n]) {
				return
			}
			data = data[min(8+n+n%2, int64(len(data))):]
		}
	}
}

func riffChunk(kind string, body []byte) []byte {
	chunk := binary.LittleEndian.AppendUint32([]byte(kind), uint32(len(body)))
	return slices.Concat(chunk, body, make([]byte, len(body)%2))
}

func uint24(b []byte) int { return int(b[0]) | int(b[1])<<8 | int(b[2])<<16 }

func decodeWebP(data []byte, each func(png.Cutout)) (Info, error) {
	const headerBytes, frameHeaderBytes = 12, 16
	if len(data) < headerBytes || string(data[:4]) != "RIFF" || string(data[8:12]) != "WEBP" {
		return Info{}, errors.New("this is not a WebP")
	} else if 8+int64(binary.LittleEndian.Uint32(data[4:])) > int64(len(data)) {
		return Info{}, errors.New("the WebP is truncated: the file ends before the image does")
	}
	chunks := maps.Collect(riffChunks(data[headerBytes:]))
	profile := chunks["ICCP"] != nil && !namesSRGB(chunks["ICCP"])
	if len(chunks["ANIM"]) < 6 || len(chunks["VP8X"]) < 10 {
		img, err := decodeWebPFrame(chunks)
		if err == nil {
			each(png.Trim(img))
		}
		return Info{Profile: profile}, err
	}
	p, err := newPlayer(image.Pt(uint24(chunks["VP8X"][4:])+1, uint24(chunks["VP8X"][7:])+1), each)
	if err != nil {
		return Info{}, err
	}
	p.Plays = int(binary.LittleEndian.Uint16(chunks["ANIM"][4:]))
	p.Profile = profile
	for kind, body := range riffChunks(data[headerBytes:]) {
		if kind != "ANMF" || len(body) < frameHeaderBytes {
			continue
		}
		next := patch{
			at:     image.Pt(2*uint24(body), 2*uint24(body[3:])),
			millis: float64(uint24(body[12:])),
			after:  disposal(body[15] & 1),
			blend:  body[15]&2 == 0,
		}
		next.pixels, err = decodeWebPFrame(maps.Collect(riffChunks(body[frameHeaderBytes:])))
		if err == nil {
			err = p.play(next)
		}
		if err != nil {
			return Info{}, err
		}
	}
	return p.info()
}

// decodeWebPFrame makes a plain file of one picture's chunks, since the library reads no animations.
func decodeWebPFrame(chunks map[string][]byte) (*image.NRGBA, error) {
	const sizeAt, alphaFlag = 6, 0x10
	content := riffChunk("VP8L", chunks["VP8L"])
	if lossy := chunks["VP8 "]; len(lossy) >= sizeAt+4 {
		content = riffChunk("VP8 ", lossy)
		if alpha := chunks["ALPH"]; alpha != nil {
			w := binary.LittleEndian.Uint16(lossy[sizeAt:])&0x3fff - 1
			h := binary.LittleEndian.Uint16(lossy[sizeAt+2:])&0x3fff - 1
			header := []byte{alphaFlag, 0, 0, 0, byte(w), byte(w >> 8), 0, byte(h), byte(h >> 8), 0}
			content = slices.Concat(riffChunk("VP8X", header), riffChunk("ALPH", alpha), content)
		}
	}
	img, err := webp.Decode(bytes.NewReader(riffChunk("RIFF", append([]byte("WEBP"), content...))))
	switch img := img.(type) {
	case *image.NYCbCrA:
		return fromVideoRange(&img.YCbCr, func(x, y int) uint8 { return img.A[img.AOffset(x, y)] }), nil
	case *image.YCbCr:
		return fromVideoRange(img, func(int, int) uint8 { return 255 }), nil
	}
	if err != nil {
		return nil, fmt.Errorf("the WebP is damaged: %w", err)
	}
	return png.NRGBA(img), nil
}

// fromVideoRange converts by BT.601 with luma from 16 to 235, as WebP stores it. Package image assumes JPEG's full range, which would fade the colours.
func fromVideoRange(src *image.YCbCr, alpha func(x, y int) uint8) *image.NRGBA {
	out := image.NewNRGBA(src.Rect)
	clamp := func(thousandths int) uint8 { return uint8(min(max((thousandths+500)/1000, 0), 255)) }
	for y := src.Rect.Min.Y; y < src.Rect.Max.Y; y++ {
		for x := src.Rect.Min.X; x < src.Rect.Max.X; x++ {
			c := src.YCbCrAt(x, y)
			luma := 1164 * (int(c.Y) - 16)
			blue := int(c.Cb) - 128
			red := int(c.Cr) - 128
			out.SetNRGBA(x, y, color.NRGBA{clamp(luma + 1596*red), clamp(luma - 392*blue - 813*red), clamp(luma + 2017*blue), alpha(x, y)})
		}
	}
	return out
}
