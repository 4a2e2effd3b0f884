package source

import (
	"bytes"
	"encoding/binary"
	"errors"
	"path"

	"github.com/klauspost/compress/zstd"

	"github.com/propmaster/propmaster/internal/diag"
)

// Godot's binary scenes and resources, such as .scn and .res, start with one of these.
const (
	plainResource      = "RSRC"
	compressedResource = "RSCC"
)

func isGodotBinary(data []byte) bool {
	hasMark := bytes.HasPrefix(data, []byte(plainResource)) || bytes.HasPrefix(data, []byte(compressedResource))
	return hasMark && bytes.IndexByte(data, 0) >= 0
}

// readGodotBinary returns the paths in a binary resource. Godot saves only those that are used. Each is a string that ends with a zero.
func readGodotBinary(name string, data []byte) (texts []Text, err error) {
	if bytes.HasPrefix(data, []byte(compressedResource)) {
		data, err = uncompressResource(data[len(compressedResource):])
	}
	if err != nil {
		return nil, err
	}
	for field := range bytes.SplitSeq(data, []byte{0}) {
		if bytes.HasPrefix(field, []byte("res://")) && path.Base(string(field)) != path.Base(name) {
			texts = append(texts, Text{Value: string(field), Pos: diag.Pos{File: name}})
		}
	}
	return texts, nil
}

// uncompressResource reads the method, the size of a block, the whole size, each block's packed size, and then the blocks.
func uncompressResource(data []byte) ([]byte, error) {
	const header, zstandard = 12, 2
	errCutShort := errors.New("it is cut short")
	if len(data) < header {
		return nil, errCutShort
	}
	number := func(offset int64) int64 { return int64(binary.LittleEndian.Uint32(data[offset:])) }
	if number(0) != zstandard {
		return nil, errBinary
	}
	start := header + 4*(number(8)/max(number(4), 1)+1)
	if start > int64(len(data)) {
		return nil, errCutShort
	}
	end := start
	for offset := int64(header); offset < start; offset += 4 {
		end += number(offset)
	}
	if end > int64(len(data)) {
		return nil, errCutShort
	}
	decoder, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(maxBytes))
	if err != nil {
		return nil, err
	}
	defer decoder.Close()
	return decoder.DecodeAll(data[start:end], nil)
}
