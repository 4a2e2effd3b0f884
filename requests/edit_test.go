package requests_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/propmaster/propmaster/requests"
)

// changes reads "id Field=value" or "+id", with ; between them.
func changes(text string) []requests.Change {
	var all []requests.Change
	for one := range strings.SplitSeq(text, "; ") {
		id, setting, _ := strings.Cut(one, " ")
		field, value, _ := strings.Cut(setting, "=")
		all = append(all, requests.Change{ID: strings.TrimPrefix(id, "+"), Add: id[0] == '+', Field: field, Value: value})
	}
	return all
}

// In Markdown, single quotes stand for backticks. The wanted tracking is the end of that file.
var editCases = []struct{ about, name, before, changes, after, tracking string }{
	{"one cell of an aligned table", "o.md", "| Prop | Notes   |\r\n|------|---------|\r\n| 'a'  | *old*   |\r\n| b    |         |", "a Notes=new; b Notes=x|y",
		"| Prop | Notes   |\r\n|------|---------|\r\n| 'a'  | new     |\r\n| b    | x\\|y    |", ""},
	{"a row is split", "o.md", "| Prop | Owner | Notes |\n|-|-|-|\n| 'a_{1..5}' | | *kept* |\n", "a_3 Owner=m",
		"| Prop | Owner | Notes |\n|-|-|-|\n| 'a_{1..2}' | | *kept* |\n| 'a_3' | m | *kept* |\n| 'a_{4..5}' | | *kept* |\n", ""},
	{"a row that changes whole is not", "o.md", "|Prop|Owner|\n|-|-|\n|'a_{s,e}'|x|\n", "a_s Owner=m; a_e Owner=m", "|Prop|Owner|\n|-|-|\n|'a_{s,e}'|m|\n", ""},
	{"no column for a tracked field", "o.md", "|Prop|\n|-|\n|b|\n|a|\n", "b Owner=m; a Due=4 Mar 2027", "", "props:\n  a:\n    due: 2027-03-04\n  b:\n    owner: m\n"},
	{"no column for a spec", "o.md", "| Prop |\n|---|\n| a |\n| b |\n", "a Height=120 cm", "| Prop | Height |\n|---|---|\n| a | 1.2 m |\n| b | |\n", ""},
	{"a move and a new group", "o.md", "## A\n|Prop|Notes|\n|-|-|\n|a|x|\n|b||\n\n## B\n|Prop|Notes|\n|-|-|\n|c||\n", "a Group=B; +d; d Group=C; d Tags=t",
		"## A\n|Prop|Notes|\n|-|-|\n|b||\n\n## B\n|Prop|Notes|\n|-|-|\n|c||\n|a|x|\n\n## C\n\n| Prop | Description | Tags |\n|---|---|---|\n| 'd' | | t |\n", ""},
	{"a struck prop is wanted again", "o.md", "|Prop|\n|-|\n|~~'a_{1,2}'~~|\n", "a_1 Status=ordered", "|Prop|\n|-|\n|'a_1'|\n|~~'a_2'~~|\n", ""},
	{"a checklist", "o.md", "- [ ] 'x/a_0.png' through 'x/a_2.png': flat\n- [x] 'b'\n", "a_2 Status=done; b Description=tall; b Status=on hold; b Height=2",
		"- [ ] 'x/a_{0..1}.png': flat\n- [x] 'x/a_2.png': flat\n- [ ] 'b' - tall\n", "  b:\n    status: on_hold\n    columns:\n      Height: 2 m\n"},
	{"the team's own words and units", "o.csv", "\ufeffid;status;height (cm)\r\na;WIP;1,5\r\nb;;2,5\r\n", "b Status=in_progress; b Height=0.125 m",
		"\ufeffid;status;height (cm)\r\na;WIP;1,5\r\nb;WIP;12,5\r\n", ""},
	{"the next row keeps its group", "o.csv", "group,id\nA,a\n,b\n,c\n", "a Group=B", "group,id\nB,a\nA,b\n,c\n", ""},
	{"a formula stays text", "o.csv", "id,notes\na,12\" wide\nb", "b Notes==1+1, \"x\"", "id,notes\na,12\" wide\nb,\"'=1+1, \"\"x\"\"\"", ""},
	{"the encoding stays", "o.csv", "id,notes\ncaf\xe9,\n", "café Notes=été", "id,notes\ncaf\xe9,\xe9t\xe9\n", ""},
	{"UTF-16 stays", "o.tsv", utf16("id\tnotes\r\na\t\r\n"), "a Notes=é", utf16("id\tnotes\r\na\té\r\n"), ""},
	{"a rename keeps the path", "o.csv", "file\nart/a_1..3.png\n", "a_3 Prop=b", "file\n\"art/{a_1,a_2,b}.png\"\n", "  b:\n    aliases: [a_3]\n"},
	{"YAML items", "o.yaml", "Trees:   # kept\n\n    # the first\n    - id: a   # here\n      tags: [x]\n\n    # the second\n    - b\n    -   id: c\n", "a Tags=x, y; b Height=2",
		"Trees:   # kept\n\n    # the first\n    - id: a # here\n      tags: [x, y]\n\n    # the second\n    - id: b\n      height: 2 m\n    -   id: c\n", ""},
	{"YAML maps and flow lists", "o.yaml", "props:\n  a_1..2: old\nRocks: [x, y]\nLast:   [z]\n", "a_2 Description=null; y Prop=w",
		"props:\n  a_1: old\n  a_2: \"null\"\nRocks: [x, w]\nLast:   [z]\n", "  w:\n    aliases: [y]\n"},
}

