package serve_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

var ownRoutes = []string{
	"/map.html", "/map/main.js", "/map/map.css", "/site.css", "/index.html", "/gallery.html", "/review.html", "/review.json", "/api/revision",
	"/api/state", "/api/tile?level=0&x=0&y=12",
	"/api/sprite?prop=oak", "/api/pick?level=0&x=0&y=3200", "/api/explain?x=100&y=100", "/api/counts?level=2&x=0&y=0&w=900&h=900",
	"/api/find?prop=well&x=0&y=0", "/api/source?rule=woods", "/api/life?level=0&x=-500&y=3000&w=1000&h=800",
}

func TestOnlyThisMachineIsAnswered(t *testing.T) {
	s := newProject(t).deliver().start()
	s.next(state{})
	if !strings.HasPrefix(s.url, "http://127.0.0.1:") {
		t.Errorf("the viewer listens at %s", s.url)
	}
	for host, want := range map[string]int{
		"localhost": 200, "LocalHost:9000": 200, "127.0.0.1:80": 200, "[::1]:7767": 200, "[::1]": 200,
		"studio.example": 403, "studio.example:7767": 403, "localhost.studio.example": 403, "127.0.0.1.studio.example:7767": 403, "192.0.2.1:7767": 403,
	} {
		for _, route := range ownRoutes {
			if got := s.send(http.MethodGet, route, func(r *http.Request) { r.Host = host }); got.status != want {
				t.Errorf("%s at %s gives %d, want %d", route, host, got.status, want)
			}
		}
	}
	for from, want := range map[[2]string]int{
		{"same-origin", "image"}: 200, {"none", "document"}: 200, {"cross-site", "document"}: 200,
		{"cross-site", "image"}: 403, {"same-site", "empty"}: 403, {"cross-site", "iframe"}: 403,
	} {
		got := s.send(http.MethodGet, "/api/sprite?prop=oak", func(r *http.Request) {
			r.Header.Set("Sec-Fetch-Site", from[0])
			r.Header.Set("Sec-Fetch-Dest", from[1])
		})
		if got.status != want {
			t.Errorf("a request from %v gives %d, want %d", from, got.status, want)
		}
	}
}

func listing(root string) (files string) {
	must(0, filepath.WalkDir(root, func(path string, e fs.DirEntry, err error) error {
		info := must(e.Info())
		files += fmt.Sprintln(path, info.Size(), info.ModTime())
		return err
	}))
	return files
}

func TestItServesItsOwnRoutesAndWritesNothing(t *testing.T) {
	s := newProject(t).deliver()
	s.save("propmaster.yaml", "version: 1\n")
	s.save("build/site/notes.html", "private")
	before := listing(s.root)
	s.start().next(state{})
	for _, route := range ownRoutes {
		if got := s.send(http.MethodGet, route, nil); got.status != 200 || got.header.Get("Content-Type") == "" || !strings.Contains(got.header.Get("Content-Security-Policy"), "default-src 'self'") {
			t.Errorf("%s gives %d with %v", route, got.status, got.header)
		}
		for _, method := range []string{http.MethodPost, http.MethodPut, http.MethodDelete} {
			if got := s.send(method, route, nil); got.status != http.StatusMethodNotAllowed {
				t.Errorf("%s %s gives %d", method, route, got.status)
			}
		}
	}
	for _, path := range []string{
		"/propmaster.yaml", "/" + rulesFile, "/build/site/notes.html", "/notes.html", "/assets/catalog/catalog.json", "/atlas/", "/atlas/../catalog.json",
		"/atlas/..%2Fcatalog.json", "/map/", "/map/..%2Fmap.html", "/map/../propmaster.yaml", "/map/%2E", "/api/", "/desk/tracker.xlsx",
		"/api/file?name=propmaster.yaml",
	} {
		if got := s.send(http.MethodGet, path, nil); got.status != http.StatusNotFound {
			t.Errorf("%s gives %d: %.80s", path, got.status, got.body)
		}
	}
	// Whatever a page links to or loads is there.
	for _, page := range []string{"/", "/index.html", "/review.html", "/gallery.html", "/sheets.html", "/atlas.html"} {
		text := string(s.get(page))
		for _, link := range regexp.MustCompile(`(?:href="|src="|url\(')([\w/.-]+)["'#]`).FindAllStringSubmatch(text, -1) {
			s.get("/" + link[1])
		}
		if !strings.Contains(text, `href="map.html"`) || !strings.Contains(text, `href="gallery.html"`) {
			t.Errorf("%s lacks the menu", page)
		}
	}
	if after := listing(s.root); after != before {
		t.Errorf("the project was\n%s\nand is\n%s", before, after)
	}
}

func TestBadQuestionsAreRefused(t *testing.T) {
	s := newProject(t).start()
	s.next(state{})
	for path, want := range map[string]string{
		"/api/tile?level=-1&x=0&y=0":                  "400 level is a whole number from 0 to 23",
		"/api/tile?level=0&x=99999999999&y=0":         "400 x is a whole number",
		"/api/tile?level=0&x=0&y=0&version=old":       "410 the files have changed",
		"/api/pick?level=0&x=1.5&y=0":                 "400 x is a whole number",
		"/api/explain?x=260&y=0":                      "400 x is a whole number from 0 to 259",
		"/api/counts?level=0&x=0&y=0&w=0&h=1":         "400 w is a whole number",
		"/api/life?level=0&x=0&y=0&w=1&h=99999":       "400 h is a whole number",
		"/api/find?x=0&y=0&rule=none":                 `400 no rule is called "none"`,
		"/api/sprite?prop=..%2F..%2Fpropmaster.yaml":  `400 no prop is called "../../propmaster.yaml"`,
		"/api/tile?level=23&x=2097152&y=-2097152":     "200 ",
		"/api/tile?level=0&x=-2097152&y=2097152&heat": "200 ",
		"/api/source?rule=propmaster.yaml":            "200 []",
	} {
		if got := s.send(http.MethodGet, path, nil); !strings.HasPrefix(fmt.Sprintf("%d %s", got.status, got.body), want) {
			t.Errorf("%s gives %d %.80q, want %s", path, got.status, got.body, want)
		}
	}
}

func TestUsersTextStaysText(t *testing.T) {
	s := newProject(t)
	if runtime.GOOS != "windows" {
		root := filepath.Join(filepath.Dir(s.root), markup)
		must(0, os.Rename(s.root, root))
		s.root = root
	}
	s.start().next(state{})
	check := func(path string) {
		got := s.send(http.MethodGet, path, nil)
		plain := strings.HasPrefix(got.header.Get("Content-Type"), "text/plain") && got.header.Get("X-Content-Type-Options") == "nosniff"
		if !bytes.Contains(got.body, []byte("onerror")) && runtime.GOOS != "windows" || bytes.Contains(got.body, []byte("<img src=x")) && !plain {
			t.Errorf("%s gives %v\n%s", path, got.header, got.body)
		}
	}
	for _, path := range []string{"/map.html", "/gallery.html", "/review.html", "/api/state", "/api/source?rule=woods", "/api/sprite?prop=%3Cimg+src%3Dx+onerror%3E"} {
		check(path)
	}
	s.edit(orderFile, "8 m", markup)
	check("/index.html")
}
