package workbook

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/xlsx"
	"github.com/propmaster/propmaster/reports/internal/tracker"
	"github.com/propmaster/propmaster/requests"
)

// Options steer an import.
type Options struct {
	// Prefer settles conflicts: "sheet", "project", or "" to refuse them.
	Prefer string
	// NoBase takes a workbook whose base is damaged as one that has none.
	NoBase bool
	// Trust takes all the edits of a vendor's workbook, and not only their own progress and notes.
	Trust bool
	// ReadOrder reads the file as an order. It is called for one that has no base.
	ReadOrder func() (*requests.Order, diag.List, error)
}

// Difference is one cell that an import applies.
type Difference struct {
	// ID is the id of the prop.
	ID string `json:"id"`
	// Column is "Prop" for a new prop.
	Column string `json:"column"`
	// From is the text that the project has, and To the text that it gets.
	From string `json:"from"`
	To   string `json:"to"`
	diag.Pos
}

// Import is the plan for merging a sheet into the project.
type Import struct {
	// Differences are for showing, and Changes for requests.Order.Edit.
	Differences []Difference
	Changes     []requests.Change
	// Based says that the sheet has a base. Without one, its values are simply taken over the project's.
	Based bool
	// Withheld counts the edits of a vendor's workbook that are left out.
	Withheld int

	name string
	data []byte
	base *base
	// advanced says that the base has changed. restated holds the rows of the base whose status has changed, by id.
	advanced bool
	restated map[string]*baseRow
}

type merger struct {
	*Import
	*tracker.Status
	prefer string
	trust  bool
	diags  diag.List
	// described holds the props by their description. It is nil until a new row is met.
	described map[string][]*requests.Prop
}

// Merge plans a three-way merge of a sheet, its base and the project. If the diagnostics hold an error, the import is refused.
func Merge(s *tracker.Status, name string, data []byte, o Options) (*Import, diag.List, error) {
	m := &merger{Import: &Import{Differences: []Difference{}, name: name, data: data, restated: map[string]*baseRow{}}, Status: s, prefer: o.Prefer, trust: o.Trust}
	rows, b, err := readExported(name, data, s, o.NoBase, &m.diags)
	if err != nil {
		m.diags.Errorf(diag.Pos{File: name}, "%v", err)
		return nil, nil, m.diags
	}
	m.base = b
	m.Based = b != nil
	if !m.Based {
		sheet, diags, err := o.ReadOrder()
		if err != nil {
			return nil, nil, err
		}
		rows = rowsOf(sheet)
		m.diags = diags
		m.base = &base{Rows: map[string]*baseRow{}}
	}
	seen := map[string]diag.Pos{}
	for _, r := range rows {
		if first, again := seen[requests.Fold(r.id)]; again {
			m.diags.Errorf(r.at, "a second row for %q", r.id).Hintf("the first is at %s", cmp.Or(first.Cell, first.String()))
		}
		seen[requests.Fold(r.id)] = r.at
	}
	for _, r := range rows {
		if seen[requests.Fold(r.id)] == r.at {
			m.row(&r, seen)
		}
	}
	return m.Import, m.diags, nil
}

