package grammar

var layout = object(
	text.key("map", "Rows of letters, drawn facing south. A dot is open ground."),
	named(pick).key("key", "What each letter of the map stands for."),
	text.key("landmark", "The letter that is the origin; the map's centre by default."),
	oneOrMore(part).key("parts", "Shapes that lay out props."),
)

// Variant is the form of one of a vignette's variants.
var Variant = layout.with(number(0, heaviest).key("weight", "How likely this variant is; 1 by default."))

// Vignette is the form of a vignette.
var Vignette = layout.with(named(Variant).key("variants", "One of these is added to the rest, by weight."))

// Keys that several shapes have. The fences of plots have the last three too.
var (
	sizeKey   = pair(span(1, MaxExtent)).required("size", "The width and height, in tiles.")
	radiusKey = span(0, MaxExtent).required("radius", "In tiles.")
	piecesKey = span(0, 1024).required("count", "How many pieces.")
	fillKey   = chance.key("fill", "The share of its pieces that are there.")
	floorKey  = pick.key("floor", "What covers the ground inside.")
	cornerKey = pick.key("corner", "The piece for a corner.")
	gateKey   = pick.key("gate", "What stands in a gap, or beside it if it blocks.")
	gapsKey   = span(1, 64).key("gaps", "How many gaps; 1 by default.")
)

// Part is the form of a vignette's part. Each of its forms is one shape.
var Part = Form{Kind: ByKey, Of: []Form{
	shape("prop", "One prop or vignette."),
	shape("building", "One prop, with the tiles before its door kept bare."),
	shape("ring", "These, evenly around a circle.", radiusKey, piecesKey, fillKey),
	shape("arc", "These, evenly between two bearings.", radiusKey, piecesKey, fillKey,
		whole(-360, 720).key("from", "0 is south, 90 east and 180 north; 90 by default."),
		whole(-360, 720).key("to", "The last bearing; 270 by default."),
	),
	shape("rows", "These, in a grid.", sizeKey, fillKey,
		pair(whole(1, 64)).key("step", "Tiles from one to the next; [2, 2] by default."),
	),
	shape("yard", "This fence, around a rectangle.", sizeKey, floorKey, cornerKey, gateKey, gapsKey),
	shape("rooms", "These walls, cut into rooms.", sizeKey, floorKey, cornerKey,
		chance.key("broken", "The share of wall that is gone; 0.25 by default."),
		pick.key("rubble", "What lies where wall is gone."),
	),
	shape("loose", "These, at random, wherever they fit.", optional(sizeKey), optional(radiusKey), piecesKey),
}}

func shape(name, help string, own ...Key) Form {
	return object(
		pick.required(name, help),
		pair(span(-MaxExtent, MaxExtent)).key("at", "Its centre, from the origin."),
		chance.key("chance", "The chance that it is there at all."),
		where.key("where", "It is there only if this holds at the site."),
		facingKey,
		truth.key("optional", "Pieces that cannot stand are left out, and the rest stays."),
		truth.key("same", "All its pieces are one choice."),
	).with(own...)
}

func optional(k Key) Key {
	k.Required = false
	return k
}
