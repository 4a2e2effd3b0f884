package requests

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// The fields that the code treats apart. A field's name is its header in a workbook.
const (
	idField     = "Prop"
	groupField  = "Group"
	statusField = "Status"
	dueField    = "Due"
	heightField = "Height"
	sizeField   = "Size"
	// doneField is a column of ticks, which can say no more than done or not.
	doneField = "Done"
)

// field is a column whose meaning is known.
type field struct {
	name string
	// headers are its other names, the likeliest first.
	headers string
	// tracked fields go to the tracking file if the order has no column for them.
	tracked bool
	get     func(*Prop) string
	set     func(p *Prop, text string, how reading) error
}

// reading is what it takes to read a cell besides its text.
type reading struct {
	*Options
	// unit is the one that the column's header gives.
	unit  string
	dates string
}

var fields = []field{
	textField(groupField, "category, section, set, family, pack, theme, area", false, func(p *Prop) *string { return &p.Group }),
	textField("Description", "desc, what it is, what, brief, details, detail, spec, summary, prompt, visual description, what we need, what is needed, requirements", false,
		func(p *Prop) *string { return &p.Description }),
	{name: "Footprint", headers: "tiles, tile size, size in tiles, grid, grid size, cells", set: setFootprint,
		get: func(p *Prop) string { return p.Footprint.text() }},
	{name: heightField, headers: "tall, real height, approx height, approximate height, est height, estimated height", get: getHeight, set: setHeight},
	{name: "Blocks", headers: "blocking, blocker, solid, collision, collides, collider, obstacle", set: setBlocks,
		get: func(p *Prop) string { return string(p.Blocks) }},
	{name: "On", headers: "stands on, ground, placed on", set: setGround, get: func(p *Prop) string { return string(p.On) }},
	{name: "Tags", headers: "tag, labels, keywords", set: setTags, get: func(p *Prop) string { return strings.Join(p.Tags, ", ") }},
	{name: sizeField, headers: "canvas, canvas size, dimensions, dims, resolution, pixels, px, pixel size, sprite size, image size, frame size",
		get: func(p *Prop) string { return p.Size.text() }, set: setSize},
	{name: "Frames", headers: "frame count, animation frames, anim frames", set: setFrames,
		get: func(p *Prop) string { return strings.TrimPrefix(strconv.Itoa(p.Frames), "0") }},
	textField("Look", "blockout look", false, func(p *Prop) *string { return &p.Look }),
	{name: statusField, headers: "state, progress, art status, stage", tracked: true, set: setStatus,
		get: func(p *Prop) string { return string(p.Status) }},
	textField("Owner", "artist, assignee, assigned to, assigned, who, modeller, modeler, responsible, outsourcer, contractor, freelancer", true,
		func(p *Prop) *string { return &p.Owner }),
	{name: dueField, headers: "due date, deadline, due by, eta, target date, needed by", tracked: true, set: setDue,
		get: func(p *Prop) string { return p.Due }},
	textField("Priority", "prio, pri", true, func(p *Prop) *string { return &p.Priority }),
	textField("Notes", "note, comments, comment, remarks, remark, feedback", true, func(p *Prop) *string { return &p.Notes }),
}

func textField(name, headers string, tracked bool, place func(*Prop) *string) field {
	return field{name, headers, tracked,
		func(p *Prop) string { return *place(p) },
		func(p *Prop, text string, _ reading) error {
			*place(p) = text
			return nil
		}}
}

// keepsLinks reports whether a column holds free text, in which a link's target is kept.
func keepsLinks(name string) bool {
	return name == "Description" || name == "Notes" || fieldNamed(name) == nil && name != doneField
}

// fieldNamed returns nil for one of the team's own columns.
func fieldNamed(name string) *field {
	for i := range fields {
		if strings.EqualFold(fields[i].name, name) {
			return &fields[i]
		}
	}
	return nil
}

// Fields names all that a prop can have besides its id: Group, Description, Footprint, Height, Blocks, On, Tags,
// Size, Frames, Look, Status, Owner, Due, Priority and Notes, and then the order's own Columns.
func (o *Order) Fields() []string {
	var names []string
	for _, f := range fields {
		names = append(names, f.name)
	}
	return append(names, o.Columns...)
}

