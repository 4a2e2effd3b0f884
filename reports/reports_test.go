package reports_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"

	_ "github.com/propmaster/propmaster/internal/seeded"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/reports"
	"github.com/propmaster/propmaster/requests"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func readOrder(text string) *requests.Order {
	order, diags, err := requests.Read(fstest.MapFS{"order.csv": {Data: []byte(text)}}, []string{"order.csv"}, requests.Options{Tracking: "tracking.yaml"})
	if err != nil || diags.HasErrors() {
		panic(fmt.Sprint(err, diags))
	}
	return order
}

const trackerOrder = `group,id,description,height,tags,owner,due,status,notes,Fee
Trees,oak_old,"Broad, with a <b>hollow</b> & moss",12 m,forest,modeller-a,2027-03-04,,"two
lines",12.50
,élan_fir,=1+1,"1,255",,modeller-b,,,<img src=x onerror=document.title='run'>,007
Odd things,tile_x0032_y,"  _x000D_ 	tab",,,,soon,WIP,-1,46450
,007,1/2,,,modeller-a,,cut,'quoted,1e3
`

var (
	tall  = color.NRGBA{200, 30, 30, 255}
	small = color.NRGBA{30, 30, 200, 255}
)

// tracked has two sprites, of 40x300 and of 10x20, and returns the catalog's folder too.
func tracked(t *testing.T) (*reports.Status, fs.FS) {
	batch := t.TempDir()
	store := catalog.Store{Dir: t.TempDir()}
	for name, sprite := range map[string]struct {
		w, h int
		c    color.NRGBA
	}{"oak_old": {40, 300, tall}, "élan_fir": {10, 20, small}} {
		img := image.NewNRGBA(image.Rect(0, 0, sprite.w, sprite.h))
		draw.Draw(img, img.Rect, image.NewUniform(sprite.c), image.Point{}, draw.Src)
		var data bytes.Buffer
		must(0, png.Encode(&data, img))
		must(0, os.WriteFile(filepath.Join(batch, name+".png"), data.Bytes(), 0o666))
	}
	if _, diags, err := store.Merge(t.Context(), []catalog.Batch{{Path: batch}}, catalog.MergeOptions{}); err != nil || diags.HasErrors() {
		t.Fatal(err, diags)
	}
	c, _, err := store.Read()
	must(0, err)
	return reports.NewStatus(reports.Input{Title: "test", Order: readOrder(trackerOrder), Catalog: c, Today: "2027-01-01", Due: "2027-01-14",
		Rules: map[string][]string{"oak_old": {"deep_woods"}}}), os.DirFS(store.Dir)
}

func export(t *testing.T, s *reports.Status) []byte {
	data, diags, err := reports.Workbook(t.Context(), s, func() []reports.Moment { return []reports.Moment{{Time: time.Now(), Status: s}} })
	if err != nil || diags.HasErrors() {
		t.Fatal(err, diags)
	}
	return data
}

// differences lists what importing a workbook would change.
func differences(t interface{ Fatal(...any) }, s *reports.Status, data []byte) []reports.Difference {
	plan, diags, err := reports.PlanImport(s, "tracker.xlsx", data, reports.ImportOptions{})
	if err != nil || diags != nil || !plan.Based {
		t.Fatal(err, diags)
	}
	return plan.Differences
}

func TestWorkbookHasWhatALeadExpects(t *testing.T) {
	s, _ := tracked(t)
	data := export(t, s)
	book := must(excelize.OpenReader(bytes.NewReader(data)))
	shown := slices.DeleteFunc(book.GetSheetList(), func(sheet string) bool { return !must(book.GetSheetVisible(sheet)) })
	if !slices.Equal(shown, []string{"Props", "Summary", "Problems"}) {
		t.Errorf("the sheets are %q", shown)
	}
	if panes := must(book.GetPanes("Props")); !panes.Freeze || panes.TopLeftCell != "C2" {
		t.Errorf("the panes are %+v", panes)
	}
	dropdowns := must(book.GetDataValidations("Props"))
	colours := must(book.GetConditionalFormats("Props"))
	if len(dropdowns) != 5 || len(colours) != 3 {
		t.Errorf("%d dropdowns and %d coloured columns", len(dropdowns), len(colours))
	}
	files := must(zip.NewReader(bytes.NewReader(data), int64(len(data))))
	sheet := string(must(fs.ReadFile(files, "xl/worksheets/sheet1.xml")))
	if !strings.Contains(sheet, `<autoFilter ref="$A$1:`) || strings.Contains(sheet, "<f>") {
		t.Error("the filter must take in the pictures, and no cell may be a formula")
	}
	if charts := must(fs.Glob(files, "xl/charts/chart*.xml")); len(charts) != 2 {
		t.Errorf("the charts are %q", charts)
	}
	// A picture that reaches into the next row stays behind when the rows are sorted.
	var rows []string
	for _, m := range regexp.MustCompile(`<xdr:row>(\d+)`).FindAllSubmatch(must(fs.ReadFile(files, "xl/drawings/drawing1.xml")), -1) {
		rows = append(rows, string(m[1]))
	}
	if got := strings.Join(rows, " "); got != "1 1 2 2" {
		t.Errorf("the pictures start and end in rows %s", got)
	}
}

