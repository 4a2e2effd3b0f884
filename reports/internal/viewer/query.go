package viewer

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/reports/internal/picture"
)

// query is a question about one version of a map. Its readers keep the first fault, and give a value that is safe.
type query struct {
	*version
	url.Values
	fault error
}

// answer returns a file, or something to encode as JSON.
type answer func(ctx context.Context, q *query) (any, error)

type file struct {
	extension string
	data      []byte
}

func (v *viewer) answering(answer answer) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		q := &query{Values: r.URL.Query()}
		q.version = v.watchOf(q.Get("world")).version(q.Get("version"))
		if q.version == nil {
			http.Error(w, "the files have changed since", http.StatusGone)
			return
		}
		result, err := answer(r.Context(), q)
		switch f, isFile := result.(file); {
		case q.fault != nil:
			http.Error(w, q.fault.Error(), http.StatusBadRequest)
		case err != nil:
			http.Error(w, err.Error(), http.StatusInternalServerError)
		case isFile:
			send(w, f.extension, f.data)
		default:
			sendJSON(w, result)
		}
	}
}

func sendJSON(w http.ResponseWriter, value any) {
	data, err := json.Marshal(value)
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	send(w, ".json", data)
}

func (q *query) refuse(format string, args ...any) {
	q.fault = errors.Join(q.fault, fmt.Errorf(format, args...))
}

func (q *query) number(name string, lo, hi int) int {
	n, err := strconv.Atoi(q.Get(name))
	if err != nil || n < lo || n > hi {
		q.refuse("%s is a whole number from %d to %d", name, lo, hi)
		return lo
	}
	return n
}

func (q *query) point(limit int) image.Point {
	return image.Pt(q.number("x", -limit, limit), q.number("y", -limit, limit))
}

// farthest bounds a pixel's coordinates, beyond any world.
const farthest = 1 << 29

// frame reads a rectangle of pixels at the query's level, no larger than a screen.
func (q *query) frame() image.Rectangle {
	const widest = 16384
	return image.Rect(0, 0, q.number("w", 1, widest), q.number("h", 1, widest)).Add(q.point(farthest))
}

// hidden reads the rules to leave out: those named by hide, or all but those named by only.
func (q *query) hidden() []bool {
	hidden := make([]bool, len(q.Rules))
	for i, r := range q.Rules {
		hidden[i] = slices.Contains(q.Values["hide"], r.Name) || q.Has("only") && !slices.Contains(q.Values["only"], r.Name)
	}
	return hidden
}

// shot reads the level, and what to show in a frame.
func (q *query) shot(ctx context.Context, frame image.Rectangle) picture.Shot {
	level := q.number("level", 0, levels-1)
	shot := picture.Shot{Frame: frame, Zoom: zoomOf(level), Hidden: q.hidden(), Blocking: q.Has("blocking"), Detail: q.Has("detail")}
	if q.fault == nil && level < q.BakedLevels {
		shot.Bake = func(tiles image.Rectangle) (*statics.Bake, error) {
			p, err := q.part(ctx, tiles)
			return p.Bake, err
		}
	}
	return shot
}
