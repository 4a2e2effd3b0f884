// Package fingerprint hashes linked rules and a world's features, to tell whether they have changed since the last bake.
//
// It walks every field by reflection. So a new key of the language is covered without any code here.
package fingerprint

import (
	"math"
	"reflect"
	"slices"
	"sync"
	"unsafe"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/grammar"
	"github.com/propmaster/propmaster/requests"
)

// Hasher hashes what a pointer leads to only once, so that must not change while it is in use. It is for one goroutine.
type Hasher struct {
	known map[pointer]dice.Die
	// These have all that it has met of some types.
	conds  []*lang.Cond
	props  []*lang.Prop
	layers []*world.Layer
}

type pointer struct {
	to reflect.Type
	at unsafe.Pointer
}

// Of hashes a value.
func Of(value any) uint64 { return new(Hasher).Of(value) }

// Of hashes a value.
func (h *Hasher) Of(value any) uint64 { return uint64(h.mix(0, reflect.ValueOf(value))) }

// byName has, for the types that are hashed by one field alone, that field's name.
// The caller compares props and layers by themselves, and the grammar is part of the program.
var byName = map[reflect.Type]string{
	reflect.TypeFor[lang.Prop]():         "Folded",
	reflect.TypeFor[requests.Prop]():     "ID",
	reflect.TypeFor[world.Layer]():       "Name",
	reflect.TypeFor[world.World]():       "Name",
	reflect.TypeFor[grammar.Verb]():      "Name",
	reflect.TypeFor[grammar.Condition](): "Name",
}

// skipped has, by type, the fields that are not hashed.
var skipped = map[reflect.Type][]string{
	// These say only where something stands among others, which any edit above it changes.
	reflect.TypeFor[diag.Pos]():     fieldsOf[diag.Pos](),
	reflect.TypeFor[lang.Rule]():    {"Index"},
	reflect.TypeFor[lang.Part]():    {"found"},
	reflect.TypeFor[lang.PropSet](): {"Index", "vignettes"}, // its key names those
	// A bake does not read these.
	reflect.TypeFor[requests.Prop](): {
		"Description", "Look", "Status", "Owner", "Due", "Priority", "Notes", "Review", "Columns", "unread", "faults", "origin", "verdicts", "rivals",
	},
	// OfWorld hashes these by place, or they follow from the other fields. A rule has the props that it looks for.
	reflect.TypeFor[world.World](): {"Markers", "Pins", "Removals", "Files", "Tiled", "live", "props", "mapProps"},
	reflect.TypeFor[world.Layer](): {"pix", "columns", "rows", "shifts", "summary"},
}

func fieldsOf[T any]() (names []string) {
	for f := range reflect.TypeFor[T]().Fields() {
		names = append(names, f.Name)
	}
	return names
}

// hashed has, by type, the indexes of the fields that are hashed.
var hashed sync.Map

func hashedFields(t reflect.Type) []int {
	if known, found := hashed.Load(t); found {
		return known.([]int)
	}
	var indexes []int
	for i := range t.NumField() {
		if !slices.Contains(skipped[t], t.Field(i).Name) {
			indexes = append(indexes, i)
		}
	}
	hashed.Store(t, indexes)
	return indexes
}

func (h *Hasher) mix(d dice.Die, v reflect.Value) dice.Die {
	switch kind := v.Kind(); {
	case v.CanInt():
		return d.With(uint64(v.Int()))
	case v.CanUint():
		return d.With(v.Uint())
	case v.CanFloat():
		return d.With(math.Float64bits(v.Float()))
	case kind == reflect.Struct:
		return h.mixFields(d, v)
	case kind == reflect.String:
		return d.For(v.String())
	case kind == reflect.Slice, kind == reflect.Array:
		for i := range v.Len() {
			d = h.mix(d, v.Index(i))
		}
		return d.With(uint64(v.Len()))
	case kind == reflect.Map:
		var sum dice.Die // a sum does not depend on the order
		for key, value := range v.Seq2() {
			sum += h.mix(h.mix(0, key), value)
		}
		return d.With(uint64(sum))
	case kind == reflect.Invalid || v.IsZero():
		return d.With(0)
	case kind == reflect.Bool:
		return d.With(1)
	case kind == reflect.Pointer:
		return d.With(uint64(h.follow(v)))
	case kind == reflect.Interface:
		return h.mix(d, v.Elem())
	}
	panic("a " + v.Type().String() + " has no fingerprint")
}

func (h *Hasher) mixFields(d dice.Die, v reflect.Value) dice.Die {
	for _, i := range hashedFields(v.Type()) {
		d = h.mix(d, v.Field(i))
	}
	return d
}

func (h *Hasher) follow(v reflect.Value) dice.Die {
	key := pointer{v.Type().Elem(), v.UnsafePointer()}
	if d, met := h.known[key]; met {
		return d
	}
	if h.known == nil {
		h.known = map[pointer]dice.Die{}
	}
	h.known[key] = 1 // this ends a cycle
	switch key.to {
	case reflect.TypeFor[lang.Cond]():
		h.conds = append(h.conds, (*lang.Cond)(key.at))
	case reflect.TypeFor[lang.Prop]():
		h.props = append(h.props, (*lang.Prop)(key.at))
	case reflect.TypeFor[world.Layer]():
		h.layers = append(h.layers, (*world.Layer)(key.at))
	}
	target := v.Elem()
	if field, named := byName[key.to]; named {
		target = target.FieldByName(field)
	}
	h.known[key] = h.mix(1, target)
	return h.known[key]
}
