package dress_test

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"maps"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/propmaster/propmaster/dress"
)

// longProject has a random project's rules on a strip that is too long for an edit at one end to reach the other.
func longProject(p *project, r *rand.Rand) *project {
	size := image.Pt(1000+r.IntN(200), 20+r.IntN(16))
	long := newProject(size.X, size.Y, randomFeatures(r, size), "")
	long.rules = p.rules
	long.options = p.options
	for range size.X / 12 {
		long.paint(randomArea(r, long.terrain.Rect, 24), uint8(r.IntN(crag+1)))
	}
	return long
}

// editor makes random edits. Some leave a project that cannot be baked, such as one with a pin in a lake.
type editor struct {
	*rand.Rand
	// last is the bake before the edit.
	last *baked
}

var edits = map[string]func(editor, *project){
	"add or replace a rule": func(e editor, p *project) {
		other := randomProject(e.Uint64())
		name := e.ruleFile(other)
		p.rules[name] = other.rules[name]
	},
	"remove a rule": func(e editor, p *project) { delete(p.rules, e.ruleFile(p)) },
	"change a number of a rule": func(e editor, p *project) {
		name := e.ruleFile(p)
		p.rules[name] = e.replaceOne(p.rules[name], `\b[1-9]\b`, fmt.Sprint(2+e.IntN(6)))
	},
	"change a prop of a rule": func(e editor, p *project) {
		name := e.ruleFile(p)
		p.rules[name] = e.replaceOne(p.rules[name], `\b(barrel|well|pillar|fern|daisy|moss)\b`, e.oneOf("barrel", "well", "clover", "bush"))
	},
	"add a key to a rule": func(e editor, p *project) {
		name := e.ruleFile(p)
		key := e.oneOf("priority: 3", "priority: -2", "chance: 0.5", "at_least: 9", "at_most: 4", "where: {near: {site: any, within: 20}}", "where: {near: {marker: any, within: 30}}")
		p.rules[name] = strings.TrimSuffix(p.rules[name], "}") + ", " + key + "}"
	},
	"change a vignette": func(e editor, p *project) {
		p.rules["rules.yaml"] = e.replaceOne(p.rules["rules.yaml"], `\b(barrel|well|fern|moss)\b`, e.oneOf("barrel", "pillar", "clover"))
	},
	"move a marker": func(e editor, p *project) {
		p.features = e.replaceOne(p.features, `kind: place, at: \[\d+, \d+\]`, "kind: place, at: "+e.tile(p))
	},
	"add a marker": func(e editor, p *project) {
		p.features = strings.Replace(p.features, "markers: [", "markers: [{kind: place, at: "+e.tile(p)+"},", 1)
	},
	"move a spot that is kept clear": func(e editor, p *project) {
		p.features = e.replaceOne(p.features, `kind: gate, at: \[\d+, \d+\]`, "kind: gate, at: "+e.tile(p))
	},
	"pin and remove": func(e editor, p *project) {
		p.overrides = fmt.Sprintf("pin: [{%s}, {prop: fern, at: %s}]\nremove: [{%s}, {at: %s}]", e.static(), e.tile(p), e.static(), e.tile(p))
	},
	"take back the hand edits": func(_ editor, p *project) { p.overrides = "" },
	"repaint": func(e editor, p *project) {
		p.paint(randomArea(e.Rand, p.terrain.Rect, 20), uint8(e.IntN(crag+1)))
	},
	"change a height in the order": func(e editor, p *project) {
		p.order = e.replaceOne(p.order, `,[\d.]+ m,`, e.oneOf(",0.05 m,", ",1 m,", ",9 m,"))
	},
	"change a footprint in the order": func(e editor, p *project) { p.order = e.replaceOne(p.order, `,1x1,`, ",2x2,") },
	"order another prop":              func(e editor, p *project) { p.order += fmt.Sprintf("oak_%d,1x1,7 m,yes,land\n", 3+e.IntN(99)) },
	"set a budget":                    func(e editor, p *project) { p.options.Budget = e.IntN(900) },
}

func (e editor) oneOf(texts ...string) string { return texts[e.IntN(len(texts))] }

func (e editor) ruleFile(p *project) string {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(p.rules)), func(name string) bool { return name == "rules.yaml" })
	return e.oneOf(names...)
}

func (e editor) tile(p *project) string {
	return fmt.Sprintf("[%d, %d]", e.IntN(p.terrain.Rect.Dx()), e.IntN(p.terrain.Rect.Dy()))
}

