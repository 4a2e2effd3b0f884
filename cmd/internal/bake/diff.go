package bake

import (
	"context"
	"errors"
	"io/fs"
	"strings"

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/dress"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/internal/diag"
)

// Comparison is what `bake diff` finds.
type Comparison struct {
	// Before and After say what was compared.
	Before string         `json:"before"`
	After  string         `json:"after"`
	Rules  []dress.Change `json:"rules"`
}

// Diff compares two bake files, or one with the stored bake. Given none, it shows what the last edit changed:
// the stored bake against a trial one if the inputs have changed since, and otherwise the previous bake against the stored one.
func Diff(ctx context.Context, p *project.Project, r Request, files []string) (*Comparison, diag.List, error) {
	var trial *statics.Bake
	var diags diag.List
	if len(files) < 2 {
		stored, err := Open(p, r.World)
		if err != nil {
			return nil, nil, err
		}
		defer stored.Close()
		files = append(files, File(p, stored.World))
		if len(files) == 1 {
			trial, diags, err = trialBake(ctx, p, r, stored)
			if err != nil {
				return nil, diags, err
			} else if trial == nil {
				files = []string{previousFile(p, stored.World), files[0]}
			}
		}
	}
	bakes := []*statics.Bake{nil, trial}
	for i, file := range files {
		bake, err := statics.Open(p.Abs(file))
		if errors.Is(err, fs.ErrNotExist) && strings.HasSuffix(file, ".previous") {
			return nil, diags, errors.New("nothing has changed since the only bake; edit a rule, the order or the world first")
		} else if err != nil {
			return nil, diags, err
		}
		defer bake.Close()
		bakes[i] = bake
	}
	files = append(files, "the files as they are now")
	changes, err := dress.Diff(ctx, bakes[0], bakes[1], r.Area)
	return &Comparison{files[0], files[1], changes}, diags, err
}

// trialBake bakes again what a stored bake covers, without storing it. It returns nil if no input has changed.
func trialBake(ctx context.Context, p *project.Project, r Request, stored *statics.Bake) (*statics.Bake, diag.List, error) {
	d, diags, err := LoadLike(p, r, stored)
	if err != nil {
		return nil, diags, err
	}
	if changed, err := Share(p, d.Order).ChangedSince(stored); err != nil || len(changed) == 0 {
		return nil, diags, err
	}
	d.Options.Memory = readCache(p, stored.World)
	result, err := d.Bake(ctx, d.Options)
	if err != nil {
		return nil, diags, err
	}
	return result.Bake, diags, nil
}
