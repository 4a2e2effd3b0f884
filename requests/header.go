package requests

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/propmaster/propmaster/internal/format/table"
	"github.com/propmaster/propmaster/internal/ids"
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
		unit = unitIn(found[1] + found[2])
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
	case m.field == sizeField && unit == inTiles:
		m.field = "Footprint"
	case m.field == "Footprint" && unit == inPixels:
		m.field = sizeField
	case m.field == sizeField && slices.Contains([]string{"kb", "mb", "bytes"}, unit):
		m = meaning{}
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
	// units holds the unit that a field's header gives.
	units map[string]string
	dates string

	// left and right bound the columns of a list that has another beside it. Right is the first that is not the list's, or 0.
	left, right int
	// lent holds the headers of a section that has none of its own.
	lent      []table.Cell
	certainty certainty
	// dropped is the reason why a guessed section is not read.
	dropped string
	// items marks the rows of a list that are props. It is nil if all are. wordy holds further rows that are, unless their id is taken.
	items map[int]bool
	wordy []int
	// glosses holds, by row, what follows the name in the id's cell.
	glosses    map[int]string
	hasFolders bool
}

// headerScore counts the headers in a row that mean something. It is 0 if none is an id's.
func (o *Options) headerScore(row *table.Row) int {
	known := 0
	hasID := false
	for _, column := range row.Filled() {
		const longest = 60
		if text := row.Cells[column].Text; len(text) <= longest {
			if m, _ := o.meaning(text); m.field != "" {
				known++
				hasID = hasID || m.field == idField
			}
		}
	}
	if !hasID {
		return 0
	}
	return known
}

// titleRows is how many filled rows may stand above a header.
const titleRows = 30

