package safefile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/propmaster/propmaster/internal/diag"
)

// Origin says who last wrote a file that stands in the way of an output.
type Origin int

// The origins.
const (
	// Foreign files were never ours.
	Foreign Origin = iota
	// Edited files were ours, and someone has changed them.
	Edited
	// Unsure files look like ours, but nothing records what we wrote there.
	Unsure
	// Ours are as we wrote them, or hold nothing that the new file lacks.
	Ours
)

// Finding is what is known of a file that stands in the way.
type Finding struct {
	Origin Origin
	// Holds says what would be lost with the file, such as "2 edits that were not imported". It is optional.
	Holds string
	// Remedy takes the place of the guard's own. It is optional.
	Remedy string
}

// Output is a file that a command makes.
type Output struct {
	// Path is the system path, and Name is what diagnostics call the file.
	Path, Name string
	Data       []byte
	// Examine judges a different file that is there already. If it is nil, every such file is foreign.
	Examine func(old []byte) Finding
}

func (o Output) examine(old []byte) Finding {
	if o.Examine == nil {
		return Finding{Origin: Foreign}
	}
	return o.Examine(old)
}

// Edit is the Examine of an output that was made from the file which it replaces, and so keeps the user's part.
func Edit([]byte) Finding { return Finding{Origin: Ours} }

// Guard holds the one rule for outputs: a file is replaced only if it is as we wrote it.
// A foreign or edited file is refused unless Force is set. If we cannot tell, a copy of the file is kept beside it.
//
// Like a [Set], a guard writes all of its files or none. Defer its Discard.
type Guard struct {
	Force bool
	// Remedy says how to avoid a refusal without losing the file, such as "choose another folder with --out".
	Remedy string
	// CannotForce is set by a command that has no --force.
	CannotForce bool
	// Diags holds the refusals, and tells of the copies that are kept.
	Diags diag.List
	// Written names the outputs that differ from what was there.
	Written []string

	set     Set
	removed []string
	copies  diag.List
}

// Put stages an output, unless the file is the same already. A refusal goes into Diags, and is no error.
func (g *Guard) Put(o Output) error {
	old, err := readRegular(o.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		g.Diags.Errorf(diag.Pos{File: o.Name}, "this is in the way, and cannot be read: %s", diag.Cause(err)).Hintf("%s", g.Remedy)
	case bytes.Equal(old, o.Data):
		return nil
	case !g.Force && len(old) > 0:
		if err := g.makeWay(o, old); err != nil {
			return err
		}
	}
	if g.Diags.HasErrors() {
		return nil
	}
	g.Written = append(g.Written, o.Name)
	return g.set.AddBytes(o.Path, o.Data)
}

// Allows reports early whether a file could be replaced, so that a caller need not do slow work first. The output needs no Data.
func (g *Guard) Allows(o Output) bool {
	old, err := readRegular(o.Path)
	if g.Force || err != nil || len(old) == 0 {
		return true // Put tells of a file that cannot be read
	}
	found := o.examine(old)
	if found.Origin == Foreign || found.Origin == Edited {
		g.refuse(o.Name, found)
		return false
	}
	return true
}

// readRegular does not open a pipe or a device, where reading could wait for ever.
func readRegular(name string) ([]byte, error) {
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not a plain file")
	} else if err != nil && !errors.Is(err, fs.ErrPermission) {
		return nil, fs.ErrNotExist // if the path is at fault, writing it will say so
	}
	return os.ReadFile(name)
}

func (g *Guard) makeWay(o Output, old []byte) error {
	found := o.examine(old)
	switch found.Origin {
	case Ours:
	case Unsure:
		return g.keepCopy(o, old)
	default:
		g.refuse(o.Name, found)
	}
	return nil
}

func (g *Guard) refuse(name string, found Finding) {
	message := "this file is in the way, and Propmaster did not write it"
	lost := "it"
	if found.Origin == Edited {
		message = "this file was changed after Propmaster wrote it"
		lost = "those changes"
	}
	if found.Holds != "" {
		message = "this file holds " + found.Holds
		lost = "that"
	}
	remedy := g.Remedy
	if found.Remedy != "" {
		remedy = found.Remedy
	}
	if !g.CannotForce {
		remedy += ", or use --force and lose " + lost
	}
	g.Diags.Errorf(diag.Pos{File: name}, "%s", message).Hintf("%s", remedy)
}

// keepCopy stages the old file under a name that is free. The name ends in .old, so nothing of ours reads it as input.
func (g *Guard) keepCopy(o Output, old []byte) error {
	suffix := ".old"
	for n := 2; exists(o.Path + suffix); n++ {
		suffix = fmt.Sprintf(".%d.old", n)
	}
	g.copies.Warnf(diag.Pos{File: o.Name}, "the file that was here may hold someone's changes, so it is kept as %s", path.Base(o.Name)+suffix).
		Hintf("delete that copy if you do not need it")
	return g.set.AddBytes(o.Path+suffix, old)
}

func exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}

// Drop has Commit delete an earlier output that is no longer needed, and the folders below root that this leaves empty.
// A file that is not as we wrote it stays, with a warning. Drop reports whether the file will go.
func (g *Guard) Drop(o Output, root string) bool {
	old, err := readRegular(o.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return false
	}
	if err != nil || o.Examine(old).Origin != Ours {
		g.Diags.Warnf(diag.Pos{File: o.Name}, "this file is no longer needed, but it was edited, so it stays")
		return false
	}
	g.removed = append(g.removed, o.Path)
	for dir := filepath.Dir(o.Path); len(dir) > len(filepath.Clean(root)); dir = filepath.Dir(dir) {
		g.removed = append(g.removed, dir)
	}
	return true
}

// Commit puts the outputs in place, in the order that they were put. It does nothing if one was refused.
func (g *Guard) Commit() error {
	defer g.Discard()
	if g.Diags.HasErrors() {
		return nil
	}
	if err := g.set.Commit(); err != nil {
		return err
	}
	g.Diags = append(g.Diags, g.copies...)
	for _, name := range g.removed {
		info, err := os.Lstat(name)
		if err != nil {
			continue
		}
		// A folder goes only if it is empty.
		if err := os.Remove(name); err != nil && !info.IsDir() {
			return err
		}
	}
	return nil
}

// Discard deletes whatever is staged and not committed.
func (g *Guard) Discard() { g.set.Discard() }

// Write puts one output in place, and returns the guard's diagnostics.
func (g *Guard) Write(o Output) (diag.List, error) {
	defer g.Discard()
	err := g.Put(o)
	if err == nil {
		err = g.Commit()
	}
	return g.Diags, err
}
