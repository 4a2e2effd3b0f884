package requests

import "strings"

// Twins lists the sets of facing suffixes. Within a set the suffixes face south (+y), east (+x),
// north and west, in that order.
type Twins [][]string

func (t Twins) folded() Twins {
	if t == nil {
		return Twins{{"_s", "_e"}, {"_x", "_y"}}
	}
	sets := make(Twins, len(t))
	for i, set := range t {
		for _, suffix := range set {
			sets[i] = append(sets[i], Fold(suffix))
		}
	}
	return sets
}

// twinKey is what twins have in common.
type twinKey struct {
	stem string
	set  int
}

// split takes the facing suffix off a folded id. The facing is -1 if there is none.
func (t Twins) split(id string) (key twinKey, facing int) {
	key = twinKey{stem: id}
	facing = -1
	for set, suffixes := range t {
		for i, suffix := range suffixes {
			if stem, ok := strings.CutSuffix(id, suffix); ok && stem != "" && len(stem) < len(key.stem) {
				key = twinKey{stem, set}
				facing = i
			}
		}
	}
	return key, facing
}

// Twins returns the prop in each facing of its suffix set, with nil for those not ordered, and its own
// place among them. A prop with no facing suffix is alone, at place 0.
func (o *Order) Twins(p *Prop) (twins []*Prop, facing int) {
	key, facing := o.twins.split(Fold(p.ID))
	if facing < 0 {
		return []*Prop{p}, 0
	}
	return o.byTwins[key], facing
}

// Family returns the prop's folded id less a facing suffix and a trailing number.
func (o *Order) Family(p *Prop) string {
	key, _ := o.twins.split(Fold(p.ID))
	if p.Model != "" {
		key.stem = Fold(p.Model)
	}
	if stem := strings.TrimRight(key.stem, "0123456789"); stem != key.stem {
		stem = strings.TrimRight(stem, "_-")
		if stem != "" {
			return stem
		}
	}
	return key.stem
}

// Extent returns the tiles that the prop covers. A twin that faces east or west and states the same
// footprint as its south twin is that twin turned, so its width and height change places.
func (o *Order) Extent(p *Prop) Size {
	twins, facing := o.Twins(p)
	if facing%2 == 1 && twins[0] != nil && twins[0].Footprint == p.Footprint {
		return Size{p.Footprint.H, p.Footprint.W}
	}
	return p.Footprint
}

func (t Twins) isTwin(id string) bool {
	_, facing := t.folded().split(Fold(id))
	return facing >= 0
}
