package xlsx

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

const (
	mainSpace = ` xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main" xmlns:r="` + linkSpace + `"`
	linkSpace = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
)

// linksTo takes pairs of a kind and a target.
func linksTo(pairs ...string) string {
	text := `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">`
	for i := 0; i < len(pairs); i += 2 {
		text += fmt.Sprintf(`<Relationship Id="r%d" Type="%s/%s" Target="%s"/>`, i/2+1, linkSpace, pairs[i], pairs[i+1])
	}
	return text + "</Relationships>"
}

func text(cell, value string) string {
	return `<c r="` + cell + `" t="inlineStr"><is><t>` + value + `</t></is></c>`
}

// team has three props in rows 2 to 4, a total in row 5, and one of everything that refers to a row.
var team = map[string]string{
	"[Content_Types].xml": `<Types><Override PartName="/xl/calcChain.xml" ContentType="x.calcChain+xml"/></Types>`,
	"xl/workbook.xml": `<workbook` + mainSpace + `><sheets><sheet name="Our props" sheetId="1" r:id="r1"/><sheet name="Plan" sheetId="2" r:id="r2"/></sheets>` +
		`<definedNames><definedName name="Costs">'Our props'!$B$2:$B$4</definedName></definedNames></workbook>`,
	"xl/_rels/workbook.xml.rels": linksTo("worksheet", "props.xml", "worksheet", "/xl/plan.xml", "styles", "styles.xml", "calcChain", "calcChain.xml"),
	"xl/calcChain.xml":           `<calcChain/>`,
	"xl/styles.xml": `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="&quot;$&quot;0.00"/></numFmts>` +
		`<cellXfs><xf/><xf numFmtId="164"/><xf numFmtId="14"/></cellXfs></styleSheet>`,
	"xl/props.xml": `<worksheet` + mainSpace + `><dimension ref="A1:E5"/><sheetData>` +
		`<row r="1">` + text("A1", "ID") + text("B1", "Cost") + text("C1", "Twice") + text("D1", "No") + text("E1", "Due") + `</row>` +
		`<row r="2">` + text("A2", "oak") + `<c r="B2" s="1"><v>10</v></c><c r="C2"><f t="shared" si="0" ref="C2:C4">B2*2</f><v>20</v></c>` +
		`<c r="D2"><v>1</v></c><c r="E2" s="2"><v>46450</v></c></row>` +
		`<row r="3">` + text("A3", "elm") + `<c r="B3" s="1"><v>20</v></c><c r="C3"><f t="shared" si="0"/><v>40</v></c><c r="D3"><f>D2+1</f><v>2</v></c></row>` +
		`<row r="4">` + text("A4", "ash") + `<c r="B4" s="1"><v>30</v></c><c r="C4"><f t="shared" si="0"/><v>60</v></c><c r="D4"><f>D3+1</f><v>3</v></c></row>` +
		`<row r="5">` + text("A5", "Total") + `<c r="B5"><f>SUM(B2:B4)</f><v>60</v></c><c r="C5"><f>SUBTOTAL(109,T[Twice])</f><v>120</v></c></row>` +
		`</sheetData><conditionalFormatting sqref="B2:B4"><cfRule><formula>$B2&gt;$B$5</formula></cfRule></conditionalFormatting>` +
		`<dataValidations><dataValidation prompt="a > b&#10;c" sqref="A4 B2:B1048576"/></dataValidations>` +
		`<hyperlinks><hyperlink ref="A2" r:id="r9"/><hyperlink ref="A4" r:id="r8"/></hyperlinks></worksheet>`,
	"xl/_rels/props.xml.rels": linksTo("comments", "comments.xml", "table", "table.xml", "drawing", "drawing.xml", "vmlDrawing", "boxes.vml"),
	"xl/comments.xml":         `<comments><commentList><comment ref="A2"/><comment ref="A3"/></commentList></comments>`,
	"xl/boxes.vml":            `<xml><br><x:ClientData><x:Anchor>1, 15, 1, 2, 3, 15, 5, 4</x:Anchor><x:Row>2</x:Row></x:ClientData></xml>`,
	"xl/table.xml": `<table displayName="T" ref="A1:E4"><autoFilter ref="A1:E4"/><tableColumns count="5"><tableColumn id="1" name="ID"/>` +
		`<tableColumn id="2" name="Cost"/><tableColumn id="3" name="Twice"/><tableColumn id="4" name="No"/><tableColumn id="5" name="Due"/></tableColumns></table>`,
	"xl/drawing.xml":            `<wsDr><twoCellAnchor><from><row>3</row></from><to><row>8</row></to></twoCellAnchor></wsDr>`,
	"xl/_rels/drawing.xml.rels": linksTo("chart", "chart.xml"),
	"xl/chart.xml":              `<c:chart xmlns:c="urn:c"><c:numRef><c:f>'Our props'!$B$2:$B$4</c:f><c:numCache/></c:numRef></c:chart>`,
	"xl/plan.xml": `<x:worksheet xmlns:x="urn:x"><x:sheetData><x:row>` +
		`<x:c><x:f>'Our props'!B5+SUM(Costs)</x:f><x:v>120</x:v></x:c>` +
		`<x:c><x:f>NOSUCH('Our props'!B:B)</x:f><x:v>7</x:v></x:c>` +
		`<x:c t="str"><x:f>NOSUCH("B5",Z9)</x:f><x:v>kept</x:v></x:c></x:row></x:sheetData></x:worksheet>`,
	"custom/unknown.bin": "\x00\x01",
}

