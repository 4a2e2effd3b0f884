package lang

import (
	"image"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/internal/grammar"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
)

// mapKey is what the letters of a map stand for.
type mapKey map[rune]*Pick

func parseVignette(n *yaml.Node) *Vignette {
	parts, key := parseLayout(n, grammar.Vignette, nil, fields{"variants": readElsewhere})
	v := &Vignette{Parts: parts}
	if variants := n.Get("variants"); variants != nil {
		for _, e := range variants.Entries() {
			weight := 1.0
			parts, _ := parseLayout(e.Value, grammar.Variant, key, fields{"weight": &weight})
			v.Variants = append(v.Variants, Variant{Name: e.Name, Weight: int64(weight * WeightUnit), Parts: parts})
		}
	} else if n.Get("parts") == nil {
		n.Require("map")
	}
	return v
}

// parseLayout reads the map and parts of a vignette, or of a variant, which inherits the vignette's key.
func parseLayout(n *yaml.Node, form grammar.Form, inherited mapKey, own fields) (parts []Part, key mapKey) {
	key = mapKey{}
	maps.Copy(key, inherited)
	readMap(n, form, own.with(fields{
		"map":      readElsewhere, // below, once the key is known
		"landmark": readElsewhere,
		"key":      func(n *yaml.Node, _ grammar.Form) { parseMapKey(n, key) },
		"parts":    func(n *yaml.Node, _ grammar.Form) { parts = parseEach(n, parsePart) },
	}))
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
		case len(rows) > grammar.MaxExtent || len(row) > grammar.MaxExtent:
			n.Errorf("the map is over the limit of %d tiles a side", grammar.MaxExtent)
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

var shapes = map[string]Shape{
	"prop": Single, "building": Building, "ring": Ring, "arc": Arc, "rows": Rows, "yard": Yard, "rooms": Rooms, "loose": Loose,
}

func newPart(n *yaml.Node, shape Shape) Part {
	return Part{
		Pos: n.Pos, Shape: shape, Chance: dice.One, Fill: dice.One, Facing: Natural,
		From: 90, To: 270, Step: [2]int{2, 2}, Fence: Fence{Gaps: Span{1, 1}}, Broken: dice.One / 4,
	}
}

func parsePart(n *yaml.Node) Part {
	names := grammar.Part.Leads()
	i, ok := oneKeyOf(n, "part", names)
	p := newPart(n, meaningOf(names[i], shapes))
	if !ok {
		return p
	}
	switch p.Shape {
	case Ring, Arc:
		p.Facing = Inward
	case Loose:
		p.Facing = Random
	}
	form := grammar.Part.Of[i]
	readKeys(n, form, p.partFields().with(fields{names[i]: &p.Prop}))
	required := form.Required()
	if p.Shape == Loose && n.Get("size") == nil {
		required = append(required, "radius")
	}
	n.Require(required...)
	p.Salt = p.Prop.Salt + uint64(p.Shape)
	return p
}

// partFields has the keys of all the shapes.
func (p *Part) partFields() fields {
	return p.fields().with(fields{
		"at":       &p.At,
		"chance":   &p.Chance,
		"where":    &p.Where,
		"facing":   &p.Facing,
		"optional": &p.Optional,
		"same":     &p.Same,
		"radius":   &p.Radius,
		"count":    &p.Count,
		"size":     &p.Size,
		"fill":     &p.Fill,
		"from":     &p.From,
		"to":       &p.To,
		"step":     &p.Step,
		"floor":    &p.Floor,
		"broken":   &p.Broken,
		"rubble":   &p.Rubble,
	})
}
