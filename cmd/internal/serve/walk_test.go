package serve_test

import (
	"bytes"
	"net/http"
	"testing"
)

func TestTheWalkIsOfferedBesideTheMap(t *testing.T) {
	s := newProject(t).start()
	for _, page := range []string{"/map.html", "/index.html"} {
		if !bytes.Contains(s.get(page), []byte(`<a href="walk/">Walk</a>`)) {
			t.Errorf("the menu of %s has no Walk", page)
		}
	}
	if !bytes.Contains(s.get("/walk/"), []byte(`src="walk.js"`)) {
		t.Error("/walk/ does not lead to the page")
	}
	type index struct {
		Stamp uint32
		Props []struct{ Missing bool }
	}
	bare := ask[index](s, "/walk/main/world.json")
	regions := s.get("/walk/main/regions/0_0.bin")
	for _, path := range []string{"/walk/caves/", "/walk/main/regions/1_0.bin", "/walk/main/regions/-1_0.bin", "/walk/main/extra-99.png", "/web/client/none.js"} {
		if status := s.send(http.MethodGet, path, nil).status; status != http.StatusNotFound {
			t.Errorf("%s gives %d", path, status)
		}
	}

	// A save changes nothing under the feet of one who walks, until the page is loaded again.
	s.deliver().edit(rulesFile, "density: 0.1}", "density: 0.3}")
	if !bytes.Equal(s.get("/walk/main/regions/0_0.bin"), regions) {
		t.Error("the regions changed before the index was asked for")
	}
	fresh := ask[index](s, "/walk/main/world.json")
	if fresh.Stamp == bare.Stamp || bytes.Equal(s.get("/walk/main/regions/0_0.bin")[8:], regions[8:]) {
		t.Error("the saved rule is not in the regions")
	}
	if !bare.Props[0].Missing || fresh.Props[0].Missing {
		t.Error("the first prop must lack art until it is delivered")
	}
}
