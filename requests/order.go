package requests

import "cmp"

// Order is the props that were ordered, in the order of their files and rows.
type Order struct {
	Props []*Prop

	twins   Twins
	byKey   map[string]*Prop
	byTwins map[twinKey][]*Prop
}

// NewOrder indexes props whose ids are distinct, and gives unset fields their defaults.
// Nil twins stand for the default suffixes.
func NewOrder(props []*Prop, twins Twins) *Order {
	o := &Order{Props: props, twins: twins.folded(), byKey: make(map[string]*Prop, len(props)), byTwins: map[twinKey][]*Prop{}}
	for _, p := range props {
		p.Footprint = cmp.Or(p.Footprint, Size{1, 1})
		p.Blocks, p.On = cmp.Or(p.Blocks, BlocksNo), cmp.Or(p.On, OnLand)
		o.byKey[Fold(p.ID)] = p
		if key, facing := o.twins.split(Fold(p.ID)); facing >= 0 {
			if o.byTwins[key] == nil {
				o.byTwins[key] = make([]*Prop, len(o.twins[key.set]))
			}
			o.byTwins[key][facing] = p
		}
	}
	return o
}

// Find returns the prop that answers to an id, however it is spelt, or nil.
func (o *Order) Find(id string) *Prop { return o.byKey[Fold(id)] }

// IDs returns every prop's id.
func (o *Order) IDs() []string {
	ids := make([]string, len(o.Props))
	for i, p := range o.Props {
		ids[i] = p.ID
	}
	return ids
}
