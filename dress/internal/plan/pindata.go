package plan

import (
	"encoding/json"
	"image"

	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/internal/staticid"
	"github.com/propmaster/propmaster/dress/statics"
)

// pinnedStatic is one static of a pin: its place among its region's statics, and the pin's `data`.
type pinnedStatic struct {
	at    image.Point
	index int
	prop  *lang.Prop
	rule  *lang.Rule
	data  string
}

// PinData returns the `data` of the pinned statics in an area, by id. It is nil if none has any.
func (p *Plan) PinData(area image.Rectangle) (data map[string]json.RawMessage) {
	taken := map[uint64]bool{}
	for _, pin := range p.pinnedStatics {
		s := &p.Statics(pin.at)[pin.index]
		id := staticid.Join(s.X, s.Y, staticid.Mark(pin.prop.ID, pin.rule.Name, s.Edges))
		for taken[id] {
			id = staticid.Next(id)
		}
		taken[id] = true
		if pin.data == "" || !s.Bounds().Min.In(area) {
			continue
		}
		if data == nil {
			data = map[string]json.RawMessage{}
		}
		data[statics.ID(id).String()] = json.RawMessage(pin.data)
	}
	return data
}
