package usage

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/requests"
	"github.com/propmaster/propmaster/usage/internal/source"
)

// target is what one name stands for. One that has only a name is held by the exports and places nothing,
// such as a companion map.
type target struct {
	name    string
	verdict *Verdict
	// sprite is set for one that answers no wanted prop.
	sprite *catalog.Sprite
	// loss says why the game may no longer use the name, or is empty. lost is the prop that had the name, if any.
	loss string
	lost *requests.Prop
}

// table answers folded names and patterns.
type table struct {
	targets map[string][]*target
	sorted  []string
	// words has the names that have capitals, as [source.Words] gives them.
	words map[string]string
}

func newTable() *table { return &table{targets: map[string][]*target{}, words: map[string]string{}} }

func (t *table) add(name string, found *target) {
	key := requests.Fold(name)
	t.targets[key] = append(t.targets[key], found)
	if key != name {
		t.words[key] = source.Words(name)
	}
}

// fitting returns the targets of all the names that fit a pattern.
func (t *table) fitting(pattern string) (found []*target) {
	p := source.NewPattern(pattern)
	if p == nil {
		return nil
	}
	first, _ := slices.BinarySearch(t.sorted, p.Prefix)
	last, _ := slices.BinarySearch(t.sorted, p.Prefix+"\xff")
	for _, name := range t.sorted[first:last] {
		if strings.Contains(name, p.Longest) && p.Matches(name, cmp.Or(t.words[name], name)) {
			found = append(found, t.targets[name]...)
		}
	}
	return found
}

// index has every name that the game could mean. It does not change while the sources are searched.
type index struct {
	// whole has one target for each name. endings has the names that are paths, without one or more of their first folders.
	whole, endings *table
	// idFolders has the folders of those paths. folders also has each ending of such a folder.
	idFolders, folders map[string]bool
	// roots are the folded folders from which the game's paths may start.
	roots []string
	// spellings has, for each prop, the names that an engine would find it by.
	spellings map[*Verdict][]string
	// families has the props that a rule could name by family.
	families map[string][]*Verdict
	near     nearIndex
	sieve    sieve
	// likelyStems has the names that would make ids with a suffix which the settings do not have.
	likelyStems map[string]*target
}

func (g *gate) newIndex() *index {
	x := &index{
		whole: newTable(), endings: newTable(), idFolders: map[string]bool{}, folders: map[string]bool{},
		families: map[string][]*Verdict{}, spellings: map[*Verdict][]string{},
	}
	for _, root := range g.Roots {
		x.roots = append(x.roots, requests.Fold(root))
	}
	for _, v := range g.report.Props {
		x.spellings[v] = g.spellings(v)
		family := g.Order.Family(v.prop)
		x.families[family] = append(x.families[family], v)
	}
	targets := g.targets()
	for _, key := range slices.Sorted(maps.Keys(targets)) {
		x.add(key, targets[key])
		if t := targets[key]; len(g.Sources) > 0 && t.loss == "" && !t.isStem() {
			x.near.add(path.Base(key))
		}
	}
	x.likelyStems = g.likelyStems(targets)
	x.endings.sorted = slices.Sorted(maps.Keys(x.endings.targets))
	return x
}

// add must be called in order of key.
func (x *index) add(key string, t *target) {
	x.whole.add(t.name, t)
	x.sieve.add(key)
	x.whole.sorted = append(x.whole.sorted, key)
	_, rest, isPath := strings.Cut(t.name, "/")
	if !isPath {
		return
	}
	for ending := range source.Endings(rest) {
		x.endings.add(ending, t)
	}
	x.idFolders[path.Dir(key)] = true
	for folder := range source.Endings(path.Dir(key)) {
		x.folders[folder] = true
	}
}

// targetSet has targets by folded name.
type targetSet map[string]*target

func (s targetSet) put(t target) { s[requests.Fold(t.name)] = &t }

// targets gathers the names. Later ones win: an id beats an alias, and both beat the name of a frame or a sprite.
func (g *gate) targets() targetSet {
	all := targetSet{}
	held := g.addCatalog(all)
	for _, prop := range g.Order.Props {
		for _, name := range g.frameNames(prop) {
			all.put(g.targetOf(prop, name, held))
		}
	}
	for _, prop := range g.Order.Props {
		for _, name := range append([]string{prop.ID}, prop.Aliases...) {
			if g.Order.Find(name) == prop {
				all.put(g.targetOf(prop, propName{name, name}, held))
			}
		}
	}
	g.addStems(all)
	return all
}

// propName is a name that leads to a prop: the id or the alias that it comes from, or a frame or a sprite of that.
type propName struct{ name, id string }

// frameNames returns the names of a prop's frames and sprites, without those that were ordered themselves.
func (g *gate) frameNames(prop *requests.Prop) (names []propName) {
	for _, id := range append([]string{prop.ID}, prop.Aliases...) {
		for frame := 0; frame <= prop.Frames && prop.Frames > 0; frame++ {
			names = append(names, propName{fmt.Sprint(id, "_", frame), id})
		}
	}
	for _, s := range g.art[prop] {
		names = append(names, propName{s.ID, prop.ID})
		// Before a rename, the same sprite had an old id in its name.
		for _, alias := range prop.Aliases {
			if cut := strings.LastIndex(s.ID, prop.ID); cut >= 0 {
				names = append(names, propName{s.ID[:cut] + alias + s.ID[cut+len(prop.ID):], alias})
			}
		}
	}
	return slices.DeleteFunc(names, func(n propName) bool { return g.Order.Find(n.name) != nil })
}

// targetOf returns the target for one of a prop's names. Held has the names that the exports hold.
func (g *gate) targetOf(prop *requests.Prop, n propName, held map[string]bool) target {
	t := target{name: n.name, verdict: g.verdicts[prop], lost: prop}
	key := requests.Fold(n.name)
	switch {
	case prop.Cut && g.Catalog != nil:
		t.loss = wasCut
		t.sprite = g.Catalog.Find(n.name)
	case prop.Cut:
		t.loss = wasCut
	case n.id != prop.ID && !held[key]:
		t.loss = wasRenamed
	case len(g.art[prop]) == 0 && g.removed[key]:
		t.loss = wasRemoved
	}
	return t
}

// addCatalog adds the names that the catalog holds or once held. It returns the first, folded.
func (g *gate) addCatalog(all targetSet) (held map[string]bool) {
	held = map[string]bool{}
	g.removed = map[string]bool{}
	if g.Catalog == nil {
		return held
	}
	for _, id := range g.Catalog.Removed() {
		g.removed[id] = true
		all.put(target{name: id, loss: wasRemoved})
	}
	for _, a := range g.Catalog.Animations(nil) {
		held[requests.Fold(a.Name)] = true
		all.put(target{name: a.Name})
	}
	for _, s := range g.Catalog.Sprites {
		held[requests.Fold(s.ID)] = true
		t := target{name: s.ID}
		if _, isSpare := g.spare[s]; isSpare {
			t.sprite = s
		}
		all.put(t)
	}
	return held
}
