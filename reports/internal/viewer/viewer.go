// Package viewer serves the report with a map that follows a project's files as they are saved.
//
// The server draws the map, in square pictures, with the code that draws a stored bake. The page lays them out,
// and asks what stands where. Nothing here writes a file: a project that takes changes brings its own handler for them.
package viewer

import (
	"context"
	"io/fs"
	"net"
	"net/http"
	"strings"
	"sync"

	"github.com/propmaster/propmaster/dress"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/reports/internal/picture"
	"github.com/propmaster/propmaster/reports/internal/site"
)

// Project is the project that a viewer follows. Its methods are called from several goroutines.
type Project interface {
	// FS opens the files that diagnostics and rules name, so that their lines can be quoted.
	fs.FS
	// Folder returns the absolute path from which those names start.
	Folder() string
	// Stamp returns a text that changes whenever one of the files does. It is called many times a second.
	Stamp() string
	// Worlds names the worlds, the one to start with first.
	Worlds() []string
	// Draft reads a world and all that dresses it. The error may be diagnostics.
	Draft(world string) (*Draft, diag.List, error)
	// Site returns the report's files, with some links added to its menu.
	Site(ctx context.Context, links ...site.Link) (map[string][]byte, error)
}

// Draft is a world that is ready to be baked.
type Draft struct {
	// Scene has no Bake.
	Scene picture.Scene
	// Dresser bakes the world, with the Options.
	Dresser *dress.Dresser
	Options dress.Options
	// RuleFiles names the files that the rules were read from, so that the viewer can quote them.
	RuleFiles []string
}

type viewer struct {
	project Project
	cache   picture.Cache
	report  report

	mutex   sync.Mutex
	watches map[string]*watch
}

// New returns the viewer's handler. It answers only requests that are addressed to this machine.
func New(p Project) http.Handler {
	v := &viewer{project: p, cache: picture.NewCache(), watches: map[string]*watch{}}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", v.serveStart)
	mux.HandleFunc("GET /"+mapLink.Href, v.serveMap)
	mux.HandleFunc("GET /map/{file}", serveStatic)
	v.handleWalks(mux)
	mux.HandleFunc("GET /api/state", v.serveState)
	for name, answer := range map[string]answer{
		"tile": tile, "sprite": sprite, "pick": pick, "explain": explain, "counts": counts, "find": find, "source": source, "life": life,
	} {
		mux.Handle("GET /api/"+name, v.answering(answer))
	}
	mux.HandleFunc("GET /api/revision", v.serveRevision)
	if d, ok := p.(desk); ok && d.Desk() != nil {
		mux.Handle("GET /desk/", d.Desk())
		mux.Handle("POST /desk/", d.Desk())
	}
	mux.HandleFunc("GET /", v.serveReport)
	return guarded(mux)
}

// guarded keeps other sites' pages from reading a team's unreleased art through the designer's browser.
func guarded(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; base-uri 'none'; frame-ancestors 'none'")
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Cache-Control", "no-store")
		switch from := r.Header.Get("Sec-Fetch-Site"); {
		case !isLocal(r.Host):
			http.Error(w, "the viewer answers only at localhost, 127.0.0.1 or [::1]", http.StatusForbidden)
		case strings.HasSuffix(from, "-site") && r.Header.Get("Sec-Fetch-Dest") != "document":
			http.Error(w, "other sites may link to the viewer, but not load parts of it", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// isLocal takes any port, since a tunnel may have changed it. It takes no other name: its owner could point it here.
func isLocal(host string) bool {
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	return strings.EqualFold(host, "localhost") || host == "127.0.0.1" || host == "::1" || host == "[::1]"
}
