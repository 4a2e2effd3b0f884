package requests

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/table"
	"github.com/propmaster/propmaster/internal/lazy"
	"github.com/propmaster/propmaster/internal/parallel"
	"github.com/propmaster/propmaster/internal/tracklog"
)

// The tracking log is a folder that only gains files, so git can always merge it. Each edit is one record.
// A change in a record names the records whose value it replaces, so no clock decides what is current.

var recordName = lazy.Regexp(`^\d{8}-\d{6}-[0-9a-f]{12}\.json$`)

type logRecord struct {
	Version int          `json:"version"`
	Date    string       `json:"date"`
	By      string       `json:"by"`
	Changes []*logChange `json:"changes"`
}

// logChange gives a prop one of three things: a field's value, a review, or its aliases.
type logChange struct {
	ID      string    `json:"id"`
	Field   string    `json:"field,omitempty"`
	Value   string    `json:"value,omitempty"`
	Review  *Review   `json:"review,omitempty"`
	Aliases *[]string `json:"aliases,omitempty"`
	Marks   []Mark    `json:"marks,omitempty"`
	// These three mark a review that is no new verdict. Undoes names the record whose verdict is taken back.
	// Was is the id that a rename took the review from, and Vacated is set under that id.
	Undoes  string `json:"undoes,omitempty"`
	Was     string `json:"was,omitempty"`
	Vacated bool   `json:"vacated,omitempty"`
	// Replaces names the records that had the last word on this before.
	Replaces []string `json:"replaces,omitempty"`

	// record is the name of the change's record. For what the tracking file itself says, it is a hash of that, and date is "".
	record, date, by string
	at               Pos
}

// slot is one thing that is tracked of one prop. Its name is a field's in lower case, or one of the two below.
type slot struct{ prop, name string }

const (
	reviewSlot  = "\x00review"
	aliasesSlot = "\x00aliases"
)

func (c *logChange) slot() slot {
	switch {
	case c.Review != nil:
		return slot{Fold(c.ID), reviewSlot}
	case c.Aliases != nil:
		return slot{Fold(c.ID), aliasesSlot}
	}
	return slot{Fold(c.ID), strings.ToLower(c.Field)}
}

// loadLog reads the bytes of the log's records.
func (s *source) loadLog(fsys fs.FS, failed *Diagnostics) {
	if s.Tracking == "" {
		return
	}
	folder := tracklog.Folder(s.Tracking)
	entries, err := fs.ReadDir(fsys, folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		failed.Errorf(Pos{File: folder}, "%s", diag.Cause(err))
	}
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return !recordName().MatchString(e.Name()) })
	data := make([][]byte, len(entries))
	faults := make([]error, len(entries))
	parallel.Each(len(entries), func(i int) {
		data[i], faults[i] = fs.ReadFile(fsys, path.Join(folder, entries[i].Name()))
	})
	for i, e := range entries {
		name := path.Join(folder, e.Name())
		s.data[name] = data[i]
		if faults[i] != nil {
			failed.Errorf(Pos{File: name}, "%s", diag.Cause(faults[i]))
		}
	}
}

// readLog lays the log's records over what the tracking file holds.
func (s *source) readLog(diags *Diagnostics) {
	t := s.tracking
	t.slots = map[slot][]*logChange{}
	for _, e := range t.entries {
		for _, c := range e.asChanges() {
			t.slots[c.slot()] = []*logChange{c}
		}
	}
	logged := map[slot]bool{}
	for _, c := range s.logChanges(diags) {
		key := c.slot()
		t.slots[key] = append(t.slots[key], c)
		logged[key] = true
	}
	inOrder := func(a, b slot) int { return cmp.Or(cmp.Compare(a.prop, b.prop), cmp.Compare(a.name, b.name)) }
	for _, key := range slices.SortedFunc(maps.Keys(logged), inOrder) {
		t.apply(key, diags)
	}
	for key := range logged {
		if e := t.entries[key.prop]; e != nil && e.isEmpty() {
			delete(t.entries, key.prop)
		}
	}
	t.stored = maps.Clone(t.entries)
}

// logChanges returns the changes of all records, in the order of the records' names.
func (s *source) logChanges(diags *Diagnostics) []*logChange {
	folder := tracklog.Folder(s.Tracking)
	isOther := func(name string) bool { return path.Dir(name) != folder || path.Ext(name) != ".json" }
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(s.data)), isOther)
	changes := make([][]*logChange, len(names))
	faults := make([]error, len(names))
	parallel.Each(len(names), func(i int) {
		changes[i], faults[i] = parseRecord(names[i], s.data[names[i]])
	})
	for i, err := range faults {
		if err != nil {
			diags.Errorf(Pos{File: names[i]}, "%v", err)
		}
	}
	return slices.Concat(changes...)
}

