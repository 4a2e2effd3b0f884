// Package reports shows how far an order has come: as a status, a workbook that can be edited and merged back,
// briefs for modellers, and a static site.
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

// Diagnostics are remarks about users' files, each with its place.
type Diagnostics = diag.List

type (
	// Input is what a status is worked out from: an Order and, if there are any, a Catalog and the Rules that place each prop.
	Input = tracker.Input
	// Status holds an Item for each prop. It counts them by group and owner, lists their problems, and encodes as JSON.
	Status = tracker.Status
	// Item is a prop with its State, Sprites and Problems.
	Item = tracker.Item
	// Problem is something that the art lead should look at: its Kind, the prop's ID and a Message.
	Problem = tracker.Problem
	// Tally counts props by state.
	Tally = tracker.Tally
	// Moment is a Status at some Time, for a burn-down.
	Moment = tracker.Moment

	// ImportOptions say which side wins a conflict, and how to read a sheet that has no base.
	ImportOptions = workbook.Options
	// Import is a planned merge: the Differences to show, and the Changes for [requests.Order.Edit].
	Import = workbook.Import
	// Difference is one cell that an import changes: an ID and a Column, From one text To another.
	Difference = workbook.Difference

	// BriefOptions say into how many Parts to split the work, and how to frame a prop.
	BriefOptions = brief.Options
	// Brief is one modeller's props. It can be written as Markdown, or as a small Project.
	Brief = brief.Brief

	// SiteOptions give the catalog's Pages, the History, and further Links for the menu.
	SiteOptions = site.Options
	// Link is an entry of the site's menu.
	Link = site.Link
)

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
