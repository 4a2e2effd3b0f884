package viewer

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/propmaster/propmaster/reports/internal/site"
)

// reporter is a Project that can make each of the site's files by itself, and whose open pages follow its files.
type reporter interface {
	// Revision is like Stamp, for all that the site shows.
	Revision() string
	Report(revision string, links ...site.Link) (*site.Report, error)
}

// desk is a Project that takes changes, at the addresses under /desk/. Its handler is nil if it takes none.
type desk interface{ Desk() http.Handler }

// report is the site, as the files were when a page was last asked for.
type report struct {
	mutex    sync.Mutex
	revision string
	open     func(ctx context.Context, name string) ([]byte, error)
}

// revisionOf changes at midnight too, when props become overdue.
func revisionOf(p Project) string {
	stamp := p.Stamp
	if live, ok := p.(reporter); ok {
		stamp = live.Revision
	}
	sum := sha256.Sum256([]byte(stamp() + time.Now().Format(time.DateOnly)))
	return hex.EncodeToString(sum[:8])
}

// current reads the project again only for a page, so that a page's pictures are those that it was made with.
func (r *report) current(ctx context.Context, p Project, forPage bool) (func(context.Context, string) ([]byte, error), error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.open != nil && !forPage {
		return r.open, nil
	}
	revision := revisionOf(p)
	if revision == r.revision {
		return r.open, nil
	}
	if live, ok := p.(reporter); ok {
		made, err := live.Report(revision, mapLink, walkLink)
		if err != nil {
			return nil, err
		}
		r.open = made.File
	} else {
		files, err := p.Site(ctx, mapLink, walkLink)
		if err != nil {
			return nil, err
		}
		r.open = func(_ context.Context, name string) ([]byte, error) { return files[name], nil }
	}
	r.revision = revision
	return r.open, nil
}

func (r *report) file(ctx context.Context, p Project, name string) ([]byte, error) {
	open, err := r.current(ctx, p, site.IsPage(name))
	if err != nil {
		return nil, err
	}
	// Another page may be waiting for the same work, so it goes on if this one is closed.
	return open(context.WithoutCancel(ctx), name)
}

func (v *viewer) serveRevision(w http.ResponseWriter, _ *http.Request) {
	sendJSON(w, map[string]string{"revision": revisionOf(v.project)})
}

func (v *viewer) serveReport(w http.ResponseWriter, r *http.Request) {
	name := strings.TrimPrefix(r.URL.Path, "/")
	if name == site.StyleFile { // the map needs it even while the order has errors
		send(w, ".css", site.Style())
		return
	}
	switch data, err := v.report.file(r.Context(), v.project, name); {
	case err != nil && site.IsPage(name):
		http.Error(w, "The report cannot be made. Fix this, and load the page again:\n\n"+err.Error(), http.StatusServiceUnavailable)
	case data == nil:
		http.NotFound(w, r)
	default:
		send(w, path.Ext(name), data)
	}
}
