package requests

import (
	"bytes"
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/table"
	"github.com/propmaster/propmaster/internal/ids"
)

// Change is one edit of one prop.
type Change struct {
	ID string
	// Field is a name that Prop.Value takes, and Value its new text. The field "Prop" renames the prop, and keeps
	// the old id as an alias. If only the new id is in the order, that prop gains the alias and what was tracked under it.
	Field, Value string
	// Add orders a new prop. Later changes give its fields.
	Add bool
	// Review, if not nil, replaces the prop's.
	Review *Review
	// Marks, if not nil, go with the Review. Only a tracking log keeps them.
	Marks *[]Mark
	// Undo names the Record of a verdict to take back. The prop gets the review that it had before.
	Undo string
	// At is where a fault in the change is reported.
	At Pos
}

// Edit returns the new bytes of each file that the changes touch, by name, and the order that those files hold.
// It writes nothing. A field goes to the order's own column if there is one, changing only that cell, and else to the
// tracking file. If the diagnostics hold an error, there are no files. Cells that still cannot be read are warnings.
func (o *Order) Edit(changes []Change) (files map[string][]byte, after *Order, diags Diagnostics) {
	if o.source == nil {
		diags.Errorf(Pos{}, "this order was not read from files")
		return nil, nil, diags
	}
	if o.byFacing != nil {
		return o.editModels(changes)
	}
	e := &editor{Order: o, drafts: map[string]*draft{}, entries: map[string]*entry{}, tables: map[*section]*sectionEdit{}, appendices: map[*table.File][]*draft{}}
	e.asked = changes
	e.ownColumns = map[string]string{}
	for _, name := range o.Columns {
		e.ownColumns[strings.ToLower(name)] = name
	}
	for _, c := range changes {
		e.change(c)
	}
	for _, d := range e.inOrder {
		e.place(d)
	}
	if !e.diags.HasErrors() {
		files = e.write()
	}
	after = o
	if len(files) > 0 && !e.diags.HasErrors() {
		after = e.verify(files)
	}
	if e.diags.HasErrors() {
		return nil, nil, e.diags
	}
	return files, after, e.diags
}

type editor struct {
	*Order
	diags Diagnostics
	asked []Change
	// drafts are by the folded id that the prop had before.
	drafts  map[string]*draft
	inOrder []*draft
	// entries are the tracking file's that change, by folded id. Nil deletes one.
	entries map[string]*entry
	tables  map[*section]*sectionEdit
	// appendices hold the props of new groups, which get tables of their own at the end of a Markdown file.
	appendices map[*table.File][]*draft
	// lastOfGroup is where each group's new props go.
	lastOfGroup map[string]*Prop
	// bySection is nil until a section is written.
	bySection map[*section][]*Prop
	// ownColumns holds the spelling of each of the team's own columns, by its name in lower case.
	ownColumns map[string]string
}

// draft is a prop as it should become.
type draft struct {
	Prop
	// was is nil for a new prop.
	was *Prop
	at  Pos
	// given holds the changes to its fields, by name.
	given map[string]Change
	// formerID is the id under which the tracking file may know it.
	formerID string
	// cells are what changes in its row, by column name.
	cells map[string]string
	// moves says that it leaves its row for another table.
	moves bool
}

func blankProp() *Prop { return &Prop{Footprint: Size{1, 1}, Blocks: BlocksNo, On: OnLand} }

func (e *editor) draft(key string, was *Prop, at Pos) *draft {
	if e.drafts[key] == nil {
		d := &draft{was: was, at: at, given: map[string]Change{}, cells: map[string]string{}}
		d.Prop = *blankProp()
		if was != nil {
			d.Prop = *was
			d.formerID = was.ID
			d.at = cmp.Or(at, was.Pos)
		}
		e.drafts[key] = d
		e.inOrder = append(e.inOrder, d)
	}
	return e.drafts[key]
}

func (e *editor) change(c Change) {
	p := e.Find(c.ID)
	d := e.drafts[Fold(c.ID)]
	switch {
	case c.Add && (p != nil || d != nil):
		e.diags.Errorf(c.At, "%q is in the order already", c.ID)
	case c.Add:
		d = e.draft(Fold(c.ID), nil, c.At)
		d.ID = c.ID
		d.formerID = c.ID
		e.checkID(c.ID, c.At)
	case c.Field == idField:
		e.rename(c)
	case p == nil && d == nil:
		e.suggest(e.diags.Errorf(c.At, "%q is not in the order", c.ID), c.ID)
	case d == nil:
		e.set(e.draft(Fold(p.ID), p, c.At), c)
	default:
		e.set(d, c)
	}
}

