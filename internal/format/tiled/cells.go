package tiled

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"

	"github.com/propmaster/propmaster/internal/tilemap"
)

var errTooManyCells = errors.New("the layers are over the limit of 67,108,864 cells in all")

// decodeCells returns the tiles of a data or chunk element, if there are no more than most.
func decodeCells(n *node, encoding, compression string, most int) (gids []tilemap.GID, err error) {
	add := func(text string) {
		gid, parseErr := strconv.ParseUint(text, 10, 32)
		gids = append(gids, tilemap.GID(gid))
		if parseErr != nil && text != "" && err == nil {
			err = fmt.Errorf("%q is not a tile's number", text)
		}
	}
	switch encoding {
	case "":
		for _, tile := range n.all("tile") {
			add(tile.attrs["gid"])
		}
	case "csv":
		for field := range strings.FieldsFuncSeq(n.text, func(r rune) bool { return r == ',' || r <= ' ' }) {
			add(field)
		}
	case "base64":
		gids, err = decodeBase64(n.text, compression, most)
	default:
		err = fmt.Errorf("the encoding %q is unknown", encoding)
	}
	if len(gids) > most {
		return nil, errTooManyCells
	}
	return gids, err
}

func decodeBase64(text, compression string, most int) ([]tilemap.GID, error) {
	data, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(text), ""))
	if err == nil && compression != "" && len(data) > 0 {
		data, err = inflate(data, compression, 4*int64(most))
	}
	if err == nil && len(data)%4 != 0 || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("they are cut short")
	}
	if err != nil {
		return nil, err
	}
	gids := make([]tilemap.GID, len(data)/4)
	for i := range gids {
		gids[i] = tilemap.GID(binary.LittleEndian.Uint32(data[4*i:]))
	}
	return gids, nil
}

func inflate(data []byte, compression string, most int64) (tiles []byte, err error) {
	var r io.Reader
	switch compression {
	case "gzip":
		r, err = gzip.NewReader(bytes.NewReader(data))
	case "zlib":
		r, err = zlib.NewReader(bytes.NewReader(data))
	case "zstd":
		var z *zstd.Decoder
		z, err = zstd.NewReader(bytes.NewReader(data), zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(4*tilemap.MaxCells))
		if err == nil {
			defer z.Close()
		}
		r = z
	default:
		err = fmt.Errorf("the compression %q is unknown", compression)
	}
	if err != nil {
		return nil, err
	}
	tiles, err = io.ReadAll(io.LimitReader(r, most+1))
	if int64(len(tiles)) > most {
		return nil, errTooManyCells
	}
	return tiles, err
}

// encodeCells is the inverse of decodeCells. Text has a line for each row.
func encodeCells(gids []tilemap.GID, columns int, encoding, compression string) string {
	var text []byte
	for i, gid := range gids {
		switch encoding {
		case "base64":
			text = binary.LittleEndian.AppendUint32(text, uint32(gid))
			continue
		case "csv":
			text = append(strconv.AppendUint(text, uint64(gid), 10), ',')
		default:
			text = fmt.Appendf(text, `<tile gid="%d"/>`, gid)
		}
		if (i+1)%columns == 0 {
			text = append(text, '\n')
		}
	}
	if encoding == "base64" {
		return base64.StdEncoding.EncodeToString(deflate(text, compression))
	}
	return strings.TrimRight(string(text), ",\n")
}

// deflate has no error to return: its options are fixed, and it writes to memory.
func deflate(data []byte, compression string) []byte {
	var packed bytes.Buffer
	var w io.WriteCloser
	switch compression {
	case "gzip":
		w = gzip.NewWriter(&packed)
	case "zlib":
		w = zlib.NewWriter(&packed)
	case "zstd":
		w, _ = zstd.NewWriter(&packed, zstd.WithEncoderConcurrency(1))
	default:
		return data
	}
	_, _ = w.Write(data)
	_ = w.Close()
	return packed.Bytes()
}
