package serve_test

import (
	"bytes"
	"image"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// aTile is a picture of the meadow.
const aTile = "/api/tile?level=1&x=0&y=6"

func TestEachKindOfSaveIsFollowed(t *testing.T) {
	s := newProject(t).start()
	last := s.next(state{})
	for _, step := range []struct {
		what string
		save func()
	}{
		{"a rule", func() { s.edit(rulesFile, "density: 0.1}", "density: 0.2}") }},
		{"a new file of rules", func() { s.save("assets/rules/more/new.yml", "rules: {spares: {scatter: spare, density: 0.1}}") }},
		{"the order", func() { s.edit(orderFile, "0.3 m,no", "0.3 m,yes") }},
		{"a file taken away", func() { must(0, os.RemoveAll(filepath.Join(s.root, "assets/rules/more"))) }},
		{"the catalog", func() { s.deliver() }},
		{"the terrain", func() { s.save("assets/worlds/main/terrain.png", encode(worldSize, forest, meadow)) }},
		{"the world", func() {
			s.save("maps/land.png", encode(worldSize, meadow, meadow))
			s.edit(worldFile, "terrain.png", "../../../maps/land.png")
		}},
		{"a world's file that lies elsewhere", func() { s.save("maps/land.png", encode(worldSize, forest, forest)) }},
		{"hand edits", func() { s.save("assets/worlds/main/overrides.yaml", "pin: [{prop: well, at: [108, 100]}]") }},
		{"the settings", func() { s.save("propmaster.yaml", "tile: {projection: top-down, size: [16, 16]}") }},
		{"a file that an editor renames into place", func() {
			s.save("assets/rules/.valley.tmp", strings.Replace(rules, "density: 0.05", "density: 0.2", 1))
			must(0, os.Rename(filepath.Join(s.root, "assets/rules/.valley.tmp"), filepath.Join(s.root, rulesFile)))
		}},
	} {
		tile := aTile
		if !last.Map.Isometric {
			tile = "/api/tile?level=0&x=1&y=1"
		}
		before := s.get(tile)
		step.save()
		now := s.next(last)
		if len(now.Problems) > 0 || now.Before == nil || bytes.Equal(s.get(tile), before) {
			t.Fatalf("after saving %s, the picture is the same: %+v", step.what, now)
		}
		if !bytes.Equal(s.get(tile+"&version="+now.Before.ID), before) {
			t.Errorf("after saving %s, the picture from before is lost", step.what)
		}
		last = now
	}

	// A save that changes nothing on the map keeps what there is to compare with.
	s.edit(orderFile, "oak,,", "oak,Broad,")
	now := s.next(last)
	if now.Before.ID != last.Before.ID || !slices.Contains(now.Map.Props, struct{ ID, Description string }{"oak", "Broad"}) {
		t.Errorf("after a new description: %+v, before %+v", now.Map, now.Before)
	}
}

func TestAnErrorLeavesTheLastGoodPicture(t *testing.T) {
	s := newProject(t).deliver()
	s.save("propmaster.yaml", "version: 1\n")
	last := s.start().next(state{})
	picture := s.get(aTile)
	for _, fault := range []struct{ file, good, bad, message, line string }{
		{rulesFile, "density: 0.05", "densty: 0.05", `unknown key "densty"`, "    densty: 0.05"},
		{rulesFile, "scatter: poppy", "scatter: popy", `"popy"`, "  flowers: {scatter: popy, where: {terrain: meadow}, density: 0.1}"},
		{orderFile, "1x1,9 m", "wide,9 m", `"wide"`, "pine,,wide,9 m,yes"},
		{worldFile, "terrain.png", "gone.png", "no such file", ""},
		{"propmaster.yaml", "version: 1", "version: 99", "newer", "version: 99"},
	} {
		good := last.Map.ID
		s.edit(fault.file, fault.good, fault.bad)
		last = s.next(last)
		if len(last.Problems) == 0 || last.Map.ID != good || !bytes.Equal(s.get(aTile), picture) {
			t.Fatalf("with %q: %+v", fault.bad, last)
		}
		p := last.Problems[0]
		if p.Severity != "error" || !strings.Contains(p.Message, fault.message) || fault.line != "" && (p.File != fault.file || p.Excerpt.Lines[p.Line-p.Excerpt.First] != fault.line) {
			t.Errorf("with %q: %+v", fault.bad, p)
		}
		if text := s.get("/api/source?rule=woods"); !bytes.Contains(text, []byte("density: 0.05")) {
			t.Errorf("with %q, the map's rule reads %s", fault.bad, text)
		}
		s.edit(fault.file, fault.bad, fault.good)
		last = s.next(last)
		if len(last.Problems) > 0 {
			t.Fatalf("with %q mended: %+v", fault.bad, last.Problems)
		}
	}
}

func TestItStartsWithErrors(t *testing.T) {
	s := newProject(t)
	s.edit(orderFile, "pine,", "oak,")
	first := s.start().next(state{})
	if first.Map != nil || len(first.Problems) == 0 {
		t.Fatalf("the state is %+v", first)
	}
	s.get("/site.css")
	if got := s.send(http.MethodGet, "/gallery.html", nil); got.status != http.StatusServiceUnavailable || !bytes.Contains(got.body, []byte(orderFile+":3:")) {
		t.Errorf("the gallery gives %d %s", got.status, got.body)
	}
	s.save(orderFile, order+"added,,1x1,1 m,no\n")
	if s.next(first).Map == nil || !bytes.Contains(s.get("/gallery.html"), []byte(`data-id="added"`)) {
		t.Error("the mended order was not taken up")
	}
}

func TestWorldsComeAndGo(t *testing.T) {
	s := newProject(t)
	must(0, os.Rename(filepath.Join(s.root, "assets/worlds"), filepath.Join(s.root, "aside")))
	none := s.start().next(state{})
	if !bytes.Contains(s.get("/"), []byte("0 of 8 props done")) || none.Map != nil || !strings.Contains(none.Problems[0].Message, "world generate") {
		t.Fatalf("with no world, the state is %+v", none)
	}
	must(0, os.Rename(filepath.Join(s.root, "aside"), filepath.Join(s.root, "assets/worlds")))
	s.save("assets/worlds/caves/world.yaml", `terrain: {image: terrain.png, legend: {forest: "#306030"}}`)
	s.save("assets/worlds/caves/terrain.png", encode(image.Pt(20, 20), forest, forest))
	for asked, want := range map[string]struct {
		world string
		width int
	}{"": {"main", 260}, "caves": {"caves", 20}, "../caves": {"main", 260}} {
		got := s.next(state{World: asked, Revision: none.Revision})
		if got.World != want.world || got.Map.Width != want.width || !slices.Equal(got.Worlds, []string{"main", "caves"}) {
			t.Errorf("asked for %q, the state is %+v", asked, got)
		}
	}
	caves := s.next(state{World: "caves"})
	must(0, os.RemoveAll(filepath.Join(s.root, "assets/worlds/caves")))
	if gone := s.next(caves); gone.Map.ID != caves.Map.ID || !strings.Contains(gone.Problems[0].Message, `no world is called "caves"`) {
		t.Errorf("with its world gone, the state is %+v", gone)
	}
}

func TestRulesAreQuotedAsTheyWereSaved(t *testing.T) {
	type definition struct {
		Name, File string
		excerpt
	}
	want := []definition{
		{"woods", rulesFile, excerpt{4, []string{"  # Trees " + markup, "  woods:", "    scatter: $trees", "    where: {terrain: forest}", "    density: 0.05"}}},
		{"trees", rulesFile, excerpt{2, []string{"  trees: {oak: 3, pine: 1}"}}},
	}
	utf16 := []byte{0xff, 0xfe}
	for _, b := range []byte(rules) {
		utf16 = append(utf16, b, 0)
	}
	s := newProject(t).start()
	var last state
	for form, text := range map[string]string{"plain": rules, "Windows": "\ufeff" + strings.ReplaceAll(rules, "\n", "\r\n"), "UTF-16": string(utf16)} {
		s.save(rulesFile, text)
		last = s.next(last)
		got := ask[[]definition](s, "/api/source?rule=woods")
		if len(last.Problems) > 0 || !slices.EqualFunc(got, want, func(a, b definition) bool {
			return a.Name == b.Name && a.File == b.File && a.First == b.First && slices.Equal(a.Lines, b.Lines)
		}) {
			t.Errorf("from a %s file: %+v, %+v", form, got, last.Problems)
		}
	}
}
