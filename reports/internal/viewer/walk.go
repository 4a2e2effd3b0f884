package viewer

import (
	"cmp"
	"context"
	"errors"
	"image"
	"net/http"
	"net/url"
	"path"
	"sync"

	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/reports/internal/site"
	"github.com/propmaster/propmaster/reports/internal/web"
)

var walkLink = site.Link{Title: "Walk", Href: "walk/"}

// walks serves a web export of each world, whose regions are baked as they are asked for.
type walks struct {
	*viewer

	mutex   sync.Mutex
	byWorld map[string]*walk
}

// walk is the export of one version. It stays until a page asks for the index again, so a save does not disturb one who walks.
type walk struct {
	*web.Export
	version *version
}

func (v *viewer) handleWalks(mux *http.ServeMux) {
	w := &walks{viewer: v, byWorld: map[string]*walk{}}
	mux.HandleFunc("GET /walk/{$}", w.serveStart)
	mux.HandleFunc("GET /walk/{world}/{file...}", w.serveFile)
	mux.HandleFunc("GET /web/client/{file}", func(w http.ResponseWriter, r *http.Request) {
		sendFound(w, r, r.URL.Path, web.ClientFile(r.PathValue("file")))
	})
}

func sendFound(w http.ResponseWriter, r *http.Request, name string, data []byte) {
	if len(data) == 0 {
		http.NotFound(w, r)
		return
	}
	send(w, path.Ext(name), data)
}

func (w *walks) serveStart(reply http.ResponseWriter, r *http.Request) {
	world := w.watchOf(r.FormValue("world")).world
	if world == "" {
		http.Error(reply, "This project has no world to walk in. Make one with: propmaster world generate", http.StatusNotFound)
		return
	}
	http.Redirect(reply, r, "/walk/"+url.PathEscape(world)+"/", http.StatusFound)
}

func (w *walks) serveFile(reply http.ResponseWriter, r *http.Request) {
	name := cmp.Or(r.PathValue("file"), "index.html")
	watch := w.watchOf(r.PathValue("world"))
	if watch.world != r.PathValue("world") {
		http.NotFound(reply, r)
		return
	}
	if data := web.PageFiles()[name]; data != nil {
		send(reply, path.Ext(name), data)
		return
	}
	current, err := w.current(r.Context(), watch, name == web.IndexFile)
	var data []byte
	if err == nil {
		data, err = current.File(r.Context(), name, func(tiles image.Rectangle) (*statics.Bake, error) {
			p, err := current.version.part(r.Context(), tiles)
			return p.Bake, err
		})
	}
	if err != nil {
		http.Error(reply, err.Error(), http.StatusServiceUnavailable)
		return
	}
	sendFound(reply, r, name, data)
}

// current returns a world's export. If it is to be fresh, the project's files are read again first.
func (w *walks) current(ctx context.Context, watch *watch, fresh bool) (*walk, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	last := w.byWorld[watch.world]
	if last != nil && !fresh {
		return last, nil
	}
	w.refresh(ctx, watch)
	now := watch.current()
	for _, p := range now.Problems {
		if p.Severity == diag.Error {
			return nil, errors.New(p.String())
		}
	}
	if now.Map == nil {
		return nil, errors.New("the world cannot be read: the map says why")
	} else if last != nil && last.version == now.Map {
		return last, nil
	}
	scene := now.Map.draft.Scene
	export, err := web.New(context.WithoutCancel(ctx), &scene, scene.World.Bounds, nil)
	if err != nil {
		return nil, err
	}
	w.byWorld[watch.world] = &walk{export, now.Map}
	return w.byWorld[watch.world], nil
}
