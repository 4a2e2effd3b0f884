// Package statics reads a bake: the props that stand in a world and the creatures that live there, a region at a time. It is the package
// that a game imports, and links nothing but a decompressor. docs/reference/bake.md describes the file.
package statics

import (
	"encoding/json"
	"image"
)

// RegionSize is the side of a region, in tiles.
const RegionSize = 64

// Static is one placed prop. It belongs to the region of its X and Y, and may reach into the next ones east and south.
type Static struct {
	// ID stays the same while this prop stands on this tile by this rule.
	ID ID
	// Group is shared by the props of one vignette, plot or bridge. It is 0 for a lone prop.
	Group uint64
	// X and Y are the footprint's lowest corner.
	X, Y int32
	// Prop and Rule are indexes into the manifest's lists.
	Prop uint32
	Rule uint16
	// Essentials is, on a piece that its group cannot do without, how many such pieces the group has.
	Essentials uint16
	// W and H are the footprint as placed.
	W, H uint8
	// Facing is 0 for south (+y), 1 for east (+x), 2 for north and 3 for west.
	Facing uint8
	// Edges has bit 1<<facing for each side of the footprint that is blocked.
	Edges uint8
	Flags Flags
	// Level is the ground's height level.
	Level uint8
	// OffsetX and OffsetY shift the sprite from the footprint's centre, in sixteenths of a tile.
	OffsetX, OffsetY int8
	Look
}

// Flags are a static's yes-or-no traits.
type Flags uint8

// The flags.
const (
	Blocks Flags = 1 << iota // nobody walks on its footprint
	Deck                     // the water under it can be walked on
	Shadow                   // it casts a shadow
	Body                     // it is a building's own sprite
	Flat                     // it lies on the ground, and is drawn under all that stands
	Spared                   // the plan placed it, so a budget never thins it
)

// Bounds returns the tiles of the footprint.
func (s *Static) Bounds() image.Rectangle {
	return image.Rect(int(s.X), int(s.Y), int(s.X)+int(s.W), int(s.Y)+int(s.H))
}

// FullCost is what one static counts against a region's budget, in the units of Cost.
const FullCost = 4

// Cost returns what the static counts against its region's budget. Flat cover counts a quarter.
func (s *Static) Cost() int {
	if s.Flags&Flat != 0 {
		return 1
	}
	return FullCost
}

// Manifest describes a bake.
type Manifest struct {
	World string `json:"world"`
	Seed  int64  `json:"seed"`
	// SeedGiven is set if the seed is not the world's own.
	SeedGiven bool `json:"seed_given,omitempty"`
	Width     int  `json:"width"`
	Height    int  `json:"height"`
	// Area is the part that was baked: x, y, width and height.
	Area [4]int `json:"area"`
	// Inputs has a hash for each thing that the bake was made from.
	Inputs map[string]string `json:"inputs"`
	// Digest covers the statics, and LifeDigest the creatures and the ground; neither covers their compression.
	Digest     string `json:"digest"`
	LifeDigest string `json:"life_digest"`
	Statics    int    `json:"statics"`
	Creatures  int    `json:"creatures"`
	// Day is the length of a day, in milliseconds.
	Day int `json:"day"`
	// Violations counts the faults that the audit found.
	Violations int `json:"violations"`
	// Budget is the most statics that a region should hold, or 0.
	Budget int    `json:"budget,omitempty"`
	Props  []Prop `json:"props"`
	Rules  []Rule `json:"rules"`
	Sites  []Site `json:"sites"`
	// Ecotypes are in order of priority.
	Ecotypes []Ecotype `json:"ecotypes"`
	// PinData has the `data` of pins, by the id of each static. DataOf reads it.
	PinData map[string]json.RawMessage `json:"pin_data,omitempty"`
}

// Bounds returns the tiles that were baked.
func (m *Manifest) Bounds() image.Rectangle {
	return image.Rect(m.Area[0], m.Area[1], m.Area[0]+m.Area[2], m.Area[1]+m.Area[3])
}

// Prop is an ordered prop.
type Prop struct {
	ID string `json:"id"`
	// Count is its statics and creatures. It is at least 1 if an ambient or detail rule that has it qualifies somewhere.
	Count int `json:"count"`
	// On is the ground that it stands on: land, water, rock, wall or deck.
	On string `json:"on"`
	// Resource is the kind of resource node that it is, if any.
	Resource string `json:"resource,omitempty"`
	// Stages lists a crop's ids from youngest to ripest, its own among them.
	Stages []string `json:"stages,omitempty"`
}

// Rule is what one rule did.
type Rule struct {
	Name string `json:"name"`
	Verb string `json:"verb"`
	// Placed counts statics or creatures. Tried counts the spots that met the rule's conditions and chance; Spots
	// counts those that were taken, and Rejected the others, by reason.
	Placed   int            `json:"placed"`
	Tried    int            `json:"tried"`
	Spots    int            `json:"spots"`
	Rejected map[string]int `json:"rejected,omitempty"`
	// AtLeast is the fewest spots that it must have. It is 0 if the rule gives none, or if it is waived.
	AtLeast int `json:"at_least,omitempty"`
	// Short names the props and vignettes for which `each` found too few.
	Short []string `json:"short,omitempty"`
	// Imbalance is the mean over the groups of a `compose` rule, as a share of each one's radius.
	Imbalance float64 `json:"imbalance,omitempty"`
	// OnSolid is set if the rule asks for solid ground, so that its props may stand on a map's collision.
	OnSolid bool `json:"on_solid,omitempty"`
	// Varies is set if the rule has `vary`, so that its statics may have a Look.
	Varies bool `json:"varies,omitempty"`
	// MaxScale is the largest factor by which it scales a sprite, or 0 if it scales none. A game needs it to know what can reach into view.
	MaxScale float64 `json:"max_scale,omitempty"`
	// Data is the rule's `data`, as a JSON object.
	Data json.RawMessage `json:"data,omitempty"`
}

// Site is a place that an `at` rule made.
type Site struct {
	Rule string `json:"rule"`
	// Kind is the marker's or settlement's.
	Kind string `json:"kind"`
	X    int    `json:"x"`
	Y    int    `json:"y"`
	// Radius takes in the site's pieces and its glade.
	Radius int `json:"radius"`
}
