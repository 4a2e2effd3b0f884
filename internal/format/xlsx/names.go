package xlsx

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/internal/format/xlsx/formula"
	"github.com/propmaster/propmaster/internal/lazy"
)

// place is a cell of some sheet.
type place struct {
	sheet       string
	column, row int
}

// names is what the words in a workbook's formulas stand for.
type names struct {
	// defined holds formulas by their name in lower case. A name that is local to a sheet is kept as "sheet!name".
	defined map[string]string
	tables  []namedTable
}

type namedTable struct {
	name, sheet string
	// whole includes the header and the totals, and data does not.
	whole, data Area
	columns     []string
}

func (b *Book) readNames() (*names, error) {
	if b.names != nil {
		return b.names, nil
	}
	n := &names{defined: map[string]string{}}
	for _, e := range b.main.FindElements("definedNames/definedName") {
		key := e.SelectAttrValue("name", "")
		if i := intAttr(e, "localSheetId"); e.SelectAttr("localSheetId") != nil && i < len(b.Sheets) {
			key = b.Sheets[i].Name + "!" + key
		}
		n.defined[strings.ToLower(key)] = e.Text()
	}
	for _, sheet := range b.Sheets {
		tables, err := b.linked(sheet.file, "table")
		if err != nil {
			return nil, err
		}
		for _, p := range tables {
			t := namedTable{name: p.SelectAttrValue("displayName", ""), sheet: sheet.Name}
			t.whole, _ = parseArea(p.SelectAttrValue("ref", ""))
			t.data = t.whole
			t.data.Bottom -= intAttr(p.Element, "totalsRowCount")
			if p.SelectAttrValue("headerRowCount", "1") != "0" {
				t.data.Top++
			}
			for _, column := range p.FindElements("tableColumns/tableColumn") {
				t.columns = append(t.columns, strings.ToLower(unescapeCell(column.SelectAttrValue("name", ""))))
			}
			n.tables = append(n.tables, t)
		}
	}
	b.names = n
	return n, nil
}

// plain writes a formula with references in place of its names and of its parts of tables, as far as they are known.
func (n *names) plain(text string, home place) string {
	// A name may be defined by other names, or by itself.
	const deepest, longest = 4, 1 << 16
	for range deepest {
		before := text
		text = formula.Replace(text, func(t formula.Term) string {
			if t.Selector != "" {
				return n.tablePart(t, home)
			}
			name := strings.ToLower(t.Name)
			meaning := cmp.Or(n.defined[strings.ToLower(home.sheet)+"!"+name], n.defined[name])
			if len(meaning) > longest/16 {
				return ""
			}
			if strings.ContainsAny(meaning[strings.LastIndexByte(meaning, '!')+1:], "+-*/&") {
				return "(" + meaning + ")"
			}
			return meaning
		})
		if text == before || len(text) > longest {
			break
		}
	}
	return text
}

var (
	selectorItem   = lazy.Regexp(`\[((?:[^\[\]']|'.)*)\]`)
	selectorEscape = lazy.Regexp(`'(.)`)
)

// tablePart gives the reference for a term such as Props[Cost] or Props[[#This Row],[Cost]], or "".
func (n *names) tablePart(term formula.Term, home place) string {
	i := slices.IndexFunc(n.tables, func(t namedTable) bool {
		return strings.EqualFold(t.name, term.Name) || term.Name == "" && t.sheet == home.sheet && t.whole.Contains(home.column, home.row)
	})
	if i < 0 {
		return ""
	}
	t := n.tables[i]
	area := t.data
	var columns []int
	for _, m := range selectorItem().FindAllStringSubmatch(strings.ToLower(term.Selector), -1) {
		column := slices.Index(t.columns, selectorEscape().ReplaceAllString(m[1], "$1"))
		switch {
		case m[1] == "#this row":
			area.Top = home.row
			area.Bottom = home.row
		case m[1] == "#all":
			area = t.whole
		case m[1] == "#totals":
			area.Top = t.whole.Bottom
			area.Bottom = t.whole.Bottom
		case m[1] == "#data" || m[1] == "":
		case column >= 0:
			columns = append(columns, t.whole.Left+column)
		default:
			return ""
		}
	}
	if columns != nil {
		area.Left = slices.Min(columns)
		area.Right = slices.Max(columns)
	}
	ref := area.String()
	if area.Top == t.data.Top && !strings.Contains(term.Selector, "#") && !strings.Contains(ref, ":") {
		ref += ":" + ref // a column is a range, even while the table has one row
	}
	return "'" + strings.ReplaceAll(t.sheet, "'", "''") + "'!" + ref
}

// Sums returns the ranges of a sheet that some formula of the workbook adds up from top to bottom.
func (b *Book) Sums(sheet *Sheet) ([]Area, error) {
	names, err := b.readNames()
	if err != nil {
		return nil, err
	}
	found := map[Area]bool{}
	for _, other := range b.Sheets {
		_, err := b.Cells(other, func(c *Cell) error {
			if c.Formula == "" {
				return nil
			}
			formula.Replace(names.plain(c.Formula, place{other.Name, c.Column, c.Row}), func(t formula.Term) string {
				if t.Ref != nil && isAddedUp(t) && strings.EqualFold(cmp.Or(t.Ref.Sheet, other.Name), sheet.Name) {
					found[areaOf(*t.Ref)] = true
				}
				return ""
			})
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return slices.Collect(maps.Keys(found)), nil
}

// isAddedUp tells a range that a function adds up from one that it only compares, and from a sum along one row.
func isAddedUp(t formula.Term) bool {
	if !t.Ref.IsRange || isAlongRow(t.Ref) {
		return false
	}
	switch t.Within {
	case "SUM", "SUBTOTAL", "AGGREGATE":
		return true
	case "SUMIF":
		return t.Argument == 2
	case "SUMIFS":
		return t.Argument == 0
	}
	return false
}

func isAlongRow(r *formula.Ref) bool {
	return r.From.Row >= 0 && r.From.Row == r.To.Row && (r.From.Column != r.To.Column || r.From.Column < 0)
}
