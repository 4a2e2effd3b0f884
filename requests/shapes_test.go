package requests_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/propmaster/propmaster/requests"
)

const forge = "|ID|Notes|\n|-|-|\n|bellows||\n\n"

// These are shaped after public lists. Each text is read with its single quotes as backticks.
var shapeCases = []struct{ about, name, text, fields, want, remark string }{
	{"a slash in a name", "o.csv", "Name,Notes\nBroom,\nMop/Bucket,\nSignpost (east/west),\nSign w/ arrow,\nGate (open / shut),", "",
		"Broom|Mop/Bucket|Signpost (east/west)|Sign w/ arrow|Gate (open / shut)", ""},
	{"folders that rows share", "o.csv", "Name,Notes\nTrees/Oak,\nTrees/Elm,\nFlint,", "", "Oak|Elm|Flint", ""},
	{"a path in a column of files", "o.csv", "File\nTrees/Old Oak\nprops/well", "", "Old Oak|well", ""},
	{"a slash that could be either", "o.csv", "ID\nbroom\nmop/bucket", "", "broom|bucket", `o.csv:3:1: warning: "mop/bucket" is read as a path`},

	{"an empty column of progress", "o.csv", "Things for the yard,Sketch,Texture\nHay Cart,,\nHen Coop,,", "", "Hay Cart|Hen Coop", `read the column "Things for the yard" as the ids`},
	{"a ticked column of progress", "o.csv", "Name,Sprite,Notes\nCart,done,\nCoop,x,", "", "Cart|Coop", ""},
	{"an empty column and no other", "o.csv", "ID,Notes\n,tall", "", "", `error: this file gives no props: its column "ID" is empty; if the ids are in another column, name that with --id-column`},
	{"ids that count the rows", "o.csv", "ID,Name\n1,oak\n2,elm", "", "1|2", `warning: the ids under "ID" only count the rows`},

	{"lists side by side", "o.csv", "Forge,,,Loom,\nName,Status,,Name,Status\nanvil,done,,loom,to do\ntongs,,,,\n,,,spindle,done", "Group Status",
		"anvil:Forge:delivered|tongs:Forge:|loom:Loom:ordered|spindle:Loom:delivered", ""},
	{"lists with no gap", "o.md", "|Prop|Size|Prop|Size|\n|-|-|-|-|\n|a|8x8|b|16x16|", "Size", "a:8x8|b:16x16", ""},
	{"lists with other headers", "o.csv", "Item,Owner,,Effect,Frames,Owner\na,x,,b,4,y", "Owner", "a:x|b:y", "as the ids"},
	{"a gap inside one list", "o.csv", "ID,Notes,,File,Size\na,,,a_v2.png,8x8", "Size", "a:8x8", ""},
	{"a second header that starts no list", "o.csv", "Name,Owner,Notes,Name\na,x,,b", "", "a", `warning: a second column is headed "Name"`},

	{"bullets of file names", "o.md", "# Dairy\n- 'churn.png' - tall\n- 'pail_0.png' through 'pail_1.png' (16x16)\n* press.png: iron\n  - heavy, and grey", "Size",
		"churn:|pail_0:16x16|pail_1:16x16|press:", ""},
	{"bullets beside a table", "o.md", forge + "## More\n- 'anvil.png'\n- Steam", "", "bellows|anvil", "o.md:7:3: note: skipped a list item with no checkbox"},
	{"bullets that speak of props", "o.md", forge + "## Fixes\n- 'bellows.png' - darker\n\n## Also\n- 'bellows' should be darker", "", "bellows", `"bellows" would be ordered twice`},
	{"bullets of references", "o.md", forge + "## References\n- 'mood.png' - the light", "", "bellows", "o.md:6:3: note: skipped: this list has no checkboxes"},
	{"plain bullets", "o.md", "# Fair\n- Carousel\n- Ticket booth\n\n## Notes\n- Keep it bright", "Group", "Carousel:Fair|Ticket booth:Fair", "o.md:2:3: warning: the lists in this file are read as props only while"},
	{"plain bullets beside a table", "o.md", forge + "## Fair\n- Carousel\n- Bunting", "", "bellows", "o.md:6:3: note: skipped: this list has no checkboxes, and the order has its props elsewhere"},
	{"lists that repeat", "o.md", "## Knight\n- Portrait\n- Icon\n## Mage\n- Portrait", "", "", "o.md:2:3: error: this list has no checkboxes, and not all lists"},
	{"a phrase that may be a list", "o.csv", "Asset\nIdle / activity variants", "", "Idle|activity variants", "warning: this cell is read as 2 props"},
	{"bullets with tasks", "o.md", "- Carousel\n- Export all at full size", "", "", "o.md:1:3: error: this list has no checkboxes; to order an item, start it with [ ]"},
	{"prose in bullets", "o.md", forge + "## Style\n- Warm colours\n\n## Why\n- The forge is the first thing that a player sees.", "", "bellows", ""},
	{"pictures named in the text", "o.md", forge + "We also need anvil.png, as in ![](ref.png), beside bellows.png.", "", "bellows", "o.md:5: note: skipped the pictures that are named only in the text: anvil.png;"},

	{"nouns beside a table", "o.md", forge + "## Effects\n- [ ] Steam\n- [ ] Ember shower\n- [ ] Paint bucket\n- [ ] Chimney soot\n- [ ] Ash heap", "",
		"bellows|Steam|Ember shower|Paint bucket|Chimney soot|Ash heap", ""},
	{"tasks beside a table", "o.md", forge + "## Friday\n- [ ] Palette agreed\n- [ ] Send the invoice\n- [ ] Coffee machine", "", "bellows", "reads as a task"},
	{"a task among names", "o.md", "- [ ] Oak tree\n- [ ] Order more coffee", "", "Oak tree|Order more coffee", "o.md:2:7: warning: \"Order more coffee\" is read as a prop, but may be a task"},

	{"rows with no header", "o.md", "## Farm\n|Name|Description|\n|-|-|\n|Goat|brown|\n\n## Marsh\n| Heron | grey |\n| Newt | spotted |", "Group Description",
		"Goat:Farm:brown|Heron:Marsh:grey|Newt:Marsh:spotted", "o.md:7:1: note: these rows have no header, and are read with the one on line 2"},
	{"an empty header", "o.md", forge + "## More\n| | |\n|-|-|\n|anvil|heavy|", "Notes", "bellows:|anvil:heavy", "have no header"},
	{"a header with no rule", "o.md", "| Prop | Notes |\n| a | x |", "Notes", "a:x", ""},
	{"rows with no header at all", "o.md", "| Heron | grey |", "", "", "o.md:1:3: error: this looks like a table, but it has no header"},
	{"a sheet of file names", "o.csv", "oak.png,tall\nelm.png,", "", "oak|elm", "warning: this table has no header"},
	{"a sheet of words", "o.csv", "Goat,brown\nNewt,spotted", "", "", "if this row is a prop itself, put a row of headers above it"},
	{"props above the header", "o.csv", "old_oak,tall\nID,Notes\nelm,", "", "elm", "o.csv:1:1: note: skipped: 1 row above the header"},

	{"other words for the ids", "o.md", forge + "|Effect|Frames|\n|-|-|\n|Hail|6|\n\n|#|Critter|Size|\n|-|-|-|\n|1|Newt|8x8|", "", "bellows|Hail|Newt", `read the column "Critter" as the ids`},
	{"other words in a sheet", "o.csv", "Vehicles,Owner\nCart,x\n\n\nItem,Size\nChair,8x8\n\nWeather,Frames,Size\nHail,6,8x8", "Frames", "Cart:|Chair:|Hail:6", "as the ids"},
	{"a prop in the words of a header", "o.csv", "Name,Description,Blocks\nRock,,\nTree,tall,\n\nOak Tree,tall,\n\nPlant,,Solid", "", "Rock|Tree|Oak Tree|Plant", ""},
	{"one column of things", "o.csv", "Enemies\nRat\nBat", "", "Rat|Bat", "is read as the ids only while"},
	{"a table of specs", "o.md", forge + "|Asset type|Size|\n|-|-|\n|Small|8x8|\n\n|Animation|Frames|\n|-|-|\n|Idle|4|", "", "bellows", "skipped: this table has no column of prop ids"},
	{"a table that repeats the props", "o.md", forge + "|Model|Due|\n|-|-|\n|bellows|2027-03-04|", "", "bellows", `("bellows" would be ordered twice)`},

	{"a number in a title", "o.md", "## World 1 Sprites\n|ID|\n|-|\n|a|\n|b|\n## Crypt 2 Props\n|ID|\n|-|\n|c|\n## Trees 1 Prop\n|ID|\n|-|\n|d|", "Group",
		"a:World 1 Sprites|b:World 1 Sprites|c:Crypt 2 Props|d:Trees", ""},
	{"a name and a gloss", "o.md", "|Asset|Size|\n|-|-|\n|**Hay bale** — round, tied||\n|**Trough:** stone / wood||\n|well.png - deep||", "Description",
		"Hay bale:round, tied|Trough:stone / wood|well:deep", ""},
	{"a gloss in a sheet", "o.csv", "Asset\n\"Hay bale - round, tied\"\nTrough - stone", "Description", "Hay bale:round, tied|Trough:stone", ""},
	{"a dash in a name", "o.md", "|Asset|\n|-|\n|**Wall** — corner|\n|**Wall** — end|\n|Door - open|\n|a_1 - a_2|", "", "Wall — corner|Wall — end|Door - open|a_1|a_2", ""},
	{"a prop just above a header", "o.csv", "id,owner\nold_oak,\nid,owner\nelm,", "Group", "old_oak:o|elm:o", ""},
	{"a group in another case", "o.csv", "Name,Category\na,Street\nb,street\nc,Harbour", "Group", "a:Street|b:Street|c:Harbour", ""},

	{"thousands", "o.csv", "id;height\na;1,200 mm\nb;1 200 mm\nc;1,200 m\nd;0,500 cm\ne;1,000-1,400 cm", "Height", "a:1.2 m|b:1.2 m|c:1.2 m|d:0.005 m|e:12 m", ""},
	{"a point that could mark thousands", "o.csv", "id;height (mm)\na;1.200", "Height", "a:1.200", "could mark decimals or thousands"},
	{"units in words", "o.csv", "id,Height (approx. centimetres),Size (KB)\na,80,12", "Height Size", "a:0.8 m:", ""},
	{"a height in pixels", "o.csv", "id,Height (pixels)\na,80", "", "a", "is not a true height"},
	{"a footprint in pixels", "o.csv", "id,footprint\na,64x64 PX", "", "a", "error: cannot read the footprint"},
	{"pixels in a remark", "o.csv", "id,footprint\na,64x64 (Pixels)", "", "a", "error: cannot read the footprint"},
	{"a remark on a footprint", "o.csv", "id,footprint\na,\"2x1 (per piece,turned)\"", "Footprint", "a:2x1", ""},
	{"a footprint that looks like pixels", "o.csv", "id,tile size\na,32x32", "Footprint", "a:32x32", "warning: the footprint \"32x32\" is read as tiles, but looks like pixels"},
	{"tiles in a remark", "o.csv", "id,size\na,2x1 (tiles)\nb,64x32 (2 tiles)", "Footprint Size", "a:2x1:|b:1x1:64x32", ""},
	{"a size in metres", "o.csv", "id,Size (m)\na,2x1", "", "a", "warning: the size is given in m"},

	{"a header alone", "o.csv", "id,notes\n", "", "", "warning: this file gives no props"},
	{"only rows that are skipped", "o.csv", "id\nstep.wav", "", "", "error: this file gives no props: all its rows are skipped"},
}

