package grammar

// Keys that several verbs have.
var (
	placeKey   = pick.required("place", "What to put there. "+pickHelp)
	chanceKey  = chance.key("chance", "The share of its spots that are used.")
	densityKey = amount(1).required("density", "The chance for each tile that qualifies. It may follow a number layer or a distance.")
	spacingKey = whole(0, 256).key("spacing", "No two of this rule's spots lie closer than this.")
	gladeKey   = whole(0, MaxExtent).key("glade", "A radius kept free of scattered blockers, tall things and plots.")

	faceKey = choice("way to face", "drawn", "camera", "any", "rock", "water", "path").
		key("face", "How a vignette is turned: as drawn, to the camera, any way, or to the nearest rock, water or path.")

	driftKey = object(
		whole(2, 4096).required("size", "About how many tiles a patch is across."),
		chance.required("cover", "The share of the ground that patches cover."),
		text.key("name", "Rules that give the same name and size share their patches."),
	).key("drift", "Grow in patches that thin outward.")
)

// Against dresses buildings, squares and kept-clear spots.
var Against = verb(Verb{Rank: 10},
	either(text, list(text), open(words, "Kept-clear spots of this kind, by role.").with(
		words.key("square", "The squares of these kinds of settlement."),
	)).required("against", "Dress buildings of these roles, or any; {square: KINDS}; or kept-clear spots, as in {npc: merchant}."),
	placeKey,
	chanceKey,
	oneOrMore(choice("wall", "front", "side", "back", "door", "window", "between", "street", "body", "any")).
		key("wall", "Where by the building. body is its own sprite."),
	span(0, 1024).key("count", "How many spots each gets."),
	whole(0, 16).key("rows", "On a square: how many arcs; 0 is its middle."),
	whole(1, 360).key("arc", "On a square: the degrees of each arc; 240 by default."),
	span(1, 256).key("every", "On a square: tiles between spots; 3 by default."),
)

// At makes sites at markers and around settlements.
var At = verb(Verb{Rank: 20},
	either(text, list(text), object(
		words.key("marker", "Kinds of marker."),
		words.key("settlement", "Kinds of settlement."),
	)).required("at", "Make a site at each marker of these kinds, or by {settlement: KINDS}."),
	placeKey,
	chanceKey,
	faceKey,
	gladeKey,
	whole(0, MaxExtent).key("reach", "How far to look for a fit; 16 by default."),
	span(0, 1024).key("distance", "For a settlement: the distances from its centre to search."),
	whole(0, MaxExtent).key("sightline", "Stretches the glade this many tiles towards the camera."),
	whole(0, MaxExtent).key("bare", "A radius kept free of all scatter."),
	truth.key("trample", "Plots may reach into the glade, and lose their crops and fences there."),
	choice("thing to back onto", "rock", "water", "path").
		key("back_to", "In place of face: turn away from the nearest of these."),
	object(
		whole(1, MaxExtent).required("length", "In tiles. With to, it is how far away the path may be."),
		words.key("to", "Lead on to the nearest path of these kinds, or any, around whatever is in the way."),
		whole(1, 16).key("width", "In tiles; 1 by default."),
		pick.key("prop", "What covers it."),
	).key("approach", "A strip kept bare in front, or a way to a path."),
)

// Along places things by paths, and bridges over their fords.
var Along = verb(Verb{Rank: 30},
	either(text, list(text), object(
		words.required("terrain", "The terrains that the road is painted with."),
	)).required("along", "Place things by paths of these kinds, or any; or by a painted road, as in {terrain: dirt}."),
	placeKey,
	chanceKey,
	span(1, 1<<20).key("every", "A spot every so many tiles."),
	choice("spot", "junction", "corner", "end", "ford").key("spot", "In place of every: a spot at each of these."),
	text.key("crossing", "In place of every: wherever the terrain or this named layer changes."),
	choice("side", "either", "both", "left", "right", "on").key("side", "Which side of the path; either by default."),
	whole(0, 64).key("offset", "Free tiles between the path and the prop."),
	whole(1, 1024).key("span", "Longer fords are left alone; 48 by default."),
	pick.key("parapet", "Lines a bridge's open sides."),
	pick.key("pier", "Stands in the water beside every third tile of a bridge."),
)

// Border lines the edge between two kinds of ground.
var Border = verb(Verb{Rank: 40},
	borderSide.required("border", "Line the edge of these terrains, or of a whole where."),
	placeKey,
	chanceKey,
	borderSide.key("meets", "Only where it meets this; everything else by default."),
	pick.key("corner", "Takes the place of two pieces on one tile's south and east sides."),
)

var borderSide = either(text, list(text), where)

