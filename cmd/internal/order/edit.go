// Package order is the job of editing a project's order: setting values, giving verdicts and renaming props.
package order

import (
	"context"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/cmd/internal/gate"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/cmd/internal/tracker"
	"github.com/propmaster/propmaster/internal/diag"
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
	// Records names, for each prop that got a verdict, the record that holds it.
	Records map[string]string `json:"-"`
}

// Edit runs an edit on the current status, under a lock, so that of two edits at once neither is lost.
func Edit[T any](ctx context.Context, p *project.Project, edit func(*reports.Status) (*T, diag.List, error)) (*T, diag.List, error) {
	unlock, err := lock(ctx, p)
	if err != nil {
		return nil, nil, err
	}
	defer unlock()
	// The process that held the lock may have been killed while this one waited.
	recovered, err := recoverLocked(p)
	if err != nil {
		return nil, nil, err
	}
	s, diags, err := tracker.ReadStatus(p, tracker.ForEdit)
	diags = append(diags, recovered...)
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

func applyChanges(ctx context.Context, p *project.Project, command string, order *requests.Order, props []*requests.Prop, changes []requests.Change, dryRun bool) (*Edited, diag.List, error) {
	files, after, diags := order.Edit(changes)
	if diags.HasErrors() {
		return nil, diags, nil
	}
	diags = append(diags, gate.Breaks(ctx, p, order, after)...)
	edited := &Edited{Props: []string{}, Files: project.SortedNames(files), Records: map[string]string{}}
	for _, prop := range props {
		if differs(after, prop, after.Find(prop.ID)) {
			edited.Props = append(edited.Props, prop.ID)
		}
		if record := lastRecord(after.Find(prop.ID)); record != lastRecord(prop) {
			edited.Records[prop.ID] = record
		}
	}
	edited.Unchanged = len(props) - len(edited.Props)
	if dryRun {
		return edited, diags, nil
	}
	return edited, diags, Commit(ctx, p, Change{Command: command, Files: files})
}

func differs(order *requests.Order, a, b *requests.Prop) bool {
	return a.Review != b.Review || len(a.Verdicts()) != len(b.Verdicts()) ||
		slices.ContainsFunc(order.Fields(), func(name string) bool { return a.Value(name) != b.Value(name) })
}

// Set gives the props that the patterns name the values of KEY=VALUE settings. The result is nil if that was refused.
func Set(ctx context.Context, p *project.Project, patterns, settings []string, dryRun bool) (*Edited, diag.List, error) {
	return Edit(ctx, p, func(s *reports.Status) (*Edited, diag.List, error) {
		order := s.Order.ByFacing()
		props, diags := order.Match(patterns...)
		var changes []requests.Change
		for _, setting := range settings {
			change := readSetting(order, setting, &diags)
			for _, prop := range props {
				change.ID = prop.ID
				changes = append(changes, change)
			}
		}
		if diags.HasErrors() {
			return nil, nil, diags
		}
		return applyChanges(ctx, p, "order set", order, props, changes, dryRun)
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
