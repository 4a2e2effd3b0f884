package raster

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"io"
	"iter"
	"slices"

	"github.com/propmaster/propmaster/internal/format/png"
)

const signatureBytes = 8

var errDamagedAPNG = errors.New("the APNG is damaged or truncated")

// pngChunks yields each chunk's kind and its whole bytes: length, kind, body and checksum.
func pngChunks(data []byte) iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		for rest := data[signatureBytes:]; len(rest) >= 12; {
			n := 12 + int64(binary.BigEndian.Uint32(rest))
			if n > int64(len(rest)) || !yield(string(rest[4:8]), rest[:n]) {
				return
			}
			rest = rest[n:]
		}
	}
}

func bodyOf(chunk []byte) []byte { return chunk[8 : len(chunk)-4] }

func pngChunk(kind string, body []byte) []byte {
	chunk := binary.BigEndian.AppendUint32(nil, uint32(len(body)))
	chunk = append(append(chunk, kind...), body...)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
}

func decodePNG(data []byte, each func(png.Cutout)) (Info, error) {
	size, err := png.Size(data)
	if err != nil {
		return Info{}, err
	}
	head := map[string][]byte{}
	for kind, chunk := range pngChunks(data) {
		if kind == "IDAT" {
			break
		}
		head[kind] = bodyOf(chunk)
	}
	if len(head["acTL"]) == 8 && len(head["IHDR"]) == 13 {
		return decodeAPNG(data, size, head, each)
	}
	return Info{Profile: hasOtherColours(head)}, png.Lend(data, each)
}

// hasOtherColours reports whether the chunks before a PNG's pixels ask for other colours than sRGB's.
func hasOtherColours(head map[string][]byte) bool {
	if name, compressed, ok := bytes.Cut(head["iCCP"], []byte{0, 0}); ok {
		if namesSRGB(name) {
			return false
		}
		r, err := zlib.NewReader(bytes.NewReader(compressed))
		if err != nil {
			return true
		}
		const descriptionWithin = 4096
		profile, _ := io.ReadAll(io.LimitReader(r, descriptionWithin)) // a damaged profile is not sRGB's
		return !namesSRGB(profile)
	}
	if gamma := head["gAMA"]; len(gamma) == 4 && head["sRGB"] == nil {
		hundredThousandths := binary.BigEndian.Uint32(gamma)
		return hundredThousandths < 45000 || hundredThousandths > 46000
	}
	return false
}

// namesSRGB looks for the name in ASCII and in UTF-16.
func namesSRGB(profile []byte) bool {
	return bytes.Contains(profile, []byte("sRGB")) || bytes.Contains(profile, []byte("s\x00R\x00G\x00B"))
}

// apngFrame is the body of an fcTL chunk, and the compressed pixels that follow it.
type apngFrame struct{ control, pixels []byte }

func decodeAPNG(data []byte, size image.Point, head map[string][]byte, each func(png.Cutout)) (Info, error) {
	p, err := newPlayer(size, each)
	if err != nil {
		return Info{}, err
	}
	p.Plays = int(min(binary.BigEndian.Uint32(head["acTL"][4:]), 1<<30))
	p.Profile = hasOtherColours(head)
	frames, ok := apngFrames(data)
	if !ok || uint32(len(frames)) != binary.BigEndian.Uint32(head["acTL"]) {
		return Info{}, errDamagedAPNG
	}
	for _, f := range frames {
		next, err := f.patch(data[:signatureBytes], head)
		if err == nil {
			err = p.play(next)
		}
		if err != nil {
			return Info{}, err
		}
	}
	return p.info()
}

func apngFrames(data []byte) (frames []apngFrame, ok bool) {
	const controlBytes, sequenceBytes = 26, 4
	for kind, chunk := range pngChunks(data) {
		body := bodyOf(chunk)
		last := len(frames) - 1
		switch {
		case crc32.ChecksumIEEE(chunk[4:len(chunk)-4]) != binary.BigEndian.Uint32(chunk[len(chunk)-4:]):
			return nil, false
		case kind == "IEND":
			return frames, true
		case kind == "fcTL" && len(body) == controlBytes:
			frames = append(frames, apngFrame{control: body})
		case last < 0: // a picture before the first fcTL is only for viewers that cannot animate
		case kind == "IDAT":
			frames[last].pixels = append(frames[last].pixels, body...)
		case kind == "fdAT" && len(body) >= sequenceBytes:
			frames[last].pixels = append(frames[last].pixels, body[sequenceBytes:]...)
		}
	}
	return nil, false
}

// patch decodes the frame as a PNG of its own.
func (f apngFrame) patch(signature []byte, head map[string][]byte) (patch, error) {
	c := f.control
	file := slices.Concat(signature, pngChunk("IHDR", slices.Concat(c[4:12], head["IHDR"][8:])))
	for _, kind := range []string{"PLTE", "tRNS"} {
		if body, ok := head[kind]; ok {
			file = append(file, pngChunk(kind, body)...)
		}
	}
	img, err := png.Decode(slices.Concat(file, pngChunk("IDAT", f.pixels), pngChunk("IEND", nil)))
	if err != nil {
		return patch{}, err
	}
	offset := func(b []byte) int { return int(min(binary.BigEndian.Uint32(b), png.MaxSide)) }
	numerator := float64(binary.BigEndian.Uint16(c[20:]))
	denominator := cmp.Or(float64(binary.BigEndian.Uint16(c[22:])), 100)
	return patch{
		pixels: png.NRGBA(img),
		at:     image.Pt(offset(c[12:]), offset(c[16:])),
		millis: 1000 * numerator / denominator,
		after:  disposal(c[24]),
		blend:  c[25] == 1,
	}, nil
}
