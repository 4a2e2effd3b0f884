package land

// Reason is why something could not stand somewhere.
type Reason uint8

// The reasons. Placed is none.
const (
	Placed Reason = iota
	OffMap
	WrongGround
	OnPath
	InBuilding
	NearDoor
	InClearing
	OnSquare
	OnReserved
	InGlade
	InSite
	Occupied
	CellTaken
	SideTaken
	WallsIn
	Overlaps
	NoWall
	NoRoom
	NoSpace
	BetterEmpty
	NoOpenGround
	NoWay
	NoChoice
	LeftEmpty
	OverBudget
	RemovedByHand
	HasEnough
	// Reasons is how many there are.
	Reasons
)

var reasonWords = [Reasons][2]string{
	Placed:        {"placed", "it stands here"},
	OffMap:        {"off_map", "it would reach off the map"},
	WrongGround:   {"ground", "the ground is not what it stands on"},
	OnPath:        {"path", "it would stand on a path, or cross one"},
	InBuilding:    {"building", "it would stand in a building"},
	NearDoor:      {"kept_clear", "it would block a door or a kept-clear spot"},
	InClearing:    {"clearing", "it would stand in a clearing"},
	OnSquare:      {"square", "it would stand on a square"},
	OnReserved:    {"reserved", "the world reserves that ground, or its map has collision or a prop there"},
	RemovedByHand: {"removed", "it is removed by hand"},
	InGlade:       {"glade", "it would stand in a glade, or on ground kept bare"},
	InSite:        {"site", "the ground belongs to another site or plot"},
	Occupied:      {"occupied", "another prop stands there"},
	CellTaken:     {"cell", "its 2x2 cell holds another group's blocker"},
	SideTaken:     {"side", "another edge blocker has that side"},
	WallsIn:       {"walls_in", "it would wall in free ground"},
	Overlaps:      {"overlap", "the vignette's own required parts overlap"},
	NoWall:        {"no_wall", "it hangs on a wall, and there is none"},
	NoRoom:        {"no_room", "there is too little room for it"},
	NoSpace:       {"no_space", "the building has no such courtyard, lane or open wall, or stands in no row"},
	BetterEmpty:   {"left_empty", "the space looks better empty: it is heavy already, or no layout scored well"},
	NoOpenGround:  {"no_open_ground", "there is no open ground within 30 tiles of the marker"},
	NoWay:         {"no_way", "the site stands, but its approach found no way to a path within its length"},
	NoChoice:      {"no_choice", "none of its props suits the ground (their On in the order), or the conditions on them"},
	LeftEmpty:     {"chance", "the chosen prop's own chance left it out"},
	HasEnough:     {"at_most", "the rule already has as many spots as its at_most allows"},
	OverBudget:    {"budget", "the region is over its budget"},
}

// Key is the reason's name in JSON.
func (r Reason) Key() string { return reasonWords[r][0] }

func (r Reason) String() string { return reasonWords[r][1] }

var tileReasons = []struct {
	tile   Tile
	reason Reason
}{
	{Building, InBuilding}, {Reserved | Collision, OnReserved}, {Path, OnPath}, {KeptClear, NearDoor}, {Clearing, InClearing}, {Square, OnSquare},
	{OwnBlocked | OwnTaken | OwnDeck | OwnWay, Overlaps}, {Blocked | Taken | Deck, Occupied}, {Held, InSite}, {Glade | Bare | Trampled | Swept, InGlade},
}

// Refusal gives the reason for the flags of a tile that something must avoid.
func Refusal(clash Tile) Reason {
	for _, r := range tileReasons {
		if clash&r.tile != 0 {
			return r.reason
		}
	}
	return Placed
}

// Tally counts a rule's spots by outcome.
type Tally [Reasons]int
