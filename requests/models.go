package requests

import (
	"cmp"
	"slices"

	"github.com/propmaster/propmaster/internal/tracklog"
)

// ByModel returns a view of the order with one prop for each model. A model is the facings that one row orders, or else
// twins. It has the name that they share, and the fields of the first. Any other prop is in the view as it is.
//
// In the view, the id of a facing finds its model, and a change to a model goes to all of its facings.
// A model's review has the hashes of its facings, joined by plus signs.
func (o *Order) ByModel() *Order {
	if o.byFacing != nil {
		return o
	}
	members := map[string][]*Prop{}
	for _, p := range o.Props {
		key := Fold(o.modelName(p))
		members[key] = append(members[key], p)
	}
	var props []*Prop
	facings := map[*Prop][]*Prop{}
	for _, p := range o.Props {
		name := o.modelName(p)
		all := members[Fold(name)]
		switch {
		case name == "" || o.Find(name) != nil || len(all) == 1 && p.Model == "":
			props = append(props, p)
		case p == all[0]:
			model := newModel(name, wanted(all))
			facings[model] = all
			props = append(props, model)
		}
	}
	view := NewOrder(props, o.twins)
	view.Columns = o.Columns
	view.source = o.source
	view.byFacing = o
	view.facings = facings
	for model, all := range facings {
		for _, p := range all {
			for _, id := range append([]string{p.ID}, p.Aliases...) {
				view.byKey[Fold(id)] = model
			}
		}
		for _, alias := range model.Aliases {
			view.byKey[Fold(alias)] = cmp.Or(view.byKey[Fold(alias)], model)
		}
	}
	return view
}

// ByFacing returns the order that a view from [Order.ByModel] was made of. Any other order returns itself.
func (o *Order) ByFacing() *Order { return cmp.Or(o.byFacing, o) }

// Facings returns the props that make up a model of a view, without those that are cut unless all are. It is nil for any other prop.
func (o *Order) Facings(model *Prop) []*Prop { return wanted(o.facings[model]) }

func wanted(facings []*Prop) []*Prop {
	if live := slices.DeleteFunc(slices.Clone(facings), func(p *Prop) bool { return p.Cut }); len(live) > 0 {
		return live
	}
	return facings
}

// modelName is "" for a prop that is not a facing.
func (o *Order) modelName(p *Prop) string {
	if p.Model != "" {
		return p.Model
	}
	key, facing := o.twins.split(Fold(p.ID))
	if facing < 0 {
		return ""
	}
	name, _ := cutFacing(p.ID, o.twins[key.set])
	return name
}

func newModel(name string, facings []*Prop) *Prop {
	model := *facings[0]
	model.ID = name
	model.Model = ""
	model.Aliases = nil
	model.verdicts = modelVerdicts(facings)
	model.rivals = nil
	// A model was renamed if its facings were.
	for _, alias := range facings[0].Aliases {
		if former, ok := cutFacing(alias, []string{facings[0].ID[len(name):]}); ok {
			model.Aliases = append(model.Aliases, former)
		}
	}
	var hashes []string
	for _, p := range facings {
		hashes = append(hashes, p.Review.Hash)
		if p.Status == OnHold {
			model.Status = OnHold
		}
		// One retake sends the model back, and it is approved only if every facing is.
		if model.Review.Verdict != Retake && p.Review.Verdict != Approved {
			model.Review.Verdict = p.Review.Verdict
			model.Review.Note = cmp.Or(p.Review.Note, model.Review.Note)
		}
		model.Review.Retakes = max(model.Review.Retakes, p.Review.Retakes)
	}
	model.Review.Hash = ""
	if model.Review.Verdict != "" {
		model.Review.Hash = tracklog.JoinHashes(hashes)
	}
	return &model
}

// editModels is Edit for a view.
func (o *Order) editModels(changes []Change) (files map[string][]byte, after *Order, diags Diagnostics) {
	var spread []Change
	for _, c := range changes {
		model := o.Find(c.ID)
		facings := o.Facings(model)
		if facings == nil || c.Add {
			spread = append(spread, c)
			continue
		}
		for i, p := range facings {
			if c.Undo != "" && !p.hasVerdictIn(c.Undo) {
				continue
			}
			one := c
			// Each mark names its sprite, so the first facing keeps them all. They do not outlast new art for any facing.
			if c.Marks != nil && i > 0 || c.Marks == nil && c.Review != nil && c.Review.Hash != model.Review.Hash {
				one.Marks = new([]Mark)
			}
			one.ID = p.ID
			if c.Field == idField {
				one.Value += p.ID[len(model.ID):]
			}
			if c.Review != nil {
				one.Review = reviewOfFacing(*c.Review, model.Review, p.Review, i)
			}
			spread = append(spread, one)
		}
	}
	files, after, diags = o.byFacing.Edit(spread)
	if after != nil {
		after = after.ByModel()
	}
	return files, after, diags
}

// reviewOfFacing is a facing's part of a model's new review. If only the note changes, the facing keeps its own verdict.
func reviewOfFacing(review, modelsOld, own Review, place int) *Review {
	if review.Verdict == modelsOld.Verdict && review.Hash == modelsOld.Hash {
		own.Note = review.Note
		return &own
	}
	if hashes := tracklog.SplitHash(review.Hash); place < len(hashes) {
		review.Hash = hashes[place]
	}
	return &review
}

// findNew finds a prop that was just added. If its row has ordered facings, that is their model.
func (o *Order) findNew(id string) *Prop {
	if p := o.Find(id); p != nil {
		return p
	}
	return o.ByModel().Find(id)
}
