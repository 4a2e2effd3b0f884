package viewer

import (
	"bytes"
	"context"
	"embed"
	"io/fs"
	"net/http"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"github.com/propmaster/propmaster/reports/internal/site"
)

//go:embed static
var embedded embed.FS

//go:embed map.html
var mapPage string

var mapLink = site.Link{Title: "Map", Href: "map.html"}

// contentTypes is used in place of the system's table, which on some machines calls scripts plain text.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8",
	".json": "application/json", ".png": "image/png", ".rgba": "application/octet-stream",
}

func send(w http.ResponseWriter, extension string, data []byte) {
	w.Header().Set("Content-Type", contentTypes[extension])
	w.Header().Set("Content-Length", strconv.Itoa(len(data)))
	_, _ = w.Write(data) // the page has gone, or no longer wants it
}

func (v *viewer) serveStart(w http.ResponseWriter, r *http.Request) {
	page := "/" + mapLink.Href
	if len(v.project.Worlds()) == 0 {
		page = "/index.html"
	}
	http.Redirect(w, r, page, http.StatusFound)
}

func (v *viewer) serveMap(w http.ResponseWriter, _ *http.Request) {
	var page bytes.Buffer
	if err := site.WritePage(&page, filepath.Base(v.project.Folder()), mapLink, mapPage); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	send(w, ".html", page.Bytes())
}

func serveStatic(w http.ResponseWriter, r *http.Request) {
	data, err := fs.ReadFile(embedded, "static/"+r.PathValue("file"))
	if err != nil {
		http.NotFound(w, r)
		return
	}
	send(w, path.Ext(r.URL.Path), data)
}

// report is the static site, as it was last built.
type report struct {
	mutex sync.Mutex
	stamp string
	files map[string][]byte
}

// file builds the site again only for a page, so that a page's pictures are those that it was built with.
func (r *report) file(ctx context.Context, p Project, name string) ([]byte, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.files == nil || site.IsPage(name) {
		if stamp := p.Stamp(); r.files == nil || stamp != r.stamp {
			files, err := p.Site(ctx, mapLink)
			if err != nil {
				return nil, err
			}
			r.stamp = stamp
			r.files = files
		}
	}
	return r.files[name], nil
}

func (v *viewer) serveReport(w http.ResponseWriter, r *http.Request) {
	name := strings.TrimPrefix(r.URL.Path, "/")
	if name == site.StyleFile { // the map needs it even while the order has errors
		send(w, ".css", site.Style())
		return
	}
	switch data, err := v.report.file(r.Context(), v.project, name); {
	case err != nil && site.IsPage(name):
		http.Error(w, "The report cannot be made. Mend this, and load the page again:\n\n"+err.Error(), http.StatusServiceUnavailable)
	case data == nil:
		http.NotFound(w, r)
	default:
		send(w, path.Ext(name), data)
	}
}
