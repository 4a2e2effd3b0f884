package lang

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/internal/grammar"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
	"github.com/propmaster/propmaster/requests"
)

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

func parseWhole(n *yaml.Node, form grammar.Form) int { return n.IntIn(int(form.Min), int(form.Max)) }

func parseNumber(n *yaml.Node, form grammar.Form) float64 {
	if form.Min == form.Max {
		return n.Float()
	}
	return n.FloatIn(form.Min, form.Max)
}

func parseChoice[T any](n *yaml.Node, form grammar.Form, words map[string]T) T {
	return meaningOf(form.Words[n.OneOf(form.Name, form.Words...)], words)
}

// parseChoices reads one or more words that each stand for some bits of a set.
func parseChoices[T ~int](n *yaml.Node, form grammar.Form, words map[string]T) (set T) {
	parse := func(n *yaml.Node) T { return parseChoice(n, form.As(grammar.Choice), words) }
	for _, bits := range parseEach(n, parse) {
		set |= bits
	}
	return set
}

// meaningOf looks up a word that the grammar declares. The schema's tests try every such word.
func meaningOf[T any](word string, words map[string]T) T {
	value, known := words[word]
	if !known {
		panic(fmt.Sprintf("lang: the declared word %q has no meaning", word))
	}
	return value
}

func readPair[T any](n *yaml.Node, form grammar.Form, pair *[2]T, parse func(*yaml.Node, grammar.Form) T) {
	if len(n.Items()) != len(pair) {
		n.Errorf("expected two values, such as [4, 6]")
		return
	}
	for i, item := range n.Items() {
		pair[i] = parse(item, form.Of[0])
	}
}

func parseSpan(n *yaml.Node, form grammar.Form) Span {
	lo := int(form.Min)
	hi := int(form.Max)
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

// parseAmount reads a number, or a map that makes it follow a layer or a distance. The result has so many units to 1.
func parseAmount(n *yaml.Node, form grammar.Form, unit float64) Amount {
	byDistance := form.Of[0]
	form = form.Of[1]
	number := func(n *yaml.Node) int64 {
		v := parseNumber(n, form.As(grammar.Number))
		if v > 0 {
			return max(int64(v*unit), 1)
		}
		return 0
	}
	if n.Kind != yaml.Map {
		v := number(n)
		return Amount{From: v, To: v}
	}
	if n.Get("distance") != nil {
		return parseDistance(n, byDistance, number)
	}
	var a Amount
	between := [2]float64{0, 1}
	readMap(n, form.As(grammar.Object), fields{
		"layer":   &a.Layer,
		"from":    into(&a.From, number),
		"to":      into(&a.To, number),
		"between": func(n *yaml.Node, form grammar.Form) { readPair(n, form, &between, parseNumber) },
	})
	a.Lo = int(between[0] * NumberMax)
	a.Hi = int(between[1] * NumberMax)
	if a.Lo >= a.Hi {
		n.Get("between").Errorf("the first number must be below the second")
	}
	return a
}

func parseWeight(n *yaml.Node) Amount { return parseAmount(n, grammar.Weight, WeightUnit) }
