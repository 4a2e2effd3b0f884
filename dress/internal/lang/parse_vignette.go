package lang

import (
	"image"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/propmaster/propmaster/dress/internal/dice"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
)

// MaxExtent is how far from its centre a part may reach.
const MaxExtent = 128

// mapKey is what the letters of a map stand for.
type mapKey map[rune]*Pick

func parseVignette(n *yaml.Node) *Vignette {
	v := &Vignette{}
	var variants *yaml.Node
	parts, key := parseLayout(n, nil, yaml.Keys{"variants": func(n *yaml.Node) { variants = n }})
	v.Parts = parts
	if variants != nil {
		for _, e := range variants.Entries() {
			weight := int64(WeightUnit)
			parts, _ := parseLayout(e.Value, key, yaml.Keys{
				"weight": func(n *yaml.Node) { weight = int64(n.FloatIn(0, 1e6) * WeightUnit) },
			})
			v.Variants = append(v.Variants, Variant{Name: e.Name, Weight: weight, Parts: parts})
		}
	} else if n.Get("parts") == nil {
		n.Require("map")
	}
	return v
}

// parseLayout reads the map and parts of a vignette, or of a variant, which inherits the vignette's key.
func parseLayout(n *yaml.Node, inherited mapKey, more yaml.Keys) (parts []Part, key mapKey) {
	key = mapKey{}
	maps.Copy(key, inherited)
	keys := yaml.Keys{
		"map": func(*yaml.Node) {}, "landmark": func(*yaml.Node) {}, // read once the key is known
		"key":   func(n *yaml.Node) { parseMapKey(n, key) },
		"parts": func(n *yaml.Node) { parts = parseEach(n, parsePart) },
	}
	maps.Copy(keys, more)
	n.Read(keys)
	if letters := n.Get("map"); letters != nil && (len(key) > 0 || n.Require("key")) {
		parts = append(parseMap(letters, n.Get("landmark"), key), parts...)
	}
	salted := salts{}
	for i := range parts {
		parts[i].Salt = salted.distinct(parts[i].Salt)
	}
	return parts, key
}

func parseMapKey(n *yaml.Node, key mapKey) {
	for _, e := range n.Entries() {
		letter, size := utf8.DecodeRuneInString(e.Name)
		if size != len(e.Name) || letter == '.' || letter == ' ' {
			e.Key.Errorf("a map's key is one character other than a dot, not %q", e.Name)
		}
		key[letter] = parsePick(e.Value)
	}
}

func parseMap(n, landmark *yaml.Node, key mapKey) (parts []Part) {
	rows := mapRows(n)
	if len(rows) == 0 {
		return nil
	}
	origin := mapOrigin(rows, landmark)
	for y, row := range rows {
		for x, letter := range row {
			if letter == '.' || letter == ' ' {
				continue
			}
			if key[letter] == nil {
				n.Errorf("row %d of the map has %q, which is not in the key", y+1, letter).Hintf("add it, or write a dot for open ground")
				continue
			}
			at := image.Pt(x, y).Sub(origin)
			part := newPart(n, Letter)
			part.Prop = key[letter]
			part.At = [2]Span{{at.X, at.X}, {at.Y, at.Y}}
			part.Pos = part.Prop.Pos
			part.Salt = uint64(dice.Die(letter).At(at.X, at.Y))
			parts = append(parts, part)
		}
	}
	return parts
}

func mapRows(n *yaml.Node) (rows [][]rune) {
	text := strings.TrimRight(n.Text(), " \t\n")
	for line := range strings.SplitSeq(text, "\n") {
		rows = append(rows, []rune(strings.TrimRight(line, " \t")))
	}
	// Editors drop spaces from the ends of lines, so a map that has spaces cannot be held to one width.
	spaced := slices.ContainsFunc(rows, func(row []rune) bool { return slices.Contains(row, ' ') })
	for y, row := range rows {
		switch {
		case text == "":
			n.Errorf("the map is empty")
		case len(rows) > MaxExtent || len(row) > MaxExtent:
			n.Errorf("the map is over the limit of %d tiles a side", MaxExtent)
		case len(row) != len(rows[0]) && !spaced:
			d := n.Errorf("the map is ragged: row %d has %d tiles and row 1 has %d", y+1, len(row), len(rows[0]))
			d.Hintf("fill the rows out with dots")
			d.Line = d.Line + 1 + y
			d.Column = 0
		default:
			continue
		}
		return nil
	}
	return rows
}

