// Package png decodes users' PNG files, within the size limit, and names the cause when it cannot.
package png

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	stdpng "image/png"
	"io"
	"strings"
)

// MaxSide is the limit on an image's width and height.
const MaxSide = 16384

const signature = "\x89PNG\r\n\x1a\n"

var errTruncated = errors.New("the PNG is truncated: the file ends before the image does")

// impostors are what a file named .png often turns out to be.
var impostors = []struct{ prefix, cause string }{
	{"\xff\xd8\xff", "this is a JPEG named .png: export it as a PNG"},
	{"version https://git-lfs", "this is a git LFS pointer, not the image: run git lfs pull"},
	{"GIF8", "this is a GIF named .png: export it as a PNG"},
	{"RIFF", "this is a WebP named .png: export it as a PNG"},
	{"8BPS", "this is a Photoshop file named .png: export it as a PNG"},
	{"BM", "this is a BMP named .png: export it as a PNG"},
	{"\x89PNG\n", "the PNG is damaged by line-ending conversion: mark *.png as binary in .gitattributes"},
	{"\x89PNG\r\n\x1a\r\n", "the PNG is damaged by line-ending conversion: mark *.png as binary in .gitattributes"},
}

// Size checks a file's signature and reads the image's size from its header.
func Size(data []byte) (image.Point, error) {
	if !bytes.HasPrefix(data, []byte(signature)) {
		return image.Point{}, notPNG(data)
	}
	const widthAt = len(signature) + 8
	if len(data) < widthAt+8 {
		return image.Point{}, errTruncated
	}
	w := binary.BigEndian.Uint32(data[widthAt:])
	h := binary.BigEndian.Uint32(data[widthAt+4:])
	if w > MaxSide || h > MaxSide {
		return image.Point{}, fmt.Errorf("the image is %dx%d, over the limit of 16,384 px a side", w, h)
	}
	return image.Pt(int(w), int(h)), nil
}

func notPNG(data []byte) error {
	for _, i := range impostors {
		if bytes.HasPrefix(data, []byte(i.prefix)) {
			return errors.New(i.cause)
		}
	}
	if len(data) == 0 {
		return errors.New("the file is empty")
	}
	return errors.New("this is not a PNG")
}

// Decode reads a PNG of any colour type.
func Decode(data []byte) (image.Image, error) {
	if _, err := Size(data); err != nil {
		return nil, err
	}
	img, err := stdpng.Decode(bytes.NewReader(data))
	switch {
	case err == nil:
		return img, nil
	case errors.Is(err, io.ErrUnexpectedEOF) || !bytes.Contains(data, []byte("IEND")):
		return nil, errTruncated
	}
	return nil, fmt.Errorf("the PNG is damaged: %s", strings.TrimPrefix(err.Error(), "png: "))
}
