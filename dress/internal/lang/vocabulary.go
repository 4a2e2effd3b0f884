package lang

import (
	"fmt"
	"maps"
	"slices"

	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/grammar"
	"github.com/propmaster/propmaster/requests"
)

// Key is something that rules can ask of a spot, with the values that it has in one world.
type Key struct {
	Name string
	// Layer is set for the terrain and the layers.
	Layer *world.Layer
	// Values are folded. A layer's are in the order of its legend.
	Values []string
	// OnFeatures is set if some feature has the key, and OnSettlements if a settlement does.
	OnFeatures, OnSettlements bool

	index map[string]int
}

// None is the value of a key that a spot does not have.
const None = -1

// Index returns the place among Values of a name as the world spells it, or None.
func (k *Key) Index(name string) int {
	if i, ok := k.index[name]; ok {
		return i
	}
	return None
}

// IsNumber reports whether the key is a number layer.
func (k *Key) IsNumber() bool { return k.Layer != nil && k.Layer.Legend == nil }

func (k *Key) add(name string) {
	if _, ok := k.index[name]; ok {
		return
	}
	folded := requests.Fold(name)
	if _, ok := k.index[folded]; !ok {
		k.index[folded] = len(k.Values)
		k.Values = append(k.Values, folded)
	}
	k.index[name] = k.index[folded]
}

// Of returns a feature's value for the key, or None.
func (k *Key) Of(f *world.Feature) int {
	if value, ok := f.Keys[k.Name]; ok {
		return k.Index(value)
	}
	if k.Name == "kind" || k.Name == "role" {
		return k.Index(f.Kind)
	}
	return None
}

// Vocabulary is the names that one world has.
type Vocabulary struct {
	World *world.World
	keys  map[string]*Key
	// kinds has, for each list, the kinds that are in it. Settlements and paths are keys of `where` too.
	kinds map[FeatureList]*Key
	// subjects has one feature of each list for each distinct kind and keys.
	subjects map[FeatureList][]*world.Feature
	// Areas has the names of the areas. It is not among the keys, where a layer may have that name.
	Areas *Key
}

func newKey(name string) *Key { return &Key{Name: name, index: map[string]int{}} }

// Key returns a key, which has no values if the world lacks it.
func (v *Vocabulary) Key(name string) *Key {
	if k := v.keys[name]; k != nil {
		return k
	}
	return newKey(name)
}

// Kinds returns the kinds that one of the world's lists holds.
func (v *Vocabulary) Kinds(list FeatureList) *Key { return v.kinds[list] }

func (v *Vocabulary) define(name string) *Key {
	if v.keys[name] == nil {
		v.keys[name] = newKey(name)
	}
	return v.keys[name]
}

func newVocabulary(w *world.World) *Vocabulary {
	v := &Vocabulary{World: w, keys: map[string]*Key{}, subjects: map[FeatureList][]*world.Feature{}}
	v.kinds = map[FeatureList]*Key{
		Markers: newKey("marker"), Buildings: newKey("role"), KeptClear: newKey("keep_clear"), Squares: newKey("settlement"),
		Settlements: v.define("settlement"), Paths: v.define("path"),
	}
	v.Areas = newKey(grammar.Area.Name)
	v.define("kind")
	v.define("role")
	for _, c := range grammar.Conditions() {
		if c.Test == grammar.Value && c.Layer == "" && !c.Yields {
			v.define(c.Name)
		}
	}
	for _, ground := range []string{"land", "water", "rock"} {
		v.define("ground").add(ground)
	}
	if w != nil {
		v.addLayer(w.Terrain)
		for _, l := range w.Layers {
			v.addLayer(l)
		}
		v.addFeatures(w)
		for _, a := range w.Areas {
			v.Areas.add(a.Name)
		}
	}
	return v
}

func (v *Vocabulary) addLayer(l *world.Layer) {
	k := v.define(requests.Fold(l.Name))
	k.Layer = l
	for _, class := range l.Legend {
		k.add(class.Name)
	}
}

func (v *Vocabulary) addFeatures(w *world.World) {
	seen := map[string]bool{}
	add := func(list FeatureList, f *world.Feature) {
		signature := string(list) + "\x00" + f.Kind
		if len(f.Keys) > 0 {
			signature += fmt.Sprint(f.Keys)
		}
		if !seen[signature] {
			seen[signature] = true
			v.addSubject(list, f)
		}
	}
	for i := range w.Paths {
		add(Paths, &w.Paths[i].Feature)
	}
	for i := range w.Buildings {
		add(Buildings, &w.Buildings[i].Feature)
	}
	for i := range w.Markers {
		add(Markers, &w.Markers[i].Feature)
	}
	for i := range w.KeepClear {
		add(KeptClear, &w.KeepClear[i].Feature)
	}
	for i, s := range w.Settlements {
		add(Settlements, &w.Settlements[i].Feature)
		if len(s.Squares) > 0 {
			add(Squares, &w.Settlements[i].Feature)
		}
		for _, q := range s.Quarters {
			v.keys["quarter"].add(q.Name)
			v.keys["quarter"].OnSettlements = true
		}
	}
}

func (v *Vocabulary) addSubject(list FeatureList, f *world.Feature) {
	v.subjects[list] = append(v.subjects[list], f)
	v.kinds[list].add(f.Kind)
	for _, name := range []string{"kind", "role"} {
		v.keys[name].add(f.Kind)
		v.keys[name].OnFeatures = true
	}
	for _, name := range slices.Sorted(maps.Keys(f.Keys)) {
		k := v.define(name)
		k.add(f.Keys[name])
		k.OnFeatures = true
		k.OnSettlements = k.OnSettlements || list == Settlements
	}
}

// Matches reports whether a feature of the subject's list is one that the rule dresses.
func (s *Subject) Matches(f *world.Feature) bool {
	if s.List == KeptClear {
		return Accepts([]Word{s.SpotKind}, requests.Fold(f.Kind)) && Accepts(s.Kinds, requests.Fold(f.Keys["role"]))
	}
	return Accepts(s.Kinds, requests.Fold(f.Kind))
}

// declared is the names that some world has or declares, by key. Rules may use no others.
type declared struct {
	values map[string]map[string]bool
	// legends says of each layer whether it has one.
	legends map[string]bool
}

func declaredIn(vocabularies []*Vocabulary) declared {
	d := declared{map[string]map[string]bool{}, map[string]bool{}}
	add := func(name string, values []string) {
		if d.values[name] == nil {
			d.values[name] = map[string]bool{}
		}
		for _, value := range values {
			d.values[name][requests.Fold(value)] = true
		}
	}
	for _, v := range vocabularies {
		for _, k := range slices.AppendSeq(slices.Collect(maps.Values(v.keys)), maps.Values(v.kinds)) {
			add(k.Name, k.Values)
			if k.Layer != nil {
				d.legends[k.Name] = !k.IsNumber()
			}
		}
		for name, values := range v.World.Declares {
			add(requests.Fold(name), values)
			add("kind", values)
		}
	}
	return d
}
