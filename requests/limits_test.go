package requests_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/propmaster/propmaster/requests"
)

func TestTheLimitOnProps(t *testing.T) {
	text := "id\n"
	for i := range 30 {
		text += fmt.Sprintf("p%d_{1..10000}\n", i)
	}
	_, diags := read(t, "o.csv", map[string]string{"o.csv": text}, requests.Options{})
	if want := "o.csv:22:1: error: the order is over the limit of 200,000 props"; diags.Error() != want {
		t.Errorf("said %.200q, want %q", diags.Error(), want)
	}
}

// zipBomb claims to unpack to more than a workbook may.
func zipBomb(t *testing.T) string {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	_, err := w.CreateRaw(&zip.FileHeader{Name: "xl/worksheets/sheet1.xml", Method: zip.Deflate, UncompressedSize64: 513 << 20})
	if err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	return b.String()
}

// hugeMerge is a small workbook in which one cell's text spreads over millions.
func hugeMerge(t *testing.T) string {
	book := excelize.NewFile()
	w, err := book.NewStreamWriter("Sheet1")
	err = errors.Join(err, w.SetRow("A1", []any{"id"}), w.SetRow("A40000", []any{"a"}), w.MergeCell("A1", "IV39999"), w.Flush())
	data, saveErr := book.WriteToBuffer()
	if err != nil || saveErr != nil {
		t.Fatal(err, saveErr)
	}
	return data.String()
}

// withRows is a workbook of one prop, with some more XML after its row.
func withRows(t *testing.T, rows string) string {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	cell := `<row><c t="str"><v>%s</v></c></row>`
	for name, text := range map[string]string{
		"xl/workbook.xml":            `<workbook><sheets><sheet name="S" id="1"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="1" Target="s.xml"/></Relationships>`,
		"xl/s.xml":                   "<worksheet><sheetData>" + fmt.Sprintf(cell+cell, "id", "oak") + rows + "</sheetData></worksheet>",
	} {
		part, err := w.Create(name)
		if err == nil {
			_, err = io.WriteString(part, text)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

// farRight is some rows with one cell each, in the sheet's last column.
func farRight(rows int) (text string) {
	for y := range rows {
		text += fmt.Sprintf(`<row><c r="XFD%d"><v>1</v></c></row>`, y+3)
	}
	return text
}

// allocated reads an order, and returns how many bytes that allocated.
func allocated(t *testing.T, name, text string) (*requests.Order, int) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	order, diags := read(t, name, map[string]string{name: text}, requests.Options{})
	runtime.ReadMemStats(&after)
	if diags.HasErrors() {
		t.Fatalf("%.300s", diags.Error())
	}
	return order, int(after.TotalAlloc - before.TotalAlloc)
}

func TestEmptyCellsCostNoMemory(t *testing.T) {
	order, spent := allocated(t, "o.xlsx", withRows(t, strings.Repeat("<row>"+strings.Repeat("<c/>", 1000)+"</row>", 2000)))
	if show(order, "") != "oak" || spent > 2<<20 {
		t.Errorf("read %q after allocating %d MiB", show(order, ""), spent>>20)
	}
}

func TestColumnsCostInStepWithTheirNumber(t *testing.T) {
	for _, header := range []func(int) string{func(i int) string { return fmt.Sprint("c", i) }, func(int) string { return "same" }} {
		spent := func(columns int) int {
			headers := []string{"id"}
			for i := range columns {
				headers = append(headers, header(i))
			}
			order, bytes := allocated(t, "o.csv", strings.Join(headers, ",")+"\na"+strings.Repeat(",v", columns))
			if len(order.Props[0].Columns) != columns {
				t.Errorf("read %d of %d columns", len(order.Props[0].Columns), columns)
			}
			return bytes
		}
		few := spent(1000)
		many := spent(4000)
		if many > 6*few {
			t.Errorf("1000 columns allocate %d bytes, and 4000 allocate %d", few, many)
		}
	}
}

func TestPastALimitLittleMemoryIsSpent(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"o.csv", strings.Repeat("x", 64<<20+1), "limit of 64 MiB"},
		{"o.csv", "id\n" + strings.Repeat("a\n", 3_000_000), "limit of 2,000,000 lines"},
		{"o.csv", "id\n" + strings.Repeat(strings.Repeat("a,", 1000)+"\n", 8100), "limit of 8,000,000 cells"},
		{"o.csv", "id\na_{1..10001}", "limit of 10,000 props from one cell"},
		{"o.md", "|id|\n|-|\n|" + strings.Repeat("{a,b}", 60) + "|", "limit of 10,000 props from one cell"},
		{"o.md", "|id|\n|-|\n" + strings.Repeat("|a|\n", 500_000), "limit of 500,000 rows"},
		{"o.md", strings.Repeat("|a", 9000) + "\n" + strings.Repeat("|-", 9000) + strings.Repeat("\na", 1000), "limit of 1,000,000 cells for a table that is nearly empty"},
		{"o.md", strings.Repeat(strings.Repeat("|a", 9000)+"\n", 1000), "limit of 8,000,000 cells"},
		{"o.xlsx", withRows(t, farRight(100)), "nearly empty"},
		{"o.xlsx", withRows(t, `<row r="600000"><c><v>1</v></c></row>`), "limit of 500,000 rows"},
		{"o.md", strings.Repeat("> - ", 50_000) + "a", "limit of 64 levels"},
		{"o.yaml", strings.Repeat("- a\n", 1_500_000), "limit of 1,000,000 YAML nodes"},
		{"o.yaml", "[" + strings.Repeat("a,", 3_000_000) + "]", "limit of 1,000,000 YAML nodes"},
		{"o.xlsx", withRows(t, strings.Repeat("<c/>", 32_100_000)), "limit of 32,000,000 XML elements"},
		{"o.xlsx", zipBomb(t), "limit of 512 MiB unpacked"},
		{"o.xlsx", hugeMerge(t), "limit of 8,000,000 cells"},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, diags := read(t, c.name, map[string]string{c.name: c.text}, requests.Options{})
		runtime.ReadMemStats(&after)
		if spent := int(after.TotalAlloc - before.TotalAlloc); !strings.Contains(diags.Error(), c.want) || spent > 8*len(c.text)+64<<20 {
			t.Errorf("%s, %.20q: said %.200q after allocating %d MiB; want %q", c.name, c.text, diags.Error(), spent>>20, c.want)
		}
	}
}

func TestEmptyRowsToTheSheetsEndAreNoFault(t *testing.T) {
	text := "id,notes,,,,,,,,\r\na,x,,,,,,,,\r\n" + strings.Repeat(",,,,,,,,,\r\n", 1_048_574)
	order, diags := read(t, "o.csv", map[string]string{"o.csv": text}, requests.Options{})
	if show(order, "Notes") != "a:x" || diags != nil {
		t.Errorf("got %q, %.200v", show(order, "Notes"), diags)
	}
}

func TestEmptyFillerColumnsAreNotTheTeams(t *testing.T) {
	order, _ := read(t, "o.csv", map[string]string{"o.csv": "id,Column1,Column2,Unnamed: 3\na,x,,"}, requests.Options{})
	if !slices.Equal(order.Columns, []string{"Column1"}) {
		t.Errorf("the team's columns are %q", order.Columns)
	}
}
