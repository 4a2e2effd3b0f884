// Package requests reads an order: the list of props that a team has asked its modellers for.
package requests

import (
	"slices"
)

// Blocks says how a prop stops a walker.
type Blocks string

// A prop blocks nothing, its whole footprint, or one side of its tiles like a wall.
const (
	BlocksNo   Blocks = "no"
	BlocksYes  Blocks = "yes"
	BlocksEdge Blocks = "edge"
)

// Ground is what a prop stands on.
type Ground string

// The grounds. A deck lies over water and can be walked on.
const (
	OnLand  Ground = "land"
	OnWater Ground = "water"
	OnRock  Ground = "rock"
	OnWall  Ground = "wall"
	OnDeck  Ground = "deck"
)

// Size is a width and a height, in tiles or in pixels.
type Size struct {
	W int `json:"w"`
	H int `json:"h"`
}

// Prop is one ordered prop.
type Prop struct {
	// ID keeps the order's spelling. Compare ids through Fold.
	ID          string `json:"id"`
	Group       string `json:"group"`
	Description string `json:"description"`
	// Footprint is in tiles, as the order states it. See Order.Extent.
	Footprint Size `json:"footprint"`
	// Height is in metres, or nil if the order gives none.
	Height *float64 `json:"height,omitempty"`
	Blocks Blocks   `json:"blocks"`
	On     Ground   `json:"on"`
	Tags   []string `json:"tags,omitempty"`
	// Size is the canvas in pixels, or zero if the order gives none.
	Size Size `json:"size,omitzero"`
	// Anchor is the point of the canvas that stands on the ground, such as "32, 60", "50%, 90%" or "centre", or "".
	Anchor string `json:"anchor,omitempty"`
	// Frames is the number of animation frames, or zero for a still prop.
	Frames int `json:"frames,omitempty"`
	// Look is the blockout's shape and colour.
	Look string `json:"look,omitempty"`
	// Cut props are no longer wanted: they leave the totals, the gate and the bake.
	Cut bool `json:"cut,omitempty"`
	// Status is the state that the team has stated, or "". "Done" is Delivered. See State.
	Status State  `json:"status,omitempty"`
	Owner  string `json:"owner,omitempty"`
	// Due is a date such as 2027-03-04, or "".
	Due      string `json:"due,omitempty"`
	Priority string `json:"priority,omitempty"`
	Notes    string `json:"notes,omitempty"`
	// Review is the art lead's latest verdict.
	Review Review `json:"review,omitzero"`
	// Aliases are the ids that the prop had before it was renamed.
	Aliases []string `json:"aliases,omitempty"`
	// Model is the name in the prop's row, if that row orders several facings and this is one of them.
	Model string `json:"model,omitempty"`
	// Columns holds the team's own columns, by their headers. The props of one row share it.
	Columns map[string]string `json:"columns,omitempty"`
	// Pos is the prop's id in the order.
	Pos

	// unread holds the text of the fields that could not be read, so that a workbook still shows it.
	unread map[string]string
	faults Diagnostics
	origin origin
	// verdicts and rivals come from the tracking file and its log.
	verdicts, rivals []Verdict
}

// Faults returns those of Read's errors that are about the prop's own fields, such as a height that cannot be read.
// Such a field has its default. The prop can still be tracked and edited, but should not be placed.
func (p *Prop) Faults() Diagnostics { return slices.Clone(p.faults) }
