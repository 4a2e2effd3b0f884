package source

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
)

// decodeTiles returns a layer's global ids.
func decodeTiles(text, encoding, compression string) (gids []uint32, err error) {
	if encoding != "base64" {
		for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || r <= ' ' }) {
			gid, err := strconv.ParseUint(field, 10, 32)
			if err != nil {
				return nil, fmt.Errorf("%q is not a tile's number", field)
			}
			gids = append(gids, uint32(gid))
		}
		return gids, nil
	}
	data, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(text), ""))
	if err == nil && compression != "" && len(data) > 0 {
		data, err = inflate(data, compression)
	}
	if err == nil && len(data)%4 != 0 {
		err = errors.New("they are cut short")
	}
	if err != nil {
		return nil, err
	}
	for gid := range slices.Chunk(data, 4) {
		gids = append(gids, binary.LittleEndian.Uint32(gid))
	}
	return gids, nil
}

func inflate(data []byte, compression string) (tiles []byte, err error) {
	var r io.Reader
	switch compression {
	case "gzip":
		r, err = gzip.NewReader(bytes.NewReader(data))
	case "zlib":
		r, err = zlib.NewReader(bytes.NewReader(data))
	case "zstd":
		var z *zstd.Decoder
		if z, err = zstd.NewReader(bytes.NewReader(data), zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(maxBytes)); err == nil {
			defer z.Close()
		}
		r = z
	default:
		err = fmt.Errorf("the compression %q is unknown", compression)
	}
	if err != nil {
		return nil, err
	}
	if tiles, err = io.ReadAll(io.LimitReader(r, maxBytes+1)); len(tiles) > maxBytes {
		return nil, errors.New("they unpack to over the limit of 64 MiB")
	}
	return tiles, err
}

func readTiledJSON(f *file) error {
	root, err := parseTiledJSON(f)
	if err != nil {
		return err
	}
	return readTiled(f, root)
}

// parseTiledJSON gives a map, tileset or template the shape that it has in XML, so that one reader serves for both.
func parseTiledJSON(f *file) (*element, error) {
	if !json.Valid([]byte(f.text)) { // which also limits the depth
		return nil, errors.New("it is not valid JSON")
	}
	decoder := json.NewDecoder(strings.NewReader(f.text))
	decoder.UseNumber()
	root := &element{attrs: map[string]string{}}
	if err := root.readJSON(decoder, "map"); err != nil || len(root.children) == 0 {
		return nil, errors.New("it is not a Tiled file")
	}
	return root.children[0], nil
}

// xmlNames are the XML elements for the items of JSON lists.
var xmlNames = map[string]string{"tilesets": "tileset", "tiles": "tile", "objects": "object", "properties": "property", "chunks": "chunk"}

// readJSON adds the next value to an element: an object as a child, each item of a list likewise, and all else as an attribute.
func (e *element) readJSON(d *json.Decoder, key string) error {
	t, err := d.Token()
	switch {
	case err != nil:
		return err
	case key == "data" && t == json.Delim('['):
		var text strings.Builder
		for t, err = d.Token(); err == nil && t != json.Delim(']'); t, err = d.Token() {
			fmt.Fprint(&text, t, ",")
		}
		e.text = text.String()
		return err
	case t == json.Delim('['):
		if key == "properties" {
			e = e.child(key, 0)
		}
		for err == nil && d.More() {
			err = e.readJSON(d, xmlNames[key])
		}
	case t == json.Delim('{'):
		err = e.child(key, int(d.InputOffset())-1).readMembers(d)
	case key == "image":
		e.child(key, e.offset).attrs["source"] = fmt.Sprint(t)
		return nil
	case key == "data":
		e.text = fmt.Sprint(t)
		return nil
	default:
		e.attrs[key] = fmt.Sprint(t)
		return nil
	}
	if err == nil {
		_, err = d.Token() // the closing bracket
	}
	return err
}

func (e *element) readMembers(d *json.Decoder) error {
	for d.More() {
		key, err := d.Token()
		if err == nil {
			err = e.readJSON(d, fmt.Sprint(key))
		}
		if err != nil {
			return err
		}
	}
	if e.attrs["type"] == "tilelayer" {
		e.name = "data"
	}
	return nil
}

func (e *element) child(name string, offset int) *element {
	child := &element{name: name, attrs: map[string]string{}, offset: offset}
	e.children = append(e.children, child)
	return child
}