// checkID refuses an id that would not read back as itself.
func (e *editor) checkID(id string, at Pos) {
	names, err := ids.Read(id)
	if err == nil && len(names) == 1 {
		names[0], err = ids.ID(names[0], e.source.PathIDs)
	}
	if err != nil || !slices.Equal(names, []string{id}) || isBlank(id) || strings.Contains(id, "`") {
		e.diags.Errorf(at, "%q cannot be an id", id).Hintf("write one name, with no folder, extension, braces or wildcards")
	}
}

// meansOtherInRules reports whether an id would be taken for the name of a set, for a selector or for a glob.
func meansOtherInRules(id string) bool {
	kind, _, hasKind := strings.Cut(Fold(id), ":")
	return strings.HasPrefix(id, "$") || hasKind && selectors[kind] != nil || strings.ContainsAny(id, "[]")
}

func (e *editor) rename(c Change) {
	old := e.Find(c.ID)
	taken := e.Find(c.Value)
	if old != nil && Fold(old.ID) != Fold(c.ID) && old == taken {
		old = nil // it is an alias already
	}
	switch {
	case old == nil && taken == nil:
		e.suggest(e.diags.Errorf(c.At, "neither %q nor %q is in the order", c.ID, c.Value), c.ID)
	case old == nil:
		d := e.draft(Fold(taken.ID), taken, c.At)
		d.Aliases = withAlias(d.Aliases, c.ID, d.ID)
		e.adopt(d, c.ID)
	case taken != nil && taken != old:
		e.diags.Errorf(c.At, "%q is taken: the prop at %s has or had that name", c.Value, taken.Pos)
	default:
		e.checkID(c.Value, c.At)
		if meansOtherInRules(c.Value) {
			e.diags.Errorf(c.At, "%q cannot be an id: a rule or a pattern would read it as something else", c.Value).
				Hintf("write it without [ and ], and without $, tag:, group: or owner: at its start")
		}
		d := e.draft(Fold(old.ID), old, c.At)
		d.ID = c.Value
		d.Aliases = withAlias(d.Aliases, old.ID, c.Value)
		d.origin.name = ids.Rename(old.origin.name, c.Value, e.source.PathIDs || old.origin.slashInName)
	}
}

func withAlias(aliases []string, alias, id string) []string {
	aliases = slices.DeleteFunc(slices.Clone(aliases), func(a string) bool { return Fold(a) == Fold(alias) || Fold(a) == Fold(id) })
	if Fold(alias) == Fold(id) {
		return aliases
	}
	return append(aliases, alias)
}

// adopt gives a prop what was tracked under an id that has left the order, unless it has its own.
func (e *editor) adopt(d *draft, id string) {
	orphan := e.source.tracking.entries[Fold(id)]
	if orphan == nil {
		return
	}
	e.entries[Fold(id)] = nil
	d.Review = cmp.Or(d.Review, orphan.review)
	for _, alias := range orphan.aliases {
		d.Aliases = withAlias(d.Aliases, alias, d.ID)
	}
	for _, name := range slices.Sorted(maps.Keys(orphan.values)) {
		if d.Value(name) == "" && d.origin.section.column(name) < 0 {
			e.set(d, Change{Field: name, Value: orphan.values[name], At: orphan.places[name]})
		}
	}
}

func (e *editor) set(d *draft, c Change) {
	if c.Undo != "" {
		d.Review = d.reviewWithout(c.Undo)
		return
	}
	if c.Review != nil {
		d.Review = *c.Review
		d.Review.Note = table.Clean(d.Review.Note)
		return
	}
	if f := fieldNamed(c.Field); f != nil {
		c.Field = f.name
	} else {
		c.Field = cmp.Or(e.ownColumns[strings.ToLower(c.Field)], c.Field)
	}
	c.Value = table.Clean(strings.ToValidUTF8(c.Value, "\ufffd"))
	err := refusing(d.set(c.Field, c.Value, reading{Options: &e.source.Options, dates: e.source.Dates}))
	if c.Field == groupField && isBlank(c.Value) {
		err = errors.New("a prop's group cannot be empty")
	}
	if err != nil {
		e.diags.Errorf(c.At, "%v", err)
	} else {
		d.given[c.Field] = c
		if d.was != nil && sameValue(d.was, &d.Prop, c.Field) {
			delete(d.given, c.Field)
		}
	}
}