// Plots cuts ground into fields.
var Plots = verb(Verb{Rank: 50},
	pick.required("plots", "Cut the ground into fields, each with one of these crops."),
	chanceKey,
	pair(span(2, 64)).key("size", "Ranges for the width and the height; [8..16, 6..12] by default."),
	pair(whole(1, 64)).key("step", "Tiles between plants along a row, and between rows."),
	words.key("stages", "The values of {stage}, youngest first."),
	pick.key("extra", "One more thing somewhere in the plot."),
	plotCover.with(chance.required("chance", "The share of plots that are harvested.")).
		key("harvested", "Plots with something else in place of their crop."),
	plotCover.with(whole(1, 8).key("width", "In tiles; 1 by default.")).
		key("track", "The ground between plots."),
	when("prop", plotFence, pick).key("fence", "A fence around each plot."),
)

var plotCover = object(
	pick.key("prop", "What covers it."),
	pick.key("extra", "What stands here and there on it."),
	chance.key("density", "The share of its tiles that get an extra."),
)

var plotFence = object(
	pick.required("prop", "The fence's pieces."),
	chance.key("chance", "The share of plots that are fenced."),
	cornerKey,
	gateKey,
	gapsKey,
)

// Compose puts balanced groups in the spaces among buildings.
var Compose = verb(Verb{Rank: 60},
	oneOrMore(choice("space", "courtyard", "lane", "facade", "terrace")).required("compose", "Put a balanced group in these spaces among buildings: a facade is one open wall, and a terrace a row of houses."),
	pick.required("anchor", "The group's main piece."),
	pick.required("pieces", "What is packed around the anchor."),
	chanceKey,
	span(1, 24).key("count", "How many pieces, or for a terrace how many at each house; 2..5 by default."),
	words.key("beside", "Roles of buildings; any by default."),
	choice("place for activity", "middle", "wall", "door", "street").key("activity", "Where the group is drawn to."),
	whole(1, 1000).key("tries", "How many layouts are scored; 30 by default."),
	number(0, 1).key("imbalance", "What to aim at; 0.15 by default."),
)

// Scatter spreads props and vignettes over an area.
var Scatter = verb(Verb{Rank: 70, SeesAllSites: true},
	pick.required("scatter", "Scatter these over an area. "+pickHelp),
	densityKey,
	driftKey,
	spacingKey,
	faceKey,
	gladeKey,
	truth.key("each", "at_least and at_most count for each prop and vignette."),
)

// Ambient gives creatures their homes and routines.
var Ambient = verb(Verb{Rank: 80, SeesAllSites: true, ClaimsNothing: true},
	pick.required("ambient", "Animals or townsfolk that follow a routine, and never block."),
	oneOrMore(stop).required("routine", "The loop of stops."),
	chanceKey,
	optional(densityKey),
	driftKey,
	spacingKey,
	home.key("home", "Where they live. Without one, give a density."),
	span(1, 64).key("count", "How many share a home."),
	truth.key("flock", "They make each stop together."),
	whole(0, MaxRange).key("range", "How many tiles they stray from home; 6 by default."),
	number(0.01, 100).key("speed", "Metres a second; 1 by default."),
	matching(`^\d+ *\.\. *\d+$`, "6..20").key("hours", "When they are out, such as 6..20, or 20..4 for the night."),
	either(number(0.1, 10), matching(`^[\d.]+ *\.\. *[\d.]+$`, "0.86..1.14")).key("height", "A range that scales the sprite."),
	pick.key("names", "Names, written as props are: a list, weights or placeholders."),
	named(pick).key("looks", "Traits that are yours to name, such as outfit or hat, each with its choices."),
)

var home = object(
	words.key("door", "The doors of buildings of these roles."),
	words.key("yard", "The yards of buildings of these roles."),
	words.key("prop", "Planned props of these names."),
	words.key("square", "The squares of these kinds of settlement."),
	words.key("marker", "Markers of these kinds."),
)

var stop = object(
	text.required("do", "The activity, which is yours to name."),
	span(1, 3600).key("for", "Seconds; 5..15 by default."),
	either(
		choice("place to stop", "anywhere", "home", "door"),
		object(words.required("prop", "Props of these names.")),
	).key("at", "Where, within range."),
	where.key("where", "Conditions on the place."),
	chance.key("chance", "The share of creatures that make the stop."),
	words.key("lines", "Makes it a talk: those of one home meet, and say these in turn."),
)

// Detail describes small things that a game grows by itself.
var Detail = verb(Verb{Rank: 90, SeesAllSites: true, ClaimsNothing: true, NeedsAny: []string{"density", "footstep"}},
	pick.required("detail", "Small things that a game grows around its camera; [] for a footstep alone."),
	number(0, 64).key("density", "Objects to a tile."),
	driftKey,
	number(0, 8).key("blend", "How many tiles its borders are softened over; 1.5 by default."),
	number(0, 1).key("sway", "How much the wind moves it."),
	text.key("footstep", "A sound tag."),
)
