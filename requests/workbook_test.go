package requests_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/propmaster/propmaster/requests"
)

// costed has a cost that is added up, a rate that is not, frames that are, and an owner merged over two rows.
func costed(t *testing.T) string {
	book := excelize.NewFile()
	var err error
	for y, row := range [][]any{{"Prop", "Owner", "Cost", "Rate", "Frames", "Notes"}, {"oak_{s,e}", "north", 50, 7, 4}, {"elm", nil, 20}, {"Total"}} {
		err = errors.Join(err, book.SetSheetRow("Sheet1", fmt.Sprint("A", y+1), &row))
	}
	money, _ := book.NewStyle(&excelize.Style{CustomNumFmt: new(`"$"#,##0.00`)})
	err = errors.Join(err, book.SetCellStyle("Sheet1", "C2", "C3", money), book.MergeCell("Sheet1", "B2", "B3"),
		book.SetCellFormula("Sheet1", "C4", "SUM(C2:C3)"), book.SetCellFormula("Sheet1", "E4", "SUM(E2:E3)"))
	data, saveErr := book.WriteToBuffer()
	if err != nil || saveErr != nil {
		t.Fatal(err, saveErr)
	}
	return data.String()
}

// edited returns the order after some changes, what was said, and the total of the costs as another library calculates it.
func edited(t *testing.T, text string) (after *requests.Order, said, total string) {
	order, _ := read(t, "o.xlsx", map[string]string{"o.xlsx": costed(t)}, requests.Options{})
	files, after, diags := order.Edit(changes(text))
	if diags.HasErrors() {
		t.Fatal(diags)
	}
	book, err := excelize.OpenReader(strings.NewReader(string(files["o.xlsx"])))
	if err == nil {
		total, err = book.CalcCellValue("Sheet1", "C5", excelize.Options{RawCellValue: true})
	}
	if err != nil {
		t.Fatal(err)
	}
	return after, diags.Error(), total
}

func TestASplitChangesNoSumInSilence(t *testing.T) {
	after, said, total := edited(t, "oak_e Notes=darker")
	got := show(after, "Owner Cost Rate Frames")
	want := "oak_s:north:$50.00:7:4|oak_e:north::7:4|elm:north:$20.00::"
	if got != want || total != "70" {
		t.Errorf("got %q and a total of %s, want %q and 70", got, total, want)
	}
	for _, want := range []string{
		`Sheet1!C2: warning: this row is split, and its "Cost" stays on the first part alone`,
		`Sheet1!D2: note: this row is split, and each part has the "Rate"`,
		`Sheet1!E2: warning: this row is split, and each part has the "Frames"`,
	} {
		if !strings.Contains(said, want) {
			t.Errorf("said %q, want %q", said, want)
		}
	}
}

func TestACostForOnePartIsSaidToChangeTheSum(t *testing.T) {
	_, said, total := edited(t, "oak_e Cost=30")
	if want := `a part gets its own "Cost", so the sum of that column changes`; total != "100" || !strings.Contains(said, want) {
		t.Errorf("got a total of %s, and %q; want 100 and %q", total, said, want)
	}
}

func TestANewRowCountsInTheTotal(t *testing.T) {
	after, said, total := edited(t, "+fir; fir Cost=1500")
	got := show(after, "Owner Cost")
	want := "oak_s:north:$50.00|oak_e:north:$50.00|elm:north:$20.00|fir::$1,500.00"
	if got != want || total != "1570" || said != "" {
		t.Errorf("got %q, a total of %s, and %q; want %q and 1570", got, total, said, want)
	}
}

func TestAnIDThatWasNeverCalculatedIsReported(t *testing.T) {
	book := excelize.NewFile()
	err := errors.Join(book.SetSheetCol("Sheet1", "A1", &[]any{"ID", "oak"}), book.SetCellFormula("Sheet1", "A3", `A2&"_old"`))
	data, saveErr := book.WriteToBuffer()
	if err != nil || saveErr != nil {
		t.Fatal(err, saveErr)
	}
	_, diags := read(t, "o.xlsx", map[string]string{"o.xlsx": data.String()}, requests.Options{})
	if want := "Sheet1!A3: warning: skipped a row whose id is a formula with no saved result"; !strings.Contains(diags.Error(), want) {
		t.Errorf("said %q, want %q", diags.Error(), want)
	}
}

func TestAStruckRowWithNoStatusIsNotReadInSilence(t *testing.T) {
	book := excelize.NewFile()
	struck, err := book.NewStyle(&excelize.Style{Font: &excelize.Font{Strike: true}})
	for y, row := range [][]any{{"Prop", "Status"}, {"oak"}, {"elm", "done"}, {"ash"}} {
		err = errors.Join(err, book.SetSheetRow("Sheet1", fmt.Sprint("A", y+1), &row))
	}
	err = errors.Join(err, book.SetCellStyle("Sheet1", "A2", "A3", struck))
	data, saveErr := book.WriteToBuffer()
	if err != nil || saveErr != nil {
		t.Fatal(err, saveErr)
	}
	order, diags := read(t, "o.xlsx", map[string]string{"o.xlsx": data.String()}, requests.Options{})
	if len(order.Props) != 3 || len(diags) != 1 || !strings.Contains(diags.Error(), `Sheet1!A2: warning: "oak" is struck out`) {
		t.Errorf("%d props, and %v", len(order.Props), diags)
	}
}