func TestEditChangesOnlyThoseCells(t *testing.T) {
	for _, c := range editCases {
		t.Run(c.about, func(t *testing.T) {
			if c.name == "o.md" {
				c.before = strings.ReplaceAll(c.before, "'", "`")
				c.after = strings.ReplaceAll(c.after, "'", "`")
			}
			order, _ := read(t, c.name, map[string]string{c.name: c.before}, requests.Options{})
			files, _, diags := order.Edit(changes(c.changes))
			if got := string(files[c.name]); got != c.after || diags != nil {
				t.Errorf("got\n%s\nwant\n%s\n%v", got, c.after, diags)
			}
			if got := string(files[trackingFile]); !strings.HasSuffix(got, c.tracking) || c.tracking == "" && got != "" {
				t.Errorf("the tracking file is\n%s\nwant\n%s", got, c.tracking)
			}
		})
	}
}

func TestEditRefuses(t *testing.T) {
	for _, c := range []struct{ before, changes, want string }{
		{"id\na", "a Footprint=wide", "cannot read the footprint"},
		{"id\na", "b Owner=x", `"b" is not in the order`},
		{"id\na", "+A", "in the order already"},
		{"id\na", "+x/../y", "cannot be an id"},
		{"id\na", "a Prop=$coin", "a rule or a pattern would read it as something else"},
		{"id\na", "a Prop=tag:x", "a rule or a pattern would read it as something else"},
		{"id\na\nb", "a Prop=B", "is taken"},
		{"id,notes\ncaf\xe9,", "café Notes=木", "save it as UTF-8"},
		{"id,due\na,25/04/27\nb,03/04/27", "a Due=2027-05-01", `the due of "b" would read back as`},
	} {
		order, _ := read(t, "o.csv", map[string]string{"o.csv": c.before}, requests.Options{})
		if files, _, diags := order.Edit(changes(c.changes)); files != nil || !strings.Contains(diags.Error(), c.want) {
			t.Errorf("%s gave %q, %v; want %q", c.changes, files, diags, c.want)
		}
	}
}

