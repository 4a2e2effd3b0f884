package serve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/cmd/internal/art"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/cmd/internal/sheet"
	"github.com/propmaster/propmaster/cmd/internal/tracker"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/reports"
)

// choices stand for the flags of catalog merge and sheet import.
type choices struct {
	Replace bool
	Prefer  string
	Trust   bool
}

// preview is what an upload does, or would do.
type preview struct {
	Ticket string `json:"ticket"`
	// Kind is "delivery" or "workbook".
	Kind    string `json:"kind"`
	Summary string `json:"summary"`
	// Each of Changes is an id, and what happens to it.
	Changes [][2]string `json:"changes"`
	// Possible is false if the upload is refused.
	Possible bool `json:"possible"`
}

func (u *upload) preview(ctx context.Context, p *project.Project, chosen choices) answer {
	a := u.apply(ctx, p, chosen, true)
	u.shown = a.Preview
	return a
}

// apply answers a refused upload with a preview too, since another choice may let it through.
func (u *upload) apply(ctx context.Context, p *project.Project, chosen choices, dryRun bool) answer {
	shown := &preview{Ticket: u.ticket, Kind: "delivery", Summary: "This cannot be taken as it is.", Changes: [][2]string{}}
	var diags diag.List
	var err error
	if u.isSheet {
		shown.Kind = "workbook"
		var result *sheet.Imported
		// To confirm the changes of a sheet with no base is what --no-base says.
		o := sheet.ImportOptions{Prefer: chosen.Prefer, Trust: chosen.Trust, NoBase: !dryRun, DryRun: dryRun}
		result, diags, err = sheet.Import(ctx, p, p.Name(u.paths[0]), o)
		shown.describeImport(result)
	} else {
		var summary *catalog.Summary
		summary, diags, err = art.Merge(ctx, p, u.paths, "", catalog.MergeOptions{DryRun: dryRun, Replace: chosen.Replace}, nil)
		shown.describeMerge(summary)
	}
	if faults, ok := errors.AsType[diag.List](err); ok {
		diags = append(diags, faults...)
	} else if err != nil {
		diags.Errorf(diag.Pos{}, "%v", err)
	}
	shown.Possible = shown.Possible && err == nil
	a := answerWith(diags.Sorted())
	a.status = http.StatusOK
	a.Preview = shown
	withoutFolder := strings.NewReplacer(p.Name(u.dir)+"/", "", u.dir+string(filepath.Separator), "")
	for i, message := range a.Messages {
		a.Messages[i] = withoutFolder.Replace(message)
	}
	return a
}

func (v *preview) add(id, format string, args ...any) {
	v.Changes = append(v.Changes, [2]string{id, fmt.Sprintf(format, args...)})
}

func (v *preview) describeMerge(s *catalog.Summary) {
	if s == nil {
		return
	}
	v.Possible = true
	v.Summary = fmt.Sprintf("%d added, %d replaced, %d unchanged", len(s.Added), len(s.Replaced), len(s.Unchanged))
	for _, r := range s.Replaced {
		switch {
		case r.Blockout:
			v.add(r.ID, "replaces its blockout")
		case r.Approved:
			v.add(r.ID, "replaces art that was APPROVED")
		case r.AnchorOnly:
			v.add(r.ID, "only its anchor changes")
		default:
			v.add(r.ID, "replaces the art of batch %s", r.Batch)
		}
	}
	for _, id := range s.Added {
		v.add(id, "new")
	}
	for _, id := range s.Skipped {
		v.add(id, "skipped: an older delivery, or a blockout of a delivered prop")
	}
	for _, m := range s.Matched {
		if m.Used {
			v.add(m.ID, "comes from %s", m.Name)
		} else {
			v.add(m.ID, "%s is not used: another version wins", filepath.Base(m.File))
		}
	}
	for _, b := range s.Batches {
		if left := b.OtherFiles + b.Ignored; left > 0 {
			v.Summary += fmt.Sprintf("; %s of %s left out", diag.Count(left, "other file"), b.Name)
		}
	}
}

func (v *preview) describeImport(result *sheet.Imported) {
	if result == nil {
		return
	}
	v.Possible = true
	v.Summary = diag.Count(len(result.Changes), "change")
	if result.NeedsFlag {
		v.Summary += ". This sheet has no base, so it may be older than the project: check each one."
	}
	for _, c := range result.Changes {
		if c.Column == "Prop" {
			v.add(c.ID, "a new prop")
		} else {
			v.add(c.ID, "%s: %q → %q", c.Column, c.From, c.To)
		}
	}
}

// serveWorkbook sends what sheet export would write.
func (d *desk) serveWorkbook(w http.ResponseWriter, r *http.Request) {
	data, err := d.workbook(r.Context())
	if err != nil {
		http.Error(w, "The workbook cannot be made:\n\n"+err.Error(), http.StatusServiceUnavailable)
		return
	}
	w.Header().Set("Content-Type", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet")
	w.Header().Set("Content-Disposition", `attachment; filename="tracker.xlsx"`)
	_, _ = w.Write(data) // the download was stopped
}

func (d *desk) workbook(ctx context.Context) ([]byte, error) {
	p, err := project.Open(d.root)
	if err != nil {
		return nil, err
	}
	s, diags, err := tracker.StatusOf(p, tracker.Selection{WithTotals: true})
	if s == nil {
		return nil, cmp.Or(err, diags.Err())
	}
	data, diags, err := reports.Workbook(ctx, s, func() []reports.Moment {
		moments, _ := tracker.History(ctx, p, s, tracker.Selection{}) // the burn-down shows how far back it goes
		return moments
	})
	return data, cmp.Or(err, diags.Err())
}
