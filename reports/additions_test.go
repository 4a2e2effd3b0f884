package reports_test

import (
	"archive/zip"
	"bytes"
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/propmaster/propmaster/reports"
)

func additionsIn(s *reports.Status, data []byte) string {
	plan, _, err := reports.PlanImport(s, "tracker.xlsx", data, reports.ImportOptions{})
	return strings.Join(must(must(plan, err).Additions()), ", ")
}

func TestAdditionsAreFound(t *testing.T) {
	s, _ := tracked(t)
	data := export(t, s)
	marked := func(style excelize.Style) func(*excelize.File) error {
		return func(b *excelize.File) error { return b.SetCellStyle("Props", "C3", "C3", must(b.NewStyle(&style))) }
	}
	typed := func(sheet, cell string, value any) func(*excelize.File) error {
		return func(b *excelize.File) error { return b.SetCellValue(sheet, cell, value) }
	}
	for _, c := range []struct {
		want string
		add  func(*excelize.File) error
	}{
		{"", typed("Props", "F2", "an edit, which an import takes")},
		{"", func(b *excelize.File) error { return b.SetColWidth("Props", "B", "C", 50) }},
		{"", func(b *excelize.File) error { return b.SetSheetName("Props", "Mine") }},
		{`1 sheet ("Plan")`, func(b *excelize.File) error { return b.SetSheetName("Problems", "Plan") }},
		{"1 comment (Props!B2)", func(b *excelize.File) error { return b.AddComment("Props", excelize.Comment{Cell: "B2", Text: "call"}) }},
		{"1 link (Props!B2)", func(b *excelize.File) error {
			return b.SetCellHyperLink("Props", "B2", "https://example.com", "External")
		}},
		{"1 formula (Props!H9)", func(b *excelize.File) error { return b.SetCellFormula("Props", "H9", "SUM(H2:H5)") }},
		{"1 shape (Summary!N2)", func(b *excelize.File) error { return b.AddShape("Summary", &excelize.Shape{Cell: "N2", Type: "rect"}) }},
		{"1 named range (Mine)", func(b *excelize.File) error {
			return b.SetDefinedName(&excelize.DefinedName{Name: "Mine", RefersTo: "Props!$B$2"})
		}},
		{"1 typed cell (Summary!B6)", typed("Summary", "B6", "ask about the budget")},
		{"1 typed cell (Summary!B7)", typed("Summary", "B7", 12345)},
		{"1 typed cell (Problems!F2)", typed("Problems", "F2", "fixed")},
		{"1 typed cell (Props!AZ3)", typed("Props", "AZ3", "under no header")},
		{"1 typed cell (Props!AZ1)", typed("Props", "AZ1", "A column to fill")},
		{"1 typed cell (Props!T2)", typed("Props", "T2", "in a computed column")},
		{"1 marked cell (Props!C3)", marked(excelize.Style{Fill: excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{"FFFF00"}}})},
		{"1 marked cell (Props!C3)", marked(excelize.Style{Font: &excelize.Font{Strike: true}})},
	} {
		book := must(excelize.OpenReader(bytes.NewReader(data)))
		must(0, c.add(book))
		if got := additionsIn(s, must(book.WriteToBuffer()).Bytes()); got != c.want {
			t.Errorf("found %q, want %q", got, c.want)
		}
	}
}

func partsOf(data []byte) map[string]string {
	parts := map[string]string{}
	for _, f := range must(zip.NewReader(bytes.NewReader(data), int64(len(data)))).File {
		parts[f.Name] = string(must(io.ReadAll(must(f.Open()))))
	}
	return parts
}

func TestWorkbookKeepsToTheSchema(t *testing.T) {
	s, _ := tracked(t)
	parts := partsOf(export(t, s))
	if want := `<dimension ref="A1:W5">`; !strings.Contains(parts["xl/worksheets/sheet1.xml"], want) {
		t.Errorf("the Props sheet lacks %s: %.900s", want, parts["xl/worksheets/sheet1.xml"])
	}
	axes := regexp.MustCompile(`<valAx>.*?</valAx>`).FindAllString(parts["xl/charts/chart2.xml"], -1)
	if len(axes) != 2 || strings.Contains(axes[0]+axes[1], "<auto ") || strings.Contains(axes[0]+axes[1], "<lbl") {
		t.Errorf("the burn-down's axes are %q", axes)
	}
}

func TestAStrictWorkbookImportsTwice(t *testing.T) {
	s, _ := tracked(t)
	toStrict := strings.NewReplacer(">modeller-b<", ">modeller-c<",
		"http://schemas.openxmlformats.org/spreadsheetml/2006/main", "http://purl.oclc.org/ooxml/spreadsheetml/main",
		"http://schemas.openxmlformats.org/officeDocument/2006/relationships", "http://purl.oclc.org/ooxml/officeDocument/relationships")
	var strict bytes.Buffer
	archive := zip.NewWriter(&strict)
	for name, text := range partsOf(export(t, s)) {
		must(toStrict.WriteString(must(archive.Create(name)), text))
	}
	must(0, archive.Close())

	plan, _, err := reports.PlanImport(s, "tracker.xlsx", strict.Bytes(), reports.ImportOptions{})
	_, after, _ := s.Order.Edit(must(plan, err).Changes)
	advanced := must(plan.Advanced(after))
	if owner := after.Find("élan_fir").Owner; owner != "modeller-c" {
		t.Errorf("the owner is %q", owner)
	}
	if found := differences(t, s, advanced); len(found) > 0 {
		t.Errorf("imported again, it gives %+v", found)
	}
	if partsOf(advanced)["xl/workbook.xml"] != partsOf(strict.Bytes())["xl/workbook.xml"] {
		t.Error("the import rewrote the list of sheets")
	}
}
