package tracker

import (
	"slices"
	"strings"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/reports"
	"github.com/propmaster/propmaster/requests"
)

// Selection chooses props. Each part that is set must hold, and one of its values will do.
type Selection struct {
	Patterns, Groups, Owners, States []string
	// GroupsOrPatterns are read as a group's name where there is such a group.
	GroupsOrPatterns []string
	// Overdue props are open past their due date. Missing ones have no real art.
	Overdue, Missing bool
	// ByShare puts the props that cover most of the world first.
	ByShare bool
	// ForOthers leaves out the private columns.
	ForOthers bool
	// WithTotals groups by the columns of By, and adds up those of Sum. Each is that of the settings unless it is set.
	WithTotals bool
	By, Sum    []string
}

// Of narrows a status. A name that matches no prop is an error.
func (sel Selection) Of(s *reports.Status) (*reports.Status, diag.List) {
	var diags diag.List
	narrow := func(names []string, match func(name string) ([]*requests.Prop, diag.List)) {
		if len(names) == 0 {
			return
		}
		chosen := map[*requests.Prop]bool{}
		for _, name := range names {
			props, faults := match(name)
			for _, prop := range props {
				chosen[prop] = true
			}
			diags = append(diags, faults...)
		}
		s = s.Only(strings.Join(names, ", "), func(i *reports.Item) bool { return chosen[i.Prop] })
	}
	narrow(sel.Patterns, func(name string) ([]*requests.Prop, diag.List) { return s.Order.Match(name) })
	narrow(sel.GroupsOrPatterns, func(name string) ([]*requests.Prop, diag.List) { return groupOrPattern(s.Order, name) })
	narrow(sel.Groups, func(name string) ([]*requests.Prop, diag.List) { return s.Order.Match("group:" + name) })
	narrow(sel.Owners, func(name string) ([]*requests.Prop, diag.List) { return s.Order.Match("owner:" + name) })
	narrow(sel.States, func(word string) ([]*requests.Prop, diag.List) { return inState(s, word) })
	if sel.Overdue {
		s = s.Only("overdue", func(i *reports.Item) bool { return i.Overdue })
	}
	if sel.Missing {
		s = s.Only("missing", func(i *reports.Item) bool { return i.Hash == "" && i.State != requests.Cut })
	}
	if sel.ByShare {
		s = s.ByShare()
	}
	return s, diags
}

func groupOrPattern(order *requests.Order, name string) ([]*requests.Prop, diag.List) {
	inGroup := slices.DeleteFunc(slices.Clone(order.Props), func(p *requests.Prop) bool { return requests.Fold(p.Group) != requests.Fold(name) })
	if len(inGroup) > 0 {
		return inGroup, nil
	}
	props, faults := order.Match(name)
	if len(faults) == 1 && faults[0].Hint == "" {
		var groups []string
		for _, p := range order.Props {
			groups = append(groups, p.Group)
		}
		slices.Sort(groups)
		faults[0].Suggest(name, slices.Compact(groups))
	}
	return props, faults
}

// inState takes a state, any word for one, or done or open, which each cover several.
func inState(s *reports.Status, word string) (props []*requests.Prop, faults diag.List) {
	state, err := s.Order.Spell("Status", word)
	keep := func(i *reports.Item) bool { return i.State == requests.State(state) }
	switch key := requests.Fold(strings.TrimSpace(word)); {
	case key == "done":
		keep = (*reports.Item).Done
	case key == "open":
		keep = (*reports.Item).Open
	case err != nil:
		known := []string{"done", "open"}
		for _, state := range reports.States() {
			known = append(known, string(state))
		}
		faults.Errorf(diag.Pos{}, "unknown state %q", word).Suggest(word, known)
	}
	for _, item := range s.Only("", keep).Items {
		props = append(props, item.Prop)
	}
	return props, faults
}
