package lang

import (
	"strings"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/grammar"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
	"github.com/propmaster/propmaster/requests"
)

func newPick(at diag.Pos) *Pick {
	return &Pick{Pos: at, Weight: Amount{From: WeightUnit, To: WeightUnit}, Chance: dice.One, Facing: Natural}
}

func parsePick(n *yaml.Node) *Pick {
	p := newPick(n.Pos)
	switch {
	case n.Kind == yaml.List:
		p.Options = parseEach(n, parsePick)
	case n.Get("prop") != nil:
		p.Options = make([]*Pick, 1)
		readMap(n, grammar.LongPick, p.optionFields().with(fields{"prop": &p.Options[0]}))
	case n.Kind == yaml.Map:
		for _, e := range n.Entries() {
			p.Options = append(p.Options, parseWeighted(e))
		}
		if len(p.Options) == 0 {
			n.Errorf("no prop is named here")
		}
	default:
		return parseName(n)
	}
	salted := salts{}
	for _, option := range p.Options {
		option.Salt = salted.distinct(option.Salt)
	}
	if len(p.Options) > 0 {
		p.Salt = p.Options[0].Salt
	}
	return p
}

// parseSet gives a pick whose dice do not depend on its members, so that adding one leaves the others' rolls alone.
func parseSet(n *yaml.Node) *Pick {
	p := parsePick(n)
	if p.Name != "" {
		member := p
		p := newPick(n.Pos)
		p.Options = []*Pick{member}
		return p
	}
	p.Salt = 0
	return p
}

func (p *Pick) optionFields() fields {
	return fields{
		"weight":   into(&p.Weight, parseWeight),
		"where":    &p.Where,
		"chance":   &p.Chance,
		"facing":   &p.Facing,
		"optional": &p.Optional,
	}
}

var facingWords = map[string]Facing{
	"s": South, "e": East, "n": North, "w": West, "any": Random, "in": Inward, "out": Outward,
}

func parseName(n *yaml.Node) *Pick {
	p := newPick(n.Pos)
	p.Name = strings.TrimSpace(n.Text())
	p.Salt = dice.Name(requests.Fold(p.Name))
	if rest := placeholder.ReplaceAllString(p.Name, ""); p.Name == "" || strings.ContainsAny(rest, "{}") {
		n.Errorf("%q is no prop's name", p.Name).Hintf("braces hold one placeholder, such as {realm}; write several props as a list")
	}
	return p
}

func parseWeighted(e yaml.Entry) *Pick {
	p := parseName(e.Key)
	switch {
	case e.Value.Kind == yaml.Empty:
		e.Value.Errorf("%s has no weight", e.Name).Hintf("give it one, or quote a name that starts with a {placeholder}")
	case e.Value.Kind == yaml.Map && e.Value.Get("layer") == nil && e.Value.Get("distance") == nil:
		readMap(e.Value, grammar.Options, p.optionFields())
	default:
		p.Weight = parseWeight(e.Value)
	}
	return p
}

// salts has the salts that a list has used. It gives two equal entries different salts, so that they roll different dice.
type salts map[uint64]bool

func (s salts) distinct(salt uint64) uint64 {
	for s[salt] {
		salt = uint64(dice.Die(salt).With(1))
	}
	s[salt] = true
	return salt
}
