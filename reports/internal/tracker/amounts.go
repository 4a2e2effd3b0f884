package tracker

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/lazy"
	"github.com/propmaster/propmaster/requests"
)

// amounts is the numbers of one column that have one unit.
type amounts struct {
	name string
	of   map[*Item]float64
}

var (
	amountText = lazy.Regexp(`^(-?)([^\d\s.,()-]{0,4})\s*(-?)(\d(?:[\d.,'’\s]*\d)?)\s*([^\d\s.,()-]{0,8})$`)
	// groupedDigits has marks only between groups of three, and perhaps one more before the fraction.
	groupedDigits = lazy.Regexp(`^([1-9]\d{0,2}(?:([^\d])\d{3})+|\d+)(?:([.,])(\d+))?$`)
	decimalComma  = lazy.Regexp(`\d,\d\d?(\D|$)`)
)

// readAmount takes "1,200.50", "$12" or "12,50 €". A lone mark before three digits is read by the column's habit.
func readAmount(text string, commaIsDecimal bool) (amount float64, unit string, ok bool) {
	parts := amountText().FindStringSubmatch(norm.NFKC.String(text))
	if parts == nil {
		return 0, "", false
	}
	digits := groupedDigits().FindStringSubmatch(parts[4])
	if digits == nil || digits[2] != "" && digits[2] == digits[3] {
		return 0, "", false
	}
	whole := digits[1]
	groupMark := digits[2]
	fraction := digits[4]
	decimalMark := "."
	if commaIsDecimal {
		decimalMark = ","
	}
	if fraction == "" && groupMark == decimalMark && strings.Count(whole, groupMark) == 1 {
		whole, fraction, _ = strings.Cut(whole, groupMark)
	}
	whole = strings.Join(digitRun().FindAllString(whole, -1), "")
	amount, err := strconv.ParseFloat(parts[1]+parts[3]+whole+"."+fraction+"0", 64)
	return amount, parts[2] + parts[5], err == nil
}

// amounts reads a column. A number in a row that orders several props is shared among them, so the sum is that of the order's own cells.
func (s *Status) amounts(column string) (series []amounts, unread diag.List) {
	commaIsDecimal := slices.ContainsFunc(s.Order.Props, func(p *requests.Prop) bool { return decimalComma().MatchString(p.Value(column)) })
	inRow := s.itemsInRow()
	byUnit := map[string]map[*Item]float64{}
	for _, item := range s.Items {
		text := item.Value(column)
		if strings.Trim(text, "-–— ") == "" || item.State == requests.Cut {
			continue
		}
		amount, unit, ok := readAmount(text, commaIsDecimal)
		written, at := item.Cell(column)
		if !ok {
			unread.Warnf(at, "the %s of %q is left out of the sums: %q is no number", strings.ToLower(column), item.ID, text)
			continue
		}
		if written != "" {
			amount /= float64(max(inRow[item], 1))
		}
		if byUnit[unit] == nil {
			byUnit[unit] = map[*Item]float64{}
		}
		byUnit[unit][item] = amount
	}
	return seriesOf(column, byUnit), unread
}

// seriesOf never adds up two units. Plain numbers go with the currency, if there is only one.
func seriesOf(column string, byUnit map[string]map[*Item]float64) (series []amounts) {
	units := slices.Sorted(maps.Keys(byUnit))
	if len(units) == 2 && units[0] == "" && strings.ContainsFunc(units[1], func(r rune) bool { return unicode.Is(unicode.Sc, r) }) {
		maps.Copy(byUnit[units[1]], byUnit[""])
		units = units[1:]
	}
	for _, unit := range units {
		name := column
		if len(units) > 1 && unit != "" {
			name += " (" + unit + ")"
		}
		series = append(series, amounts{name, byUnit[unit]})
	}
	if series == nil {
		return []amounts{{name: column}}
	}
	return series
}

// itemsInRow counts, for each item, the items that its row orders.
func (s *Status) itemsInRow() map[*Item]int {
	counts := map[*Item]int{}
	for _, row := range slices.Concat(s.Order.ByFacing().Tables()...) {
		items := map[*Item]bool{}
		for _, p := range row {
			items[s.Find(p.ID)] = true
		}
		for item := range items {
			counts[item] = len(items)
		}
	}
	return counts
}

// UnreadAmounts warns of each cell in the columns of Sum that is no number.
func (s *Status) UnreadAmounts() (diags requests.Diagnostics) {
	for _, column := range s.Sum {
		_, unread := s.amounts(column)
		diags = append(diags, unread...)
	}
	return diags
}