func init() { readCases = append(readCases, shapeCases...) }

func TestAGuessNeverAddsToAValidOrder(t *testing.T) {
	fsys := fstest.MapFS{
		"props.csv":   {Data: []byte("id\noak\nTotal\n")},
		"mood.md":     {Data: []byte("# Mood\n- Warm light\n- Long shadows\n")},
		"enemies.csv": {Data: []byte("Enemy,HP\nRat,3\n")},
		"readme.md":   {Data: []byte("Ask before you edit.\n")},
	}
	order, diags, _ := requests.Read(fsys, []string{"enemies.csv", "mood.md", "props.csv", "readme.md"}, requests.Options{})
	if show(order, "") != "oak" || diags.HasErrors() || strings.Count(diags.Error(), "warning") != 2 {
		t.Errorf("got %q, %v", show(order, ""), diags)
	}
	want := "note: skipped 4 rows and 1 file with no props; propmaster order check says which, and why"
	if got := order.Skipped().Error(); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestANameWithASlashAnswersToItsFile(t *testing.T) {
	order, _ := read(t, "o.csv", map[string]string{"o.csv": "id\nBroom\nMop/Bucket"}, requests.Options{})
	if p := order.Props[1]; order.Find("mop_bucket") != p || order.Find("Bucket") != p {
		t.Error("the prop does not answer to its file's name, or to the id that it was once read as")
	}
}

func TestEditsOfEachShape(t *testing.T) {
	for _, c := range []struct{ about, name, before, changes, after string }{
		{"side by side", "o.csv", "ID,Owner,,ID,Owner\na_1..2,,,b,\n", "a_2 Owner=x; b Owner=y; b Height=2", "ID,Owner,,ID,Owner\na_1,,,b,y\na_2,x,,,\n"},
		{"bullets", "o.md", "- a.png - tall\n", "a Description=low; a Status=done; +b", "- a.png - low\n- `b`\n"},
		{"a gloss", "o.md", "|ID|\n|-|\n|**Hay** — round, tied|\n", "Hay Prop=Straw", "|ID|\n|-|\n|**Straw** — round, tied|\n"},
		{"no header", "o.md", forge + "## B\n|a|x|\n", "a Notes=y; a Height=2; +b", forge + "## B\n|a|y|\n|b||\n"},
		{"a slash", "o.csv", "id\nBroom\nMop/Bucket\n", "Mop/Bucket Prop=mop", "id\nBroom\nmop\n"},
		{"a group in another case", "o.csv", "id,group\na,Street\nb,Quay\n", "b Group=street", "id,group\na,Street\nb,street\n"},
		{"empty cells far to the right", "o.csv", "id" + strings.Repeat(",", 40) + "\na" + strings.Repeat(",", 40), "a Frames=2",
			"id" + strings.Repeat(",", 32) + "Frames" + strings.Repeat(",", 8) + "\na" + strings.Repeat(",", 32) + "2" + strings.Repeat(",", 8)},
	} {
		order, _ := read(t, c.name, map[string]string{c.name: c.before}, requests.Options{})
		files, _, diags := order.Edit(changes(c.changes))
		if got := string(files[c.name]); got != c.after || diags != nil {
			t.Errorf("%s: got %q, %v; want %q", c.about, got, diags, c.after)
		}
	}
}