// findHeader returns the row among a grid's first that looks most like a header, or -1.
func (o *Options) findHeader(t *table.Table) int {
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

// gridSections cuts a grid at its headers. A further one follows an empty row or a title, or repeats the last.
func (o *Options) gridSections(f *table.File, t *table.Table) []*section {
	first := o.firstHeader(t)
	if first < 0 {
		if s := withoutHeader(f, t); s != nil {
			return []*section{s}
		}
		return nil
	}
	all := []*section{{file: f, table: t, header: first, end: len(t.Rows)}}
	for i := first + 1; i < len(t.Rows); i++ {
		last := all[len(all)-1]
		row := &t.Rows[i]
		repeats := slices.EqualFunc(row.Cells, t.Rows[last.header].Cells, func(a, b table.Cell) bool { return a.Text == b.Text && !a.Merged })
		follows := len(t.Rows[i-1].Filled()) <= 1 && len(row.Filled()) > 1
		if repeats && len(row.Filled()) > 1 || follows && (o.headerScore(row) > 1 || last.isFollowedByList(o, i)) {
			last.end = i
			if last.title(i) != nil && i-2 >= last.header && len(t.Rows[i-2].Filled()) == 0 {
				last.end--
			}
			all = append(all, &section{file: f, table: t, header: i, end: len(t.Rows)})
		}
	}
	return all
}

// isFollowedByList reports whether a row starts a list with another word over its ids. A prop's row such as "Tree, tall"
// has the same words, so the row must also stand after an empty one, and have capitals if the section's header has.
func (s *section) isFollowedByList(o *Options, i int) bool {
	rows := s.table.Rows
	afterGap := len(rows[i-1].Filled()) == 0 || i >= 2 && len(rows[i-2].Filled()) == 0
	startsSmall := func(c table.Cell) bool { return strings.IndexFunc(c.Text, unicode.IsLower) == 0 }
	return afterGap && o.headsList(&rows[i]) && (slices.ContainsFunc(s.headers(), startsSmall) || !slices.ContainsFunc(rows[i].Cells, startsSmall))
}

// firstHeader also takes a header with another word over the ids: one above the usual header, or any if there is no usual one.
func (o *Options) firstHeader(t *table.Table) int {
	usual := o.findHeader(t)
	alone := -1
	seen := 0
	for i := 0; i < len(t.Rows) && i != usual && seen < titleRows; i++ {
		row := &t.Rows[i]
		filled := row.Filled()
		seen += min(len(filled), 1)
		namesThings := slices.ContainsFunc(filled, func(x int) bool { return thingHeader().MatchString(row.Cells[x].Text) })
		switch {
		case usual < 0 && len(filled) > 0 && ids.IsArtFile(row.Cells[filled[0]].Text):
			return -1
		case o.headsList(row) && (usual < 0 || usual > i+2), usual < 0 && len(filled) > 1 && (namesThings || o.namesArtField(row)):
			return i
		case len(filled) > 2 && usual < 0:
			return -1 // this is the header, or there is none
		case len(filled) > 1 && usual < 0:
			alone = -1
		case namesThings && seen == 1:
			alone = i
		}
	}
	if usual < 0 {
		return alone
	}
	return usual
}

func (o *Options) namesArtField(row *table.Row) bool {
	return slices.ContainsFunc(row.Cells, func(c table.Cell) bool {
		m, _ := o.meaning(c.Text)
		return slices.Contains(artFields, m.field)
	})
}

// title returns the cell that stands alone just above a header, or nil.
func (s *section) title(header int) *table.Cell {
	if header > 0 {
		if above := &s.table.Rows[header-1]; len(s.filled(above)) == 1 {
			return &above.Cells[s.filled(above)[0]]
		}
	}
	return nil
}

func (s *section) headers() []table.Cell {
	if s.lent != nil {
		return s.lent
	}
	return s.table.Rows[s.header].Cells
}

// pos is the place of the header, or of the first row if the section has no header of its own.
func (s *section) pos() Pos {
	if s.lent != nil {
		return s.table.Rows[s.header+1].Pos
	}
	return s.table.Rows[s.header].Pos
}

func (s *section) rows() []table.Row { return s.table.Rows[s.header+1 : s.end] }

// column returns -1 if the section has none for the name.
func (s *section) column(name string) int {
	if column, ok := s.columns[name]; ok {
		return column
	}
	return -1
}

func (s *section) values(column int) []string {
	if column < 0 {
		return nil
	}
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
	s.units = map[string]string{}
	s.width = -1
	ranks := map[string]int{}
	used := s.usedColumns()
	for column, header := range s.headers() {
		if header.Text == "" || header.Merged || !s.holds(column) {
			continue
		}
		m, unit := o.meaning(header.Text)
		// Looking at a column's values costs a pass over the rows, so it is done only where that can change the choice.
		if rank, taken := ranks[m.field]; m.field == "" || taken && rank <= m.rank {
			continue
		}
		if m.rank >= 0 && !s.bearsOut(o, column, used[column]) {
			continue
		}
		if m.field == idField && !used[column] {
			m.rank += 2 * len(idHeaders)
		}
		if rank, taken := ranks[m.field]; !taken || m.rank < rank {
			s.columns[m.field] = column
			ranks[m.field] = m.rank
			s.units[m.field] = unit
		}
	}
	s.findWidth()
	s.dates = cmp.Or(o.Dates, dateOrder(s.values(s.column(dueField))))
	if !used[s.column(idField)] && o.Columns["id"] == "" && s.table.Kind <= table.Markdown {
		s.guessIDs(o)
	}
	s.weak = s.table.Kind != table.Records && s.certainty == certain && s.isWeak(ranks[idField])
	s.nameColumns(used)
	if s.column(idField) >= 0 {
		s.findGlosses()
		s.findFolders()
	}
}

// usedColumns marks the columns that have a value in some row.
func (s *section) usedColumns() map[int]bool {
	used := map[int]bool{}
	for _, row := range s.rows() {
		for column := range row.Cells {
			if !isBlank(row.Cells[column].Text) {
				used[column] = true
			}
		}
	}
	return used
}

func (s *section) isWeak(idRank int) bool {
	if s.column(idField) < 0 || len(s.columns) > 1 {
		return false
	}
	return idRank == len(idHeaders)-1 || idRank >= 0 && slices.Contains([]string{"key", "constant"}, headerKey(s.headers()[s.column(idField)].Text))
}

// aboutPeople tells a list of the team, or of its tools, from one of props.
func (s *section) aboutPeople() bool {
	return slices.ContainsFunc(s.headers(), func(c table.Cell) bool { return slices.Contains(peopleWords, headerKey(c.Text)) })
}

// findWidth sees that a Height beside a Width, in plain whole numbers, is the canvas's and not the prop's.
func (s *section) findWidth() {
	height := s.column(heightField)
	width := slices.IndexFunc(s.headers()[s.left:], func(c table.Cell) bool { return slices.Contains([]string{"width", "widthpx"}, headerKey(c.Text)) })
	notPixels := func(text string) bool { return strings.Trim(text, "0123456789 px") != "" }
	if height >= 0 && width >= 0 && s.holds(s.left+width) && s.column(sizeField) < 0 && (s.units[heightField] == "" || s.units[heightField] == inPixels) && !slices.ContainsFunc(s.values(height), notPixels) {
		s.width = s.left + width
		s.columns[sizeField] = height
		delete(s.columns, heightField)
	}
}

// fillerHeader is what programs put over a column that has no name, up to the edge of the sheet.
var fillerHeader = lazy.Regexp(`^(?:Column ?|Unnamed: )\d+$`)

// distinct adds " 2" to a name until no column has it. Users have stored such names, so only very many repeats are numbered.
func (s *section) distinct(header string, repeats map[string]int) string {
	const mostAppended = 16
	repeats[header]++
	name := header
	if repeats[header] > mostAppended {
		name += " " + strconv.Itoa(repeats[header])
	}
	for s.column(name) >= 0 || fieldNamed(name) != nil || strings.EqualFold(name, idField) || name == doneField {
		name += " 2"
	}
	return name
}

// nameColumns keeps the columns that have no meaning under their headers, made distinct.
func (s *section) nameColumns(used map[int]bool) {
	repeats := map[string]int{}
	byColumn := map[int]string{}
	for name, column := range s.columns {
		byColumn[column] = name
	}
	for column, header := range s.headers() {
		if !s.holds(column) {
			continue
		}
		name, known := byColumn[column]
		if !known {
			name = strings.Join(strings.Fields(header.Text), " ")
			m := meanings[headerKey(name)]
			unused := (m.field == idField || fillerHeader().MatchString(name)) && !used[column]
			if name == "" || name == "#" || header.Merged || column == s.width || unused || table.IsComputed(name) {
				continue
			}
			name = s.distinct(name, repeats)
			s.columns[name] = column
		}
		if name != idField {
			s.names = append(s.names, name)
		}
	}
}
