package requests_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/unicode"

	"github.com/propmaster/propmaster/requests"
)

const trackingFile = "tracking.yaml"

// tester is what testing.T and rapid.T share.
type tester interface {
	Helper()
	Fatalf(string, ...any)
}

// read reads one order file, and the tracking file if the files have one.
func read(t tester, name string, files map[string]string, o requests.Options) (*requests.Order, requests.Diagnostics) {
	t.Helper()
	fsys := fstest.MapFS{}
	for name, text := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	o.Tracking = trackingFile
	order, diags, err := requests.Read(fsys, []string{name}, o)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return order, diags
}

// show writes some fields of each prop as "id:value:value", with | between props.
func show(order *requests.Order, fields string) string {
	var props []string
	for _, p := range order.Props {
		line := p.ID
		for name := range strings.FieldsSeq(fields) {
			line += ":" + p.Value(name)
		}
		props = append(props, line)
	}
	return strings.Join(props, "|")
}

func utf16(text string) string {
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

// Each text is read with its single quotes as backticks.
var readCases = []struct{ about, name, text, fields, want, remark string }{
	{"units and decimal commas", "o.csv", "ID;Height;Footprint\na;1,5 m;2×3\nb;120cm;2 x 1 tiles\nc;10-12 m;2\nd;TBD;-", "Height Footprint", "a:1.5 m:2x3|b:1.2 m:2x1|c:11 m:2x2|d::1x1", ""},
	{"numbers as programs and keyboards give them", "o.csv", "id,height,frames\na,5E-01,4.0\nb,１２．５\u00a0m,", "Height Frames", "a:0.5 m:4|b:12.5 m:", ""},
	{"restyled words and headers", "o.csv", "id,on,State (AUTO)\na,ｗａｔｅｒ,cut", "On Status", "a:water:", ""},
	{"tabs inside quotes", "o.csv", "id,notes\na,\"x\ty\nz\tw\"", "Notes", "a:x\ty\nz\tw", ""},
	{"a unit in the header", "o.csv", "Asset Name,Height (cm),Size (tiles)\na,80,2x1", "Height Footprint", "a:0.8 m:2x1", ""},
	{"width and height are a canvas", "o.csv", "file,width,height\na.png,64,96", "Size Height", "a:64x96:", ""},
	{"a category on its first row", "o.csv", "Category,Name\nTrees,Oak\n,Elm\n\nRocks,\n,Flint", "Group", "Oak:Trees|Elm:Trees|Flint:Rocks", ""},
	{"titles, a repeated header and totals", "o.csv", "Props,\n,\nid,notes\na,\nid,notes\nb,\nTotal,2", "", "a|b", "totals"},
	{"two tables on a sheet", "o.csv", "Trees\nid,height\na,2\n\nRocks\nnotes,id\nhm,b", "Group Notes", "a:Trees:|b:Rocks:hm", ""},
	{"UTF-16 with tabs", "o.tsv", utf16("id\tdescription\r\ncafé\ta, b\r\n"), "Description", "café:a, b", ""},
	{"Windows-1252", "o.csv", "id,size\ncaf\xe9,32\xd748", "Size", "café:32x48", ""},
	{"old Mac line ends and a sep line", "o.csv", "sep=;\rid;notes\ra;x,y\r", "Notes", "a:x,y", ""},
	{"leading zeros", "o.csv", "id,name\n007,a\n=\"010\",b", "", "007|010", ""},
	{"quotes", "o.csv", "id,notes\na,\"two\r\nlines, \"\"quoted\"\"\"\nb,\"open\nc,\"x\" marks", "Notes", "a:two\nlines, \"quoted\"|b:\"open|c:\"x\" marks", "not closed"},
	{"a stray comma", "o.csv", "id,notes\na,one,two", "Notes", "a:one", "more cells than the header"},
	{"status words", "o.csv", "id,status\na,✅ Done (v2)\nb,In-Progress\nc,Blocked\nd,won’t do\ne,40%\nf,Approved\ng,Sculpting", "Status",
		"a:delivered|b:in_progress|c:on_hold|d:cut|e:in_progress|f:delivered|g:Sculpting", "order.statuses"},
	{"checkboxes", "o.csv", "id,done\na,TRUE\nb,FALSE\n,FALSE", "Status", "a:delivered|b:ordered", ""},
	{"dates settled by their column", "o.csv", "id,due\na,03/04/27\nb,25/04/27", "Due", "a:2027-04-03|b:2027-04-25", ""},
	{"dates settled the other way", "o.csv", "id,due\na,03/04/27\nb,4/25/2027", "Due", "a:2027-03-04|b:2027-04-25", ""},
	{"a date that nothing settles", "o.csv", "id,due\na,03/04/27", "Due", "a:03/04/27", "could be 2027-04-03 or 2027-03-04"},
	{"other dates", "o.csv", "id,due\na,4.3.2027\nb,4th Mar 2027\nc,\"March 4, 2027\"\nd,46450", "Due", "a:2027-03-04|b:2027-03-04|c:2027-03-04|d:2027-03-04", ""},
	{"a duplicate in another spelling", "o.csv", "id\noak_tree\nOak Tree", "", "oak_tree", `o.csv:3:1: error: duplicate id "Oak Tree"; it is also at o.csv:2:1`},
	{"a bad footprint", "o.csv", "id,footprint\na,1.5x2", "", "a", "o.csv:2:3: error: cannot read the footprint"},
	{"a bad ground", "o.csv", "id,on\na,lava", "", "a", "error: unknown ground"},
	{"conflict markers", "o.csv", "id\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> x\n", "", "", "conflict markers"},
	{"an empty file", "o.csv", "", "", "", "error: no order here"},

	{"headings", "o.md", "# All\n## 2. 🌲 Trees (64×96 px, 2 props)\n|Prop|\n|-|\n|a|\n### Big (2x2 tiles)\n|Prop|Size|\n|-|-|\n|b|128x128|", "Group Size Footprint",
		"a:Trees:64x96:1x1|b:Big:128x128:2x2", ""},
	{"a wrong count", "o.md", "## Trees (3)\n|Prop|\n|-|\n|'a_{1,2}'|", "Group", "a_1:Trees|a_2:Trees", "o.md:1:4: warning: the heading says 3 props, but there are 2"},
	{"inline marks", "o.md", "|Prop|Notes|\n|-|-|\n|**'a'**|x \\| *y*<br>&lt;z&gt; [ref](https://example.com)|\n|~~b~~||\n|[c_d](c_d.png)|", "Notes Status",
		"a:x | y\n<z> ref (https://example.com):|b::cut|c_d::", ""},
	{"an empty line and a banner", "o.md", "|Prop|Notes|\n|-|-|\n|a||\n\n|**Rocks**||\n|b||", "Group", "a:o|b:Rocks", ""},
	{"tables with no outer bars, in a quote, and in code", "o.md", "Prop | Notes\n--|--\na | x\n\n> |Prop|\n> |-|\n> |b|\n\n'''\n|Prop|\n|-|\n|c|\n'''", "", "a|b", ""},
	{"a broken table", "o.md", "|Prop|Notes|\n|---|\n|a|b|", "", "", "error: this looks like a table"},
	{"the team is no order", "o.md", "|Name|Role|\n|-|-|\n|modeller-a|trees|\n\n|Prop|\n|-|\n|a|", "", "a", "note: skipped"},
	{"front matter", "o.md", "---\ntitle: x\n---\n|Prop|\n|-|\n|a|", "Group", "a:o", ""},
	{"tasks among props", "o.md", "- [ ] Ask about 'budget'\n- [x] 'a.png' (16x16)\n- [ ] Order more coffee\n1. [ ] b_c: long\n   text", "Status Size Description",
		"a:delivered:16x16:(16x16)|b_c:::long text", "reads as a task"},
	{"a checklist in words", "o.md", "* [ ] Oak tree - tall\n* [X] Well", "Description", "Oak tree:tall|Well:", ""},

	{"a list", "o.yaml", "- a\n- {id: 'b', size: [32, 48], tags: [x, y], blocks: no}\n- c: {height: 2}", "Size Tags Height", "a:::|b:32x48:x, y:|c:::2 m", ""},
	{"groups of lists", "o.yaml", "title: x\nTrees:\n  - name: Oak\n    Fee: 010\nRocks: [flint]", "Group Fee", "Oak:Trees:010|flint:Rocks:", `skipped the key "title"`},
	{"a map of props", "o.yaml", "props:\n  a: tall\n  b:\n  c: {owner: modeller-a}", "Description Owner", "a:tall:|b::|c::modeller-a", ""},
	{"groups of maps", "o.yaml", "Trees:\n  a: {height: 2}\n  b: {}", "Group", "a:Trees|b:Trees", ""},
	{"a field left empty", "o.yaml", "Rocks:\n  flint:\n    description:", "Group", "flint:Rocks", ""},
	{"a list of groups", "o.yaml", "groups:\n  - name: Trees\n    props: [a]", "Group", "a:Trees", ""},
}

func TestRead(t *testing.T) {
	for _, c := range readCases {
		t.Run(c.about, func(t *testing.T) {
			text := c.text
			if strings.HasSuffix(c.name, ".md") {
				text = strings.ReplaceAll(text, "'", "`")
			}
			order, diags := read(t, c.name, map[string]string{c.name: text}, requests.Options{})
			if got := show(order, c.fields); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
			if said := diags.Error(); !strings.Contains(said, c.remark) || c.remark == "" && said != "" {
				t.Errorf("said %q, want %q", said, c.remark)
			}
		})
	}
}

func TestTheTeamsOwnWords(t *testing.T) {
	order, diags := read(t, "o.csv", map[string]string{"o.csv": "ID,Kürzel,Stand,Termin\n1,art/a.png,Modell,03/04/27"}, requests.Options{
		Columns: map[string]string{"id": "kürzel", "status": "Stand", "due": "Termin"}, Statuses: map[string]requests.State{"modell": requests.InProgress},
		Dates: "mdy", PathIDs: true,
	})
	got := show(order, "Status Due ID")
	want := "art/a:in_progress:2027-03-04:1"
	if got != want || diags != nil {
		t.Errorf("got %q, %v; want %q", got, diags, want)
	}
}

// workbook has a title, a merged category, a banner, and cells that show something other than they hold.
func workbook(t testing.TB, from1904 bool) string {
	book := excelize.NewFile()
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	check(book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &from1904}))
	for y, row := range [][]any{
		{"Art list"}, {}, {"Category", "ID", "Height", "Due", "Done", "Fee"},
		{"Trees", 7, 1.25, time.Date(2027, 3, 4, 0, 0, 0, 0, time.UTC), true, 46450}, {nil, "tile_x005F_x0032_{a,b}", nil, nil, false},
		{"Stones"}, {nil, "flint"},
	} {
		check(book.SetSheetRow("Sheet1", fmt.Sprint("A", y+1), &row))
	}
	for cell, format := range map[string]string{"B4": "000", "C4": `0.0" m"`, "D4": "d/m/yy", "F4": "#,##0.00"} {
		style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &format})
		check(err)
		check(book.SetCellStyle("Sheet1", cell, cell, style))
	}
	check(book.MergeCell("Sheet1", "A4", "A5"))
	check(book.MergeCell("Sheet1", "A6", "F6"))
	data, err := book.WriteToBuffer()
	check(err)
	return data.String()
}

