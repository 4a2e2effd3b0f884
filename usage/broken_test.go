package usage

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func broken(r *Report) string {
	var found []string
	for _, f := range r.Findings {
		if f.Kind == brokenReference {
			found = append(found, f.Reason+":"+f.ID)
		}
	}
	return strings.Join(found, " ")
}

func TestWhichReferencesAreBroken(t *testing.T) {
	const ids = "oak barrel stone crate lantern bench>pew !elm tree_fir>fir tree_ash !tree_yew !rock_a !rock_b ui/ok"
	game := Game{Roots: []string{"."}, ArtFolders: []string{"game/packed"}, ExportNames: []string{"atlas"}, NamedIn: []string{"icon", "add.image:4"}}
	for code, want := range map[string]string{
		`f("bench"); f("art/bench.png"); f("pew")`: "renamed:bench renamed:bench",
		`f("elm") // "elm"`:                        "cut:elm",
		`f("scenes/elm.tscn")`:                     "",
		`f("packed/atlas.sprites/elm.tres")`:       "cut:elm",
		`load("bench", "art/pew.png"); f("bench")`: "",

		`f("tree_" + kind)`:           "renamed:tree_fir",
		`f("tree_" + kind); f("fir")`: "",
		`f("rock_" + kind)`:           "cut:rock_a cut:rock_b",

		`f("barel", "barrle", "barrell")`:                  "misspelt:barel misspelt:barrle misspelt:barrell",
		`f("store", "create", "rate", "barrels", "oat")`:   "",
		`f("lantorn", "kantern", "crte", "lib/barel")`:     "misspelt:lantorn",
		`f("lantorn"); g("lantern")`:                       "",
		`f("oak"); f("crate"); f("stome"); f("oka")`:       "misspelt:stome misspelt:oka",
		`f("art/oak.png", "art/well.png", "web/well.png")`: "misspelt:art/well",
		`f("art/oak.png", "art/logo.png")`:                 "",
		`f("ui/cancel.png", "ui/click.ogg")`:               "misspelt:ui/cancel",
		`f("packed/well.png", "packed/atlas-0.png")`:       "misspelt:packed/well",

		`add.image(1, 2, "sheet", "well"); x = {icon: ["gate", "none", "-1"]}`: "misspelt:well misspelt:gate",
	} {
		report := checkGame(t, ids, game, "game/a.js", code, "game/public/art/logo.png", "", "game/scenes/elm.tscn", "")
		if got := broken(report); got != want {
			t.Errorf("%s\n got: %s\nwant: %s", code, got, want)
		}
	}
}

func TestACutPropIsBrokenAlthoughItsSuffixesAreWanted(t *testing.T) {
	report := checkGame(t, "!ok ok_h", Game{Suffixes: []string{"_h"}}, "a.js", `f("ok")`)
	if broken(report) != "cut:ok" || placed(report) != "ok_h" {
		t.Errorf("broken: %s; placed: %s", broken(report), placed(report))
	}
}

func TestAWordThatManyFilesHaveIsNoMisspelling(t *testing.T) {
	const code = `f("socks")`
	if got := broken(checkGame(t, "stocks", Game{}, "a.js", code, "b.js", code)); got != "misspelt:socks misspelt:socks" {
		t.Errorf("in two files: %s", got)
	}
	if got := broken(checkGame(t, "stocks", Game{}, "a.js", code, "b.js", code, "c.js", code)); got != "" {
		t.Errorf("in three files: %s", got)
	}
}

func TestTheNearIndexFindsEveryNameThatIsOneEditAway(t *testing.T) {
	word := rapid.StringMatching(`[ab_]{3,7}`)
	rapid.Check(t, func(t *rapid.T) {
		typed := word.Draw(t, "typed")
		var x nearIndex
		want := map[string]bool{}
		for _, name := range rapid.SliceOfN(word, 50, 50).Draw(t, "names") {
			x.add(name)
			want[name] = editBetween(typed, name) != tooFar
		}
		for _, n := range x.find(typed) {
			delete(want, n.name)
		}
		for name, isNear := range want {
			if isNear {
				t.Fatalf("%s is not found", name)
			}
		}
	})
}
