package plan

import (
	"image"

	"github.com/propmaster/propmaster/dress/statics"
)

// packed is a region's statics in about a quarter of their size, since most differ only in where they stand.
type packed struct {
	// Kinds are statics without a place, a level or an offset.
	Kinds []statics.Static
	Items []item
}

// item is one static. X and Y count from its region's corner.
type item struct {
	// KindAndLevel has the level in its lowest byte, and the index of the kind above that.
	KindAndLevel     uint32
	X, Y             uint8
	OffsetX, OffsetY int8
}

// packer keeps what it needs from one list to the next.
type packer struct {
	kinds   []statics.Static
	indexes map[statics.Static]int
}

func (p *packer) pack(list []statics.Static) packed {
	if len(list) == 0 {
		return packed{}
	}
	p.kinds = p.kinds[:0]
	clear(p.indexes)
	items := make([]item, len(list))
	for i, s := range list {
		items[i] = item{uint32(s.Level), uint8(s.X % statics.RegionSize), uint8(s.Y % statics.RegionSize), s.OffsetX, s.OffsetY}
		s.X = 0
		s.Y = 0
		s.Level = 0
		s.OffsetX = 0
		s.OffsetY = 0
		items[i].KindAndLevel |= uint32(p.indexOf(&s)) << 8
	}
	return packed{append([]statics.Static{}, p.kinds...), items}
}

// indexOf looks at the latest kinds first, which is faster than the map and nearly always enough.
func (p *packer) indexOf(kind *statics.Static) int {
	const latest = 8
	for i := len(p.kinds) - 1; i >= max(len(p.kinds)-latest, 0); i-- {
		if p.kinds[i].Prop == kind.Prop && p.kinds[i] == *kind {
			return i
		}
	}
	if older := len(p.kinds) - latest; older >= 0 {
		if i, known := p.indexes[*kind]; known {
			return i
		}
		if p.indexes == nil {
			p.indexes = map[statics.Static]int{}
		}
		p.indexes[p.kinds[older]] = older
	}
	p.kinds = append(p.kinds, *kind)
	return len(p.kinds) - 1
}

// appendTo appends the statics, given their region's corner and the index of their rule.
func (p *packed) appendTo(list []statics.Static, corner image.Point, rule int) []statics.Static {
	for _, it := range p.Items {
		list = append(list, p.Kinds[it.KindAndLevel>>8])
		s := &list[len(list)-1]
		s.X = int32(corner.X) + int32(it.X)
		s.Y = int32(corner.Y) + int32(it.Y)
		s.Level = uint8(it.KindAndLevel)
		s.OffsetX = it.OffsetX
		s.OffsetY = it.OffsetY
		s.Rule = uint16(rule)
	}
	return list
}
