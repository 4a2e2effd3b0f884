package blockout

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/propmaster/propmaster/internal/diag"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
)

// shapeFiles hold the shapes. shapes/README.md describes their form.
//
//go:embed shapes/*.yaml
var shapeFiles embed.FS

// fit says what a shape's hundred units across stand for. Its hundred units up are always the prop's height.
type fit int

const (
	byFootprint fit = iota
	byHeight        // the shape keeps its proportions, and may overhang its footprint as a tree does
	onEdge          // by footprint, and thin enough already to stand on a tile's side
)

type shape struct {
	fit     fit
	colours []rgb
	parts   []*part
}

// part is one line of a shape: a solid or another shape, its place, and its copies.
type part struct {
	solid            string
	shape            *shape
	at, size         vec
	sizes            int // how many numbers gave the size
	turn             axes
	colours          [2]tint
	finish           finish
	top, hole, thick float64
	sides            int
	repeats          []repeat
}

type repeat struct {
	kind  string
	count int
	by    vec
}

// library gives the built-in shapes by name. A fault in them is a fault in the program.
var library = sync.OnceValue(func() map[string]*shape {
	shapes, diags := readShapes(shapeFiles)
	if len(diags) > 0 {
		panic(diags.Error())
	}
	return shapes
})

// Shapes returns the names that a Look may use, sorted.
func Shapes() []string { return slices.Sorted(maps.Keys(library())) }

// readShapes reads the files in order of name. A shape can use only those before it, so none can hold itself.
func readShapes(fsys fs.FS) (shapes map[string]*shape, diags diag.List) {
	shapes = map[string]*shape{}
	section := func(fit fit) func(*yaml.Node) {
		return func(n *yaml.Node) {
			for _, e := range n.Entries() {
				readShape(e, fit, shapes)
			}
		}
	}
	names, _ := fs.Glob(fsys, "shapes/*.yaml") // the pattern is well formed
	for _, name := range names {
		if root := yaml.ReadFile(fsys, name, &diags); root != nil {
			root.Read(yaml.Keys{"by_footprint": section(byFootprint), "by_height": section(byHeight), "on_edge": section(onEdge)})
		}
	}
	return shapes, diags
}

func readShape(e yaml.Entry, fit fit, shapes map[string]*shape) {
	name, colours, unknown := splitLook(e.Name)
	if len(colours) == 0 || len(unknown) > 0 || shapes[name] != nil {
		e.Key.Errorf("expected a new shape's name and one or two colours")
		return
	}
	s := &shape{fit: fit, colours: colours}
	for _, line := range e.Value.OneOrMore() {
		p, err := parsePart(line.Text(), shapes)
		if err != nil {
			line.Errorf("%v", err)
			continue
		}
		s.parts = append(s.parts, p)
	}
	shapes[name] = s
}

func parsePart(line string, shapes map[string]*shape) (*part, error) {
	words := strings.Fields(line)
	if len(words) < 3 {
		return nil, fmt.Errorf("expected a solid, a place and a size, not %q", line)
	}
	p := &part{solid: words[0], turn: unturned, top: -1, thick: 3, colours: [2]tint{{slot: 1, shade: 1}, {slot: 2, shade: 1}}}
	if solids[p.solid] == nil && p.solid != "rod" {
		p.shape = shapes[p.solid]
		if p.shape == nil {
			return nil, fmt.Errorf("no solid or earlier shape is called %q", p.solid)
		}
	}
	var n int
	p.at, n = parseVec(words[1])
	p.size, p.sizes = parseVec(words[2])
	if n != 3 || p.sizes == 0 {
		return nil, fmt.Errorf("expected x,y,z and a size, not %q and %q", words[1], words[2])
	}
	for _, word := range words[3:] {
		if !p.setOption(word) {
			return nil, fmt.Errorf("%q is no colour, finish or option", word)
		}
	}
	return p, nil
}

// parseVec reads "x,y,z", "across,z" or one number for all three, and counts the numbers: 0 if it cannot.
func parseVec(text string) (vec, int) {
	var v []float64
	for field := range strings.SplitSeq(text, ",") {
		n, err := strconv.ParseFloat(field, 64)
		if err != nil || len(v) == 3 {
			return vec{}, 0
		}
		v = append(v, n)
	}
	return vec{v[0], v[max(len(v)-2, 0)], v[len(v)-1]}, len(v)
}

func (p *part) setOption(word string) bool {
	key, value, isOption := strings.Cut(word, "=")
	if !isOption {
		return p.setPaint(word)
	}
	if key == "mirror" {
		for _, axis := range value {
			p.repeats = append(p.repeats, repeat{key, 2, map[rune]vec{'x': {-1, 1, 1}, 'y': {1, -1, 1}}[axis]})
		}
		return strings.Trim(value, "xy") == ""
	}
	value, step, _ := strings.Cut(value, ":")
	n, err := strconv.ParseFloat(value, 64)
	by, steps := parseVec(step)
	switch key {
	case "turn":
		p.turn = rotation(0, 1, n).after(p.turn)
	case "tilt":
		p.turn = rotation(2, 0, n).after(p.turn)
	case "roll":
		p.turn = rotation(2, 1, n).after(p.turn)
	case "top":
		p.top = n / 100
	case "hole":
		p.hole = n / 100
	case "thick":
		p.thick = n
	case "sides":
		p.sides = int(n)
	case "around", "row", "scatter", "crown":
		p.repeats = append(p.repeats, repeat{key, int(n), by})
		return err == nil && (steps > 0) == (key != "around")
	default:
		return false
	}
	return err == nil
}

func (p *part) setPaint(word string) (ok bool) {
	if f, isFinish := finishes[word]; isFinish {
		p.finish = f
		return true
	}
	first, second, both := strings.Cut(word, "/")
	p.colours[0], ok = parseTint(first)
	if ok && both {
		p.colours[1], ok = parseTint(second)
	}
	return ok
}
