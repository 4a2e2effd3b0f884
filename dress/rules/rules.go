// Package rules reads placement rules, and works out which props they can reach.
package rules

import (
	"io/fs"

	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/internal/diag"
)

// Diagnostics are remarks about users' files, each with its place.
type Diagnostics = diag.List

// Book is all of a project's rules, sets and vignettes. Its Reach method tells which props they can place,
// Rename carries a prop to a new id, and Len counts the rules.
type Book = lang.Book

// Load reads rule files, in any order. With errors, the book holds what could be read.
func Load(fsys fs.FS, files ...string) (*Book, Diagnostics) { return lang.Parse(fsys, files) }

type (
	// Reach has the Proofs for each prop, and the Faults in the rules' names.
	Reach = lang.Reach
	// Proof is one way from a rule to a prop. It is live if its Flaw is empty.
	Proof = lang.Proof
	// Step is a link in a proof's chain.
	Step = lang.Step
	// Flaw is why a way to a prop can never place it.
	Flaw = lang.Flaw
	// Fault is a name in the rules that leads nowhere.
	Fault = lang.Fault
	// FaultKind sorts faults.
	FaultKind = lang.FaultKind
)

// The flaws.
const (
	Unused      = lang.Unused      // the way starts at a set or vignette that no rule uses
	Zero        = lang.Zero        // a weight, chance, density or count on the way is 0
	Absent      = lang.Absent      // no world has the terrain, layer value, marker kind or role, or the conditions contradict each other
	WrongGround = lang.WrongGround // the prop cannot stand on the ground that the way leads to
)

// The kinds of fault.
const (
	UnknownProp      = lang.UnknownProp      // a name that is not in the order, or no set's or vignette's
	EmptyPattern     = lang.EmptyPattern     // a glob or a name with placeholders that matches nothing
	UnusedDefinition = lang.UnusedDefinition // a set or vignette that no rule uses
	Undeclared       = lang.Undeclared       // a layer, key, value or kind that no world has
	Malformed        = lang.Malformed        // a cycle, a key of the wrong sort, or something past a limit
)
