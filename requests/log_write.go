package requests

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/propmaster/propmaster/internal/tracklog"
)

func shortHash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:6])
}

func (c *logChange) encode() []byte { return encodeJSON(c) }

func encodeJSON(value any) []byte {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // text and whole numbers always encode
	return bytes.TrimSpace(b.Bytes())
}

// usesLog reports whether edits go to the log, and not to the tracking file.
func (s *source) usesLog() bool {
	return s.Tracking != "" && (s.Signature != nil || s.tracking.version >= logVersion)
}

// logFiles returns the edit's record, if it changes what is tracked. The first record also raises the tracking file's
// version, so that a release which cannot read the log refuses the project. All branches make that change alike.
func (e *editor) logFiles() (map[string][]byte, error) {
	changes := e.logChanges()
	if len(changes) == 0 {
		return nil, nil
	}
	by := ""
	at := time.Now()
	if e.source.Signature != nil {
		by, at = e.source.Signature()
	}
	name, data := sealRecord(changes, by, at.UTC())
	files := map[string][]byte{path.Join(tracklog.Folder(e.source.Tracking), name): data}
	var err error
	if e.source.tracking.version < logVersion {
		files[e.source.Tracking], err = raiseVersion(e.source.data[e.source.Tracking])
	}
	return files, err
}

// sealRecord writes one change a line, so that a record reads well in a pull request.
func sealRecord(changes []*logChange, by string, at time.Time) (name string, data []byte) {
	lines := make([]string, len(changes))
	for i, c := range changes {
		lines[i] = string(c.encode())
	}
	const layout = "{\n\"version\": %d,\n\"date\": %q,\n\"by\": %s,\n\"changes\": [\n  %s\n]\n}\n"
	data = fmt.Appendf(nil, layout, logVersion, at.Format(time.RFC3339), encodeJSON(by), strings.Join(lines, ",\n  "))
	return at.Format("20060102-150405-") + shortHash(data) + ".json", data
}

// logChanges compares the entries that the edit leaves with those that are stored.
func (e *editor) logChanges() []*logChange {
	t := e.source.tracking
	after := map[string]*entry{}
	for key := range e.entries {
		after[key] = nil
	}
	for _, changed := range e.entries {
		if changed != nil {
			after[Fold(changed.id)] = changed
		}
	}
	asked := e.askedBySlot()
	for key, c := range asked {
		if _, changed := after[key.prop]; !changed && t.stored[key.prop] != nil {
			after[key.prop] = t.stored[key.prop]
		}
		if d := e.drafts[key.prop]; after[key.prop] != nil && c.Field != "" && d != nil && len(d.given) == 0 {
			after[key.prop] = after[key.prop].withoutHidden(e.Find(c.ID), c.Field)
		}
	}
	var changes []*logChange
	for _, key := range slices.Sorted(maps.Keys(after)) {
		changes = append(changes, t.valueChanges(key, after[key], asked)...)
		if c := t.reviewChange(key, after, asked); c != nil {
			changes = append(changes, c)
		}
	}
	for _, c := range changes {
		for _, head := range t.heads(c.slot()) {
			c.Replaces = append(c.Replaces, head.record)
		}
	}
	return changes
}

// askedBySlot returns the changes that the edit was given. One that repeats a stored value may still settle rivals.
func (e *editor) askedBySlot() map[slot]Change {
	asked := map[slot]Change{}
	for _, c := range e.asked {
		p := e.Find(c.ID)
		switch {
		case p == nil:
		case c.Review != nil || c.Undo != "":
			asked[slot{Fold(p.ID), reviewSlot}] = c
		default:
			asked[slot{Fold(p.ID), strings.ToLower(c.Field)}] = c
		}
	}
	return asked
}

// withoutHidden drops the entry's value for a field, if the prop's own cell hides it.
func (e *entry) withoutHidden(p *Prop, field string) *entry {
	if f := fieldNamed(field); f != nil {
		field = f.name
	}
	if isBlank(p.origin.cell(field).Text) {
		return e
	}
	left := *e
	left.values = maps.Clone(e.values)
	maps.DeleteFunc(left.values, func(name, _ string) bool { return strings.EqualFold(name, field) })
	return &left
}

// orEmpty returns an entry, or for nil an empty one with the id that is stored.
func (t *tracking) orEmpty(key string, e *entry) *entry {
	switch {
	case e != nil:
		return e
	case t.stored[key] != nil:
		return &entry{id: t.stored[key].id}
	}
	return &entry{id: key}
}

func (t *tracking) valueChanges(key string, now *entry, asked map[slot]Change) (changes []*logChange) {
	old := t.orEmpty(key, t.stored[key])
	now = t.orEmpty(key, now)
	names := map[string]string{}
	for _, values := range []map[string]string{old.values, now.values} {
		for name := range values {
			names[strings.ToLower(name)] = name
		}
	}
	for _, lower := range slices.Sorted(maps.Keys(names)) {
		name := names[lower]
		_, isAsked := asked[slot{key, lower}]
		settles := isAsked && rivalValue(t.heads(slot{key, lower})) != nil
		if settles || old.values[name] != now.values[name] {
			changes = append(changes, &logChange{ID: now.id, Field: name, Value: now.values[name]})
		}
	}
	if !slices.Equal(old.aliases, now.aliases) {
		changes = append(changes, &logChange{ID: now.id, Aliases: new(append([]string{}, now.aliases...))})
	}
	return changes
}

// reviewChange returns nil if the prop's review stays as it is.
func (t *tracking) reviewChange(key string, after map[string]*entry, asked map[slot]Change) *logChange {
	old := t.orEmpty(key, t.stored[key])
	now := t.orEmpty(key, after[key])
	c := &logChange{ID: now.id, Review: new(now.review)}
	vacates := func(key string) bool {
		left, changed := after[key]
		return changed && left == nil && t.slots[slot{key, reviewSlot}] != nil
	}
	if vacates(key) {
		c.Vacated = true
		return c
	}
	if i := slices.IndexFunc(now.aliases, func(alias string) bool { return vacates(Fold(alias)) }); i >= 0 {
		c.Was = now.aliases[i]
		return c
	}
	request, isAsked := asked[slot{key, reviewSlot}]
	c.Undoes = request.Undo
	verdicts, rivals := t.verdicts(key)
	var oldMarks []Mark
	if len(verdicts) > 0 && c.Undoes == "" && old.review.Verdict == now.review.Verdict && old.review.Hash == now.review.Hash {
		oldMarks = verdicts[len(verdicts)-1].Marks
	}
	c.Marks = oldMarks
	if request.Marks != nil {
		c.Marks = *request.Marks
	}
	if old.review == now.review && slices.Equal(oldMarks, c.Marks) && c.Undoes == "" && (!isAsked || rivals == nil) {
		return nil
	}
	return c
}
