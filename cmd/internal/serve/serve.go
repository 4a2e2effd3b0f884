// Package serve is the job of serving a project's site and live map, which follow its files.
package serve

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/propmaster/propmaster/cmd/internal/bake"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/reports"
)

// DefaultPort is where the viewer listens unless it is taken.
const DefaultPort = 7767

// Listen takes a port on the loopback address. For the default, the next few will do.
func Listen(port int) (net.Listener, error) {
	const spare = 20
	for try := port; ; try++ {
		listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(try)))
		if err == nil {
			return listener, nil
		} else if port != DefaultPort || try == port+spare {
			return nil, fmt.Errorf("%w; choose another port with --port, or 0 for any", err)
		}
	}
}

// Viewer returns the live viewer's handler. The request may name the world to start with, and a seed.
func Viewer(p *project.Project, r bake.Request) (http.Handler, error) {
	if err := checkServable(p, r); err != nil {
		return nil, err
	}
	return reports.Viewer(&watched{request: r, last: p, named: map[string]bool{}}), nil
}

// ReviewDesk is Viewer with a review page that takes verdicts and uploads. Call finish when the server has stopped.
func ReviewDesk(p *project.Project, r bake.Request, settings Desk) (handler http.Handler, finish func(), err error) {
	if err := checkServable(p, r); err != nil {
		return nil, nil, err
	}
	if _, _, err := p.Order(); errors.Is(err, project.ErrNoOrder) {
		return nil, nil, err
	}
	d := newDesk(p.Root, settings)
	return reports.Viewer(&watched{request: r, last: p, named: map[string]bool{}, desk: d}), d.close, nil
}

func checkServable(p *project.Project, r bake.Request) error {
	if r.World != "" {
		if _, err := p.ChooseWorld(r.World); err != nil {
			return err
		}
	}
	// A folder with neither an order nor a world is most likely the wrong folder.
	if worlds, _ := p.WorldNames(); len(worlds) == 0 {
		if _, _, err := p.Order(); errors.Is(err, project.ErrNoOrder) {
			return err
		}
	}
	return nil
}

// Serve answers requests until the context ends.
func Serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second}
	// A desk finishes its own writes, so there is nothing to wait for here.
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
