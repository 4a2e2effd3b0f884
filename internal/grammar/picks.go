package grammar

const (
	pickHelp = `Write an id, a family, a glob such as "oak_*", tag:NAME, a $set or $vignette, a list, or names with weights. ` +
		`A name may hold {placeholders}.`
	heaviest = 1e6
)

var facingKey = choice("facing", "s", "e", "n", "w", "any", "in", "out").
	key("facing", "The way that it faces: south is +y and east +x; in and out are from its part's centre.")

// Weight is the form of a choice's weight.
var Weight = amount(heaviest)

// Options is the form of what can be said about one choice of a pick.
var Options = object(
	Weight.key("weight", "How likely it is among the choices; 1 by default."),
	where.key("where", "It is a choice only where this holds."),
	chance.key("chance", "When this fails, the spot stays empty."),
	facingKey,
	truth.key("optional", "In a vignette: if it cannot stand, the rest still does."),
)

// LongPick is the form of a pick that is written out as {prop: NAME} with its options.
var LongPick = Options.with(pick.required("prop", "What to place. "+pickHelp))

func anyPick() Form {
	weighted := when("distance", byDistance(heaviest), when("layer", following(heaviest), either(number(0, heaviest), Options)))
	return when("prop", LongPick, either(text, list(pick), named(weighted)))
}

// amount is a number, which may follow a layer or a distance.
func amount(most float64) Form {
	return when("distance", byDistance(most), either(number(0, most), following(most)))
}

// byDistance returns the form of an amount that follows a distance.
func byDistance(most float64) Form {
	return object(
		ThingForm().required("distance", "What the distance is measured to, written as in near."),
		pair(whole(0, MaxWithin)).required("between", "The two distances, in tiles, between which the amount changes."),
		number(0, most).required("from", "The amount at the first distance, and nearer."),
		number(0, most).required("to", "The amount at the second distance, and farther."),
	)
}

func following(most float64) Form {
	return object(
		text.required("layer", "A number layer, such as danger."),
		number(0, most).required("from", "The amount where the layer is 0."),
		number(0, most).required("to", "The amount where the layer is 1."),
		pair(number(0, 1)).key("between", "Climb over this stretch of the layer only."),
	)
}
