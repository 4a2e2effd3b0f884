package ldtk

import (
	"encoding/json"
	"errors"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/tilemap"
)

// file is a project or a level, as text that has been found to be valid JSON.
type file struct {
	name, text string
	lineStarts []int
}

// value is a part of a file's JSON. Its members are found when they are asked for, so most of a project is only ever skipped.
// The zero value is one that is missing: it has no members, and is no text and no number.
type value struct {
	*file
	start, end int
}

const (
	byteOrderMark = "\ufeff"
	spaces        = " \t\r\n"
)

// parse checks a file, and returns its top value.
func parse(name, text string) (value, error) {
	f := &file{name: name, text: text}
	whole := diag.Pos{File: name}
	body := strings.TrimLeft(strings.TrimPrefix(text, byteOrderMark), spaces)
	root := value{f, len(text) - len(body), len(strings.TrimRight(text, spaces))}
	switch {
	case body == "":
		return value{}, tilemap.Fault(whole, "the file is empty")
	case strings.HasPrefix(body, "version https://git-lfs"):
		return value{}, tilemap.Fault(whole, "this is a git LFS pointer, not the file: run git lfs pull")
	case strings.HasPrefix(body, "\xff\xfe"), strings.HasPrefix(body, "\xfe\xff"):
		return value{}, tilemap.Fault(whole, "the file is UTF-16: save it as UTF-8, as LDtk does")
	case strings.Contains(text, "\n<<<<<<< "):
		return value{}, tilemap.Fault(f.pos(strings.Index(text, "\n<<<<<<< ")+1), "the file has a merge conflict: settle it first")
	}
	if err := json.Unmarshal([]byte(body), &struct{}{}); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			return value{}, tilemap.Fault(f.pos(root.start+max(int(syntax.Offset)-1, 0)), "it is not valid JSON: %v", err)
		}
		return value{}, tilemap.Fault(whole, "this is not an LDtk file")
	}
	return root, nil
}

func (f *file) pos(offset int) diag.Pos {
	if f.lineStarts == nil {
		f.lineStarts = []int{0}
		for i := range len(f.text) {
			if f.text[i] == '\n' {
				f.lineStarts = append(f.lineStarts, i+1)
			}
		}
	}
	line, _ := slices.BinarySearch(f.lineStarts, offset+1)
	return diag.Pos{File: f.name, Line: line, Column: offset - f.lineStarts[line-1] + 1}
}

func (v value) place() diag.Pos { return v.pos(v.start) }

func (v value) raw() string {
	if v.file == nil {
		return ""
	}
	return v.text[v.start:v.end]
}

// valueAt returns the first value from an offset on. It skips the spaces, commas and colons before it.
func (f *file) valueAt(at int) value {
	for strings.IndexByte(spaces+",:", f.text[at]) >= 0 {
		at++
	}
	end := at
	for depth := 0; ; end++ {
		switch c := f.text[end]; {
		case c == '"':
			for end++; f.text[end] != '"'; end++ {
				if f.text[end] == '\\' {
					end++
				}
			}
		case c == '{' || c == '[':
			depth++
		case depth == 0 && (c == '}' || c == ']' || c == ',' || c <= ' '): // the end of a number or a word
			return value{f, at, end}
		case c == '}' || c == ']':
			depth--
		default:
			continue
		}
		if depth == 0 {
			return value{f, at, end + 1}
		}
	}
}

// parts returns the items of a list, or the keys and values of an object in turn.
func (v value) parts(opening string) (parts []value) {
	if !strings.HasPrefix(v.raw(), opening) {
		return nil
	}
	for part := v.valueAt(v.start + 1); part.end > part.start; part = v.valueAt(part.end) {
		parts = append(parts, part)
	}
	return parts
}

func (v value) items() []value { return v.parts("[") }

// object is the members of a JSON object, by name.
type object struct {
	value
	members map[string]value
}

func (v value) object() object {
	o := object{v, map[string]value{}}
	for pair := range slices.Chunk(v.parts("{"), 2) {
		o.members[pair[0].string()] = pair[1]
	}
	return o
}

// objects returns the items of a list that are objects.
func (v value) objects() (list []object) {
	for _, item := range v.items() {
		if strings.HasPrefix(item.raw(), "{") {
			list = append(list, item.object())
		}
	}
	return list
}

func (o object) get(key string) value { return o.members[key] }

func (o object) uid() int { return o.get("uid").int() }

func (v value) isList() bool { return strings.HasPrefix(v.raw(), "[") }

func (v value) string() (text string) {
	raw := v.raw()
	if strings.HasPrefix(raw, `"`) && !strings.Contains(raw, `\`) {
		return raw[1 : len(raw)-1]
	}
	_ = json.Unmarshal([]byte(raw), &text) // anything else is no text
	return text
}

// float returns 0 for what is not a number that a map could hold.
func (v value) float() float64 {
	const largest = 1 << 28
	if number, err := strconv.ParseFloat(v.raw(), 64); err == nil && math.Abs(number) <= largest {
		return number
	}
	return 0
}

func (v value) int() int { return int(v.float()) }

// share returns an opacity, which is 1 if it is missing.
func (v value) share() float64 {
	if v.file == nil {
		return 1
	}
	return min(max(v.float(), 0), 1)
}

func (v value) pair() (p tilemap.Vec) {
	if items := v.items(); len(items) == 2 {
		return tilemap.Vec{X: items[0].float(), Y: items[1].float()}
	}
	return p
}

func (o object) point(x, y string) image.Point { return image.Pt(o.get(x).int(), o.get(y).int()) }

// rect reads a part of a tileset.
func (o object) rect() image.Rectangle {
	return image.Rectangle{Max: o.point("w", "h")}.Add(o.point("x", "y"))
}
