package ids

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/propmaster/propmaster/internal/seeded"
)

func TestRead(t *testing.T) {
	for cell, want := range map[string]string{
		"crop_{wheat,rye}_{sprout, young}":    "crop_wheat_sprout|crop_wheat_young|crop_rye_sprout|crop_rye_young",
		"oak{,_{old,dead}}":                   "oak|oak_old|oak_dead",
		"stone_{9..11}":                       "stone_9|stone_10|stone_11",
		"stone_{09..11}":                      "stone_09|stone_10|stone_11",
		"rune_{a..c}":                         "rune_a|rune_b|rune_c",
		"trees/alder_01..02.png":              "trees/alder_01.png|trees/alder_02.png",
		"a_0 through a_2":                     "a_0|a_1|a_2",
		"a_0..a_2":                            "a_0|a_1|a_2",
		"a_1 … a_2":                           "a_1|a_2",
		"Rock 1 to 2":                         "Rock 1|Rock 2",
		"`x/a_0.png` – `a_1.png`":             "x/a_0.png|x/a_1.png",
		"`a_1` (tall), `b_2` and `c_{s,e}`":   "a_1|b_2|c_s|c_e",
		"oak, pine; elm\nash":                 "oak|pine|elm|ash",
		"a.png b.png":                         "a.png|b.png",
		"wall_s / wall_e":                     "wall_s|wall_e",
		"Oak Tree, Pine Tree":                 "Oak Tree|Pine Tree",
		"Barrel, large":                       "Barrel, large",
		"Salt and Pepper":                     "Salt and Pepper",
		"Stairs 2 to Cellar 3":                "Stairs 2 to Cellar 3",
		"Crate (broken, open)":                "Crate (broken, open)",
		"crate_big.png (the one from 2 to 3)": "crate_big.png",
		"007":                                 "007",
	} {
		if got, err := Read(cell); err != nil || strings.Join(got, "|") != want {
			t.Errorf("%q gave %q, %v; want %s", cell, got, err, want)
		}
	}
}

func TestReadRefuses(t *testing.T) {
	for cell, want := range map[string]string{
		"oak_{1..3":                       "do not pair up",
		"oak_1..3}":                       "do not pair up",
		"oak_{3..1}":                      "backwards",
		"oak_{1..x}":                      "no range",
		"oak_1 through elm_3":             "cannot count",
		"oak_{1..10001}":                  "10,000",
		"oak_{1..99999999999999999999}":   "10,000",
		"a_{1..1000}_{1..1000}_{1..1000}": "10,000",
		"oak_{kind}":                      "template",
		"blend_<a>.png":                   "template",
	} {
		if got, err := Read(cell); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %d names, %v; want an error with %q", cell, len(got), err, want)
		}
	}
}

func TestID(t *testing.T) {
	for _, c := range []struct{ name, stem, path string }{
		{`art\trees\Oak.PNG`, "Oak", "art/trees/Oak"},
		{"./barrel_v1.5", "barrel_v1.5", "barrel_v1.5"},
		{"../oak.png", "oak", ""},
		{"/oak", "oak", ""},
		{"trees/", "", ""},
	} {
		stem, _ := ID(c.name, false)
		path, _ := ID(c.name, true)
		if stem != c.stem || path != c.path {
			t.Errorf("%q gave %q and %q, want %q and %q", c.name, stem, path, c.stem, c.path)
		}
	}
	if _, err := ID("docs/style.md", false); !errors.Is(err, ErrNotArt) {
		t.Errorf("a document gave %v", err)
	}
}

func TestJoinReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		names := rapid.SliceOfNDistinct(rapid.StringMatching(`(art/)?(oak|Elm|Old Oak)(_old|_[0-9]{1,2}|_s| big)?(\.png)?`), 1, 5, rapid.ID).Draw(t, "names")
		if got, err := Read(Join(names)); err != nil || !slices.Equal(got, names) {
			t.Fatalf("%q reads back as %q, %v", Join(names), got, err)
		}
	})
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{"a_{1..3}_{s,e}", "`a_0` through `a_7`", "x/a_01..04.png, b (c)", "{{,},}{"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, cell string) {
		names, _ := Read(cell)
		if len(names) > MaxPerCell {
			t.Fatalf("%d names", len(names))
		}
		for _, name := range names {
			if id, err := ID(name, true); err == nil && (id == "" || id[0] == '/' || slices.Contains(strings.Split(id, "/"), "..")) {
				t.Fatalf("%q gave the id %q", name, id)
			}
		}
	})
}
