package requests

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/internal/format/table"
)

// sectionEdit is what changes in one section.
type sectionEdit struct {
	// added holds the new props that follow each row.
	added map[int][]*draft
	// newColumns are added after the last.
	newColumns []string
	regrouped  bool
	// words caches the team's word for a state, by column.
	words map[[2]string]string
	// dates is nil until a due date is written.
	dates *dateStyle
}

// touch marks a section as one to write again, and returns its changes.
func (e *editor) touch(s *section) *sectionEdit {
	if e.tables[s] == nil {
		e.tables[s] = &sectionEdit{added: map[int][]*draft{}, words: map[[2]string]string{}}
	}
	return e.tables[s]
}

func (e *editor) readOnly(s *section) bool { return slices.Contains(e.source.ReadOnly, s.file.Name) }

func (e *editor) refuseReadOnly(s *section, at Pos, what string) {
	e.diags.Errorf(at, "%s is in %s, which is readonly", what, s.file.Name).Hintf("change it in the sheet that this file is a download of")
}

// place decides where each of a draft's changes is written.
func (e *editor) place(d *draft) {
	e.unshare(d)
	tracked := e.entryOf(d)
	s := d.origin.section
	_, regrouped := d.given[groupField]
	if d.was != nil && d.ID != d.was.ID {
		e.touch(s)
		if e.readOnly(s) {
			e.diags.Errorf(d.at, "%q is in %s, which is readonly", d.was.ID, s.file.Name).
				Hintf("rename it in the sheet that this file is a download of, download that, and run this again")
		}
	}
	if d.was != nil && regrouped && s.column(groupField) < 0 && isMarkdown(s) && !e.readOnly(s) {
		if s.isBeside() {
			e.diags.Errorf(d.at, "%q cannot change its group here: its row holds another list too", d.ID).Hintf("move it in the order's file itself")
		}
		d.moves = true
		e.touch(s)
		e.restate(d)
	}
	if (d.was == nil || d.moves) && !e.findRow(d) {
		return
	}
	for _, name := range inColumnOrder(d.given) {
		e.placeField(d, d.given[name], tracked)
	}
	if tracked.differs(e.source.tracking.entries[Fold(d.formerID)]) {
		e.entries[Fold(d.formerID)] = tracked
	}
}

func isMarkdown(s *section) bool {
	return s.table.Kind == table.Markdown || s.table.Kind == table.Checklist
}

func (e *editor) entryOf(d *draft) *entry {
	tracked := &entry{id: d.ID, values: map[string]string{}, review: d.Review, aliases: d.Aliases}
	if old := e.source.tracking.entries[Fold(d.formerID)]; old != nil && d.was != nil {
		maps.Copy(tracked.values, old.values)
		if d.ID == d.was.ID {
			tracked.id = old.id
		}
	}
	return tracked
}

func inColumnOrder(given map[string]Change) []string {
	rank := func(name string) int { return slices.IndexFunc(fields, func(f field) bool { return f.name == name }) }
	return slices.SortedFunc(maps.Keys(given), func(a, b string) int { return cmp.Or(rank(a)-rank(b), cmp.Compare(a, b)) })
}

// restate makes a change of each value that a moving prop has, so that its new row has them too.
func (e *editor) restate(d *draft) {
	blank := blankProp()
	for _, name := range e.Fields() {
		if _, given := d.given[name]; !given && (!sameValue(blank, &d.Prop, name) || d.origin.cell(name).Text != "") {
			d.given[name] = Change{Field: name, Value: d.Value(name), At: d.at}
		}
	}
}

// findRow puts a new or moving prop after the last of its group, or else at the end of the order.
func (e *editor) findRow(d *draft) bool {
	if e.lastOfGroup == nil {
		e.lastOfGroup = map[string]*Prop{}
		for _, p := range e.Props {
			if !e.readOnly(p.origin.section) {
				e.lastOfGroup[Fold(p.Group)] = p
				e.lastOfGroup[""] = p
			}
		}
	}
	after := cmp.Or(e.lastOfGroup[Fold(d.Group)], e.lastOfGroup[""])
	if after == nil {
		e.diags.Errorf(d.at, "%q cannot be added: the order has no row in a file that may be written", d.ID).Hintf("add it to the order itself")
		return false
	}
	s := after.origin.section
	name := cmp.Or(d.origin.name, d.ID)
	if d.Group == "" || Fold(d.Group) == Fold(after.Group) {
		d.Group = after.Group
	}
	if d.Group != after.Group && isMarkdown(s) && s.column(groupField) < 0 {
		e.appendices[s.file] = append(e.appendices[s.file], d)
		d.origin = origin{name: name}
		return true
	}
	if d.Group == after.Group && s.column(groupField) < 0 {
		delete(d.given, groupField)
	} else {
		d.given[groupField] = Change{Field: groupField, Value: d.Group, At: d.at}
	}
	d.origin = origin{section: s, row: after.origin.row, name: name}
	e.touch(s).added[d.origin.row] = append(e.touch(s).added[d.origin.row], d)
	return true
}

