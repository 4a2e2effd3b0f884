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
	// Written are those of them that this build wrote. Of many pictures, only their folder is listed.
	Written []string `json:"-"`
}

func (b *builder) reports(ctx context.Context) error {
	if b.order == nil {
		return b.skip("reports", "there is no order")
	}
	files := Reports{Workbook: b.Paths.Build.Join("tracker.xlsx"), Site: b.Paths.Build.Join("site", "index.html"), Pictures: []string{}}
	for _, m := range b.baked {
		files.Pictures = append(files.Pictures, bake.PictureFile(b.Project, m.World))
	}
	c, _, err := b.OpenCatalog()
	if err != nil {
		return err
	}
	update, stop := b.observer.Progress("writing reports")
	written, diags, err := b.writeTracker(ctx, files, c.Records())
	var drawn []string
	var found diag.List
	if err == nil {
		drawn, found, err = b.drawWorlds(ctx, c.Records(), update)
	}
	stop()
	if err != nil {
		return err
	}
	if len(drawn) > fewWorlds {
		drawn = []string{path.Dir(drawn[0])}
	}
	files.Written = slices.Concat(written, drawn)
	step := Step{Name: "reports", State: Done, Result: files, Diagnostics: leftAlone(slices.Concat(diags, found))}
	if len(files.Written) == 0 {
		step.State = UpToDate
	}
	b.finish(step)
	return nil
}

func (b *builder) allExist(names []string) bool {
	return !slices.ContainsFunc(names, func(name string) bool {
		_, err := os.Stat(b.Abs(name))
		return err != nil
	})
}

// trackerDigest is a hash of all that the workbook and the site show.
func (b *builder) trackerDigest(records []string) ([]byte, error) {
	orders, orderErr := b.OrderFiles()
	rules, rulesErr := b.RuleFiles()
	if err := errors.Join(orderErr, rulesErr); err != nil {
		return nil, err
	}
	sums, err := bake.Share(b.Project, b.order).HashFiles(slices.Concat(orders, rules, []string{project.ConfigFile, string(b.Paths.Tracking)}))
	if err != nil {
		return nil, err
	}
	// What is overdue, and the burn-down's last point, go by the day.
	inputs := []any{sums, records, time.Now().Format(time.DateOnly)}
	for _, m := range b.baked {
		inputs = append(inputs, m.Digest, m.Inputs)
	}
	data, err := json.Marshal(inputs)
	return fmt.Appendf(nil, "%x\n", sha256.Sum256(data)), err
}

// writeTracker writes the workbook and the site, unless they are up to date. One that someone has edited is left as it is.
func (b *builder) writeTracker(ctx context.Context, files Reports, records []string) (written []string, diags diag.List, err error) {
	digest, err := b.trackerDigest(records)
	if err != nil {
		return nil, nil, err
	}
	written = []string{files.Workbook, files.Site}
	stamp := b.Abs(b.Paths.Build.Join("reports.sum"))
	if old, _ := os.ReadFile(stamp); bytes.Equal(old, digest) && b.allExist(written) {
		return nil, nil, nil
	}
	_, diags, err = sheet.Export(ctx, b.Project, files.Workbook, tracker.Selection{}, false)
	if err != nil {
		return nil, nil, err
	}
	_, found, err := tracker.WriteSite(ctx, b.Project, "", false)
	diags = append(diags, found...)
	if err == nil && !diags.HasErrors() {
		err = safefile.WriteFile(stamp, digest)
	}
	return written, diags, err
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
