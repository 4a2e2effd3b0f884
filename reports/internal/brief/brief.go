// Package brief tells modellers what to make: the open props, their specs and their exact file names.
package brief

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/reports/internal/tracker"
	"github.com/propmaster/propmaster/requests"
)

// Options shape the briefs.
type Options struct {
	// Parts is how many to split the work into. It is 1 if unset.
	Parts int
	// Camera words the project's view and scale.
	Camera string
	// Columns names those of the team's own columns that the modellers may see. The rest are left out.
	Columns []string
	// Frame gives a canvas that holds a prop at the project's scale, and the anchor on it. It may be nil, or give a zero size.
	Frame func(*requests.Prop) (requests.Size, catalog.Point[float64])
	// Anchor gives the anchor that the project uses for a prop with some sprites on a canvas, if it has one. The canvas
	// is zero if none was ordered, and then it may give one. It wins over Frame, and may be nil.
	Anchor func(p *requests.Prop, canvas requests.Size, has []*catalog.Sprite) (catalog.Anchor, requests.Size, bool)
}

// Brief is one modeller's part of the work: the open props, their specs and their exact file names.
type Brief struct {
	// Name is safe as a folder's, and is the name of the batch to deliver.
	Name string `json:"name"`
	// Title is the heading of the brief.
	Title string `json:"title"`
	// Props are the props to make, in the sequence of the order.
	Props []Job `json:"props"`

	camera  string
	columns []string
	scale   float64
	catalog *catalog.Catalog
}

// Job is one prop to make.
type Job struct {
	*requests.Prop
	State requests.State `json:"state"`
	// Columns hides the prop's own Columns. It holds only those that the modeller may see.
	Columns map[string]string `json:"columns,omitempty"`
	// Files are the exact names to deliver.
	Files []string `json:"files"`
	// Canvas is zero if any size will do. Anchor is nil for the bottom centre, if nothing asks for it.
	Canvas requests.Size           `json:"canvas,omitzero"`
	Anchor *catalog.Point[float64] `json:"anchor,omitempty"`
	// AnchorRule stands in for Anchor where that depends on the art, as "visible-bottom-centre" does.
	AnchorRule string `json:"anchor_rule,omitempty"`
	// RetakeNote says why the prop was sent back, if it was.
	RetakeNote string `json:"retake_note,omitempty"`
	// Facings are the ids of a model's facings.
	Facings []string `json:"facings,omitempty"`
	// Marks are the reviewer's remarks on points of the art that was sent back.
	Marks []requests.Mark `json:"marks,omitempty"`

	sprites []*catalog.Sprite
}

// New shares out the open props. No prop is in two briefs, and twins are never parted.
func New(s *tracker.Status, o Options) []*Brief {
	open := s.Only("open", (*tracker.Item).Open).Items
	parts := split(s.Order, open, max(o.Parts, 1))
	briefs := []*Brief{}
	inWords := slices.ContainsFunc(s.Order.Props, func(p *requests.Prop) bool { return strings.Contains(p.ID, " ") })
	for i, part := range parts {
		b := &Brief{Title: strings.TrimSuffix("Brief: "+s.Scope, ": "), camera: o.Camera, columns: o.Columns, scale: s.PixelsPerMetre, catalog: s.Catalog}
		name := s.Scope
		if o.Parts > 1 {
			b.Title += fmt.Sprintf(", part %d of %d", i+1, len(parts))
			name += fmt.Sprintf(" part %0*d", len(fmt.Sprint(len(parts))), i+1)
		}
		b.Name = tracker.Slugs{}.Of(name)
		for _, item := range part {
			b.Props = append(b.Props, newJob(item, fileNames(s.Order, item, inWords), o))
		}
		briefs = append(briefs, b)
	}
	return briefs
}

func newJob(item *tracker.Item, files []string, o Options) Job {
	job := Job{Prop: item.Prop, State: item.State, Canvas: item.Size, Files: files, Columns: maps.Clone(item.Columns)}
	maps.DeleteFunc(job.Columns, func(name, _ string) bool { return !slices.Contains(o.Columns, name) })
	for _, facing := range item.Facings {
		job.Facings = append(job.Facings, facing.ID)
	}
	if item.State == requests.Retake {
		job.RetakeNote = cmp.Or(item.ReviewNote(), "no note was given")
		job.Marks = marksOf(item)
		if job.Marks != nil && item.ReviewNote() == "" {
			job.RetakeNote = "see the marks below"
		}
		for _, part := range item.Parts() {
			job.sprites = append(job.sprites, part.Sprites...)
		}
	}
	job.frame(item, o)
	if o.Anchor != nil {
		job.takeProjectAnchor(item, o)
	}
	return job
}

// frame gives the job the canvas and anchor of the prop's sprite or blockout.
func (job *Job) frame(item *tracker.Item, o Options) {
	var canvas requests.Size
	var anchor catalog.Point[float64]
	// Real art is here only because it was sent back, so it sets no canvas.
	if len(item.Sprites) > 0 && (item.Size.W == 0 && item.Sprites[0].Blockout || item.Size == item.Sprites[0].Source) {
		canvas = item.Sprites[0].Source
		anchor = item.Sprites[0].Anchor
	} else if o.Frame != nil {
		canvas, anchor = o.Frame(item.Prop)
	}
	if canvas.W > 0 && (item.Size.W == 0 || item.Size == canvas) {
		job.Canvas = canvas
		if anchor.X != math.Floor(float64(canvas.W)/2) || anchor.Y != float64(canvas.H) {
			job.Anchor = &anchor
		}
	}
}

func (job *Job) takeProjectAnchor(item *tracker.Item, o Options) {
	anchor, canvas, ok := o.Anchor(item.Prop, item.Size, item.Sprites)
	if !ok && job.Canvas != item.Size {
		anchor, canvas, ok = o.Anchor(item.Prop, job.Canvas, item.Sprites)
	}
	if !ok {
		return
	}
	// An anchor in pixels was not measured on a blockout's canvas.
	if canvas.W > 0 || anchor.Pixels != (catalog.Point[float64]{}) {
		job.Canvas = canvas
	}
	if anchor.Visible || job.Canvas.W == 0 && anchor.Share != (catalog.Point[float64]{}) {
		job.Anchor = nil
		job.AnchorRule = anchor.String()
	} else {
		job.Anchor = new(anchor.On(job.Canvas))
	}
}

// fileNames are the prop's id in the plainest spelling that answers to it. An order that names props in words,
// such as "Oak Tree", has all its files in lower case. Any other has chosen its spelling, and keeps it.
func fileNames(order *requests.Order, item *tracker.Item, inWords bool) []string {
	if item.Facings != nil {
		var names []string
		for _, facing := range item.Facings {
			names = append(names, fileNames(order, facing, inWords)...)
		}
		return names
	}
	stem := item.ID
	// The slash of a name such as "Mop/Bucket" is no folder.
	if flat := strings.ReplaceAll(stem, "/", "_"); order.Find(flat) == item.Prop {
		stem = flat
	}
	if inWords {
		stem = requests.Fold(stem)
	}
	if item.Frames == 0 {
		return []string{stem + ".png"}
	}
	names := make([]string, item.Frames)
	for i := range names {
		names[i] = fmt.Sprintf("%s_%d.png", stem, i)
	}
	return names
}

// owner returns the owner of all the props, or "".
func (b *Brief) owner() string {
	first := b.Props[0].Owner
	if slices.ContainsFunc(b.Props, func(j Job) bool { return requests.Fold(j.Owner) != requests.Fold(first) }) {
		return ""
	}
	return first
}