// static names one that the last bake placed. It prefers a piece of a group.
func (e editor) static() string {
	s := e.last.list[e.IntN(len(e.last.list))]
	for i := 0; i < 20 && s.Group == 0; i++ {
		s = e.last.list[e.IntN(len(e.last.list))]
	}
	return fmt.Sprintf("prop: %s, at: [%d, %d]", e.last.id(s), s.X, s.Y)
}

func (e editor) replaceOne(text, pattern, with string) string {
	places := regexp.MustCompile(pattern).FindAllStringIndex(text, -1)
	if len(places) == 0 {
		return text
	}
	at := places[e.IntN(len(places))]
	return text[:at[0]] + with + text[at[1]:]
}

// next returns the name of a random edit, and a project that has it and can be baked.
func (e editor) next(t *testing.T, p *project) (string, *project) {
	for {
		name := e.oneOf(slices.Sorted(maps.Keys(edits))...)
		changed := p.edited(func(p *project) { edits[name](e, p) })
		l, diags := changed.link(t)
		if diags.HasErrors() || reflect.DeepEqual(changed, p) {
			continue
		}
		if _, err := l.dresser.Plan(context.Background(), changed.options); err == nil {
			return name, changed
		}
	}
}

func (p *project) bakeWith(t *testing.T, memory *dress.Memory) *baked {
	return p.edited(func(p *project) { p.options.Memory = memory }).bake(t)
}