// Value returns one of the order's Fields as text, in the one spelling that Propmaster writes.
func (p *Prop) Value(name string) string {
	f := fieldNamed(name)
	if f == nil {
		return p.Columns[name]
	}
	if text, ok := p.unread[f.name]; ok {
		return text
	}
	return f.get(p)
}

// set reads text into a field. It leaves alone the maps that the prop shares with others of its row.
func (p *Prop) set(name, text string, how reading) error {
	f := fieldNamed(name)
	if f == nil {
		p.Columns = with(p.Columns, name, text)
		return nil
	}
	err := f.set(p, text, how)
	if _, isRead := errors.AsType[caution](err); err == nil || isRead {
		text = ""
	}
	p.unread = with(p.unread, f.name, text)
	return err
}

// with returns a map in which the key has the value, or none if that is empty.
func with(m map[string]string, key, value string) map[string]string {
	if m[key] == value {
		return m
	}
	changed := make(map[string]string, len(m)+1)
	maps.Copy(changed, m)
	changed[key] = value
	if value == "" {
		delete(changed, key)
	}
	return changed
}

// Spell returns the text that Value would give for a field set to this one, or why the field cannot hold it.
// For Status it is the state that the word stands for, which may be a verdict.
func (o *Order) Spell(name, text string) (string, error) {
	how := reading{Options: &Options{}}
	if o.source != nil {
		how.Options = &o.source.Options
	}
	how.dates = how.Dates
	p := Prop{}
	if err := refusing(p.set(name, text, how)); err != nil {
		return text, err
	}
	if state, ok := how.state(text); ok && p.Status != "" {
		return string(state), nil
	}
	return p.Value(name), nil
}

// isBlank reports whether a cell only says that it has no value.
func isBlank(text string) bool {
	return len(text) <= 4 && slices.Contains([]string{"", "-", "--", "–", "—", "?", "??", "???", "n/a", "tbd", "tbc", "tba"}, strings.ToLower(text))
}

func setStatus(p *Prop, text string, how reading) error {
	state, ok := how.state(text)
	p.Status = stated(state)
	p.Cut = state == Cut
	if ok || isBlank(text) {
		return nil
	}
	return doubt{fmt.Errorf("unknown status %q; map it to ordered, in_progress, delivered, on_hold or cut "+
		"under order.statuses in propmaster.yaml (only a review gives approved or retake)", text)}
}

var (
	blocksWords = wordIndex(map[Blocks]string{
		BlocksNo:   "no, n, false, 0, none, walkable, passable, ❌, ✗, ✘, ☐, [ ]",
		BlocksYes:  "yes, y, true, 1, x, full, solid, blocks, blocking, ✅, ✓, ✔, ☑, ☒, [x]",
		BlocksEdge: "edge, edges, side, wall",
	})
	groundWords = wordIndex(map[Ground]string{
		OnLand: "land, ground, floor", OnWater: "water", OnRock: "rock", OnWall: "wall", OnDeck: "deck",
	})
)

func setBlocks(p *Prop, text string, _ reading) error {
	blocks, ok := lookUp(blocksWords, text)
	p.Blocks = cmp.Or(blocks, BlocksNo)
	if ok || isBlank(text) {
		return nil
	}
	return fmt.Errorf("%q does not say whether the prop blocks; write no, yes or edge", text)
}

func setGround(p *Prop, text string, _ reading) error {
	ground, ok := lookUp(groundWords, text)
	p.On = cmp.Or(ground, OnLand)
	if ok || isBlank(text) {
		return nil
	}
	return fmt.Errorf("unknown ground %q; write land, water, rock, wall or deck", text)
}

func setTags(p *Prop, text string, _ reading) error {
	p.Tags = nil
	for tag := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(",;\n", r) }) {
		tag = strings.TrimSpace(tag)
		if !isBlank(tag) {
			p.Tags = append(p.Tags, tag)
		}
	}
	return nil
}

// doubt is a fault that leaves a field unset, but changes nothing about where the prop may stand. It is a warning.
type doubt struct{ error }

// caution is a warning about a value that is read all the same.
type caution struct{ error }

// refusing returns the error of a value that someone asks to write, unless it is only a caution.
func refusing(err error) error {
	if _, isRead := errors.AsType[caution](err); isRead {
		return nil
	}
	return err
}
