package table

import (
	"slices"
	"strings"

	"github.com/propmaster/propmaster/internal/diag"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
)

// yamlReader makes a table of each list of items, and of each map from ids to items. The keys above them
// are their headings.
type yamlReader struct {
	*File
	diags *diag.List
	size  *tableSize
}

// Column 0 of a table of records holds the items that are only a name, and the keys of a map of items.
const nameColumn = "id"

// wrapperKeys hold an order's items without naming a group.
var wrapperKeys = []string{"props", "items", "assets", "sprites", "order", "requests", "groups", "categories"}

func readYAML(f *File, diags *diag.List) {
	if root := yaml.Parse(f.Name, []byte(f.text.text), diags); root != nil {
		yamlReader{f, diags, &tableSize{}}.node(root, nil)
		f.Tables = slices.DeleteFunc(f.Tables, func(t *Table) bool { return len(t.Rows) == 1 })
	}
}

// node reads a list or a map. Below the top, "name: text" is an item and no setting.
func (r yamlReader) node(n *yaml.Node, headings []*Heading) {
	t := &records{Table: Table{Kind: Records, Headings: headings, inMap: n.Kind == yaml.Map}, columns: map[string]int{nameColumn: 0}, size: r.size}
	t.Rows = []Row{{Pos: n.Pos, Cells: []Cell{{Text: nameColumn, Pos: n.Pos}}}}
	r.Tables = append(r.Tables, &t.Table)
	switch n.Kind {
	case yaml.List:
		r.list(t, n)
	case yaml.Map:
		r.keyed(t, n, len(headings) > 0)
	}
}

func (r yamlReader) list(t *records, n *yaml.Node) {
	for _, item := range n.Items() {
		switch title, members := groupItem(item); {
		case members != nil:
			r.node(members, under(t.Headings, title.Text(), title.Pos))
		case item.Kind == yaml.Map && len(item.Entries()) == 1 && isRecord(item.Entries()[0].Value):
			t.add(item.Entries()[0].Key, item.Entries()[0].Value)
		case item.Kind == yaml.Map:
			t.add(nil, item)
		case item.Kind == yaml.Scalar:
			t.add(item, nil)
		default:
			item.Errorf("expected an id or a map of fields, not %s", item.Kind)
		}
	}
}

func (r yamlReader) keyed(t *records, n *yaml.Node, holdsItems bool) {
	for _, e := range n.Entries() {
		wrapper := slices.Contains(wrapperKeys, strings.ToLower(e.Name))
		switch {
		case wrapper && e.Value.Kind >= yaml.List:
			r.node(e.Value, under(t.Headings, "", e.Key.Pos))
		case isRecord(e.Value) || holdsItems && e.Value.Kind <= yaml.Scalar:
			t.add(e.Key, e.Value)
		case e.Value.Kind >= yaml.List:
			r.node(e.Value, under(t.Headings, e.Name, e.Key.Pos))
		default:
			r.diags.Addf(diag.Note, e.Key.Pos, "skipped the key %q: it holds no props", e.Name)
		}
	}
}

func under(headings []*Heading, text string, at diag.Pos) []*Heading {
	return append(slices.Clip(headings), &Heading{text, at})
}

// groupItem takes apart an item such as {name: Trees, props: [...]}.
func groupItem(n *yaml.Node) (title, members *yaml.Node) {
	for _, key := range []string{"id", "title", "name", "category", "group"} {
		if v := n.Get(key); v != nil && v.Kind == yaml.Scalar {
			title = v
		}
	}
	for _, key := range wrapperKeys {
		if v := n.Get(key); title != nil && v != nil && v.Kind >= yaml.List {
			return title, v
		}
	}
	return nil, nil
}

// usualFields are keys that, with no value, are a field left empty rather than a prop of that name.
var usualFields = []string{"description", "height", "blocks", "on", "frames", "look", "status", "owner", "due", "priority", "notes"}

// isRecord tells an item's fields from a map of items: some value is text, and none is an item or a list of them.
func isRecord(n *yaml.Node) bool {
	if n.Kind != yaml.Map {
		return false
	}
	fields := len(n.Entries()) == 0
	for _, e := range n.Entries() {
		switch key := strings.ToLower(e.Name); {
		case slices.Contains([]string{"tags", "size", "footprint"}, key), e.Value.Kind == yaml.Empty && slices.Contains(usualFields, key):
			fields = true
		case e.Value.Kind == yaml.Map || e.Value.Kind == yaml.List && slices.Contains(wrapperKeys, key):
			return false
		case e.Value.Kind == yaml.Scalar:
			fields = true
		}
	}
	return fields
}

type records struct {
	Table
	columns map[string]int
	size    *tableSize
}

// add makes a row of an item's name, its fields, or both. Fields that are one text are its description.
func (t *records) add(name, fields *yaml.Node) {
	var row Row
	switch {
	case fields == nil || fields.Kind == yaml.Empty:
	case fields.Kind == yaml.Scalar:
		t.set(&row, "description", fields)
	default:
		row.Pos = fields.Pos
		for _, e := range fields.Entries() {
			t.set(&row, e.Name, e.Value)
		}
	}
	if name != nil {
		row.Pos = name.Pos
		t.set(&row, nameColumn, name)
	}
	for i := range row.Cells {
		if row.Cells[i].Pos.File == "" {
			row.Cells[i].Pos = row.Pos
		}
	}
	t.Rows = append(t.Rows, row)
}

func (t *records) set(row *Row, key string, value *yaml.Node) {
	column, known := t.columns[strings.ToLower(key)]
	if !known {
		column = len(t.columns)
		if column >= maxKeys {
			value.Errorf("past the limit of %d different keys in one list", maxKeys)
			return
		}
		t.columns[strings.ToLower(key)] = column
		t.Rows[0].Cells = append(t.Rows[0].Cells, Cell{Text: key, Pos: value.Pos})
	}
	if t.size.check() != nil {
		return // it has been reported
	}
	more := max(0, column+1-len(row.Cells))
	t.size.cells += more
	t.size.filled++
	if err := t.size.check(); err != nil {
		value.Errorf("%v", err)
	}
	row.Cells = append(row.Cells, make([]Cell, more)...)
	row.Cells[column] = Cell{Text: Clean(flatten(value)), Pos: value.Pos}
}

const maxKeys = 256

// flatten writes a value as a spreadsheet's cell would hold it.
func flatten(n *yaml.Node) string {
	var parts []string
	switch n.Kind {
	case yaml.Scalar:
		return n.Text()
	case yaml.List:
		for _, item := range n.Items() {
			parts = append(parts, flatten(item))
		}
	case yaml.Map:
		w := n.Get("w")
		h := n.Get("h")
		if w != nil && h != nil {
			return flatten(w) + "x" + flatten(h)
		}
		for _, e := range n.Entries() {
			parts = append(parts, e.Name+": "+flatten(e.Value))
		}
	}
	return strings.Join(parts, ", ")
}
