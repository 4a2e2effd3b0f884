package dress_test

import (
	"fmt"
	"hash/fnv"
	"image"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/dress/world"
)

var randomLooks = []string{
	`vary: {flip: true}`,
	`vary: {scale: 0.5..2, tint: ["#fff", "#c08040"]}`,
	`vary: {flip: true, scale: 1.2, tint: "#000"}, data: {drops: pebble}`,
	`jitter: 0`,
	`jitter: 0.5, vary: {scale: 0.9..1.1}`,
}

// vary gives each rule that leaves statics some keys that must change only how they look.
// It skips compose, whose tests measure the offsets that jitter would limit.
func (p *project) vary(r *rand.Rand) {
	for _, name := range slices.Sorted(maps.Keys(p.rules)) {
		text := p.rules[name]
		skipped := []string{"sets:", "ambient:", "detail:", "compose:", "vary:", "jitter:"}
		if !slices.ContainsFunc(skipped, func(key string) bool { return strings.Contains(text, key) }) {
			p.rules[name] = strings.TrimSuffix(text, "}") + ", " + randomLooks[r.IntN(len(randomLooks))] + "}"
		}
	}
}

// identity is what an id stands for.
type identity struct {
	prop, rule string
	x, y       int32
	edges      uint8
	// nth counts the statics before it that have all the rest in common with it.
	nth int
}

// ids fails if two statics share an id.
func (b *baked) ids(t failer) map[statics.ID]identity {
	ids := map[statics.ID]identity{}
	seen := map[identity]int{}
	for _, s := range b.list {
		if other, taken := ids[s.ID]; taken {
			t.Fatalf("%s by %s has the id %v, and so has %v", b.id(s), b.rule(s), s.ID, other)
		}
		who := identity{prop: b.id(s), rule: b.rule(s), x: s.X, y: s.Y, edges: s.Edges}
		seen[who]++
		who.nth = seen[who] - 1
		ids[s.ID] = who
	}
	return ids
}

func TestAnIDOutlastsUnrelatedEdits(t *testing.T) {
	forRandomProjects(t, func(t *testing.T, p *project, r *rand.Rand) {
		before := p.bake(t).ids(t)
		after := p.withRules("rules:\n  aaa: {scatter: [clover, pillar], density: 0.02, priority: 7}").edited(func(p *project) {
			p.paint(randomArea(r, p.terrain.Rect, 12), uint8(r.IntN(crag+1)))
			delete(p.rules, fmt.Sprintf("%02d.yaml", r.IntN(len(randomRules))))
			p.vary(r)
		}).bake(t).ids(t)
		was := map[identity]statics.ID{}
		for id, who := range before {
			was[who] = id
		}
		kept := 0
		for id, who := range after {
			if old, stood := was[who]; stood && old != id {
				t.Fatalf("%v had the id %v, and has %v", who, old, id)
			} else if other, taken := before[id]; taken && other != who {
				t.Fatalf("%v has the id that %v had", who, other)
			} else if stood {
				kept++
			}
		}
		if kept == 0 {
			t.Error("no static outlasted the edits, so nothing was compared")
		}
	})
}

// The manual's recipe, with the standard library's FNV-1a.
func TestAnIDFollowsTheManual(t *testing.T) {
	b := randomProject(1).bake(t)
	for id, who := range b.ids(t) {
		h := fnv.New32a()
		h.Write(append([]byte(who.prop+"\x00"+who.rule+"\x00"), who.edges))
		if want := fmt.Sprintf("%d_%d_%08x", who.x, who.y, h.Sum32()+uint32(who.nth)); id.String() != want {
			t.Fatalf("%v has the id %v, and should have %s", who, id, want)
		}
	}
}

func TestPinsOfOnePropOnOneTileKeepTheirOwnIDsAndData(t *testing.T) {
	p := newProject(70, 9, "", `rules: {ferns: {scatter: fern, density: 1, data: {from: rule}}}`)
	p.overrides = `pin:
  - {prop: daisy, at: [66, 3], offset: [1, 0], data: {n: 1}}
  - {prop: moss, at: [66, 3], offset: [2, 0], data: {n: 2}}
  - {prop: daisy, at: [66, 3], offset: [3, 0]}
  - {prop: daisy, at: [66, 3], offset: [4, 0], data: {n: 4}}
  - {prop: well, at: [2, 2], offset: [5, 0], data: {n: 5}}`
	b := p.bake(t)
	b.ids(t)
	got := map[int8]string{}
	for _, s := range b.list {
		if b.rule(s) != "ferns" {
			got[s.OffsetX] = string(b.DataOf(&s))
		} else if data := string(b.DataOf(&s)); data != `{"from":"rule"}` {
			t.Fatalf("a fern has the data %s", data)
		}
	}
	if want := map[int8]string{1: `{"n":1}`, 2: `{"n":2}`, 3: "", 4: `{"n":4}`, 5: `{"n":5}`}; !maps.Equal(got, want) {
		t.Errorf("the pins have %v", got)
	}
}

