package tracker

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/tracklog"
	"github.com/propmaster/propmaster/requests"
)

// newModel joins the items of a model's facings. The model is delivered when all of them are.
func newModel(model *requests.Prop, facings []*Item) *Item {
	item := &Item{Prop: model, Facings: facings}
	var hashes []string
	for _, facing := range facings {
		hashes = append(hashes, facing.Hash)
		item.Rules = append(item.Rules, facing.Rules...)
		if item.Sprites == nil {
			item.Sprites = facing.Sprites
		}
	}
	slices.Sort(item.Rules)
	item.Rules = slices.Compact(item.Rules)
	if !slices.Contains(hashes, "") {
		item.Hash = tracklog.JoinHashes(hashes)
	}
	item.State = item.modelState()
	return item
}

func (i *Item) modelState() requests.State {
	some := func(test func(*Item) bool) bool { return slices.ContainsFunc(i.Facings, test) }
	in := func(state requests.State) func(*Item) bool { return func(f *Item) bool { return f.State == state } }
	redelivered := func(f *Item) bool { return f.Review.Verdict == requests.Retake && f.State == requests.Delivered }
	switch {
	case i.Cut:
		return requests.Cut
	case some(in(requests.OnHold)):
		return requests.OnHold
	// A retake may have been about one facing, so a new delivery of any of them answers it.
	case some(in(requests.Retake)) && !some(redelivered):
		return requests.Retake
	case i.Hash == "" && some(func(f *Item) bool { return f.Hash != "" || f.State == requests.InProgress }):
		return requests.InProgress
	case i.Hash == "" && some(in(requests.Ordered)):
		return requests.Ordered
	case i.Hash == "":
		return requests.Blockout
	case some(in(requests.Delivered)):
		return requests.Delivered
	}
	return requests.Approved
}

// findFacingProblems tells of what one row for a whole model would hide.
func (s *Status) findFacingProblems(model *Item) {
	var missing []string
	for _, facing := range model.Facings {
		if facing.Hash == "" {
			missing = append(missing, facing.ID)
		}
	}
	if len(missing) > 0 && len(missing) < len(model.Facings) {
		model.addProblem("facings", "still lacks "+diag.Some(missing))
	}
	for _, field := range append([]string{"Owner", "Due"}, s.Order.Columns...) {
		differs := func(facing *Item) bool { return facing.Value(field) != model.Value(field) }
		if i := slices.IndexFunc(model.Facings, differs); i >= 0 {
			other := model.Facings[i]
			model.addProblem("facings", fmt.Sprintf("%s has another %s: %s", other.ID, strings.ToLower(field), cmp.Or(other.Value(field), "none")))
		}
	}
}
