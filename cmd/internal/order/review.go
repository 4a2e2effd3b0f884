package order

import (
	"context"
	"image"
	"slices"

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/reports"
	"github.com/propmaster/propmaster/requests"
)

// Judgement is a verdict to give.
type Judgement struct {
	Verdict  requests.State
	Patterns []string
	// Note is nil to leave the one that there is, and so are Marks. A mark with no sprite is on the prop's first.
	Note  *string
	Marks *[]requests.Mark
	// Seen gives, by id, the hash of the art that the reviewer looked at. If a prop has other art now, nothing is judged.
	Seen map[string]string
}

// Review gives a verdict to the art that the named props have now. The result is nil if that was refused.
func Review(ctx context.Context, p *project.Project, j Judgement) (*Edited, diag.List, error) {
	return Edit(ctx, p, func(s *reports.Status) (*Edited, diag.List, error) {
		props, diags := s.Order.Match(j.Patterns...)
		if diags.HasErrors() {
			return nil, nil, diags
		}
		checkSeen(s, j.Seen, &diags)
		props = judgeable(s, props, j.Patterns, &diags)
		var changes []requests.Change
		for _, prop := range props {
			item := s.Find(prop.ID)
			review := item.Judged(j.Verdict)
			if j.Note != nil {
				review.Note = *j.Note
			}
			changes = append(changes, requests.Change{ID: prop.ID, Review: &review, Marks: placeMarks(item, j.Marks, &diags)})
		}
		if diags.HasErrors() {
			return nil, diags, nil
		}
		edited, found, err := applyChanges(ctx, p, "review", s.Order, props, changes, false)
		return edited, append(diags, found...), err
	})
}

func checkSeen(s *reports.Status, seen map[string]string, diags *diag.List) {
	for id, hash := range seen {
		if item := s.Find(id); item == nil || item.Hash != hash {
			diags.Errorf(diag.Pos{}, "the art of %q has changed since you saw it", id).Hintf("look at it again")
		}
	}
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
		diags.Addf(diag.Note, diag.Pos{}, "skipped %d of the %d that match: they have no delivered sprite", matched-len(props), matched)
	}
	return props
}

// placeMarks returns marks that each name one of the item's sprites, and lie on its canvas.
func placeMarks(item *reports.Item, marks *[]requests.Mark, diags *diag.List) *[]requests.Mark {
	if marks == nil {
		return nil
	}
	var ids []string
	canvases := map[string]image.Rectangle{}
	for _, part := range append([]*reports.Item{item}, item.Facings...) {
		for _, sprite := range part.Sprites {
			ids = append(ids, sprite.ID)
			canvases[sprite.ID] = image.Rect(0, 0, sprite.Source.W, sprite.Source.H)
		}
	}
	placed := slices.Clone(*marks)
	for n, mark := range placed {
		i := slices.IndexFunc(ids, func(id string) bool { return mark.Sprite == "" || requests.Fold(id) == requests.Fold(mark.Sprite) })
		if i < 0 {
			diags.Errorf(diag.Pos{}, "mark %d is on %q, which is no sprite of %q", n+1, mark.Sprite, item.ID).Suggest(mark.Sprite, ids)
			continue
		}
		placed[n].Sprite = ids[i]
		if canvas := canvases[ids[i]]; !image.Pt(mark.X, mark.Y).In(canvas) {
			diags.Errorf(diag.Pos{}, "mark %d, at %d,%d, is outside the %dx%d canvas of %q", n+1, mark.X, mark.Y, canvas.Dx(), canvas.Dy(), ids[i])
		}
	}
	return &placed
}

// Undo takes back the last verdict of the named props, as if it had never been given. If records is not nil, it gives by id
// the record that this verdict must be in, so that nobody undoes a later verdict of someone else. The result is nil if that was refused.
func Undo(ctx context.Context, p *project.Project, patterns []string, records map[string]string) (*Edited, diag.List, error) {
	return Edit(ctx, p, func(s *reports.Status) (*Edited, diag.List, error) {
		props, diags := s.Order.Match(patterns...)
		if diags.HasErrors() {
			return nil, nil, diags
		}
		var changes []requests.Change
		for _, prop := range props {
			last := lastRecord(prop)
			if records != nil && records[prop.ID] != last {
				diags.Errorf(diag.Pos{}, "%q has been reviewed again since then", prop.ID)
			} else if last != "" {
				changes = append(changes, requests.Change{ID: prop.ID, Undo: last})
			}
		}
		if changes == nil && !diags.HasErrors() {
			diags.Errorf(diag.Pos{}, "there is no approval or retake to undo")
		}
		if diags.HasErrors() {
			return nil, diags, nil
		}
		return applyChanges(ctx, p, "review undo", s.Order, props, changes, false)
	})
}

// lastRecord names the record of a prop's last verdict, or is "".
func lastRecord(prop *requests.Prop) string {
	verdicts := prop.Verdicts()
	if len(verdicts) == 0 {
		return ""
	}
	return verdicts[len(verdicts)-1].Record
}
