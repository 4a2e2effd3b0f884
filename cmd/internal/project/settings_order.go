package project

import (
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/propmaster/propmaster/internal/diag"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
	"github.com/propmaster/propmaster/requests"
)

// OrderSettings are the order's keys in propmaster.yaml.
type OrderSettings struct {
	Twins    TwinSuffixes `yaml:"twins"`
	Ordering Ordering     `yaml:"order"`
}

// TwinSuffixes lists the sets of facing suffixes, each facing south, east, north and west.
type TwinSuffixes [][]string

// UnmarshalStrict reads a list of sets, or one set.
func (t *TwinSuffixes) UnmarshalStrict(n *yaml.Node) {
	sets := n.Items()
	if len(sets) > 0 && sets[0].Kind == yaml.Scalar {
		sets = []*yaml.Node{n}
	}
	*t = TwinSuffixes{}
	seen := map[string]bool{}
	for _, set := range sets {
		if len(set.Items()) < 2 || len(set.Items()) > 4 {
			set.Errorf("expected two to four suffixes, facing south, east, north and west, such as [_s, _e]")
		}
		var suffixes []string
		for _, item := range set.Items() {
			if key := requests.Fold(item.Text()); key == "" || seen[key] {
				item.Errorf("each suffix must differ from the others, and not be empty")
			}
			seen[requests.Fold(item.Text())] = true
			suffixes = append(suffixes, item.Text())
		}
		*t = append(*t, suffixes)
	}
}

// Ordering says how the team writes its order.
type Ordering struct {
	Columns  map[string]string
	Statuses map[string]requests.State
	Dates    string
	// Facings gives the facings that a group's rows order. TrackModels tracks a model's facings as one.
	Facings     map[string]string
	TrackModels bool
	// Due is the day by which the whole order is wanted, or "".
	Due string
	// ReadOnly holds globs of the files that are never written.
	ReadOnly []string
	// Private names the columns that reach no vendor's workbook, brief or site.
	Private []ColumnName
	// TotalsBy names the columns that status and the workbook group by, and TotalsOf those that they add up.
	TotalsBy, TotalsOf []ColumnName

	columnPlaces map[string]diag.Pos
	// idByFlag says that this run named the column of ids of the order that it reads.
	idByFlag bool
}

var mappableFields = strings.Fields("id group description footprint height blocks on tags size frames look status done owner due priority notes facings anchor")

// UnmarshalStrict reads the order setting.
func (o *Ordering) UnmarshalStrict(n *yaml.Node) {
	o.Columns = map[string]string{}
	o.Statuses = map[string]requests.State{}
	o.columnPlaces = map[string]diag.Pos{}
	n.Read(yaml.Keys{
		"columns": o.readColumns,
		"statuses": func(n *yaml.Node) {
			states := strings.Fields("ordered blockout in_progress delivered retake approved on_hold cut")
			for _, e := range n.Entries() {
				o.Statuses[e.Name] = requests.State(states[e.Value.OneOf("state", states...)])
			}
		},
		"dates": func(n *yaml.Node) { o.Dates = []string{"dmy", "mdy"}[n.OneOf("date order", "dmy", "mdy")] },
		"due": func(n *yaml.Node) {
			o.Due = n.Text()
			if _, err := time.Parse(time.DateOnly, o.Due); err != nil {
				n.Errorf("expected a date such as 2027-03-04, not %q", o.Due)
			}
		},
		"readonly": o.readReadOnly,
		"private":  func(n *yaml.Node) { o.Private = readColumnNames(n) },
		"totals":   o.readTotals,
		"facings":  o.readFacings,
		"track":    func(n *yaml.Node) { o.TrackModels = n.OneOf("thing to track", "props", "models") == 1 },
	})
}

func (o *Ordering) readColumns(n *yaml.Node) {
	for _, e := range n.Entries() {
		field := strings.ToLower(e.Name)
		if !slices.Contains(mappableFields, field) {
			d := e.Key.Errorf("unknown field %q", e.Name)
			d.Hintf("write FIELD: YOUR HEADER, where the field is one of: %s", strings.Join(mappableFields, ", "))
			d.Suggest(e.Name, mappableFields)
			continue
		}
		o.Columns[field] = e.Value.Text()
		o.columnPlaces[field] = e.Value.Pos
	}
}

