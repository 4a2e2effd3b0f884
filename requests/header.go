package requests

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/propmaster/propmaster/internal/format/table"
	"github.com/propmaster/propmaster/internal/lazy"
)

// idHeaders are the headers of a column of ids. The first that has values wins.
var idHeaders = []string{
	"id, prop id, asset id, sprite id, item id, object id, identifier, slug",
	"prop, props, prop name",
	"file, files, file name, file names, path, file path, png, output file, target file, sprite file, image file, asset path, sprite path",
	"constant, const, key, sprite key, asset key, texture key",
	"sprite, sprites, sprite name, texture, image",
	"asset, assets, asset name",
	"name, item, item name, object, object name, title",
}

const doneHeaders = "done, complete, completed, finished, delivered, ✓, ✔, ✅, ☑"

// meaning is what a header stands for. Of two columns with one meaning, the lower rank has it.
type meaning struct {
	field string
	rank  int
}

var meanings = func() map[string]meaning {
	index := map[string]meaning{}
	for rank, list := range idHeaders {
		for header := range strings.SplitSeq(list, ",") {
			index[headerKey(header)] = meaning{idField, rank}
		}
	}
	for _, f := range append(slices.Clip(fields), field{name: doneField, headers: doneHeaders}) {
		for rank, header := range slices.Backward(strings.Split(f.name+","+f.headers, ",")) {
			index[headerKey(header)] = meaning{f.name, rank}
		}
	}
	return index
}()

var (
	headerUnit  = lazy.Regexp(`(?i)\s*(?:[(\[]\s*(?:in\s+)?([^()\[\]]*?)\s*[)\]]|[\s_](?:in\s+)?(m|cm|mm|ft|px|metres|meters))\s*$`)
	peopleWords = []string{"role", "email", "phone", "contact", "timezone", "rate", "discord", "version", "license", "licence"}
)

func headerKey(header string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPunct(r) && r != '#' || unicode.Is(unicode.Variation_Selector, r) {
			return -1
		}
		return r
	}, Fold(header))
}

// meaning looks a header up, in the team's own settings first. The field is "" for one of the team's own columns.
func (o *Options) meaning(header string) (m meaning, unit string) {
	withoutUnit := header
	if found := headerUnit().FindStringSubmatch(header); found != nil {
		withoutUnit = strings.TrimSuffix(header, found[0])
		unit = strings.ToLower(found[1] + found[2])
	}
	for name, mapped := range o.Columns {
		if sameHeader(mapped, header) {
			return meaning{meanings[headerKey(name)].field, -1}, unit
		}
	}
	m, ok := meanings[headerKey(header)]
	if !ok && !table.IsComputed(header) {
		m = meanings[headerKey(withoutUnit)]
	}
	switch {
	case o.hasNone(m.field):
		m = meaning{}
	case m.field == sizeField && strings.HasPrefix(unit, "tile"):
		m.field = "Footprint"
	case m.field == "Footprint" && (unit == "px" || unit == "pixels"):
		m.field = sizeField
	case m.field == heightField && metresPer[unit] == 0 && unit != "px":
		unit = ""
	}
	return m, unit
}

// section is a header and the rows under it. A sheet or a CSV file may hold several.
type section struct {
	file  *table.File
	table *table.Table
	// header and end are rows of the table. The end is the first that is not the section's.
	header, end int
	// columns holds the place of each field, and of each of the team's own columns.
	columns map[string]int
	// names lists those but the id's, from left to right.
	names []string
	// weak says that the ids are under a header such as Name, and that nothing else speaks of art.
	weak bool
	// width is the column that, with Height, gives the canvas in pixels, or -1.
	width int
	unit  string
	dates string
}

// headerScore counts the headers in a row that mean something. It is 0 if none is an id's.
func (o *Options) headerScore(row *table.Row) int {
	known := 0
	hasID := false
	for _, column := range row.Filled() {
		const longest = 60
		if text := row.Cells[column].Text; len(text) <= longest {
			if m, _ := o.meaning(text); m.field != "" {
				known = known + 1
				hasID = hasID || m.field == idField
			}
		}
	}
	if !hasID {
		return 0
	}
	return known
}

// findHeader returns the row among a grid's first that looks most like a header, or -1.
func (o *Options) findHeader(t *table.Table) int {
	const titleRows = 30
	best := -1
	bestScore := 0
	seen := 0
	for i := 0; i < len(t.Rows) && seen < titleRows && bestScore < 5; i++ {
		filled := len(t.Rows[i].Filled())
		seen += min(filled, 1)
		// A title such as "Props" is alone in its row.
		if score := o.headerScore(&t.Rows[i]); score > 0 && 2*score+min(filled-1, 1) > bestScore {
			best = i
			bestScore = 2*score + min(filled-1, 1)
		}
	}
	return best
}

