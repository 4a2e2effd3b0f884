package lang

import (
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/dress/internal/dice"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
	"github.com/propmaster/propmaster/requests"
)

// reader reads one key's value. The functions here make readers that store what they read.
type reader = func(*yaml.Node)

func into[T any](field *T, parse func(*yaml.Node) T) reader {
	return func(n *yaml.Node) { *field = parse(n) }
}

func intInto(field *int, lo, hi int) reader {
	return func(n *yaml.Node) { *field = n.IntIn(lo, hi) }
}

func spanInto(field *Span, lo, hi int) reader {
	return func(n *yaml.Node) { *field = parseSpan(n, lo, hi) }
}

func spansInto(field *[2]Span, lo, hi int) reader {
	return pairOf(func(i int, n *yaml.Node) { field[i] = parseSpan(n, lo, hi) })
}

func stepInto(field *[2]int) reader {
	return pairOf(func(i int, n *yaml.Node) { field[i] = n.IntIn(1, 64) })
}

func pairOf(read func(int, *yaml.Node)) reader {
	return func(n *yaml.Node) {
		if len(n.Items()) != 2 {
			n.Errorf("expected two values, such as [4, 6]")
			return
		}
		read(0, n.Items()[0])
		read(1, n.Items()[1])
	}
}

func parseEach[T any](n *yaml.Node, parse func(*yaml.Node) T) (list []T) {
	for _, item := range n.OneOrMore() {
		list = append(list, parse(item))
	}
	if len(list) == 0 {
		n.Errorf("the list is empty")
	}
	return list
}

func parseWord(n *yaml.Node) Word {
	return Word{requests.Fold(strings.TrimSpace(n.Text())), n.Pos}
}

func parseWords(n *yaml.Node) []Word { return parseEach(n, parseWord) }

func parseChance(n *yaml.Node) dice.Chance { return dice.ChanceOf(n.FloatIn(0, 1)) }

func parseFacing(n *yaml.Node) Facing {
	return Facing(n.OneOf("facing", "s", "e", "n", "w", "any", "in", "out"))
}

func parseSpan(n *yaml.Node, lo, hi int) Span {
	first, last, isRange := strings.Cut(n.Text(), "..")
	if !isRange {
		last = first
	}
	a, errA := strconv.Atoi(strings.TrimSpace(first))
	b, errB := strconv.Atoi(strings.TrimSpace(last))
	switch {
	case errA != nil || errB != nil:
		n.Errorf("expected a whole number or a range such as 3..6, not %q", n.Text())
	case a > b:
		n.Errorf("the range %s runs backwards", n.Text())
	case a < lo || b > hi:
		n.Errorf("expected numbers from %d to %d, not %s", lo, hi, n.Text())
	default:
		return Span{a, b}
	}
	return Span{lo, lo}
}

// parseAmount reads a number up to the limit, or a map that makes it follow a layer.
func parseAmount(n *yaml.Node, limit, unit float64) Amount {
	number := func(n *yaml.Node) int64 {
		v := n.FloatIn(0, limit)
		if v > 0 {
			return max(int64(v*unit), 1)
		}
		return 0
	}
	if n.Kind != yaml.Map {
		v := number(n)
		return Amount{From: v, To: v}
	}
	var a Amount
	bounds := [2]int{0, NumberMax}
	n.Read(yaml.Keys{
		"layer": into(&a.Layer, parseWord), "from": into(&a.From, number), "to": into(&a.To, number),
		"between": pairOf(func(i int, n *yaml.Node) { bounds[i] = int(n.FloatIn(0, 1) * NumberMax) }),
	})
	n.Require("layer", "from", "to")
	a.Lo = bounds[0]
	a.Hi = bounds[1]
	if a.Lo >= a.Hi {
		n.Get("between").Errorf("the first number must be below the second")
	}
	return a
}

func parseWeight(n *yaml.Node) Amount { return parseAmount(n, 1e6, WeightUnit) }
