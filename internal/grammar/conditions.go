package grammar

import "slices"

// Test is how a condition is written and tested.
type Test int

// The kinds of test.
const (
	// Value compares what the spot has with some names, or with a range.
	Value Test = iota
	// Flag is a fact about the spot, which is asked with true or false.
	Flag
	// Nearness holds the conditions of the kind Near.
	Nearness
	// Near looks for things of some names around the spot. It is a key of `near`, and not of `where`.
	Near
	// AnyOf and NoneOf hold more conditions.
	AnyOf
	NoneOf
)

// Condition is a key of `where`, or of its `near`. There is one value for each, so they are compared as pointers.
// Any other key of `where` is a layer, or a key of the feature that is being dressed.
type Condition struct {
	Name string
	Test Test
	// Help is what an editor shows for the key.
	Help string
	// Noun is what messages call a Flag, as in "no world has a square".
	Noun string
	// Layer is the number layer that the condition is worked out from, if any.
	// List is the list of features that it needs, if any. In a world without them, the condition never holds.
	Layer, List string
	// Yields is set for a condition that came after worlds could have a layer or a key of its name. Those keep their meaning.
	Yields bool
	// Index is the condition's number, from 0, for use in tables. It is never stored.
	Index int
}

// The keys of `where`.
var (
	Terrain    = condition(Condition{Name: "terrain", Help: "The terrain is one of these."})
	Ground     = condition(Condition{Name: "ground", Help: "The ground is land, water or rock."})
	Settlement = condition(Condition{Name: "settlement", Help: "The tile is in a settlement of these kinds, or any."})
	Quarter    = condition(Condition{Name: "quarter", Help: "The tile is in one of these quarters, or any."})
	Path       = condition(Condition{Name: "path", Help: "The tile is on a path of these kinds, or any."})

	Area  = condition(Condition{Name: "area", Yields: true, Help: "The tile is in one of these areas, or any."})
	World = condition(Condition{Name: "world", Yields: true, Help: "The world is one of these."})

	Slope = condition(Condition{
		Name: "slope", Layer: "elevation",
		Help: "How much elevation (0 to 1) changes over 16 tiles, as {min, max}.",
	})
	Rise = condition(Condition{
		Name: "rise", Test: Flag, Noun: "a rise", Layer: "elevation",
		Help: "The tile is higher than the mean of the ground 24 tiles away.",
	})
	Square = condition(Condition{
		Name: "square", Test: Flag, Noun: "a square", List: "square",
		Help: "The tile is on a square.",
	})
	Solid = condition(Condition{
		Name: "solid", Test: Flag, Noun: "solid ground", Yields: true,
		Help: "Nobody can walk on the tile, since the map has collision there. With true, the rule may place props on it.",
	})
	Corner = condition(Condition{
		Name: "corner", Test: Flag, Noun: "a corner", Yields: true,
		Help: "Two sides of the tile that meet are closed to walkers, and the other two are open.",
	})
	DeadEnd = condition(Condition{
		Name: "dead_end", Test: Flag, Noun: "a dead end", Yields: true,
		Help: "The tile is at the closed end of a passage that is up to 3 tiles wide.",
	})

	_ = condition(Condition{Name: "near", Test: Nearness, Help: "Something is within some tiles. A list must all hold."})
	_ = condition(Condition{Name: "not", Test: NoneOf, Help: "These conditions do not all hold. Of a list, none holds."})
	_ = condition(Condition{Name: "any", Test: AnyOf, Help: "At least one of these holds."})
)

// The keys of `near`.
var (
	NearTerrain    = near("terrain", "Terrains.")
	NearGround     = near("ground", "land, water or rock.")
	NearPath       = near("path", "Kinds of path, or any.")
	NearSettlement = near("settlement", "Kinds of settlement, or any. The distance is to its edge.")
	NearBuilding   = near("building", "Roles of buildings, or any.")
	NearMarker     = near("marker", "Kinds of marker.")
	NearSite       = near("site", "Kinds of marker, or names of rules, that an at rule has made sites of.")
	NearArea       = near("area", "Names of areas, or any.")
	NearProp       = near("prop", "Props that stand, by any rule or by hand. "+pickHelp)
	NearSolid      = near("solid", "With true: tiles that nobody can walk on, such as a map's collision.")
)

// givenKeys have their values from the rule or from the feature that it dresses, whatever the world.
var givenKeys = []string{"stage", "kind", "role"}

// Range is the form of a test of a number.
var Range = object(
	Form{Kind: Number}.key("min", "The least."),
	Form{Kind: Number}.key("max", "The most."),
)

var conditions []*Condition

func condition(c Condition) *Condition {
	c.Index = len(conditions)
	conditions = append(conditions, &c)
	return &c
}

func near(name, help string) *Condition {
	return condition(Condition{Name: name, Test: Near, Help: help})
}

// Conditions returns the keys of `where` and of `near`, by index. The caller must not change the list.
func Conditions() []*Condition { return conditions }

// ConditionNamed returns a key of `where`, or nil if the language has none of that name.
func ConditionNamed(name string) *Condition {
	for _, c := range conditions {
		if c.Name == name && c.Test != Near {
			return c
		}
	}
	return nil
}

// Reserved returns the names that have a meaning of their own in rules. Each would hide a layer of the same name.
func Reserved() []string {
	names := slices.Clone(givenKeys)
	for _, c := range conditions {
		if c.Test != Near && !c.Yields {
			names = append(names, c.Name)
		}
	}
	return names
}

// NearForm returns the form of one entry of `near`.
func NearForm() Form {
	return ThingForm().with(whole(0, MaxWithin).key("within", "How many tiles to look; 1 by default."))
}

// ThingForm returns the form of what `near` looks for, and of what a `distance` is measured to.
func ThingForm() Form {
	form := object()
	for _, c := range conditions {
		switch {
		case c == NearProp:
			form.Keys = append(form.Keys, pick.key(c.Name, c.Help))
		case c == NearSolid:
			form.Keys = append(form.Keys, truth.key(c.Name, c.Help))
		case c.Test == Near:
			form.Keys = append(form.Keys, words.key(c.Name, c.Help))
		}
	}
	outside := object()
	for _, c := range []*Condition{NearTerrain, NearGround, NearArea} {
		outside.Keys = append(outside.Keys, words.key(c.Name, c.Help))
	}
	return form.with(
		outside.key("not", "Any tile that is not of these, so the edge of a wood is {not: {terrain: forest}}."),
		oneOrMore(choice("side", "s", "e", "n", "w")).key("side", "The spot lies straight south, east, north or west of the thing."),
	)
}

func anyWhere() Form {
	value := either(text, list(text), Range)
	forms := map[Test]Form{
		Value:    value,
		Flag:     truth,
		Nearness: oneOrMore(NearForm()),
		AnyOf:    oneOrMore(where),
		NoneOf:   oneOrMore(where),
	}
	form := open(value, "A layer, or a key of the feature being dressed: names, or {min, max}.")
	for _, c := range conditions {
		if c.Yields && c.Test == Flag {
			form.Keys = append(form.Keys, either(truth, text, list(text), Range).key(c.Name, c.Help))
		} else if c.Test != Near {
			form.Keys = append(form.Keys, forms[c.Test].key(c.Name, c.Help))
		}
	}
	return form
}