func saved(t *testing.T, memory *dress.Memory) []byte {
	var data bytes.Buffer
	if err := memory.Save(&data); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func requireSame(t *testing.T, got, want *baked, after string) {
	t.Helper()
	if !bytes.Equal(got.File, want.File) {
		gone, come := differences(want, got)
		t.Fatalf("after %s, the file differs from a bake from nothing; it lacks %v and adds %v", after, gone[:min(len(gone), 5)], come[:min(len(come), 5)])
	}
	if !reflect.DeepEqual(got.Violations, want.Violations) || !reflect.DeepEqual(got.Diagnostics, want.Diagnostics) {
		t.Fatalf("after %s, it reports %v %v, and a bake from nothing %v %v", after, got.Violations, got.Diagnostics, want.Violations, want.Diagnostics)
	}
}

func TestABakeAfterAnEditEqualsOneFromNothing(t *testing.T) {
	forRandomProjects(t, func(t *testing.T, p *project, r *rand.Rand) {
		if r.IntN(2) == 0 {
			p = longProject(p, r)
		}
		memory := &dress.Memory{}
		e := editor{r, p.bakeWith(t, memory)}
		var done []string
		for range 4 {
			var name string
			name, p = e.next(t, p)
			done = append(done, name)
			if r.IntN(2) == 0 {
				memory = dress.LoadMemory(saved(t, memory), e.last.File)
			}
			e.last = p.bakeWith(t, memory)
			requireSame(t, e.last, p.bake(t), strings.Join(done, ", "))
		}
	})
}

func TestAPlanAfterAnEditExplainsAsOneFromNothing(t *testing.T) {
	forRandomProjects(t, func(t *testing.T, p *project, r *rand.Rand) {
		memory := &dress.Memory{}
		e := editor{r, p.bake(t)}
		plan := func(p *project, memory *dress.Memory) *dress.Plan {
			l, _ := p.link(t)
			options := p.options
			options.Memory = memory
			plan, err := l.dresser.Plan(t.Context(), options)
			if err != nil {
				t.Fatal(err)
			}
			return plan
		}
		plan(p, memory)
		name, p := e.next(t, p)
		kept := plan(p, memory)
		fresh := plan(p, &dress.Memory{})
		for range 3 {
			at := randomArea(r, p.terrain.Rect, 1).Min
			got, _ := kept.Explain(t.Context(), at)
			want, err := fresh.Explain(t.Context(), at)
			if err != nil || !reflect.DeepEqual(got, want) {
				t.Fatalf("after %s, %v is explained as %v, and from nothing as %v (%v)", name, at, got, want, err)
			}
		}
	})
}

// twoTowns is a long world with a house at each end.
func twoTowns() *project {
	return newProject(1600, 64, `buildings: [{role: house, at: [28, 28], size: [4, 4]}, {role: inn, at: [1500, 28], size: [4, 4]}]
markers: [{kind: place, at: [90, 20]}, {kind: place, at: [1400, 20]}]`, `rules:
  trees: {scatter: [oak, fern], density: 0.1}
  stores: {against: house, count: 2, place: barrel}
  places: {at: place, place: well, glade: 5}`)
}

func TestAnEditFillsOnlyTheRegionsThatItReaches(t *testing.T) {
	for name, c := range map[string]struct {
		edit        func(*project)
		least, most int
	}{
		"nothing": {func(*project) {}, 0, 0},
		"a town rule": {func(p *project) {
			p.rules["rules.yaml"] = strings.Replace(p.rules["rules.yaml"], "count: 2", "count: 4", 1)
		}, 1, 1},
		"a new rule":         {func(p *project) { p.rules["more.yaml"] = "rules: {ale: {against: inn, place: barrel}}" }, 1, 2},
		"a row of the order": {func(p *project) { p.order = strings.Replace(p.order, "barrel,1x1,1 m", "barrel,1x1,0.2 m", 1) }, 1, 1},
		"a marker":           {func(p *project) { p.features = strings.Replace(p.features, "[90, 20]", "[80, 30]", 1) }, 1, 6},
		"the terrain":        {func(p *project) { p.paint(image.Rect(10, 10, 14, 14), lake) }, 1, 13},
		"the seed":           {func(p *project) { p.options.Seed++ }, 25, 25},
	} {
		t.Run(name, func(t *testing.T) {
			memory := &dress.Memory{}
			first := twoTowns().bakeWith(t, memory)
			memory = dress.LoadMemory(saved(t, memory), first.File)
			p := twoTowns().edited(c.edit)
			requireSame(t, p.bakeWith(t, memory), p.bake(t), name)
			if filled, all := memory.Refilled(); filled < c.least || filled > c.most {
				t.Errorf("it filled %d of %d regions, and not from %d to %d", filled, all, c.least, c.most)
			}
		})
	}
}

// The house stands just east of a region's border. In so thick a wood, one displaced tree changes the next.
func TestAnEditReachesAcrossTheBorderOfItsRegion(t *testing.T) {
	p := newProject(192, 64, `buildings: [{role: house, at: [65, 4], size: [4, 56]}]`, `rules: {trees: {scatter: [oak, boulder, bush], density: 1}}`)
	memory := &dress.Memory{}
	before := p.bakeWith(t, memory)
	p = p.withRules(`rules: {stores: {against: house, count: 40, place: barrel}}`)
	after := p.bake(t)
	if gone, _ := differences(before, after); !slices.ContainsFunc(gone, func(n named) bool { return n.X < 64 }) {
		t.Fatal("the edit changed nothing west of the border")
	}
	requireSame(t, p.bakeWith(t, memory), after, "a new rule")
}

func TestTheAuditAfterAnEditFindsAndForgetsAFault(t *testing.T) {
	valid := twoTowns().withRules(`vignettes: {post: {map: "ps", key: {p: pillar, s: sign}}}
rules: {posts: {scatter: $post, density: 0.0001, glade: 4, priority: 9}}`)
	memory := &dress.Memory{}
	pillar := valid.bakeWith(t, memory).of("pillar")[0]
	broken := valid.edited(func(p *project) {
		p.overrides = fmt.Sprintf("remove: [{prop: pillar, at: [%d, %d]}]", pillar.X, pillar.Y)
	})
	elsewhere := broken.edited(func(p *project) { p.paint(image.Rect(800, 10, 804, 14), lake) })
	for i, p := range []*project{broken, elsewhere, valid} {
		got := p.bakeWith(t, memory)
		requireSame(t, got, p.bake(t), fmt.Sprint("edit ", i))
		if hasFault := len(got.Violations) > 0; hasFault != (p != valid) {
			t.Errorf("after edit %d, the audit found %v", i, got.Violations)
		}
	}
}

func TestAMemoryThatCannotBeTrustedIsNotUsed(t *testing.T) {
	p := twoTowns()
	memory := &dress.Memory{}
	first := p.bakeWith(t, memory)
	data := saved(t, memory)
	flipped := func(data []byte, at int) []byte {
		data = slices.Clone(data)
		data[at] ^= 1
		return data
	}
	other := p.withRules("rules: {more: {scatter: moss, density: 0.1}}").bake(t)
	for name, files := range map[string][2][]byte{
		"none":            {nil, first.File},
		"cut short":       {data[:len(data)/2], first.File},
		"damaged":         {flipped(data, len(data)/2), first.File},
		"another program": {flipped(data, len(data)-6), first.File},
		"no bake":         {data, nil},
		"another bake":    {data, other.File},
		"a damaged bake":  {data, flipped(first.File, 100)},
	} {
		memory := dress.LoadMemory(files[0], files[1])
		requireSame(t, p.bakeWith(t, memory), first, name)
		if filled, all := memory.Refilled(); filled != all {
			t.Errorf("%s: it filled only %d of %d regions", name, filled, all)
		}
	}
}
