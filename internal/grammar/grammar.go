// Package grammar states the rule language once: each verb and each condition, with its keys, their limits and their descriptions.
//
// It holds data only. The parser of rules, the JSON schemas, the world's reserved names and the gate's test for
// rule files all read it, so they cannot disagree. docs/architecture.md says how to add a verb or a condition.
package grammar

// Limits that placement relies on, in tiles.
const (
	// MaxExtent is how far from its centre a part or a site may reach.
	MaxExtent = 128
	// MaxRange is the farthest that a creature strays from home.
	MaxRange = 48
	// MaxWithin is the farthest that a condition looks.
	MaxWithin = 256
)

// Version is the newest version of the format of rule files.
const Version = 1

// File returns the form of a rule file.
func File() Form {
	return object(
		whole(1, Version).key("version", "The format's version."),
		named(pick).key("sets", "Named choices of props, used as $name. "+pickHelp),
		named(Vignette).key("vignettes", "Named groups that stand whole or not at all, used as $name."),
		named(rule()).key("rules", "Rules by name. A name seeds its rule, so renaming it reshuffles it."),
	)
}

// Forms that hold themselves are used by name.
var (
	pick  = Form{Kind: Ref, Name: "pick"}
	where = Form{Kind: Ref, Name: "where"}
	part  = Form{Kind: Ref, Name: "part"}
)

// Definitions returns the form that each [Ref] stands for, by name.
func Definitions() map[string]Form {
	return map[string]Form{pick.Name: anyPick(), where.Name: anyWhere(), part.Name: Part, value.Name: anyValue()}
}
