package serve_test

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/propmaster/propmaster/cmd/internal/bake"
	"github.com/propmaster/propmaster/cmd/internal/serve"
)

func TestPropsBecomeOverdueAtMidnight(t *testing.T) {
	s := newProject(t)
	synctest.Test(t, func(t *testing.T) {
		s.save(orderFile, "id,due\noak,"+time.Now().Format(time.DateOnly)+"\n")
		handler := must(serve.Viewer(s.project(), bake.Request{}))
		get := func(path string) string {
			reply := httptest.NewRecorder()
			handler.ServeHTTP(reply, httptest.NewRequest(http.MethodGet, "http://localhost"+path, nil))
			return reply.Body.String()
		}
		revision := get("/api/revision")
		before := get("/index.html")
		time.Sleep(24 * time.Hour)
		if strings.Contains(before, "was due on") || !strings.Contains(get("/index.html"), "was due on") || get("/api/revision") == revision {
			t.Error("the page and its revision must change with the day")
		}
	})
}

func TestAThumbnailsNameNeverShowsOtherPictures(t *testing.T) {
	s := newProject(t).deliver().startDesk()
	name := regexp.MustCompile(`thumbnails/\w+\.png`)
	old := "/" + string(name.Find(s.get("/gallery.html")))
	s.get(old)
	s.post("confirm", object{"ticket": s.postBytes("upload", form(map[string]string{"spare.png": block(9)}), nil).Preview.Ticket})
	s.get("/" + string(name.Find(s.get("/gallery.html"))))
	if got := s.send(http.MethodGet, old, nil); got.status != http.StatusNotFound {
		t.Errorf("the old name gives %d", got.status)
	}
}

func TestTheAtlasTellsWhereEachSpriteIs(t *testing.T) {
	s := newProject(t).deliver().startDesk()
	first := must(filepath.Glob(filepath.Join(s.root, "assets/catalog/pages/*.png")))
	s.post("confirm", object{"ticket": s.postBytes("upload", form(map[string]string{"all/oak.png": block(9)}), nil).Preview.Ticket})
	expect := func(page string, texts ...string) {
		t.Helper()
		for _, text := range texts {
			if !bytes.Contains(s.get(page), []byte(text)) {
				t.Errorf("%s lacks %s", page, text)
			}
		}
	}
	expect("/atlas.html", "Page 2", `id="sprite-oak"`, "oak, replaced (batch all)", "1 replaced")
	expect("/gallery.html", `href="atlas.html#sprite-oak">Atlas page `)
	must(0, os.Remove(first[0]))
	expect("/atlas.html", "This page is missing")
	expect("/gallery.html", " is missing</span>")
}
