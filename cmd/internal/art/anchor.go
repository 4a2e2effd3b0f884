package art

import (
	"cmp"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/requests"
)

// Anchors knows which anchors a project really uses, so that a brief can ask for them.
type Anchors struct {
	spec catalog.Spec
	// listed is the anchor of the batches in propmaster.yaml, if they agree on one.
	listed *catalog.Anchor
	// uses counts the anchors of the props with real art.
	uses map[anchorScope]map[catalog.Point[float64]]int
}

// anchorScope is a canvas, in one group or in all.
type anchorScope struct {
	canvas    requests.Size
	group     string
	allGroups bool
}

// NewAnchors reads no pixels.
func NewAnchors(p *project.Project, order *requests.Order, c *catalog.Catalog) *Anchors {
	a := &Anchors{spec: p.SpecOf(order), uses: map[anchorScope]map[catalog.Point[float64]]int{}}
	for i, b := range p.Batches {
		if i == 0 {
			a.listed = b.Anchor
		}
		if b.Anchor == nil || a.listed == nil || b.Anchor.String() != a.listed.String() || cmp.Or(b.Scale, 1) != 1 {
			a.listed = nil
		}
	}
	for prop, sprites := range c.Answers(order) {
		s := sprites[0]
		if s.Blockout {
			continue
		}
		for _, scope := range scopesOf(prop, s.Source) {
			if a.uses[scope] == nil {
				a.uses[scope] = map[catalog.Point[float64]]int{}
			}
			a.uses[scope][s.Anchor]++
		}
	}
	return a
}

func scopesOf(p *requests.Prop, canvas requests.Size) []anchorScope {
	return []anchorScope{{canvas: canvas, group: requests.Fold(p.Group)}, {canvas: canvas, allGroups: true}}
}

// For returns the anchor that a merge would give a prop's art. If there is none, it returns the one that most art
// on that canvas has, or else that of the listed batches. It may choose the canvas if that is zero.
func (a *Anchors) For(p *requests.Prop, canvas requests.Size, has []*catalog.Sprite) (catalog.Anchor, requests.Size, bool) {
	canvas = cmp.Or(canvas, a.spec.CanvasFor(p))
	if anchor, ok := a.spec.AnchorFor(p, canvas, has); ok {
		return anchor, canvas, true
	}
	if len(has) > 0 && !has[0].Blockout && has[0].Source == canvas {
		return catalog.Anchor{}, canvas, false
	}
	listedInPixels := a.listed != nil && a.listed.Pixels != catalog.Point[float64]{}
	if a.listed != nil && !listedInPixels {
		return *a.listed, canvas, true
	}
	for _, scope := range scopesOf(p, canvas) {
		if at, ok := majority(a.uses[scope]); ok {
			return catalog.Anchor{Pixels: at}, canvas, true
		}
	}
	// Pixels mean nothing on another canvas than the one that they were measured on.
	if listedInPixels && len(a.uses) == 0 && canvas == p.Size && canvas.W > 0 {
		return *a.listed, canvas, true
	}
	return catalog.Anchor{}, canvas, false
}

func majority(uses map[catalog.Point[float64]]int) (catalog.Point[float64], bool) {
	total := 0
	for _, n := range uses {
		total += n
	}
	for at, n := range uses {
		if 2*n > total {
			return at, true
		}
	}
	return catalog.Point[float64]{}, false
}
