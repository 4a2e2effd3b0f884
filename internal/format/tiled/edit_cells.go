package tiled

import (
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/internal/tilemap"
)

// SetCells writes a layer's Chunks, with some cells changed. They are stored as they were, and in CSV only the numbers that differ change.
func (e *Edit) SetCells(l *tilemap.Layer, changes map[image.Point]tilemap.GID) {
	text := e.m.layers[l]
	data := text.node.child("data")
	w := e.writer
	w.encoding = data.attrs["encoding"]
	w.compression = data.attrs["compression"]
	chunks := w.changed(l.Chunks, changes)
	switch {
	case len(chunks) == len(l.Chunks):
		for i, c := range chunks {
			e.setChunk(text.chunks[i], c, w)
		}
	case e.json:
		list := strings.TrimPrefix(w.data(chunks)[0], `"chunks":`)
		if old, ok := text.node.values["chunks"]; ok {
			e.replace(old, indent(list, e.margin(text.node)))
		} else {
			e.add(text.node.start+1, `"chunks":`+list+",")
		}
	default:
		e.replace(data.span, indent(w.data(chunks)[0], e.margin(data)))
	}
}

func (e *Edit) setChunk(n *node, c tilemap.Chunk, w writer) {
	inner := e.cellsText(n)
	if w.encoding != "csv" {
		old, _ := decodeCells(n, w.encoding, w.compression, tilemap.MaxCells) // it has been read before
		if !slices.Equal(old, c.GIDs) {
			e.replace(inner, encodeCells(c.GIDs, c.Bounds.Dx(), w.encoding, w.compression))
		}
		return
	}
	text := e.m.file.text
	isDigit := func(at int) bool { return at < inner.end && text[at] >= '0' && text[at] <= '9' }
	at := inner.start
	for _, gid := range c.GIDs {
		for at < inner.end && !isDigit(at) {
			at++
		}
		start := at
		for isDigit(at) {
			at++
		}
		if number := strconv.FormatUint(uint64(gid), 10); number != text[start:at] {
			e.replace(span{start, at}, number)
		}
	}
}

// cellsText returns where the cells of a data or chunk node are, without the tags, brackets, quotes and spaces around them.
func (e *Edit) cellsText(n *node) span {
	text := e.m.file.text
	inner := span{n.values["data"].start + 1, n.values["data"].end - 1}
	if !e.json {
		tag := text[n.start:n.end]
		inner = span{n.start + strings.IndexByte(tag, '>') + 1, n.start + strings.LastIndexByte(tag, '<')}
	}
	all := text[inner.start:inner.end]
	start := inner.start + len(all) - len(strings.TrimLeft(all, " \t\r\n"))
	return span{start, start + len(strings.TrimSpace(all))}
}