func pack(parts map[string]string) []byte {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		must(io.WriteString(must(archive.Create(name)), parts[name]))
	}
	must(0, archive.Close())
	return data.Bytes()
}

func unpack(data []byte) map[string]string {
	parts := map[string]string{}
	for _, f := range must(zip.NewReader(bytes.NewReader(data), int64(len(data)))).File {
		parts[f.Name] = string(must(io.ReadAll(must(f.Open()))))
	}
	return parts
}

// shown gives each cell of a sheet as its text, and after = its formula.
func shown(data []byte, sheet int) map[string]string {
	book := must(Open(data))
	cells := map[string]string{}
	must(book.Cells(book.Sheets[sheet], func(c *Cell) error {
		cells[CellName(c.Column, c.Row)] = strings.TrimSuffix(book.Text(c)+"="+c.Formula, "=")
		return nil
	}))
	return cells
}

func wantCells(t *testing.T, got, want map[string]string) {
	t.Helper()
	for name, text := range want {
		if got[name] != text {
			t.Errorf("%s is %q, want %q", name, got[name], text)
		}
	}
}

func wantParts(t *testing.T, data []byte, want map[string][]string) {
	t.Helper()
	parts := unpack(data)
	for name, pieces := range want {
		for _, piece := range pieces {
			if !strings.Contains(parts[name], piece) {
				t.Errorf("%s lacks %s:\n%s", name, piece, parts[name])
			}
		}
	}
}

func TestEverythingFollowsItsRow(t *testing.T) {
	edited := must(must(Open(pack(team))).Edit([]RowEdit{
		{Sheet: "Our props", Row: 3, Becomes: []Version{{}, {Fresh: true, Cells: map[int]string{0: "fir", 1: "500", 4: "2027-05-01"}}}},
		{Sheet: "Our props", Row: 1, Becomes: []Version{{Cells: map[int]string{0: "oak_s"}}, {Cells: map[int]string{0: "oak_e", 1: ""}}}},
	}))
	wantCells(t, shown(edited.Data, 0), map[string]string{
		"A2": "oak_s", "B2": "$10.00", "C2": "20=B2*2", "E2": "2027-03-04",
		"A3": "oak_e", "B3": "", "C3": "0=B3*2", "E3": "2027-03-04",
		"A4": "elm", "C4": "40=B4*2", "D4": "2=D3+1",
		"A6": "fir", "B6": "$500.00", "C6": "1000=B6*2", "D6": "4=D5+1", "E6": "2027-05-01",
		"B7": "560=SUM(B2:B6)", "C7": "1120=SUBTOTAL(109,T[Twice])",
	})
	wantCells(t, shown(edited.Data, 1), map[string]string{
		"A1": "1120='Our props'!B7+SUM(Costs)", "B1": "=NOSUCH('Our props'!B:B)", "C1": `kept=NOSUCH("B5",Z9)`,
	})
	if !slices.Equal(edited.Uncalculated, []string{"Plan!B1"}) {
		t.Errorf("%q have no result", edited.Uncalculated)
	}
	wantParts(t, edited.Data, map[string][]string{
		"xl/props.xml": {`<dimension ref="A1:E7"/>`, `sqref="B2:B6"`, `$B2&gt;$B$7`, `sqref="A5:A6 B2:B1048576"`, `prompt="a > b&#xA;c"`,
			`<hyperlinks><hyperlink ref="A2" r:id="r9"/><hyperlink ref="A5" r:id="r8"/><hyperlink ref="A3" r:id="r9"/></hyperlinks>`},
		"xl/comments.xml":     {`<comment ref="A2"/><comment ref="A4"/>`},
		"xl/boxes.vml":        {`<br>`, `1, 15, 2, 2, 3, 15, 6, 4</x:Anchor><x:Row>3<`},
		"xl/table.xml":        {`ref="A1:E6"><autoFilter ref="A1:E6"/>`},
		"xl/drawing.xml":      {`<from><row>4</row></from><to><row>9</row>`},
		"xl/chart.xml":        {`$B$2:$B$6</c:f></c:numRef>`},
		"xl/workbook.xml":     {`$B$2:$B$6</definedName></definedNames><calcPr fullCalcOnLoad="1"/>`},
		"[Content_Types].xml": {`<Types/>`},
		"custom/unknown.bin":  {"\x00\x01"},
	})
	if _, kept := unpack(edited.Data)["xl/calcChain.xml"]; kept {
		t.Error("the old order of calculation is kept")
	}
}