func TestReadWorkbook(t *testing.T) {
	for _, from1904 := range []bool{false, true} {
		order, diags := read(t, "o.xlsx", map[string]string{"o.xlsx": workbook(t, from1904)}, requests.Options{})
		want := "007:Trees:1.25 m:2027-03-04:delivered:46450|tile_x0032_a:Trees:::ordered:|tile_x0032_b:Trees:::ordered:|flint:Stones::::"
		if got := show(order, "Group Height Due Status Fee"); got != want || diags != nil {
			t.Errorf("got %q, %v; want %q", got, diags, want)
		}
		if got := order.Props[0].String(); got != "o.xlsx:Sheet1!B4" {
			t.Errorf("the first prop is at %s", got)
		}
	}
}

func TestCorpusOrders(t *testing.T) {
	corpus := os.Getenv("PROPMASTER_CORPUS")
	if corpus == "" {
		t.Skip("PROPMASTER_CORPUS is not set")
	}
	dir := filepath.Join(corpus, "orders")
	expected, err := os.ReadFile(filepath.Join(dir, "expected.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(expected)), "\n")[1:] {
		cells := strings.Split(line, "\t")
		order, diags, err := requests.Read(os.DirFS(dir), cells[:1], requests.Options{})
		if err != nil {
			t.Fatal(err)
		}
		want := strings.Fields(cells[1])
		same := slices.EqualFunc(order.IDs(), want, func(a, b string) bool { return requests.Fold(a) == requests.Fold(b) })
		if !same || diags.HasErrors() != (len(want) == 0) {
			t.Errorf("%s gave %q, %v; want %q", cells[0], order.IDs(), diags, want)
		}
	}
}

func TestTwinsAndFamilies(t *testing.T) {
	order, _ := read(t, "o.csv", map[string]string{"o.csv": "id,footprint\n\"cart_2_{N,E,S}\",2x1\nwell,2x1"}, requests.Options{Twins: requests.Twins{{"_S", "_E", "_N", "_W"}}})
	east := order.Find("CART 2 E")
	twins, facing := order.Twins(east)
	if facing != 1 || twins[0].ID != "cart_2_S" || twins[3] != nil || order.Family(east) != "cart" {
		t.Errorf("twins %v, facing %d, family %q", twins, facing, order.Family(east))
	}
	turned := order.Extent(east)
	alone := order.Extent(order.Find("well"))
	if turned != (requests.Size{W: 1, H: 2}) || alone != (requests.Size{W: 2, H: 1}) {
		t.Errorf("extents %v and %v", turned, alone)
	}
}

func TestMatch(t *testing.T) {
	order, _ := read(t, "o.csv", map[string]string{"o.csv": "id,group,tags,owner\noak_1..2,Big Trees,forest,a\noak_old,Big Trees,,\nflint,Rocks,resource:iron,a"}, requests.Options{})
	for pattern, want := range map[string]string{
		"OAK_1": "oak_1", "oak": "oak_1 oak_2", "oak_*": "oak_1 oak_2 oak_old", "{flint,oak_2}": "oak_2 flint", "tag:resource:*": "flint",
		"group:big trees": "oak_1 oak_2 oak_old", "owner:": "oak_old", "flnt": `did you mean "flint"?`, "group:Rock": `did you mean "Rocks"?`, "[": "syntax error",
	} {
		props, diags := order.Match(pattern)
		if got := strings.Join(requests.NewOrder(props, nil).IDs(), " "); got != want && (diags == nil || !strings.Contains(diags.Error(), want)) {
			t.Errorf("%q gave %q, %v; want %q", pattern, got, diags, want)
		}
	}
}

func TestStateIsTheFirstThatApplies(t *testing.T) {
	approved := requests.Review{Verdict: requests.Approved, Hash: "a"}
	for _, c := range []struct {
		prop     requests.Prop
		hash     string
		blockout bool
		want     requests.State
	}{
		{requests.Prop{Cut: true, Review: approved}, "a", false, requests.Cut},
		{requests.Prop{Status: requests.OnHold, Review: approved}, "a", false, requests.OnHold},
		{requests.Prop{Status: requests.InProgress, Review: approved}, "a", false, requests.Approved},
		{requests.Prop{Status: requests.InProgress, Review: approved}, "b", false, requests.Delivered},
		{requests.Prop{Status: requests.InProgress}, "a", true, requests.InProgress},
		{requests.Prop{Review: approved}, "a", true, requests.Blockout},
		{requests.Prop{Status: requests.Delivered}, "", false, requests.Ordered},
	} {
		if got := c.prop.State(c.hash, c.blockout); got != c.want {
			t.Errorf("%+v is %s", c, got)
		}
	}
}

// FuzzRead also edits what it read, since an edit trusts the places that reading found.
func FuzzRead(f *testing.F) {
	names := []string{"o.csv", "o.tsv", "o.md", "o.yaml", trackingFile}
	for _, c := range readCases {
		f.Add(uint8(slices.Index(names, c.name)), c.text)
	}
	f.Add(uint8(4), "props:\n  a: {owner: x, verdict: retake, hash: h, aliases: [b], columns: {Fee: 1}}")
	f.Fuzz(func(t *testing.T, kind uint8, text string) {
		name := names[int(kind)%len(names)]
		files := map[string]string{"o.csv": "id\na", name: text}
		if name == trackingFile {
			name = "o.csv"
		}
		order, diags := read(t, name, files, requests.Options{})
		if diags.HasErrors() || len(order.Props) == 0 || len(order.Props) > 100 {
			return
		}
		id := order.Props[len(order.Props)/2].ID
		_, after, diags := order.Edit([]requests.Change{{ID: id, Field: "Description", Value: "a|b"}, {ID: id, Field: "Status", Value: "cut"},
			{ID: order.Props[0].ID, Field: "Group", Value: "Moved"}, {ID: "new_one", Add: true}})
		if !diags.HasErrors() && (len(after.Props) != len(order.Props)+1 || !after.Find(id).Cut) {
			t.Fatalf("the edit gave %s", show(after, "Status"))
		}
	})
}