func TestLooksMoveNothing(t *testing.T) {
	forRandomProjects(t, func(t *testing.T, p *project, r *rand.Rand) {
		// A composed group leans on the sprites that stand there, wherever jitter has put them.
		maps.DeleteFunc(p.rules, func(_, text string) bool { return strings.Contains(text, "compose:") })
		plain := p.bake(t)
		varied := p.edited(func(p *project) { p.vary(r) }).bake(t)
		same := slices.EqualFunc(plain.list, varied.list, func(a, b statics.Static) bool {
			b.Look = a.Look
			b.OffsetX = a.OffsetX
			b.OffsetY = a.OffsetY
			return a == b
		})
		if !same || len(varied.Violations) > 0 {
			t.Errorf("the placement changed, or the audit found %v", varied.Violations)
		}
		for _, s := range varied.list {
			if joins := s.Edges != 0 || s.Flags&statics.Deck != 0; joins && (s.Flip || s.Scale != 0 || s.OffsetX != 0) {
				t.Fatalf("%s would not meet its neighbours: %+v", varied.id(s), s)
			}
		}
	})
}

func TestLooksCoverTheirRanges(t *testing.T) {
	const rule = `rules: {ferns: {scatter: fern, density: 1, jitter: 0.125, vary: {%s}}}`
	b := newProject(64, 64, "", fmt.Sprintf(rule, `flip: true, scale: 0.98..1.02, tint: ["#fff", "#804020"]`)).bake(t)
	looks := map[string]int{}
	offsets := map[image.Point]bool{}
	for _, s := range b.list {
		looks[fmt.Sprint(s.Flip, s.Size(), s.TintHex())]++
		offsets[image.Pt(int(s.OffsetX), int(s.OffsetY))] = true
	}
	counts := slices.Collect(maps.Values(looks))
	if len(looks) != 2*5*2 || slices.Min(counts) < 150 || len(offsets) != 5*5 || !offsets[image.Pt(-2, 2)] {
		t.Errorf("the looks are %v, and the offsets %v", looks, offsets)
	}
	flipped := newProject(64, 64, "", fmt.Sprintf(rule, `flip: true`)).bake(t)
	if !slices.EqualFunc(b.list, flipped.list, func(a, b statics.Static) bool { return a.Flip == b.Flip }) {
		t.Error("a scale or a tint changed which sprites are flipped")
	}
	if b.Digest == flipped.Digest {
		t.Error("the digest does not cover the looks")
	}
}

func TestOnlyVaryRaisesTheFormatsVersion(t *testing.T) {
	for keys, want := range map[string]byte{`jitter: 0, data: {a: b}`: 1, `vary: {flip: false}`: 1, `vary: {flip: true}`: 2} {
		b := newProject(8, 8, "", `rules: {ferns: {scatter: fern, density: 1, `+keys+`}}`).bake(t)
		if got := b.File[len("PROPBAKE")]; got != want {
			t.Errorf("with %s the version is %d", keys, got)
		}
	}
}

// The random data names the prop pebble, which no rule places.
func TestTheGateProvesWhatVariedRulesPlaceAndNothingInTheirData(t *testing.T) {
	forRandomProjects(t, func(t *testing.T, p *project, r *rand.Rand) {
		b := p.edited(func(p *project) { p.vary(r) }).bake(t)
		proofs := b.book.Reach(b.order, []*world.World{b.world}).Proofs
		for _, prop := range b.Props {
			ways := proofs[b.order.Find(prop.ID)]
			if prop.Count > 0 && (len(ways) == 0 || ways[0].Flaw != "") || prop.ID == "pebble" && len(ways) > 0 {
				t.Errorf("%s is placed %d times, and has the proofs %v", prop.ID, prop.Count, ways)
			}
		}
	})
}
