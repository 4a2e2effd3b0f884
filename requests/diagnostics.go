package requests

import "github.com/propmaster/propmaster/internal/diag"

// Diagnostics is a list of [Diagnostic] values: all that one run has to say about users' files. It has these methods:
//
//	HasErrors() bool     // whether any entry stops the work
//	Err() error          // the list itself if it has errors, and otherwise nil
//	Error() string       // the sorted entries, one to a line
//	Sorted() Diagnostics // a copy in order of place, without repeats
//
// Errorf, Warnf and Addf add an entry at a [Pos].
type Diagnostics = diag.List

// Diagnostic is one remark about one place in a user's file. It has these fields:
//
//	Pos               // the place; embedded
//	Severity Severity // whether it stops the work
//	Message  string   // what is wrong
//	Hint     string   // the remedy, or a "did you mean"; may be ""
//
// Its String method gives it on one line, as compilers do.
type Diagnostic = diag.Diagnostic

// Pos is a place in a user's file. It has these fields:
//
//	File         string
//	Line, Column int    // counted from 1; 0 means unknown
//	Cell         string // in a workbook, a reference such as "Props!B7"
//
// Its String method gives file:line:column or file:cell, and its Compare method orders two places.
type Pos = diag.Pos

// Severity is a string type that says whether a [Diagnostic] stops the work. It is "error", "warning" or "note".
// Only an error stops the work.
type Severity = diag.Severity