func (m *merger) row(r *row, seen map[string]diag.Pos) {
	key := requests.Fold(r.id)
	item := m.Find(r.id)
	was := m.base.Rows[key]
	switch {
	case item == nil && was != nil:
		if slices.ContainsFunc(r.cells, func(c cell) bool { return !m.same(c, was.Cells[c.column]) }) {
			m.diags.Warnf(r.at, "the edits to %q are not applied: it has left the order since this workbook was exported", r.id)
		}
		return
	case was == nil && m.distrusts():
		m.diags.Warnf(r.at, "the row of %q is skipped: a vendor's workbook cannot add rows", r.id).Hintf(trustHint)
		m.Withheld++
		return
	case item == nil:
		m.checkRetyped(r, seen)
		item = &tracker.Item{Prop: &requests.Prop{ID: r.id}, State: requests.Ordered}
		m.Changes = append(m.Changes, requests.Change{ID: r.id, Add: true, At: r.at})
		m.Differences = append(m.Differences, Difference{r.id, idColumn, "", r.id, r.at})
	}
	if was == nil {
		was = &baseRow{Cells: map[string]string{idColumn: r.id}, Hash: item.Hash, Decision: decision(item.Prop)}
		m.base.Rows[key] = was
		m.advanced = true
	}
	review := item.Review
	var note *cell
	for _, c := range r.cells {
		switch text, take := m.settle(item, was, c); {
		case !take:
		case c.column == reviewColumn:
			note = &c
		case c.column == statusColumn:
			review = m.status(item, was, c, requests.State(text))
		default:
			m.apply(item, was, c, text, requests.Change{Field: c.column, Value: text})
		}
	}
	if note != nil {
		review.Note = note.text
		m.apply(item, was, *note, note.text)
	}
	if review != item.Review {
		m.Changes = append(m.Changes, requests.Change{ID: item.ID, Review: &review, At: r.at})
	}
}

// checkRetyped refuses a new row that is an old one with its id typed over: that would order the prop twice.
func (m *merger) checkRetyped(r *row, seen map[string]diag.Pos) {
	description, _ := r.cell("Description")
	if description.text == "" {
		return
	}
	if m.described == nil {
		m.described = map[string][]*requests.Prop{}
		for _, p := range m.Order.Props {
			m.described[p.Description] = append(m.described[p.Description], p)
		}
	}
	for _, p := range m.described[description.text] {
		if _, present := seen[requests.Fold(p.ID)]; !present && m.base.Rows[requests.Fold(p.ID)] != nil {
			m.diags.Errorf(r.at, "%q looks like the row of %q with a new id", r.id, p.ID).
				Hintf("to rename it, run propmaster order rename %q %q and import again; to order both, keep both rows", p.ID, r.id)
			return
		}
	}
}

