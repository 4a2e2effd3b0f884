package dress_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"testing"
)

func TestAnApproachCanBeWalkedFromItsSiteToThePath(t *testing.T) {
	t.Parallel()
	for seed := range *worlds {
		r := rand.New(rand.NewPCG(seed, 4))
		features := fmt.Sprintf("markers: [{kind: m, at: [12, %d]}]\npaths: [{kind: road, points: [[52, 0], [58, 47]]}]", 12+r.IntN(24))
		p := newProject(60, 48, features, `
vignettes:
  pen: {parts: [{prop: well}, {yard: fence, size: [7, 7]}]}
rules:
  huts: {at: m, place: $pen, face: any, approach: {to: road, length: 60, prop: moss}}
  trees: {scatter: oak, density: 1}`)
		p.options.Seed = r.Int64()
		for range 3 {
			corner := image.Pt(24+r.IntN(18), r.IntN(40))
			p.paint(image.Rectangle{corner, corner.Add(image.Pt(2+r.IntN(5), 2+r.IntN(8)))}, lake)
		}
		o := p.checked(t)
		trodden := map[image.Point]bool{}
		for _, s := range o.of("moss") {
			trodden[s.Bounds().Min] = true
		}
		parts := o.parts(func(at image.Point) bool { return (trodden[at] || o.path[at]) && o.isFree(at) }, o.fenced)
		well := o.of("well")[0].Bounds().Min
		reached := false
		for _, step := range steps {
			part, onWay := parts[well.Add(step)]
			reached = reached || onWay && part == parts[image.Pt(52, 0)]
		}
		if !reached {
			t.Errorf("with the seed %d, no trodden way leads from the well at %v to the road", seed, well)
		}
	}
}
