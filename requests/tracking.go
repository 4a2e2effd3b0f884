package requests

import (
	"maps"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/table"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
)

const (
	trackingVersion = 2
	// logVersion is the first version in which a log goes with the tracking file.
	logVersion = 2
)

// tracking is the file that holds what the order has no column for.
type tracking struct {
	// entries are by folded id.
	entries map[string]*entry
	// shared lists, for an entry that is a model's, the facings that have taken its values.
	shared map[string][]string
	// refused says that the file is of a format that this release cannot read.
	refused bool
	version int
	// slots holds all that the file and the log say, and stored the entries as they follow from that.
	slots  map[slot][]*logChange
	stored map[string]*entry
}

type entry struct {
	id string
	at Pos
	// values are by the name of a field, or of one of the team's own columns.
	values  map[string]string
	places  map[string]Pos
	review  Review
	aliases []string
}

func readTracking(name string, data []byte, diags *Diagnostics) *tracking {
	t := &tracking{entries: map[string]*entry{}}
	root := yaml.Parse(name, data, diags)
	t.refused = root != nil && !root.CheckVersion(trackingVersion)
	if root == nil || t.refused {
		return t
	}
	root.Read(yaml.Keys{"version": func(n *yaml.Node) { t.version = n.Int() }, "props": func(n *yaml.Node) {
		for _, item := range n.Entries() {
			if first := t.entries[Fold(item.Name)]; first != nil {
				item.Key.Errorf("%q is given twice", item.Name).Hintf("it is also on line %d", first.at.Line)
			}
			t.entries[Fold(item.Name)] = readEntry(item)
		}
	}})
	return t
}

func readEntry(item yaml.Entry) *entry {
	e := &entry{id: item.Name, at: item.Key.Pos, values: map[string]string{}, places: map[string]Pos{}}
	value := func(name string, n *yaml.Node) {
		if f := fieldNamed(name); f != nil {
			name = f.name
		}
		if n.Kind != yaml.Empty {
			e.values[name] = table.Clean(n.Text())
			e.places[name] = n.Pos
		}
	}
	keys := yaml.Keys{
		"verdict": func(n *yaml.Node) {
			e.review.Verdict = []State{Approved, Retake}[n.OneOf("verdict", string(Approved), string(Retake))]
			item.Value.Require("hash")
		},
		"hash":    func(n *yaml.Node) { e.review.Hash = n.Text() },
		"review":  func(n *yaml.Node) { e.review.Note = table.Clean(n.Text()) },
		"retakes": func(n *yaml.Node) { e.review.Retakes = n.IntIn(0, 1<<20) },
		"aliases": func(n *yaml.Node) { n.Decode(&e.aliases) },
		"columns": func(n *yaml.Node) {
			for _, column := range n.Entries() {
				value(column.Name, column.Value)
			}
		},
	}
	for _, f := range fields {
		if f.tracked {
			keys[strings.ToLower(f.name)] = func(n *yaml.Node) { value(f.name, n) }
		}
	}
	item.Value.Read(keys)
	return e
}

// track gives each prop what the tracking file holds of it.
func (r *reader) track() {
	for _, key := range slices.Sorted(maps.Keys(r.tracking.entries)) {
		e := r.tracking.entries[key]
		p := r.byKey[key]
		if r.tracking.shared[key] != nil {
			continue
		}
		if p == nil {
			r.diags.Addf(diag.Note, e.at, "%q is tracked, but is not in the order", e.id).Hintf("if it has a new id, run propmaster order rename")
			continue
		}
		p.Review = e.review
		p.Aliases = e.aliases
		for _, name := range slices.Sorted(maps.Keys(e.values)) {
			text := e.values[name]
			at := e.places[name]
			if fieldNamed(name) == nil {
				name = r.ownColumn(name)
			}
			if own := p.origin.cell(name); !isBlank(own.Text) {
				d := r.diags.Warnf(at, "the %s of %q is ignored here: the order has its own at %s", strings.ToLower(name), p.ID, own.Pos)
				d.Hintf("delete this line")
				if at.File != r.Tracking {
					d.Hintf("set the value that you want with propmaster order set")
				}
				continue
			}
			r.set(p, name, text, at, reading{Options: &r.Options, dates: r.Dates})
		}
	}
}

// cell returns the row's cell for a field, which is empty if there is no such column.
func (o origin) cell(name string) table.Cell {
	return o.section.table.Rows[o.row].Cell(o.section.column(name))
}
