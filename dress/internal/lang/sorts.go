package lang

import "github.com/propmaster/propmaster/requests"

// Grounds is a set of grounds.
type Grounds uint8

// The grounds of tiles.
const (
	Land Grounds = 1 << iota
	Water
	Rock
)

// GroundsOf returns the tiles that a prop can stand on, or that a terrain is.
func GroundsOf(on requests.Ground) Grounds {
	switch on {
	case requests.OnWater, requests.OnDeck:
		return Water
	case requests.OnRock:
		return Rock
	}
	return Land
}

// Sorts is a set of the sorts of thing that a pick can give, so that one test tells whether a whole branch
// of it is of any use on a tile. Each ground has nine bits: one for what only the plan can place, and one
// for each mix of wide, deep and blocking among the small lone props that regions settle by themselves.
type Sorts uint32

const (
	sortsPerGround = 9
	// everyGround has the first bit of each ground. Multiplying nine bits by it repeats them for all three.
	everyGround Sorts = 1 | 1<<sortsPerGround | 1<<(2*sortsPerGround)

	// The sum of a small prop's demands, from 0 to 7, is its bit among those of a ground. Bit 8 is for the planned props.
	wide, deep, blocking = 1, 2, 4
)

// The sorts, on every ground.
const (
	Covers   = 0x0f * everyGround
	Blockers = 0xf0 * everyGround
	Planned  = 0x100 * everyGround
	AllSorts = Covers | Blockers | Planned
)

// The longest sides of the props that regions settle.
const (
	MaxLocalBlocker = 2
	MaxLocalCover   = 4
)

// SortsOn returns all the sorts on some grounds.
func SortsOn(g Grounds) Sorts {
	const one = 1<<sortsPerGround - 1
	return Sorts(g&Land)*one | Sorts(g&Water>>1)*one<<sortsPerGround | Sorts(g&Rock>>2)*one<<(2*sortsPerGround)
}

// Grounds returns the grounds that have any of the sorts.
func (s Sorts) Grounds() (g Grounds) {
	for _, ground := range []Grounds{Land, Water, Rock} {
		if s&SortsOn(ground) != 0 {
			g |= ground
		}
	}
	return g
}

// setSorts works out the prop's own sort, and the sorts that need all the room that it does.
func (p *Prop) setSorts() {
	demand := 0
	longest := MaxLocalCover
	if p.W > 1 {
		demand |= wide
	}
	if p.H > 1 {
		demand |= deep
	}
	if p.Blocks == requests.BlocksYes {
		demand |= blocking
		longest = MaxLocalBlocker
	}
	p.Sort = everyGround << demand & SortsOn(p.Grounds)
	if max(p.W, p.H) > longest || p.Blocks == requests.BlocksEdge || p.On == requests.OnDeck || p.On == requests.OnWall {
		p.Sort = Planned & SortsOn(p.Grounds)
	}
	for other := range 8 {
		if other&demand == demand {
			p.NoSmaller |= everyGround << other
		}
	}
}