// sections cuts a table at its headers. In a grid, a further one follows an empty row or a title, or repeats the last.
func (o *Options) sections(f *table.File, t *table.Table) []*section {
	if t.Kind != table.Grid {
		return []*section{{file: f, table: t, end: len(t.Rows)}}
	}
	first := o.findHeader(t)
	if first < 0 {
		return nil
	}
	all := []*section{{file: f, table: t, header: first, end: len(t.Rows)}}
	for i := first + 1; i < len(t.Rows); i++ {
		last := all[len(all)-1]
		repeats := slices.EqualFunc(t.Rows[i].Cells, t.Rows[last.header].Cells, func(a, b table.Cell) bool { return a.Text == b.Text && !a.Merged })
		if repeats && len(t.Rows[i].Filled()) > 1 || len(t.Rows[i-1].Filled()) <= 1 && o.headerScore(&t.Rows[i]) > 1 {
			last.end = i
			if last.title(i) != nil && i-2 >= last.header && len(t.Rows[i-2].Filled()) == 0 {
				last.end--
			}
			all = append(all, &section{file: f, table: t, header: i, end: len(t.Rows)})
		}
	}
	return all
}

// title returns the cell that stands alone just above a header, or nil.
func (s *section) title(header int) *table.Cell {
	if header > 0 {
		if above := &s.table.Rows[header-1]; len(above.Filled()) == 1 {
			return &above.Cells[above.Filled()[0]]
		}
	}
	return nil
}

func (s *section) headers() []table.Cell { return s.table.Rows[s.header].Cells }

func (s *section) rows() []table.Row { return s.table.Rows[s.header+1 : s.end] }

// column returns -1 if the section has none for the name.
func (s *section) column(name string) int {
	if column, ok := s.columns[name]; ok {
		return column
	}
	return -1
}

func (s *section) values(column int) []string {
	var values []string
	for _, row := range s.rows() {
		if text := row.Cell(column).Text; !isBlank(text) {
			values = append(values, text)
		}
	}
	return values
}

// readHeader gives each column its meaning.
func (s *section) readHeader(o *Options) {
	s.columns = map[string]int{}
	s.width = -1
	ranks := map[string]int{}
	for column, header := range s.headers() {
		m, unit := o.meaning(header.Text)
		if m.field == "" || header.Merged || m.rank >= 0 && !s.bearsOut(o, column) {
			continue
		}
		if m.field == idField && len(s.values(column)) == 0 {
			m.rank += 2 * len(idHeaders)
		}
		if rank, taken := ranks[m.field]; !taken || m.rank < rank {
			s.columns[m.field] = column
			ranks[m.field] = m.rank
			if m.field == heightField {
				s.unit = unit
			}
		}
	}
	s.findWidth()
	s.dates = cmp.Or(o.Dates, dateOrder(s.values(s.column(dueField))))
	s.weak = s.table.Kind != table.Records && s.isWeak(ranks[idField])
	s.nameColumns()
}

func (s *section) isWeak(idRank int) bool {
	vague := idRank == len(idHeaders)-1 || idRank >= 0 && slices.Contains([]string{"key", "constant"}, headerKey(s.table.Rows[s.header].Cell(s.column(idField)).Text))
	return vague && len(s.columns) == 1
}

// aboutPeople tells a list of the team, or of its tools, from one of props.
func (s *section) aboutPeople() bool {
	return slices.ContainsFunc(s.headers(), func(c table.Cell) bool { return slices.Contains(peopleWords, headerKey(c.Text)) })
}

// findWidth sees that a Height beside a Width, in plain whole numbers, is the canvas's and not the prop's.
func (s *section) findWidth() {
	height := s.column(heightField)
	width := slices.IndexFunc(s.headers(), func(c table.Cell) bool { return slices.Contains([]string{"width", "widthpx"}, headerKey(c.Text)) })
	notPixels := func(text string) bool { return strings.Trim(text, "0123456789 px") != "" }
	if height >= 0 && width >= 0 && s.column(sizeField) < 0 && (s.unit == "" || s.unit == "px") && !slices.ContainsFunc(s.values(height), notPixels) {
		s.width = width
		s.columns[sizeField] = height
		delete(s.columns, heightField)
	}
}

// fillerHeader is what programs put over a column that has no name, up to the edge of the sheet.
var fillerHeader = lazy.Regexp(`^(?:Column ?|Unnamed: )\d+$`)

// nameColumns keeps the columns that have no meaning under their headers, made distinct.
func (s *section) nameColumns() {
	byColumn := map[int]string{}
	for name, column := range s.columns {
		byColumn[column] = name
	}
	for column, header := range s.headers() {
		name, known := byColumn[column]
		if !known {
			name = strings.Join(strings.Fields(header.Text), " ")
			m := meanings[headerKey(name)]
			unused := (m.field == idField || fillerHeader().MatchString(name)) && len(s.values(column)) == 0
			if name == "" || name == "#" || header.Merged || column == s.width || unused || table.IsComputed(name) {
				continue
			}
			for s.column(name) >= 0 || fieldNamed(name) != nil || strings.EqualFold(name, idField) || name == doneField {
				name += " 2"
			}
			s.columns[name] = column
		}
		if name != idField {
			s.names = append(s.names, name)
		}
	}
}
