package grammar

// staticKeys belong to every verb that leaves statics. They say how each static looks, and what it tells the game.
var staticKeys = []Key{
	object(
		truth.key("flip", "Mirror about half of the sprites, left to right."),
		either(number(0.1, 4), matching(`^[\d.]+ *\.\. *[\d.]+$`, "0.9..1.1")).key("scale", "A number or a range that scales each sprite about its anchor."),
		oneOrMore(colour).key("tint", "Colours, in quotes. Each sprite is multiplied by one of them, and white leaves it as drawn."),
	).key("vary", "Make the sprites differ. Footprints and collision stay as they are."),
	number(0, 0.5).key("jitter", "How far a sprite may stand from the middle of its footprint, in tiles. 0 keeps pixel art on the grid."),
	named(value).key("data", "Your own keys and values, which the bake and its exports give to the game with each static."),
}

var colour = matching(`^#?([0-9a-fA-F]{3}){1,2}$`, "#ffe0c0")

// value is anything that a user's own data can hold.
var value = Form{Kind: Ref, Name: "value"}

func anyValue() Form { return either(text, list(value), named(value)) }
