package order

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/safefile"
)

// journalFile exists while an edit of several files is under way, and after one was killed.
const journalFile = ".propmaster-edit.json"

// Change is what an edit writes. It happens whole, or not at all.
type Change struct {
	// Command names the edit in messages, as in "order rename oak beech".
	Command string `json:"command"`
	// Files are new texts by project name.
	Files map[string][]byte `json:"-"`
	// Last, if set, names the one of Files that goes in after all the others.
	Last string `json:"-"`
	// Sprites gives new ids to sprites of the catalog, by their old ones.
	Sprites map[string]string `json:"sprites,omitempty"`
	// EarlierRenames are the catalog's records of renames from before this change.
	EarlierRenames []string `json:"earlier_renames,omitempty"`
}

// Commit writes a change. The caller is inside [Edit].
//
// The new files are staged first, and then a journal of them is written. The catalog's record comes next, since
// only that can still be refused or find the disk full. All that remains is to move files, which the next command can do.
func Commit(ctx context.Context, p *project.Project, c Change) error {
	var set safefile.Set
	defer set.Discard()
	names := project.SortedNames(c.Files)
	if i := slices.Index(names, c.Last); i >= 0 {
		names = append(slices.Delete(names, i, i+1), c.Last)
	}
	for _, name := range names {
		if err := set.AddBytes(p.Abs(name), c.Files[name]); err != nil {
			return err
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	if len(c.Files) <= 1 && len(c.Sprites) == 0 {
		return set.Commit()
	}
	var err error
	c.EarlierRenames, err = c.renames(p)
	if err != nil {
		return err
	}
	journal, err := set.Begin(p.Abs(journalFile), c)
	if err != nil {
		return err
	}
	return c.finish(ctx, p, journal)
}

// renames lists the catalog's records of renames, if the change renames any sprite.
func (c Change) renames(p *project.Project) ([]string, error) {
	if len(c.Sprites) == 0 {
		return nil, nil
	}
	now, _, err := p.OpenCatalog()
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(now.Records(), func(name string) bool { return !strings.HasPrefix(name, "rename-") }), nil
}

// spritesRenamed reports whether the catalog's part of the change is done.
func (c Change) spritesRenamed(p *project.Project) (bool, error) {
	now, err := c.renames(p)
	isNew := func(name string) bool { return !slices.Contains(c.EarlierRenames, name) }
	return len(c.Sprites) == 0 || slices.ContainsFunc(now, isNew), err
}

func (c Change) finish(ctx context.Context, p *project.Project, journal *safefile.Journal) error {
	if len(c.Sprites) > 0 {
		diags, err := p.Store(nil).Rename(ctx, c.Sprites)
		err = cmp.Or(err, diags.Err())
		if err != nil {
			// If the record is in place after all, or we cannot tell, the next command finishes the change.
			if done, readErr := c.spritesRenamed(p); !done && readErr == nil {
				_ = journal.Abandon() // if the journal stays, the next command abandons it
			}
			return err
		}
	}
	if err := journal.Finish(); err != nil {
		return fmt.Errorf("%w; the change is half done, and the next command will finish it", err)
	}
	return nil
}

// Recover finishes or undoes an edit that was interrupted, and says which. Every command calls it before it reads the project.
func Recover(ctx context.Context, p *project.Project) (diag.List, error) {
	if _, err := os.Stat(p.Abs(journalFile)); err != nil {
		return nil, nil // there is no journal
	}
	unlock, err := lock(ctx, p)
	if err != nil {
		return nil, err
	}
	defer unlock()
	return recoverLocked(p)
}

func recoverLocked(p *project.Project) (diags diag.List, err error) {
	journal, err := safefile.OpenJournal(p.Abs(journalFile))
	if journal == nil {
		return nil, err
	}
	var c Change
	err = json.Unmarshal(journal.Note, &c)
	begun, readErr := c.spritesRenamed(p)
	if err := errors.Join(err, readErr); err != nil {
		return nil, err
	}
	switch disturbed := journal.Disturbed(); {
	case !begun:
		diags.Warnf(diag.Pos{}, "propmaster %s was interrupted before it changed anything", c.Command).Hintf("run it again")
		return diags, journal.Abandon()
	case len(disturbed) > 0:
		diags.Warnf(diag.Pos{}, "propmaster %s was interrupted, and cannot be finished because %s changed since", c.Command, diag.Some(disturbed)).
			Hintf("run it again")
		return diags, journal.Abandon()
	}
	if err := journal.Finish(); err != nil {
		return nil, fmt.Errorf("propmaster %s was interrupted, and cannot be finished: %w", c.Command, err)
	}
	diags.Warnf(diag.Pos{}, "propmaster %s was interrupted, and has now been finished", c.Command)
	return diags, nil
}
