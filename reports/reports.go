// Package reports shows how far an order has come, and what a bake looks like.
//
// [NewStatus] works out the state of each prop. From a [Status] come the tracker ([Workbook], [WriteCSV]), the
// [Briefs] for modellers and a static [Site]. [PlanImport] merges an edited tracker back into the order.
//
// A [Scene] draws a bake, [NewSurvey] measures it, and [Viewer] serves it as a map that follows the project's files.
package reports

import (
	"context"
	"io"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/reports/internal/brief"
	"github.com/propmaster/propmaster/reports/internal/site"
	"github.com/propmaster/propmaster/reports/internal/tracker"
	"github.com/propmaster/propmaster/reports/internal/workbook"
	"github.com/propmaster/propmaster/requests"
)

// Diagnostics are remarks about users' files, each with its place. An entry is a [requests.Diagnostic].
type Diagnostics = diag.List

// States returns the states from the furthest along to the least, and then Cut.
func States() []requests.State { return append([]requests.State{}, tracker.States...) }

// NewStatus works out each prop's state and problems. It reads no pixels.
func NewStatus(in Input) *Status { return tracker.New(in) }

// Workbook returns the tracker as an xlsx file. History gives the burn-down's moments, from the oldest to the
// present; it is called while the thumbnails are made.
func Workbook(ctx context.Context, s *Status, history func() []Moment) ([]byte, Diagnostics, error) {
	return workbook.Export(ctx, s, history)
}

// WriteCSV writes the workbook's main sheet as CSV.
func WriteCSV(w io.Writer, s *Status) error { return tracker.WriteCSV(w, workbook.CSV(s)) }

// PlanImport merges an edited sheet with the project, against the base that a workbook of ours holds.
// The file's name tells its format. If the diagnostics hold an error, the plan must not be applied.
func PlanImport(s *Status, name string, data []byte, o ImportOptions) (*Import, Diagnostics, error) {
	return workbook.Merge(s, name, data, o)
}

// Briefs shares out the open props. No prop is in two briefs, and twins are never parted.
func Briefs(s *Status, o BriefOptions) []*Brief { return brief.New(s, o) }

// Site returns the report's files by slash-separated name. It starts at index.html, and opens from disk.
func Site(ctx context.Context, s *Status, o SiteOptions) (map[string][]byte, Diagnostics, error) {
	return site.Build(ctx, s, o)
}

// NewReport returns the same site as [Site], but makes each file only when it is asked for.
func NewReport(s *Status, o SiteOptions) *Report { return site.New(s, o) }