func TestAnEditLeavesOtherPartsByteForByte(t *testing.T) {
	edited := must(must(Open(pack(team))).Edit([]RowEdit{{Sheet: "Our props", Row: 2, Becomes: []Version{{Cells: map[int]string{0: "tile_x0032_y"}}}}}))
	wantCells(t, shown(edited.Data, 0), map[string]string{"A3": "tile_x0032_y", "B5": "60=SUM(B2:B4)"})
	parts := unpack(edited.Data)
	for _, name := range []string{"xl/comments.xml", "xl/table.xml", "xl/drawing.xml", "xl/chart.xml", "xl/plan.xml", "xl/styles.xml"} {
		if parts[name] != team[name] {
			t.Errorf("%s became %s", name, parts[name])
		}
	}
}

func TestANewColumnJoinsItsTable(t *testing.T) {
	edited := must(must(Open(pack(team))).Edit([]RowEdit{{Sheet: "Our props", AddsColumns: true, Becomes: []Version{{Cells: map[int]string{5: "Height"}}}}}))
	wantParts(t, edited.Data, map[string][]string{"xl/table.xml": {`ref="A1:F4"><autoFilter ref="A1:F4"/><tableColumns count="6">`, `id="6" name="Height"`}})
}

func TestAFormulaIsNeverOverwritten(t *testing.T) {
	_, err := must(Open(pack(team))).Edit([]RowEdit{{Sheet: "Our props", Row: 2, Becomes: []Version{{Cells: map[int]string{2: "5"}}}}})
	if err == nil || !strings.Contains(err.Error(), "Our props!C3 holds a formula") {
		t.Errorf("got %v", err)
	}
}

func TestFormulasAfterASplit(t *testing.T) {
	// Row 3 gets one more part. The formula stands in column D of some row, counted from 1.
	for _, c := range []struct {
		row, copy  int
		text, want string
	}{
		{9, 0, `SUM(B2:B3)+B3+B4+LOG10(1E5)&"B4"`, `SUM(B2:B4)+B3+B5+LOG10(1E5)&"B4"`},
		{9, 0, `SUM(B3:B3,3:4,B:B,Other!B4,[1]S!B4,'s'!B4,T[[#This Row],[B4]])`, `SUM(B3:B4,3:5,B:B,Other!B4,[1]S!B4,'s'!B5,T[[#This Row],[B4]])`},
		{3, 0, `SUM(A3:C3)/SUM($B$2:$B$3)+SUM(B$2:B3)`, `SUM(A3:C3)/SUM($B$2:$B$4)+SUM(B$2:B3)`},
		{3, 1, `SUM(A3:C3)*H1+SUM(B$2:B3)+D2`, `SUM(A4:C4)*H1+SUM(B$2:B4)+D3`},
	} {
		g := &grid{sheet: &Sheet{Name: "S"}}
		g.moves.add(2, 1, 1)
		e := editor{grids: map[string]*grid{"s": g}}
		if got := e.follow(c.text, site{place: place{"S", 3, c.row - 1}, copy: c.copy}); got != c.want {
			t.Errorf("%s became %s, want %s", c.text, got, c.want)
		}
	}
}

