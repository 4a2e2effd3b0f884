package usage

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/propmaster/propmaster/requests"
)

// checkGame runs the gate on an order and on files, given as names and texts in turn. A ! before an id cuts it,
// and old>new is a prop that was renamed.
func checkGame(t *testing.T, ids string, game Game, files ...string) *Report {
	t.Helper()
	var props []*requests.Prop
	for id := range strings.FieldsSeq(ids) {
		names := strings.Split(strings.TrimPrefix(id, "!"), ">")
		last := len(names) - 1
		props = append(props, &requests.Prop{ID: names[last], Aliases: names[:last], Cut: id[0] == '!'})
	}
	fsys := fstest.MapFS{}
	in := Input{Order: requests.NewOrder(props, nil), FS: fsys, Game: game}
	for pair := range slices.Chunk(files, 2) {
		fsys[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
		if IsSource(pair[0]) {
			in.Sources = append(in.Sources, pair[0])
		}
	}
	report, err := Check(t.Context(), in)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func placed(r *Report) string {
	var ids []string
	for _, v := range r.Props {
		if v.Used {
			ids = append(ids, v.ID)
		}
	}
	return strings.Join(ids, " ")
}

func TestWhatAStringNames(t *testing.T) {
	const ids = "oak oak_2 oak_dead oaken dead_oak cliff_basalt_x cliff_basalt_y nature/elm old_barn v1.5"
	for text, want := range map[string]string{
		"oak": "oak", "OAK": "oak", "Old Barn": "old_barn", "v1.5": "v1.5", "oak tree": "", "cloak": "",
		"res://art/oak.tres": "oak", `art\oak.PNG`: "oak", "props/oak": "oak", "My Art/Old Barn.png": "old_barn", "art/nature/elm.png": "nature/elm",
		"elm.png": "", "oak/bark.png": "", "oak.ogg": "", "sfx/oak.wav": "", "props/oak.gd": "", "oak.description": "", "oak.png.import": "",
		"https://example.com/oak": "", "cannot load art/oak": "",
		"cliff_%s_x": "cliff_basalt_x", "cliff_{rock}_{side}": "cliff_basalt_x cliff_basalt_y", "art/cliff_${rock}_y.png": "cliff_basalt_y",
		"oak_%d": "oak_2", "oak_{:02d}": "oak_2", "oak_%(n)s": "oak_2 oak_dead", "oak{}": "oak oak_2 oak_dead", "{}oak": "oak dead_oak",
		"{}oak.png": "oak", "{dir}/oak.{ext}": "oak", "nature/{name}": "nature/elm", "{dir}/elm.png": "nature/elm",
		"{}": "", "%s_%s": "", "{}_x": "", "o%s": "", "art/{name}.png": "", "oak %s": "", "oak_*": "", "oak_{n}.ogg": "",
	} {
		if got := placed(checkGame(t, ids, Game{}, "a.go", "f(`"+text+"`)")); got != want {
			t.Errorf("%q names %q, want %q", text, got, want)
		}
	}
}

func TestWhatIsLoadedWhole(t *testing.T) {
	const ids = "art/ui/ok art/ui/no art/ui/grey/ok sky"
	for glob, want := range map[string]string{
		"ui": "art/ui/ok art/ui/no art/ui/grey/ok", "ui/*": "art/ui/ok art/ui/no", "game/art/ui/*.png": "art/ui/ok art/ui/no",
		"ui/**": "art/ui/ok art/ui/no art/ui/grey/ok", "art/ui/{no,grey/ok}": "art/ui/no art/ui/grey/ok", "sk*": "sky", "other/*": "",
	} {
		if got := placed(checkGame(t, ids, Game{Loaded: []Loaded{{Glob: glob}}}, "a.js", "")); got != want {
			t.Errorf("%s loads %q, want %q", glob, got, want)
		}
	}
}

func TestAPathIsResolvedFromItsFileAndThenFromTheRoots(t *testing.T) {
	const ids = "left-0 foes/yeti/left-0 foes/imp/left-0 foes/imp/run/0 foes/yeti/run/1 base/ui/ok mod/ui/ok mod/ui/bar_top mod/ui/key_7 one/src/art/sky two/src/art/sky"
	for _, c := range []struct{ file, text, want string }{
		{"data/foes/yeti/a.json", `"left-0.png"`, "foes/yeti/left-0"},
		{"data/foes/yeti/a.json", `"./left-0.png"`, "foes/yeti/left-0"},
		{"data/foes/yeti/a.json", `"../imp/left-0.png"`, "foes/imp/left-0"},
		{"data/foes/yeti/a.json", `"res://left-0.png"`, "left-0"},
		{"data/foes/yeti/a.json", `"run/0.png"`, ""},
		{"data/foes/yeti/a.json", `"%s.png"`, ""},
		{"data/foes/yeti/a.json", `"left-%d.png"`, "foes/yeti/left-0"},
		{"data/a.json", `"left-0.png"`, "left-0"},
		{"data/a.json", `"ok.png"`, ""},
		{"data/a.json", `"ui/ok.png"`, "base/ui/ok"},
		{"data/a.json", `"ui/bar_top"`, "mod/ui/bar_top"},
		{"data/one/src/scenes/a.json", `"art/sky.png"`, "one/src/art/sky"},
		{"data/one/a.json", `"src/art/sky.png"`, "one/src/art/sky"},
		{"data/one/scenes/a.json", `"src/art/sky.png"`, "one/src/art/sky two/src/art/sky"},
		{"data/a.json", `{"icon": "bar_top"}`, "mod/ui/bar_top"},
		{"data/a.py", `g(f"ui/key_{n:d}.png")`, "mod/ui/key_7"},
		{"data/a.js", `load.setPath("art/mod/ui"); load.image("yes", "ok.png")`, "mod/ui/ok"},
		{"data/a.js", `start = "mod/ui/bar_"; f(start + "top.png")`, "mod/ui/bar_top"},
		{"data/a.js", "dir = 'foes/imp'; f(`${dir}/left-0.png`)", "foes/imp/left-0"},
	} {
		if got := placed(checkGame(t, ids, Game{Roots: []string{"data", "art/base"}, NamedIn: []string{"icon"}}, c.file, c.text)); got != c.want {
			t.Errorf("in %s, %s names %q, want %q", c.file, c.text, got, c.want)
		}
	}
}
