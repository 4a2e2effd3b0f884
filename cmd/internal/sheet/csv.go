package sheet

import (
	"bytes"
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/cmd/internal/tracker"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/table"
	"github.com/propmaster/propmaster/internal/git"
	"github.com/propmaster/propmaster/internal/safefile"
	"github.com/propmaster/propmaster/reports"
)

// byteOrderMark starts our CSV files. Without it, Excel reads them in the system's old encoding.
const byteOrderMark = "\ufeff"

// csvFile is one CSV output. Such a file has no room for a base or a seal, so its hash is recorded in the build folder.
type csvFile struct {
	project *project.Project
	name    string
	force   bool
	fill    func(io.Writer) error
	// unimported counts the cells of the old file that an import would apply. It is nil for a file that is never imported.
	unimported func() (cells int, ok bool)
}

// WriteRowCSV writes the status in the row order of the order's sheet, to a file by project name.
func WriteRowCSV(ctx context.Context, p *project.Project, s *reports.Status, name string, force bool) (diag.List, error) {
	if err := checkPlace(p, name); err != nil {
		return nil, err
	}
	return csvFile{project: p, name: name, force: force, fill: s.WriteRowCSV}.write(ctx)
}

// exportCSV writes the workbook's main sheet.
func exportCSV(ctx context.Context, p *project.Project, s *reports.Status, r request) (diag.List, error) {
	f := csvFile{project: p, name: r.name, force: r.force}
	f.fill = func(w io.Writer) error { return reports.WriteCSV(w, s) }
	f.unimported = func() (int, bool) {
		plan, faults, err := planImport(p, s, r.name, reports.ImportOptions{})
		if err != nil || faults.HasErrors() {
			return 0, false
		}
		return len(plan.Differences), true
	}
	return f.write(ctx)
}

func (f csvFile) write(ctx context.Context) (diag.List, error) {
	text := bytes.NewBufferString(byteOrderMark)
	if err := f.fill(text); err != nil {
		return nil, err
	}
	p := f.project
	guard := safefile.Guard{Force: f.force, Remedy: "choose another name"}
	diags, err := guard.Write(safefile.Output{
		Path:    p.Abs(f.name),
		Name:    f.name,
		Data:    text.Bytes(),
		Examine: func(old []byte) safefile.Finding { return f.examine(ctx, old, text.Bytes()) },
	})
	if err == nil && !diags.HasErrors() {
		_ = p.Record(f.name, text.Bytes()) // without the record, the next export only has to be more careful
	}
	return diags, err
}

func (f csvFile) examine(ctx context.Context, old, fresh []byte) safefile.Finding {
	recorded := f.project.Recorded(f.name)
	if recorded == safefile.Hash(old) {
		return safefile.Finding{Origin: safefile.Ours}
	}
	oldRows := rowsOf(old)
	freshRows := rowsOf(fresh)
	if len(oldRows) == 0 || len(freshRows) == 0 || !sameKind(oldRows[0], freshRows[0]) {
		return safefile.ByHash(recorded)(old)
	}
	if slices.EqualFunc(oldRows, freshRows, slices.Equal) {
		return safefile.Finding{Origin: safefile.Ours}
	}
	// An older release, or another clone, may have written it from the project as that was then.
	if git.Committed(ctx, f.project.Abs(f.name)) || recorded == "" && f.mayBeOutdated() {
		return safefile.Finding{Origin: safefile.Unsure}
	}
	if f.unimported != nil {
		if cells, ok := f.unimported(); ok && cells > 0 {
			return safefile.Finding{
				Origin: safefile.Edited,
				Holds:  fmt.Sprintf("edits that were not imported, in %s", diag.Count(cells, "cell")),
				Remedy: "run propmaster sheet import --no-base first",
			}
		}
	}
	if recorded == "" {
		return safefile.Finding{Origin: safefile.Unsure}
	}
	return safefile.Finding{Origin: safefile.Edited}
}

// rowsOf returns nil for text that is not CSV with commas.
func rowsOf(text []byte) [][]string {
	reader := csv.NewReader(bytes.NewReader(bytes.TrimPrefix(text, []byte(byteOrderMark))))
	reader.FieldsPerRecord = -1
	rows, _ := reader.ReadAll()
	return rows
}

// sameKind reports whether two headers start alike and share a computed column, which no team's own file has.
func sameKind(old, fresh []string) bool {
	shared := func(name string) bool {
		return strings.HasSuffix(name, table.ComputedSuffix) && slices.Contains(fresh, name)
	}
	return old[0] == fresh[0] && slices.ContainsFunc(old, shared)
}

// mayBeOutdated reports whether the project has changed since the file was last saved.
func (f csvFile) mayBeOutdated() bool {
	p := f.project
	saved, err := os.Stat(p.Abs(f.name))
	inputs, _ := p.OrderFiles() // the order has just been read
	inputs = append(inputs, project.ConfigFile, string(p.Paths.Tracking), string(p.TrackingLog()), p.Paths.Catalog.Join("merges"))
	return err == nil && slices.ContainsFunc(inputs, func(name string) bool {
		info, err := os.Stat(p.Abs(name))
		return err == nil && !info.ModTime().Before(saved.ModTime())
	})
}

// recordImported lets the next export replace a CSV file of ours, now that the project has its edits.
// One that has a column that the project lacks is still protected.
func recordImported(p *project.Project, name string) {
	if p.Recorded(name) == "" {
		return
	}
	data, err := os.ReadFile(p.Abs(name))
	s, _, _ := tracker.Status(p)
	var fresh bytes.Buffer
	if err != nil || s == nil || reports.WriteCSV(&fresh, s) != nil {
		return
	}
	rows := rowsOf(data)
	columns := rowsOf(fresh.Bytes())[0]
	isExtra := func(header string) bool { return !slices.Contains(columns, header) }
	if len(rows) > 0 && !slices.ContainsFunc(rows[0], isExtra) {
		_ = p.Record(name, data) // without the record, the next export only has to be more careful
	}
}