// same reports whether a cell says what the text does. Spreadsheet programs change spaces and
// control characters, and people type "1,2" for "1.2 m". None of that counts as an edit.
func (m *merger) same(c cell, text string) bool {
	if c.text == text {
		return true
	}
	words := func(s string) []string {
		return strings.FieldsFunc(norm.NFC.String(s), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	}
	spelt, _ := m.Order.Spell(c.column, c.text) // what cannot be read is compared as it is
	if c.column == statusColumn && spelt == "" {
		spelt = string(requests.Ordered)
	}
	return slices.Equal(words(spelt), words(text))
}

// settle is the three-way merge of one cell. It returns the cell's value, and whether the project should take it.
func (m *merger) settle(item *tracker.Item, was *baseRow, c cell) (text string, take bool) {
	before := was.Cells[c.column]
	now := value(item, c.column)
	if c.text == "" && before == "" || m.same(c, before) && (before != "" || m.Based) {
		return "", false
	}
	if m.same(c, now) {
		m.advance(item, was, c.column, now)
		return "", false
	}
	if m.withholds(item, was, c) {
		return "", false
	}
	text, err := m.Order.Spell(c.column, c.text)
	if err != nil {
		m.diags.Errorf(c.at, "%v", err)
		return "", false
	}
	// A verdict on art that has changed since is no conflict, which --prefer could settle. The status says why it is not taken.
	isStale := c.column == statusColumn && was.Hash != item.Hash && (text == string(requests.Approved) || text == string(requests.Retake))
	if isStale || !m.Based || m.Find(item.ID) == nil || !m.changedInProject(item, was, c.column) || m.prefer == "sheet" {
		return text, true
	}
	if m.prefer == "project" {
		m.diags.Addf(diag.Note, c.at, "the %s of %q stays %q, as the project has it", strings.ToLower(c.column), item.ID, now)
		m.advance(item, was, c.column, text)
		return "", false
	}
	m.diags.Errorf(c.at, "conflict: the %s of %q was %q, and is now %q in the sheet but %q in the project", strings.ToLower(c.column), item.ID, before, text, now).
		Hintf("make them agree, or choose with --prefer sheet or --prefer project")
	return "", false
}

// changedInProject counts only what people changed: a delivery alters a prop's state, but contradicts nobody.
func (m *merger) changedInProject(item *tracker.Item, was *baseRow, column string) bool {
	if column == statusColumn {
		return decision(item.Prop) != was.Decision
	}
	return value(item, column) != was.Cells[column]
}

func (m *merger) advance(item *tracker.Item, was *baseRow, column, text string) {
	was.Cells[column] = text
	m.advanced = true
	if column == statusColumn {
		m.restated[item.ID] = was
	}
}

func (m *merger) apply(item *tracker.Item, was *baseRow, c cell, text string, changes ...requests.Change) {
	for _, change := range changes {
		change.ID = item.ID
		change.At = c.at
		m.Changes = append(m.Changes, change)
	}
	m.Differences = append(m.Differences, Difference{item.ID, c.column, value(item, c.column), text, c.at})
	m.advance(item, was, c.column, text)
}

// status carries out a choice in the Status column, and returns the prop's review after it.
func (m *merger) status(item *tracker.Item, was *baseRow, c cell, chosen requests.State) requests.Review {
	chosen = cmp.Or(chosen, requests.Ordered)
	isVerdict := chosen == requests.Approved || chosen == requests.Retake
	delivered := item.Hash != ""
	if why := m.impossible(item, was, chosen, isVerdict); why != "" {
		m.diags.Warnf(c.at, "%q is not made %s: %s", item.ID, tracker.Label(chosen), why)
		return item.Review
	}
	review := item.Review
	stated := cmp.Or(c.text, string(chosen))
	halted := item.State == requests.Cut || item.State == requests.OnHold
	switch {
	case chosen == requests.Cut || chosen == requests.OnHold:
	case delivered && (isVerdict || chosen == requests.Delivered):
		stated = ""
		if halted {
			stated = string(requests.Ordered)
		}
		review = item.Judged(chosen)
		if !isVerdict {
			review = item.Judged("")
		}
	case chosen == requests.Delivered:
		m.diags.Warnf(c.at, "%q is marked done, but the catalog has no sprite for it", item.ID)
	case chosen == requests.Blockout:
		stated = string(requests.Ordered)
	case delivered && !halted:
		m.diags.Warnf(c.at, "%q has a sprite, so it stays %s", item.ID, item.State).Hintf("to send it back, choose retake")
		return review
	}
	switch {
	case stated == "":
		m.apply(item, was, c, string(chosen))
	case cmp.Or(item.Status, requests.Ordered) != chosen:
		m.apply(item, was, c, string(chosen), requests.Change{Field: statusColumn, Value: stated})
	default:
		m.advance(item, was, statusColumn, string(chosen))
	}
	return review
}

// impossible says why a state cannot be chosen, or gives "".
func (m *merger) impossible(item *tracker.Item, was *baseRow, chosen requests.State, isVerdict bool) string {
	switch {
	case isVerdict && item.Hash == "":
		return "it has no delivered sprite to judge"
	case isVerdict && was.Hash == "":
		return "its sprite came after this workbook was exported; export a new one, and look at it there"
	case isVerdict && was.Hash != item.Hash:
		return "its sprite has changed since this workbook was exported; export a new one, and look at it again"
	case chosen == requests.Blockout && (item.Hash != "" || len(item.Sprites) == 0):
		return "that state comes from the catalog, after propmaster order blockout"
	}
	return ""
}

// Advanced returns the workbook with its base brought up to what was imported, given the order after the changes.
// All else in the workbook stays byte for byte. It returns nil if the workbook need not change.
func (i *Import) Advanced(after *requests.Order) ([]byte, error) {
	if !i.Based || !i.advanced {
		return nil, nil
	}
	for id, was := range i.restated {
		was.Decision = decision(after.Find(id))
	}
	cells, err := i.base.cells()
	if err != nil {
		return nil, err
	}
	book, err := xlsx.Open(i.data)
	if err != nil {
		return nil, err
	}
	data, err := book.ReplaceText(book.Sheet(baseSheet), cells)
	if err != nil {
		return nil, err
	}
	return data, readBack(data, i.base)
}
