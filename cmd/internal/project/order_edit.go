package project

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/safefile"
	"github.com/propmaster/propmaster/reports"
	"github.com/propmaster/propmaster/requests"
)

// Edited is what an edit of the order did, or would do.
type Edited struct {
	// Props are the ids of those that changed, and Unchanged counts those that were so already.
	Props     []string `json:"props"`
	Unchanged int      `json:"unchanged"`
	// Files are the project names of those written.
	Files []string `json:"files"`
}

// editOrder runs an edit on the current status, under a lock, so that of two edits at once neither is lost.
// The lock is kept outside the project, where git need not ignore it.
func editOrder[T any](ctx context.Context, p *Project, edit func(*reports.Status) (*T, diag.List, error)) (*T, diag.List, error) {
	root, err := filepath.EvalSymlinks(p.Root)
	if err != nil {
		return nil, nil, err
	}
	lock := flock.New(filepath.Join(os.TempDir(), fmt.Sprintf("propmaster-%d-%.8x.lock", os.Getuid(), sha256.Sum256([]byte(root)))))
	// Where there can be no lock file, an edit is still safe by itself.
	if _, err := lock.TryLockContext(ctx, 10*time.Millisecond); errors.Is(err, context.Canceled) {
		return nil, nil, err
	}
	defer lock.Close()
	s, diags, err := p.status(true)
	if s == nil {
		return nil, diags, err
	}
	result, found, err := edit(s)
	diags = append(diags, found...)
	if err != nil || diags.HasErrors() {
		return nil, diags, err
	}
	return result, diags, nil
}

// writeFiles writes files by project name, all or none. Before is called, if not nil, once all are safely staged.
func (p *Project) writeFiles(ctx context.Context, files map[string][]byte, before func() error) error {
	var set safefile.Set
	defer set.Discard()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := set.AddBytes(p.Abs(name), files[name]); err != nil {
			return err
		}
	}
	err := ctx.Err()
	if err == nil && before != nil {
		err = before()
	}
	if err != nil {
		return err
	}
	return set.Commit()
}

func (p *Project) applyChanges(ctx context.Context, order *requests.Order, props []*requests.Prop, changes []requests.Change, dryRun bool) (*Edited, diag.List, error) {
	files, after, diags := order.Edit(changes)
	if diags.HasErrors() {
		return nil, diags, nil
	}
	edited := &Edited{Props: []string{}, Files: sortedNames(files)}
	for _, prop := range props {
		if differs(after, prop, after.Find(prop.ID)) {
			edited.Props = append(edited.Props, prop.ID)
		}
	}
	edited.Unchanged = len(props) - len(edited.Props)
	if dryRun {
		return edited, diags, nil
	}
	return edited, diags, p.writeFiles(ctx, files, nil)
}

func sortedNames(files map[string][]byte) []string {
	return append([]string{}, slices.Sorted(maps.Keys(files))...)
}

func differs(order *requests.Order, a, b *requests.Prop) bool {
	return a.Review != b.Review || slices.ContainsFunc(order.Fields(), func(name string) bool { return a.Value(name) != b.Value(name) })
}

// Set gives the props that the patterns name the values of KEY=VALUE settings. The result is nil if that was refused.
func (p *Project) Set(ctx context.Context, patterns, settings []string, dryRun bool) (*Edited, diag.List, error) {
	return editOrder(ctx, p, func(s *reports.Status) (*Edited, diag.List, error) {
		props, diags := s.Order.Match(patterns...)
		var changes []requests.Change
		for _, setting := range settings {
			change := readSetting(s.Order, setting, &diags)
			for _, prop := range props {
				change.ID = prop.ID
				changes = append(changes, change)
			}
		}
		if diags.HasErrors() {
			return nil, nil, diags
		}
		return p.applyChanges(ctx, s.Order, props, changes, dryRun)
	})
}

func readSetting(order *requests.Order, setting string, diags *diag.List) requests.Change {
	key, value, _ := strings.Cut(setting, "=")
	var keys []string
	for _, name := range order.Fields() {
		keys = append(keys, strings.ToLower(name))
		if requests.Fold(name) != requests.Fold(strings.TrimSpace(key)) {
			continue
		}
		if spelt, err := order.Spell(name, strings.TrimSpace(value)); err != nil {
			diags.Errorf(diag.Pos{}, "%v", err)
		} else if name == "Status" && slices.Contains([]requests.State{requests.Approved, requests.Retake, requests.Blockout}, requests.State(spelt)) {
			diags.Errorf(diag.Pos{}, "the state %s cannot be set", spelt).Hintf("it comes from propmaster review approve, review retake or order blockout")
		}
		return requests.Change{Field: name, Value: value}
	}
	d := diags.Errorf(diag.Pos{}, "unknown key %q", key)
	d.Hintf("expected one of: %s", strings.Join(keys, ", "))
	d.Suggest(key, keys)
	if slices.Contains([]string{"id", "prop"}, strings.ToLower(key)) {
		d.Hintf("to change an id, run propmaster order rename")
	}
	return requests.Change{}
}

// Review gives a verdict to the art that the named props have now. A nil note leaves the one that there is.
// The result is nil if that was refused.
func (p *Project) Review(ctx context.Context, verdict requests.State, patterns []string, note *string) (*Edited, diag.List, error) {
	return editOrder(ctx, p, func(s *reports.Status) (*Edited, diag.List, error) {
		props, diags := s.Order.Match(patterns...)
		if diags.HasErrors() {
			return nil, nil, diags
		}
		props = judgeable(s, props, patterns, &diags)
		if diags.HasErrors() {
			return nil, diags, nil
		}
		var changes []requests.Change
		for _, prop := range props {
			review := s.Find(prop.ID).Judged(verdict)
			if note != nil {
				review.Note = *note
			}
			changes = append(changes, requests.Change{ID: prop.ID, Review: &review})
		}
		edited, found, err := p.applyChanges(ctx, s.Order, props, changes, false)
		return edited, append(diags, found...), err
	})
}

// judgeable leaves out the props with no real art. That is an error for one that was named outright, or if none is left.
func judgeable(s *reports.Status, props []*requests.Prop, patterns []string, diags *diag.List) []*requests.Prop {
	for _, pattern := range patterns {
		if item := s.Find(pattern); item != nil && item.Hash == "" {
			diags.Errorf(item.Pos, "%q has no delivered sprite to judge: it is %s", item.ID, item.State)
		}
	}
	matched := len(props)
	props = slices.DeleteFunc(props, func(prop *requests.Prop) bool { return s.Find(prop.ID).Hash == "" })
	switch {
	case diags.HasErrors():
	case len(props) == 0:
		diags.Errorf(diag.Pos{}, "none of the %d props that match has a delivered sprite to judge", matched)
	case len(props) < matched:
		diags.Addf(diag.Note, diag.Pos{}, "passed over %d of the %d that match: they have no delivered sprite", matched-len(props), matched)
	}
	return props
}
