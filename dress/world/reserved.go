package world

import "github.com/propmaster/propmaster/internal/grammar"

// reservedNames are the keys of `where`, which would hide a layer of the same name.
var reservedNames = grammar.Reserved()