func parseRecord(name string, data []byte) ([]*logChange, error) {
	var r logRecord
	err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &r)
	if r.Version > trackingVersion {
		return nil, errors.New("this record is from a later release: upgrade Propmaster")
	}
	if err != nil || r.Version == 0 || r.Date == "" || slices.ContainsFunc(r.Changes, (*logChange).isDamaged) {
		return nil, errors.New("this record of the tracking log is damaged: restore it from git")
	}
	for _, c := range r.Changes {
		c.record = strings.TrimSuffix(path.Base(name), ".json")
		c.date = r.Date
		c.by = r.By
		c.at = Pos{File: name}
		c.Value = table.Clean(c.Value)
		if f := fieldNamed(c.Field); f != nil {
			c.Field = f.name
		}
	}
	return r.Changes, nil
}

func (c *logChange) isDamaged() bool {
	switch {
	case c == nil || c.ID == "":
		return true
	case c.Review != nil:
		return !slices.Contains([]State{"", Approved, Retake}, c.Review.Verdict)
	}
	return c.Field == "" && c.Aliases == nil
}

// asChanges states an entry of the tracking file as changes. Each is named by a hash of its value,
// so a value that someone edits there is a new one, which no record has replaced.
func (e *entry) asChanges() []*logChange {
	var changes []*logChange
	add := func(c logChange, at Pos) {
		c.record = "file-" + shortHash(c.encode())
		c.ID = e.id
		c.at = at
		changes = append(changes, &c)
	}
	for name, text := range e.values {
		add(logChange{Field: name, Value: text}, e.places[name])
	}
	if e.review != (Review{}) {
		add(logChange{Review: new(e.review)}, e.at)
	}
	if len(e.aliases) > 0 {
		add(logChange{Aliases: new(e.aliases)}, e.at)
	}
	return changes
}

// heads returns the changes of a slot that nothing replaces. The one that holds is last: the tracking file's
// own value or else the latest, and of verdicts one that does not approve.
func (t *tracking) heads(key slot) []*logChange {
	all := t.slots[key]
	if len(all) < 2 {
		return all
	}
	replaced := map[string]bool{}
	for _, c := range all {
		for _, name := range c.Replaces {
			replaced[name] = true
		}
	}
	heads := slices.DeleteFunc(slices.Clone(all), func(c *logChange) bool { return replaced[c.record] })
	slices.SortStableFunc(heads, func(a, b *logChange) int { return a.weight() - b.weight() })
	return heads
}

func (c *logChange) weight() int {
	switch {
	case c.Review != nil && c.Review.Verdict != Approved:
		return 2
	case c.date == "":
		return 1
	}
	return 0
}

// apply gives an entry the value that holds in one of its slots.
func (t *tracking) apply(key slot, diags *Diagnostics) {
	heads := t.heads(key)
	if len(heads) == 0 {
		return
	}
	c := heads[len(heads)-1]
	e := t.entries[key.prop]
	if e == nil {
		e = &entry{id: c.ID, at: c.at, values: map[string]string{}, places: map[string]Pos{}}
		t.entries[key.prop] = e
	}
	switch key.name {
	case reviewSlot:
		e.review = *c.Review
	case aliasesSlot:
		e.aliases = nil
		for _, head := range heads {
			for _, alias := range *head.Aliases {
				e.aliases = withAlias(e.aliases, alias, e.id)
			}
		}
	default:
		maps.DeleteFunc(e.values, func(name, _ string) bool { return strings.EqualFold(name, c.Field) })
		if c.Value != "" {
			e.values[c.Field] = c.Value
			e.places[c.Field] = c.at
		}
		if other := rivalValue(heads); other != nil {
			diags.Warnf(c.at, "two branches gave %q different values for %s: %q holds, and not %q", c.ID, key.name, c.Value, other.Value).
				Hintf("settle it with propmaster order set")
		}
	}
}

// rivalValue returns a value that lost to the one that holds, or nil. An edit of the tracking file itself has no rival.
func rivalValue(heads []*logChange) *logChange {
	for _, c := range heads {
		if holds := heads[len(heads)-1]; holds.date != "" && c.Value != holds.Value {
			return c
		}
	}
	return nil
}