func sameValue(a, b *Prop, name string) bool {
	if name == statusField {
		return cmp.Or(a.Value(name), string(Ordered)) == cmp.Or(b.Value(name), string(Ordered))
	}
	return a.Value(name) == b.Value(name)
}

func (e *editor) write() map[string][]byte {
	edits := map[*table.File][]table.Edit{}
	for _, s := range e.source.sections {
		if e.tables[s] != nil || e.appendices[s.file] != nil {
			edits[s.file] = append(edits[s.file], e.rowEdits(s)...)
		}
	}
	files := map[string][]byte{}
	keep := func(name string, data []byte, err error) {
		if err != nil {
			e.diags.Errorf(Pos{File: name}, "%v", err)
		} else if !bytes.Equal(data, e.source.data[name]) {
			files[name] = data
		}
	}
	for f, rows := range edits {
		data, err := f.Rewrite(joinEdits(rows), e.appendix(f), &e.diags)
		keep(f.Name, data, err)
	}
	if e.source.usesLog() {
		logged, err := e.logFiles()
		for name, data := range logged {
			keep(name, data, err)
		}
	} else if len(e.entries) > 0 {
		data, err := writeTracking(e.source.data[e.source.Tracking], e.entries)
		if e.source.Tracking == "" {
			err = errors.New("there is no tracking file to hold what the order has no column for")
		}
		keep(e.source.Tracking, data, err)
	}
	return files
}

// verify reads the new files, and requires that the changes took, and that nothing else changed.
func (e *editor) verify(files map[string][]byte) *Order {
	s := &source{Options: e.source.Options, names: e.source.names, data: maps.Clone(e.source.data)}
	maps.Copy(s.data, files)
	after, diags := s.read()
	// The comparisons below show that these cells were unreadable before.
	old := map[diag.Diagnostic]bool{}
	for _, p := range after.Props {
		for _, d := range p.faults {
			old[d] = true
		}
	}
	for _, d := range diags {
		if old[d] {
			e.diags.Warnf(d.Pos, "%s", d.Message)
		} else if d.Severity == diag.Error {
			e.diags.Errorf(Pos{File: d.File}, "the change would leave a fault in this file: %s", d.Message)
		}
	}
	names := after.Fields()
	for _, p := range e.Props {
		if e.drafts[Fold(p.ID)] == nil && !e.diags.HasErrors() {
			e.compare(p, after.Find(p.ID), names, p.Pos)
		}
	}
	for _, d := range e.inOrder {
		// A prop in a new place takes on what its heading says.
		if d.was == nil || d.moves {
			e.compare(&d.Prop, after.findNew(d.ID), slices.Collect(maps.Keys(d.given)), d.at)
		} else {
			e.compare(&d.Prop, after.Find(d.ID), names, d.at)
		}
	}
	return after
}

// readsAlike reports whether a value may differ from the one that was wanted: a group in another letter case, the new
// result of a formula, or a number in its cell's format.
func readsAlike(want, got *Prop, name string) bool {
	cell := got.origin.cell(name)
	if cell.Link != "" && cell.Text == want.Value(name) {
		return true // the cell keeps its link, as it does when someone types over it
	}
	return name == groupField && Fold(want.Group) == Fold(got.Group) || cell.Formula || sameAmount(cell, want.Value(name))
}

func (e *editor) compare(want, got *Prop, names []string, at Pos) {
	const remedy = "make this change in the order's file itself"
	if got == nil || got.ID != want.ID || got.Review != want.Review {
		e.diags.Errorf(at, "%q would not read back from the changed order", want.ID).Hintf(remedy)
		return
	}
	for _, name := range names {
		if !sameValue(want, got, name) && !readsAlike(want, got, name) {
			e.diags.Errorf(at, "the %s of %q would read back as %q, not %q", strings.ToLower(name), want.ID, got.Value(name), want.Value(name)).Hintf(remedy)
		}
	}
}