func TestAnyTextSurvivesTheWorkbook(t *testing.T) {
	text := rapid.OneOf(rapid.String(), rapid.StringMatching(`(_x[0-9A-F]{4}_?|_x005F_|=|1|0|\.|e|-|/| |\t|\r|\n|TRUE|m){0,6}`))
	rapid.Check(t, func(rt *rapid.T) {
		var changes []requests.Change
		for _, field := range []string{"Description", "Priority", "Fee"} {
			changes = append(changes, requests.Change{ID: "oak", Field: field, Value: strings.ReplaceAll(text.Draw(rt, field), "\x00", "")})
		}
		_, order, diags := readOrder("id,description,priority,Fee\noak").Edit(changes)
		if diags != nil {
			rt.Fatal(diags)
		}
		s := reports.NewStatus(reports.Input{Order: order})
		if found := differences(rt, s, export(t, s)); len(found) > 0 {
			rt.Fatalf("%q", found)
		}
	})
}

func TestTextTooLongForACellIsNotCutInTheOrder(t *testing.T) {
	s := reports.NewStatus(reports.Input{Order: readOrder("id,notes\noak," + strings.Repeat("long ", 8000))})
	data, diags, err := reports.Workbook(t.Context(), s, func() []reports.Moment { return nil })
	if err != nil || !strings.Contains(diags.Error(), "too long for a cell") || len(differences(t, s, data)) > 0 {
		t.Error(err, diags)
	}
}

func TestBurnDownRates(t *testing.T) {
	now, _ := tracked(t)
	before := reports.NewStatus(reports.Input{Order: now.Order})
	day := time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)
	got := now.BurnDown([]reports.Moment{{Time: day.AddDate(0, 0, -14), Status: before}, {Time: day, Status: now}}).Pace()
	if want := "1 remaining: 0.5 a week needed to meet the due date of 2027-01-14. Lately the rate has been 1.0 a week."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestContactSheetKeepsTrueScale(t *testing.T) {
	s, pages := tracked(t)
	files, _, err := reports.Site(t.Context(), s, reports.SiteOptions{Pages: pages})
	must(0, err)
	sheet := must(png.Decode(bytes.NewReader(files["sheets/group-trees.png"])))
	boxes := map[color.Color]image.Rectangle{}
	for y := range sheet.Bounds().Dy() {
		for x := range sheet.Bounds().Dx() {
			if c := color.NRGBAModel.Convert(sheet.At(x, y)); c == tall || c == small {
				boxes[c] = boxes[c].Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	if boxes[tall].Size() != image.Pt(40, 300) || boxes[small].Size() != image.Pt(10, 20) || boxes[tall].Max.Y != boxes[small].Max.Y {
		t.Errorf("the sprites cover %v", boxes)
	}
}

func TestBriefsShareOutEveryOpenPropOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := "id,status\nwaiting,on hold\n"
		for i, ids := range rapid.SliceOfN(rapid.SampledFrom([]string{"", "_{s,e}", "_{1..3}", "_{1..20}_{x,y}"}), 1, 60).Draw(t, "rows") {
			text += fmt.Sprintf("\"p%da%s\",\n", i, ids)
		}
		order := readOrder(text)
		parts := rapid.IntRange(1, 12).Draw(t, "parts")
		briefs := reports.Briefs(reports.NewStatus(reports.Input{Order: order}), reports.BriefOptions{Parts: parts})
		open := order.Props[1:]
		partOf := map[*requests.Prop]*reports.Brief{}
		given := 0
		for _, b := range briefs {
			for _, job := range b.Props {
				partOf[job.Prop] = b
				given++
			}
			share := float64(len(open)) / float64(len(briefs))
			if off := float64(len(b.Props)) - share; max(off, -off) > max(2, share/16) {
				t.Fatalf("%s has %d props, for a share of %g", b.Name, len(b.Props), share)
			}
		}
		for _, p := range open {
			if twins, _ := order.Twins(p); partOf[p] == nil || partOf[p] != partOf[twins[0]] {
				t.Fatalf("%s is left out, or parted from its twin", p.ID)
			}
		}
		if given != len(open) || len(briefs) != parts && len(open) >= 2*parts {
			t.Fatalf("%d briefs hold %d of %d props", len(briefs), given, len(open))
		}
	})
}

func ExampleNewStatus() {
	order := requests.NewOrder([]*requests.Prop{
		{ID: "oak", Group: "Trees", Status: requests.InProgress, Due: "2027-03-04"},
		{ID: "elm", Group: "Trees", Cut: true},
	}, nil)
	status := reports.NewStatus(reports.Input{Order: order, Today: "2027-04-01"})
	for _, item := range status.Items {
		fmt.Println(item.ID, item.State, item.Overdue)
	}
	fmt.Println(status.Total().Total, "in the totals")
	// Output:
	// oak in_progress true
	// elm cut false
	// 1 in the totals
}
