package order

import (
	"context"
	"slices"

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/reports"
	"github.com/propmaster/propmaster/requests"
)

// Review gives a verdict to the art that the named props have now. A nil note leaves the one that there is.
// The result is nil if that was refused.
func Review(ctx context.Context, p *project.Project, verdict requests.State, patterns []string, note *string) (*Edited, diag.List, error) {
	return Edit(ctx, p, func(s *reports.Status) (*Edited, diag.List, error) {
		props, diags := s.Order.Match(patterns...)
		if diags.HasErrors() {
			return nil, nil, diags
		}
		props = judgeable(s, props, patterns, &diags)
		if diags.HasErrors() {
			return nil, diags, nil
		}
		var changes []requests.Change
		for _, prop := range props {
			review := s.Find(prop.ID).Judged(verdict)
			if note != nil {
				review.Note = *note
			}
			changes = append(changes, requests.Change{ID: prop.ID, Review: &review})
		}
		edited, found, err := applyChanges(ctx, p, "review", s.Order, props, changes, false)
		return edited, append(diags, found...), err
	})
}

// judgeable leaves out the props with no real art. That is an error for one that was named outright, or if none is left.
func judgeable(s *reports.Status, props []*requests.Prop, patterns []string, diags *diag.List) []*requests.Prop {
	for _, pattern := range patterns {
		if item := s.Find(pattern); item != nil && item.Hash == "" {
			diags.Errorf(item.Pos, "%q has no delivered sprite to judge: it is %s", item.ID, item.State)
		}
	}
	matched := len(props)
	props = slices.DeleteFunc(props, func(prop *requests.Prop) bool { return s.Find(prop.ID).Hash == "" })
	switch {
	case diags.HasErrors():
	case len(props) == 0:
		diags.Errorf(diag.Pos{}, "none of the %d props that match has a delivered sprite to judge", matched)
	case len(props) < matched:
		diags.Addf(diag.Note, diag.Pos{}, "passed over %d of the %d that match: they have no delivered sprite", matched-len(props), matched)
	}
	return props
}