// readFacings takes the facings of every group, or a map of them by group.
func (o *Ordering) readFacings(n *yaml.Node) {
	o.Facings = map[string]string{}
	groups := []yaml.Entry{{Name: "*", Value: n}}
	if n.Kind == yaml.Map {
		groups = n.Entries()
	}
	for _, group := range groups {
		var words []string
		for _, item := range group.Value.OneOrMore() {
			words = append(words, item.Text())
		}
		o.Facings[group.Name] = strings.Join(words, ", ")
	}
}

// ColumnName is a header that the settings name.
type ColumnName struct {
	Name string
	Pos  diag.Pos
}

// Is reports whether a header is this one, however it is spelt.
func (c ColumnName) Is(header string) bool { return requests.Fold(c.Name) == requests.Fold(header) }

func readColumnNames(n *yaml.Node) (names []ColumnName) {
	for _, item := range n.OneOrMore() {
		names = append(names, ColumnName{item.Text(), item.Pos})
	}
	return names
}

func (o *Ordering) readTotals(n *yaml.Node) {
	n.Read(yaml.Keys{
		"by":  func(n *yaml.Node) { o.TotalsBy = readColumnNames(n) },
		"sum": func(n *yaml.Node) { o.TotalsOf = readColumnNames(n) },
	})
}

// IsPrivate reports whether order.private names a column.
func (o *Ordering) IsPrivate(header string) bool {
	return slices.ContainsFunc(o.Private, func(c ColumnName) bool { return c.Is(header) })
}

// Tracked returns an order as the team tracks it: by model, or as it is.
func (o *Ordering) Tracked(order *requests.Order) *requests.Order {
	if o.TrackModels {
		return order.ByModel()
	}
	return order
}

// readReadOnly takes true for all the files, or the names of some.
func (o *Ordering) readReadOnly(n *yaml.Node) {
	for _, item := range n.OneOrMore() {
		var glob Path
		glob.UnmarshalStrict(item)
		switch strings.ToLower(string(glob)) {
		case "true", "yes":
			o.ReadOnly = append(o.ReadOnly, "*")
		case "false", "no":
		default:
			o.ReadOnly = append(o.ReadOnly, string(glob))
		}
	}
}

func (o *Ordering) isReadOnly(name string) bool {
	return slices.ContainsFunc(o.ReadOnly, func(glob string) bool { return namesFile(glob, name) })
}

// namesFile reports whether a glob matches a project name, or its last parts.
func namesFile(glob, name string) bool {
	glob = strings.ToLower(glob)
	name = strings.ToLower(name)
	for more := true; more; _, name, more = strings.Cut(name, "/") {
		if ok, _ := path.Match(glob, name); ok || glob == name { // a name that is no glob may still be equal
			return true
		}
	}
	return false
}

// expectedColumns gives the place of each header that must be in the order. One file need not have all those of the settings.
func (o *Ordering) expectedColumns(whole bool) map[string]diag.Pos {
	places := map[string]diag.Pos{}
	if whole {
		maps.Copy(places, o.columnPlaces)
	}
	if o.idByFlag {
		places["id"] = diag.Pos{}
	}
	return places
}

// SetIDColumn names the column of ids for this run, unless the header is empty.
func (p *Project) SetIDColumn(header string) {
	if header == "" {
		return
	}
	if p.Ordering.Columns == nil {
		p.Ordering.Columns = map[string]string{}
	}
	p.Ordering.Columns["id"] = header
	p.Ordering.idByFlag = true
}

// IDColumnIsForImport says that the header given to SetIDColumn is that of an imported sheet, so the order need not have it.
func (p *Project) IDColumnIsForImport() {
	if p.Ordering.idByFlag {
		p.Ordering.idByFlag = false
		delete(p.Ordering.columnPlaces, "id")
	}
}
