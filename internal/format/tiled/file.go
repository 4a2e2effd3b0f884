// Package tiled reads the maps, tilesets and templates of the Tiled editor, as XML or JSON, and adds layers to a map
// without touching the rest of its text.
package tiled

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/tilemap"
)

const maxDepth = 256

// file is a parsed map, tileset or template.
type file struct {
	name, text string
	json       bool
	root       *node
	lineStarts []int
}

// node is an XML element. JSON is given the same shape, so that one reader serves for both.
type node struct {
	name     string
	attrs    map[string]string
	text     string
	children []*node
	span
	// values has the place of each JSON list, brackets included, and of each JSON value that an edit may change.
	values map[string]span
}

// span is some bytes of a file.
type span struct{ start, end int }

func (n *node) add(name string, start int) *node {
	child := &node{name: name, attrs: map[string]string{}, span: span{start, start}}
	n.children = append(n.children, child)
	return child
}

// child returns the first child of a name, or an empty node.
func (n *node) child(name string) *node {
	if i := slices.IndexFunc(n.children, func(c *node) bool { return c.name == name }); i >= 0 {
		return n.children[i]
	}
	return &node{}
}

func (n *node) all(name string) []*node {
	return slices.DeleteFunc(slices.Clone(n.children), func(c *node) bool { return c.name != name })
}

// class is called type before Tiled 1.9, and again after it.
func (n *node) class() string { return cmp.Or(n.attrs["class"], n.attrs["type"]) }

func (n *node) is(attr string) bool { return n.attrs[attr] == "1" || n.attrs[attr] == "true" }

const byteOrderMark = "\ufeff"

func parse(name, text string) (*file, error) {
	f := &file{name: name, text: text, lineStarts: []int{0}}
	for i := range len(text) {
		if text[i] == '\n' {
			f.lineStarts = append(f.lineStarts, i+1)
		}
	}
	switch body := strings.TrimSpace(strings.TrimPrefix(text, byteOrderMark)); {
	case body == "":
		return nil, f.errorf(-1, "the file is empty")
	case strings.HasPrefix(body, "version https://git-lfs"):
		return nil, f.errorf(-1, "this is a git LFS pointer, not the file: run git lfs pull")
	case strings.HasPrefix(body, "\xff\xfe"), strings.HasPrefix(body, "\xfe\xff"):
		return nil, f.errorf(-1, "the file is UTF-16: save it as UTF-8, as Tiled does")
	case strings.Contains(body, "\n<<<<<<< "):
		return nil, f.errorf(strings.Index(text, "\n<<<<<<< ")+1, "the file has a merge conflict: settle it first")
	case body[0] == '{':
		f.json = true
		return f, f.parseJSON()
	}
	return f, f.parseXML()
}

// pos returns the place of a byte or, for a negative offset, of the whole file.
func (f *file) pos(offset int) diag.Pos {
	if offset < 0 {
		return diag.Pos{File: f.name}
	}
	line, _ := slices.BinarySearch(f.lineStarts, offset+1)
	return diag.Pos{File: f.name, Line: line, Column: offset - f.lineStarts[line-1] + 1}
}

func (f *file) errorf(offset int, format string, args ...any) error {
	return tilemap.Fault(f.pos(offset), format, args...)
}

// resolve returns the name of a file that this one refers to.
func (f *file) resolve(source string) string {
	source = strings.ReplaceAll(source, `\`, "/")
	if source == "" || isAbsolute(source) {
		return source
	}
	return path.Join(path.Dir(f.name), source)
}

// isAbsolute is also true of a drive, and of Tiled's own resources (:/ and qrc:).
func isAbsolute(source string) bool { return path.IsAbs(source) || strings.Contains(source, ":") }

// numbers reads a file's numeric attributes, and keeps the first fault.
type numbers struct {
	*file
	err error
}

func (r *numbers) fail(n *node, format string, args ...any) {
	if r.err == nil {
		r.err = r.errorf(n.start, format, args...)
	}
}

// float returns 0 for an attribute that is left out.
func (r *numbers) float(n *node, attr string) float64 { return r.parse(n, attr, n.attrs[attr]) }

func (r *numbers) parse(n *node, what, text string) float64 {
	const largest = 1 << 32
	v, err := strconv.ParseFloat(cmp.Or(strings.TrimSpace(text), "0"), 64)
	if err != nil || !(v >= -largest && v <= largest) {
		r.fail(n, "the %s's %s is %q, which is not a number that a map can hold", n.name, what, text)
		return 0
	}
	return v
}

func (r *numbers) int(n *node, attr string) int {
	const largest = 1 << 28
	v := r.float(n, attr)
	if v < -largest || v > largest {
		r.fail(n, "the %s's %s is %s, which is too large", n.name, attr, n.attrs[attr])
		return 0
	}
	return int(v)
}
