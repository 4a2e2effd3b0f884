package build

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/propmaster/propmaster/cmd/internal/bake"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/cmd/internal/sheet"
	"github.com/propmaster/propmaster/cmd/internal/tracker"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/safefile"
	"github.com/propmaster/propmaster/reports"
)

// Reports are the project names of what a build's last step writes.
type Reports struct {
	Workbook string   `json:"workbook"`
	Site     string   `json:"site"`
	Pictures []string `json:"pictures"`
}

func (b *builder) reports(ctx context.Context) error {
	if b.order == nil {
		return b.skip("reports", "there is no order")
	}
	files := Reports{Workbook: b.Paths.Build.Join("tracker.xlsx"), Site: b.Paths.Build.Join("site", "index.html"), Pictures: []string{}}
	worlds, digest, err := b.reportInputs()
	if err != nil {
		return err
	}
	for _, name := range worlds {
		files.Pictures = append(files.Pictures, bake.PictureFile(b.Project, name))
	}
	stamp := b.Abs(b.Paths.Build.Join("reports.sum"))
	if old, _ := os.ReadFile(stamp); bytes.Equal(old, digest) && b.allExist(append([]string{files.Workbook, files.Site}, files.Pictures...)) {
		b.finish(Step{Name: "reports", State: UpToDate, Result: files})
		return nil
	}
	diags, whole, err := b.writeReports(ctx, files, worlds)
	if err != nil {
		return err
	}
	b.finish(Step{Name: "reports", State: Done, Result: files, Diagnostics: diags})
	if !whole {
		return nil
	}
	return safefile.WriteFile(stamp, digest)
}

func (b *builder) allExist(names []string) bool {
	return !slices.ContainsFunc(names, func(name string) bool {
		_, err := os.Stat(b.Abs(name))
		return err != nil
	})
}

// reportInputs returns the worlds that have bakes, and a hash of all that the reports show.
func (b *builder) reportInputs() (baked []string, digest []byte, err error) {
	orders, orderErr := b.OrderFiles()
	rules, rulesErr := b.RuleFiles()
	worlds, worldsErr := b.WorldNames()
	c, _, catalogErr := b.OpenCatalog()
	if err := errors.Join(orderErr, rulesErr, worldsErr, catalogErr); err != nil {
		return nil, nil, err
	}
	sums, err := bake.HashFiles(b.Project, slices.Concat(orders, rules, []string{project.ConfigFile, string(b.Paths.Tracking)}))
	if err != nil {
		return nil, nil, err
	}
	// What is overdue, and the burn-down's last point, go by the day.
	inputs := []any{sums, c.Records(), time.Now().Format(time.DateOnly)}
	for _, name := range worlds {
		if stored, err := bake.Open(b.Project, name); err == nil {
			baked = append(baked, name)
			inputs = append(inputs, stored.Digest, stored.Inputs)
			_ = stored.Close() // it was only read
		}
	}
	data, err := json.Marshal(inputs)
	return baked, fmt.Appendf(nil, "%x\n", sha256.Sum256(data)), err
}

// writeReports reports whether it wrote them all. One that someone has edited is left as it is.
func (b *builder) writeReports(ctx context.Context, files Reports, worlds []string) (diags diag.List, whole bool, err error) {
	update, stop := b.observer.Progress("writing reports")
	defer stop()
	_, diags, err = sheet.Export(ctx, b.Project, files.Workbook, tracker.Selection{}, false)
	if err != nil {
		return nil, false, err
	}
	update(1, 2+len(worlds))
	_, found, err := tracker.WriteSite(ctx, b.Project, "", false)
	diags = append(diags, found...)
	for i := 0; i < len(worlds) && err == nil; i++ {
		update(2+i, 2+len(worlds))
		err = withScene(b.Project, worlds[i], func(scene *reports.Scene) error {
			_, found, err := bake.Render(ctx, b.Project, scene, reports.View{}, files.Pictures[i], false)
			diags = append(diags, found...)
			return err
		})
	}
	return leftAlone(diags), !diags.HasErrors(), err
}

// leftAlone turns the refusals to replace a report into warnings, since nothing is lost. A build has no --force to offer.
func leftAlone(refusals diag.List) (warnings diag.List) {
	for _, d := range refusals {
		if d.Severity == diag.Error {
			d.Severity = diag.Warning
		}
		if strings.Contains(d.Hint, "--force") {
			d.Message += ", so it is left as it is"
			d.Hint = "import a workbook's edits; then move or delete the file to get a new one"
			if path.Ext(d.File) != ".xlsx" {
				d.Hint = "move or delete it to get a new one"
			}
		}
		warnings = append(warnings, d)
	}
	return warnings
}

func withScene(p *project.Project, world string, use func(*reports.Scene) error) error {
	scene, _, err := bake.Scene(p, world)
	if err != nil {
		return err
	}
	defer scene.Bake.Close()
	return use(scene)
}
