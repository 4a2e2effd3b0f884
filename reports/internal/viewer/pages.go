package viewer

import (
	"bytes"
	"embed"
	"io/fs"
	"net/http"
	"path"
	"path/filepath"
	"strconv"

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
	".json": "application/json", ".png": "image/png", ".bin": "application/octet-stream", ".rgba": "application/octet-stream",
	".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".gif": "image/gif", ".webp": "image/webp",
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
	if err := site.WritePage(&page, filepath.Base(v.project.Folder()), mapLink, mapPage, walkLink); err != nil {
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