func TestSums(t *testing.T) {
	parts := maps.Clone(team)
	parts["xl/plan.xml"] = `<worksheet><sheetData><row><c><f>SUMIF('Our props'!D2:D4,1,'Our props'!F2:F4)+SUM('Our props'!G2:H2)+MAX('Our props'!I:I)</f></c></row></sheetData></worksheet>`
	book := must(Open(pack(parts)))
	var got []string
	for _, a := range must(book.Sums(book.Sheets[0])) {
		got = append(got, a.String())
	}
	slices.Sort(got)
	if want := []string{"B2:B4", "C2:C4", "F2:F4"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNumbersAreReadByTheirFormat(t *testing.T) {
	book := &Book{}
	for _, c := range []struct {
		number     float64
		code, want string
	}{
		{25000, `0.0,"k"`, "25000"}, {25000, `"$"#,##0,"k"`, "25000"}, {46450, `0.00E+00`, "46450"}, {46450, `000-00-0`, "046-45-0"},
		{46450, `#,##0 "days"`, "46450 days"}, {46450, `[Red]0`, "46450"}, {1.5, `# ?/?`, "1.5"},
		{46450, `mmm yy`, "2027-03-04"}, {46450.5, `[$-409]d/m h:mm AM/PM`, "2027-03-04"}, {46450, `mmmm`, "2027-03-04"}, {15000, `d/m/yyyy`, "1941-01-24"},
		{0.5, `h:mm`, "12:00"}, {7, `000`, "007"}, {1.25, `0.0" m"`, "1.25 m"}, {0.4, `0%`, "40%"}, {0.1 + 0.2, `General`, "0.3"},
	} {
		if got := book.numberText(c.number, newNumberFormat(164, c.code)); got != c.want {
			t.Errorf("%v as %s is %q, want %q", c.number, c.code, got, c.want)
		}
	}
}

func TestOddButValidXML(t *testing.T) {
	parts := maps.Clone(team)
	parts["xl/props.xml"] = "<?xml version='1.0'?><!-- a > b --><worksheet>\n<sheetData><row r = '2'>\n<c/><c t='inlineStr'><is><r><t>a &amp; </t></r>" +
		`<r><t><![CDATA[<b>&amp;]]></t></r><rPh><t>guide</t></rPh></is></c><c t="b"><v>1</v></c><c t="d"><v>2027-03-04T00:00:00</v></c></row></sheetData></worksheet>`
	if got := fmt.Sprint(shown(pack(parts), 0)); got != "map[B2:a & <b>&amp; C2:TRUE D2:2027-03-04]" {
		t.Errorf("got %s", got)
	}
}

func TestDamageIsNamed(t *testing.T) {
	for _, sheet := range []string{"", team["xl/props.xml"][:400], `<a><row><c r="XFE1"/></row></a>`, `<a><row><c t="s"><v>3</v></c></row></a>`} {
		parts := maps.Clone(team)
		parts["xl/props.xml"] = sheet
		if _, err := ReadBack(pack(parts)); err == nil || !strings.Contains(err.Error(), `the sheet "Our props" is damaged`) {
			t.Errorf("%.40q gave %v", sheet, err)
		}
	}
	if checkXML([]byte(`<workbook><sheet r:id="1"/></workbook>`)) == nil {
		t.Error("a prefix that is not declared passes")
	}
}

func FuzzEdit(f *testing.F) {
	f.Add(team["xl/props.xml"], uint8(1))
	f.Fuzz(func(_ *testing.T, sheet string, row uint8) {
		parts := maps.Clone(team)
		parts["xl/props.xml"] = sheet
		split := []Version{{Cells: map[int]string{}}, {Cells: map[int]string{0: "new"}}}
		if edited, err := must(Open(pack(parts))).Edit([]RowEdit{{Sheet: "Our props", Row: int(row), Becomes: split}}); err == nil {
			must(ReadBack(edited.Data))
		}
	})
}

// BenchmarkRead compares the reader with excelize's, on a sheet that has as many empty cells as filled ones.
func BenchmarkRead(b *testing.B) {
	made := excelize.NewFile()
	style := must(made.NewStyle(&excelize.Style{NumFmt: textFormat}))
	must(0, made.SetCellStyle("Sheet1", "A1", "J5000", style))
	for y := range 5000 {
		must(0, made.SetSheetRow("Sheet1", CellName(0, y), &[]any{fmt.Sprint("prop_", y), "Trees", "A tall one", y, 1.5}))
	}
	data := must(made.WriteToBuffer()).Bytes()
	b.Run("ours", func(b *testing.B) {
		for b.Loop() {
			shown(data, 0)
		}
	})
	b.Run("excelize", func(b *testing.B) {
		for b.Loop() {
			must(must(excelize.OpenReader(bytes.NewReader(data))).GetRows("Sheet1"))
		}
	})
}
