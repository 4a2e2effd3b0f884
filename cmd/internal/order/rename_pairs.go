package order

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/internal/ids"
	"github.com/propmaster/propmaster/requests"
)

// pair is one id and what it becomes.
type pair struct{ from, to string }

// pairsOf spells out the two arguments of a rename. Braces pair up in order, each * of the new name takes
// what the same * of the old one matched, and the members of a family keep their endings.
func pairsOf(order *requests.Order, from, to string) ([]pair, error) {
	if order.Find(from) != nil {
		return []pair{{from, to}}, nil
	}
	olds, err := ids.Expand(from)
	if err != nil {
		return nil, fmt.Errorf("%q: %w", from, err)
	}
	news, err := ids.Expand(to)
	if err != nil {
		return nil, fmt.Errorf("%q: %w", to, err)
	}
	if len(olds) != len(news) {
		return nil, fmt.Errorf("%q has %d names and %q has %d; give both the same braces, as in 'oak_{1..3}' 'beech_{1..3}'", from, len(olds), to, len(news))
	}
	var pairs []pair
	for i := range olds {
		found, err := members(order, olds[i], news[i])
		if err != nil {
			return nil, err
		}
		pairs = append(pairs, found...)
	}
	return pairs, checkDistinct(pairs)
}

// members gives the pairs of one glob, family or id.
func members(order *requests.Order, from, to string) (pairs []pair, err error) {
	if strings.ContainsAny(from, "*?") {
		return globPairs(order, from, to)
	}
	if order.Find(from) != nil || order.Find(to) != nil {
		return []pair{{from, to}}, nil
	}
	for _, prop := range order.Props {
		if order.Family(prop) == requests.Fold(from) || requests.Fold(prop.Model) == requests.Fold(from) {
			pairs = append(pairs, pair{prop.ID, to + ending(prop.ID, from)})
		}
	}
	if pairs == nil {
		pairs = []pair{{from, to}} // the edit says that neither is in the order
	}
	return pairs, nil
}

// ending returns what follows a family's name in a member's id, as the order spells it.
func ending(id, family string) string {
	for i := range id {
		if requests.Fold(id[:i]) == requests.Fold(family) {
			return id[i:]
		}
	}
	return ""
}

func globPairs(order *requests.Order, from, to string) (pairs []pair, err error) {
	wildcards := func(text string) string {
		return strings.Map(func(r rune) rune {
			if r == '*' || r == '?' {
				return r
			}
			return -1
		}, text)
	}
	if wildcards(from) != wildcards(to) {
		return nil, fmt.Errorf("%q must have the same wildcards as %q, as in 'oak_*' 'beech_*'", to, from)
	}
	expression := strings.NewReplacer(`\*`, `(.*)`, `\?`, `(.)`).Replace(regexp.QuoteMeta(from))
	glob, err := regexp.Compile(`(?i)^` + expression + `$`)
	if err != nil {
		return nil, err
	}
	for _, prop := range order.Props {
		if matched := glob.FindStringSubmatch(prop.ID); matched != nil {
			pairs = append(pairs, pair{prop.ID, fillWildcards(to, matched[1:])})
		}
	}
	if pairs == nil {
		return nil, fmt.Errorf("no prop in the order matches %q", from)
	}
	return pairs, nil
}

func fillWildcards(glob string, parts []string) string {
	var id strings.Builder
	for _, r := range glob {
		if r != '*' && r != '?' {
			id.WriteRune(r)
			continue
		}
		id.WriteString(parts[0])
		parts = parts[1:]
	}
	return id.String()
}

func checkDistinct(pairs []pair) error {
	for _, side := range []func(pair) string{func(p pair) string { return p.from }, func(p pair) string { return p.to }} {
		seen := map[string]bool{}
		for _, p := range pairs {
			key := requests.Fold(side(p))
			if seen[key] {
				return fmt.Errorf("the rename names %q twice", side(p))
			}
			seen[key] = true
		}
	}
	return nil
}

// respelt guesses what a family or a glob becomes when its members are renamed: the start that changed in the ids changes in it too.
func (r *renaming) respelt(pattern string) string {
	if strings.EqualFold(pattern, r.given.from) {
		return r.given.to
	}
	for _, p := range r.pairs {
		from := []rune(p.from)
		to := []rune(p.to)
		for len(from) > 0 && len(to) > 0 && from[len(from)-1] == to[len(to)-1] {
			from = from[:len(from)-1]
			to = to[:len(to)-1]
		}
		if rest, ok := strings.CutPrefix(requests.Fold(pattern), requests.Fold(string(from))); ok {
			return string(to) + rest
		}
	}
	return pattern
}

// newID returns the id that a prop or a sprite has after the rename.
func (r *renaming) newID(id string) string {
	if to, isSprite := r.sprites[id]; isSprite {
		return to
	}
	if i := slices.IndexFunc(r.pairs, func(p pair) bool { return p.from == id }); i >= 0 {
		return r.pairs[i].to
	}
	return id
}