// placeField writes one changed field: in the prop's row if the order has or may get a column for it, and
// otherwise in the tracking file.
func (e *editor) placeField(d *draft, c Change, tracked *entry) {
	_, wasTracked := tracked.values[c.Field]
	delete(tracked.values, c.Field)

	s := d.origin.section // nil if the prop goes into a new table
	if s != nil && s.column(c.Field) >= 0 {
		e.placeInColumn(d, c, tracked)
		return
	}
	hasNewRow := d.was == nil || d.moves
	if hasNewRow && sameValue(blankProp(), &d.Prop, c.Field) {
		return // the default needs no column
	}
	f := fieldNamed(c.Field)
	belongsInOrder := f != nil && !f.tracked
	switch {
	case s == nil && belongsInOrder:
		d.cells[c.Field] = d.Value(c.Field)
	case s != nil && c.Field == statusField:
		e.placeStatus(d, c, tracked) // the row may have a tick or a strike
	case belongsInOrder && !wasTracked && e.takesNewColumn(s):
		e.setCell(d, c.Field, s.style(d, c))
	case d.Value(c.Field) != "":
		tracked.values[c.Field] = d.Value(c.Field)
	}
}

// placeInColumn writes a field that has a column already.
func (e *editor) placeInColumn(d *draft, c Change, tracked *entry) {
	s := d.origin.section
	switch {
	case e.readOnly(s):
		e.refuseReadOnly(s, c.At, "the "+strings.ToLower(c.Field)+" of "+strconv.Quote(d.ID))
	case c.Field == statusField:
		e.placeStatus(d, c, tracked)
	case c.Field == dueField:
		e.setCell(d, dueField, e.dueText(d))
	default:
		e.setCell(d, c.Field, s.style(d, c))
	}
}

// takesNewColumn is false for a list, for a table with no proper header, and for one that has another beside it.
func (e *editor) takesNewColumn(s *section) bool {
	hasHeader := s.lent == nil && (s.table.Kind != table.Markdown || s.header == 0)
	return !e.readOnly(s) && s.table.Kind != table.Checklist && hasHeader && !s.isBeside()
}

func (e *editor) setCell(d *draft, name, text string) {
	s := e.touch(d.origin.section)
	if d.origin.section.column(name) < 0 && !slices.Contains(s.newColumns, name) {
		s.newColumns = append(s.newColumns, name)
	}
	d.cells[name] = text
	s.regrouped = s.regrouped || name == groupField
}

// placeStatus writes a status in the team's own word, and keeps a tick or a strike in step with it.
func (e *editor) placeStatus(d *draft, c Change, tracked *entry) {
	s := d.origin.section
	state := cmp.Or(d.Status, Ordered)
	stays := d.was != nil && !d.moves
	struck := stays && d.origin.cell(idField).Struck
	tick := e.source.ticked(d.origin.cell(doneField).Text)
	if !stays {
		tick = ""
	}
	switch {
	case struck && e.readOnly(s):
		e.refuseReadOnly(s, c.At, "the strike on "+strconv.Quote(d.ID))
	case struck:
		e.touch(s)
	}
	wanted := Ordered
	if state == Delivered {
		wanted = Delivered
	}
	if s.column(doneField) >= 0 && !e.readOnly(s) && cmp.Or(tick, Ordered) != wanted {
		tick = wanted
		e.setCell(d, doneField, e.word(s, doneField, wanted))
	}
	switch own, _ := e.source.state(c.Value); {
	case s.column(statusField) >= 0 && string(own) != c.Value && own == state:
		e.setCell(d, statusField, c.Value)
	case s.column(statusField) >= 0:
		e.setCell(d, statusField, e.word(s, statusField, state))
	case cmp.Or(tick, Ordered) != state:
		tracked.values[statusField] = string(state)
	}
}

// word returns the word to write for a state: one that the column uses already, or else one from the team's
// settings, or else our own.
func (e *editor) word(s *section, column string, state State) string {
	words := e.touch(s).words
	key := [2]string{column, string(state)}
	if word, ok := words[key]; ok {
		return word
	}
	candidates := s.values(s.column(column))
	if column == doneField && slices.Contains(candidates, "FALSE") {
		candidates = append(candidates, "TRUE")
	} else if column == statusField {
		candidates = append(candidates, slices.Sorted(maps.Keys(e.source.Statuses))...)
	}
	i := slices.IndexFunc(candidates, func(word string) bool {
		found, _ := e.source.state(word)
		return found == state
	})
	switch {
	case i >= 0:
		words[key] = candidates[i]
	case state == Ordered:
		words[key] = ""
	case column == doneField:
		words[key] = "x"
	default:
		words[key] = string(state)
	}
	return words[key]
}

// style writes a value as its column does: a height in the header's unit, and with the neighbours' decimal comma.
func (s *section) style(d *draft, c Change) string {
	if c.Value == "" {
		return ""
	}
	if c.Field != heightField || d.Height == nil {
		return d.Value(c.Field)
	}
	text := d.Value(heightField)
	old := d.origin.cell(heightField).Text
	if _, notNumber := number(old); metresPer[s.units[heightField]] > 0 && (s.units[heightField] != "" || notNumber == nil) {
		text = strconv.FormatFloat(math.Round(*d.Height/metresPer[s.units[heightField]]*1e6)/1e6, 'f', -1, 64)
	}
	if strings.Contains(old, ",") && !thousands().MatchString(old) {
		text = strings.Replace(text, ".", ",", 1)
	}
	return text
}
