//go:build consumers

package requests_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/propmaster/propmaster/requests"
)

// resave has LibreOffice open a workbook and save it again.
func resave(t *testing.T, profile string, data []byte) []byte {
	in := filepath.Join(t.TempDir(), "o.xlsx")
	out := t.TempDir()
	if err := os.WriteFile(in, data, 0o666); err != nil {
		t.Fatal(err)
	}
	office := exec.CommandContext(t.Context(), "soffice", "-env:UserInstallation=file://"+filepath.ToSlash(profile), "--headless", "--convert-to", "xlsx", "--outdir", out, in)
	said, err := office.CombinedOutput()
	saved, readErr := os.ReadFile(filepath.Join(out, "o.xlsx"))
	if err != nil || readErr != nil {
		t.Fatalf("%v, %v: %s", err, readErr, said)
	}
	return saved
}

func teamWorkbook(t *testing.T) []byte {
	const sheet = "Sheet1"
	book := excelize.NewFile()
	var err error
	for y, row := range [][]any{{"Prop", "Owner", "Cost", "Gross"}, {"oak_{s,e}", "north", 50}, {"elm", "south", 20}, {"Total"}} {
		err = errors.Join(err, book.SetSheetRow(sheet, fmt.Sprint("A", y+1), &row))
	}
	for cell, formula := range map[string]string{"D2": "C2*2", "D3": "C3*2", "C4": "SUM(C2:C3)", "D4": "SUM(D2:D3)"} {
		err = errors.Join(err, book.SetCellFormula(sheet, cell, formula))
	}
	owners := excelize.NewDataValidation(true)
	owners.Sqref = "B2:B3"
	err = errors.Join(err, owners.SetDropList([]string{"north", "south"}), book.AddDataValidation(sheet, owners),
		book.AddComment(sheet, excelize.Comment{Cell: "A3", Text: "rights not cleared"}),
		book.SetCellHyperLink(sheet, "A2", "https://example.com/oak", "External"),
		book.AddTable(sheet, &excelize.Table{Range: "A1:D3", Name: "Props"}),
		book.AddChart(sheet, "F2", &excelize.Chart{Type: excelize.Col, Series: []excelize.ChartSeries{{Categories: "Sheet1!$A$2:$A$3", Values: "Sheet1!$C$2:$C$3"}}}))
	data, saveErr := book.WriteToBuffer()
	if err != nil || saveErr != nil {
		t.Fatal(err, saveErr)
	}
	return data.Bytes()
}

// LibreOffice saves the team's workbook with its results, Propmaster edits it, and LibreOffice opens that.
func TestConsumerLibreOfficeOpensAnEditedOrder(t *testing.T) {
	profile := t.TempDir()
	order, _ := read(t, "o.xlsx", map[string]string{"o.xlsx": string(resave(t, profile, teamWorkbook(t)))}, requests.Options{})
	files, after, diags := order.Edit(changes("oak_e Owner=south; +fir; fir Cost=500"))
	if diags.HasErrors() {
		t.Fatal(diags)
	}
	got := show(after, "Cost Gross")
	want := "oak_s:50:100|oak_e::0|elm:20:40|fir:500:1000"
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	book, err := excelize.OpenReader(strings.NewReader(string(resave(t, profile, files["o.xlsx"]))))
	if err != nil {
		t.Fatal(err)
	}
	total, _ := book.GetCellValue("Sheet1", "D6")
	comments, _ := book.GetComments("Sheet1")
	_, link, _ := book.GetCellHyperLink("Sheet1", "A3")
	tables, _ := book.GetTables("Sheet1")
	validations, _ := book.GetDataValidations("Sheet1")
	if len(comments)*len(tables)*len(validations) != 1 {
		t.Fatalf("it has %v, %v and %v", comments, tables, validations)
	}
	got = strings.Join([]string{total, comments[0].Cell, link, tables[0].Range, validations[0].Sqref}, " ")
	if want := "1140 A4 https://example.com/oak A1:D5 B2:B5"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if chart, _ := book.Pkg.Load("xl/charts/chart1.xml"); !strings.Contains(fmt.Sprintf("%s", chart), "$C$2:$C$5") {
		t.Error("the chart does not show the new rows")
	}
}