func TestTrackingKeepsComments(t *testing.T) {
	before := "# ours\r\nprops:\r\n  # waits for the well\r\n  b:\r\n    owner: x # for now\r\n  gone: {owner: y}\r\n"
	order, _ := read(t, "o.csv", map[string]string{"o.csv": "id\na\nb", trackingFile: before}, requests.Options{})
	files, _, diags := order.Edit(changes("b Owner=z; a Notes=no"))
	want := "# ours\r\nprops:\r\n  a:\r\n    notes: no\r\n  # waits for the well\r\n  b:\r\n    owner: z # for now\r\n  gone: {owner: y}\r\n"
	if got := string(files[trackingFile]); got != want {
		t.Errorf("got %q, %v; want %q", got, diags, want)
	}
}

func TestAnyEditReadsBack(t *testing.T) {
	orders := map[string]string{
		"table.md":  "## A\n\n| Prop | Description | Status |\n|---|---|---|\n| `a_{1..3}` | x | WIP |\n| ~~b~~ |\n\n## B\n\nGroup | ID | Done\n--|--|--\nB | c, d | x\n| | e | \n",
		"list.md":   "## A\n- [ ] `a_1.png` through `a_3.png` - x\n  - [x] b_1\n",
		"o.csv":     "title\n\ncategory;file;notes;done\nA;a_1..3.png;\"x\ny\";TRUE\n;b\n\nB;c;;FALSE",
		"list.yaml": "A:\n- a_{1..3}\n- id: b # note\n  notes: |\n    x\n    y\n\nB: [c, {id: d}]\n",
		"map.yaml":  "props:\n  a_{1..3}: x\n  b:\n  c:\n    tags:\n    - x\n",
		"o.xlsx":    workbook(t, false),
	}
	text := rapid.OneOf(rapid.StringMatching(`[a-c]([a-c |,;"'#:*_~<>&=\\\[\]`+"`\n"+`é-]{0,8}[a-c\\|*])?`), rapid.SampledFrom([]string{"", "=1+1", "null", "007", "tile_x0032_y"}))
	values := map[string]*rapid.Generator[string]{
		"Description": text, "Notes": text, "Owner": text, "Fee": text,
		"Group":  rapid.SampledFrom([]string{"A", "B", "New", "Cut", "1. Odd (2)"}),
		"Status": rapid.SampledFrom([]string{"ordered", "in_progress", "delivered", "on_hold", "cut"}),
		"Height": rapid.SampledFrom([]string{"", "0.25 m", "12 m"}), "Due": rapid.SampledFrom([]string{"", "2028-01-02"}),
	}
	fields := rapid.SampledFrom(strings.Fields("Description Notes Owner Fee Group Status Height Due"))
	for name, before := range orders {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			files := map[string]string{name: before}
			for round := range 2 {
				order, _ := read(t, name, files, requests.Options{})
				added := "new_" + string(rune('a'+round))
				all := []requests.Change{{ID: added, Add: true}}
				want := map[[2]string]string{}
				for range rapid.IntRange(1, 5).Draw(t, "changes") {
					id := rapid.SampledFrom(append(order.IDs(), added)).Draw(t, "id")
					field := fields.Draw(t, "field")
					c := requests.Change{ID: id, Field: field, Value: values[field].Draw(t, "value")}
					all = append(all, c)
					want[[2]string{id, field}] = c.Value
				}
				written, _, diags := order.Edit(all)
				if slices.ContainsFunc(diags, func(d requests.Diagnostic) bool { return d.Severity != "note" }) {
					t.Fatalf("%v\nin\n%.2000s", diags, files[name])
				}
				files = maps.Clone(files)
				for name, data := range written {
					files[name] = string(data)
				}
				after, _ := read(t, name, files, requests.Options{})
				for key, value := range want {
					if got := after.Find(key[0]).Value(key[1]); got != value && (got != "" || value != "ordered") {
						t.Fatalf("%s is %q, want %q", key, got, value)
					}
				}
			}
		}))
	}
}