func mapOrigin(rows [][]rune, landmark *yaml.Node) image.Point {
	width := 0
	for y, row := range rows {
		width = max(width, len(row))
		if x := slices.IndexFunc(row, func(r rune) bool { return landmark != nil && string(r) == landmark.Text() }); x >= 0 {
			return image.Pt(x, y)
		}
	}
	if landmark != nil {
		landmark.Errorf("the landmark %q is not a letter of the map", landmark.Text())
	}
	return image.Pt(width/2, len(rows)/2)
}

var shapeNames = []string{"prop", "building", "ring", "arc", "rows", "yard", "rooms", "loose"}

func newPart(n *yaml.Node, shape Shape) Part {
	return Part{
		Pos: n.Pos, Shape: shape, Chance: dice.One, Fill: dice.One, Facing: Natural,
		From: 90, To: 270, Step: [2]int{2, 2}, Fence: Fence{Gaps: Span{1, 1}}, Broken: dice.One / 4,
	}
}

func parsePart(n *yaml.Node) Part {
	shape, ok := oneKeyOf(n, "part", shapeNames)
	p := newPart(n, Shape(shape))
	if !ok {
		return p
	}
	keys := yaml.Keys{
		shapeNames[shape]: into(&p.Prop, parsePick), "at": spansInto(&p.At, -MaxExtent, MaxExtent),
		"chance": into(&p.Chance, parseChance), "where": into(&p.Where, parseWhere), "facing": into(&p.Facing, parseFacing),
		"optional": into(&p.Optional, (*yaml.Node).Bool), "same": into(&p.Same, (*yaml.Node).Bool),
	}
	required := p.shapeKeys(keys)
	n.Read(keys)
	if p.Shape == Loose && n.Get("size") == nil {
		required = append(required, "radius")
	}
	n.Require(required...)
	p.Salt = p.Prop.Salt + uint64(shape)
	return p
}

// shapeKeys adds the shape's own keys and defaults, and returns the keys that it cannot do without.
func (p *Part) shapeKeys(keys yaml.Keys) (required []string) {
	radius := spanInto(&p.Radius, 0, MaxExtent)
	count := spanInto(&p.Count, 0, 1024)
	size := spansInto(&p.Size, 1, MaxExtent)
	fill := into(&p.Fill, parseChance)
	switch p.Shape {
	case Ring, Arc:
		p.Facing = Inward
		keys["radius"] = radius
		keys["count"] = count
		keys["fill"] = fill
		if p.Shape == Arc {
			keys["from"] = intInto(&p.From, -360, 720)
			keys["to"] = intInto(&p.To, -360, 720)
		}
		return []string{"radius", "count"}
	case Rows:
		keys["size"] = size
		keys["step"] = stepInto(&p.Step)
		keys["fill"] = fill
		return []string{"size"}
	case Yard:
		maps.Copy(keys, p.keys())
		keys["size"] = size
		keys["floor"] = into(&p.Floor, parsePick)
		return []string{"size"}
	case Rooms:
		keys["size"] = size
		keys["broken"] = into(&p.Broken, parseChance)
		keys["floor"] = into(&p.Floor, parsePick)
		keys["rubble"] = into(&p.Rubble, parsePick)
		keys["corner"] = into(&p.Corner, parsePick)
		return []string{"size"}
	case Loose:
		p.Facing = Random
		keys["radius"] = radius
		keys["size"] = size
		keys["count"] = count
		return []string{"count"}
	}
	return nil
}

func (f *Fence) keys() yaml.Keys {
	return yaml.Keys{"corner": into(&f.Corner, parsePick), "gate": into(&f.Gate, parsePick), "gaps": spanInto(&f.Gaps, 1, 64)}
}
