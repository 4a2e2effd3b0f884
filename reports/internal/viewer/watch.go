package viewer

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/propmaster/propmaster/dress"
	"github.com/propmaster/propmaster/internal/diag"
)

// Files are watched by their sizes and times, and only while a page is waiting. Unlike the system's notices, that
// works on shared and mounted folders, and however an editor saves.
const (
	lookEvery   = 40 * time.Millisecond
	settleFor   = 15 * time.Millisecond
	slowAfter   = 500 * time.Millisecond
	longestWait = 25 * time.Second
)

// watch follows one world.
type watch struct {
	world string

	loading sync.Mutex
	stamp   string
	// memory lets each plan keep what a save has not changed.
	memory dress.Memory

	mutex sync.Mutex
	state state
}

// state is what the page is told after each save.
type state struct {
	Revision string    `json:"revision"`
	Folder   string    `json:"folder"`
	World    string    `json:"world"`
	Worlds   []string  `json:"worlds"`
	Problems []problem `json:"problems"`
	// MoreProblems counts those that are not listed.
	MoreProblems int `json:"moreProblems"`
	// Map is from the last files that had no error, and Before from the last that differed from those.
	Map    *version `json:"map"`
	Before *version `json:"before"`
}

// watchOf makes no watch for a name that is no world's, but keeps that of a world that has gone for now.
func (v *viewer) watchOf(world string) *watch {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	if v.watches[world] == nil || world == "" {
		if worlds := v.project.Worlds(); !slices.Contains(worlds, world) {
			world = append(worlds, "")[0]
		}
	}
	if v.watches[world] == nil {
		v.watches[world] = &watch{world: world}
	}
	return v.watches[world]
}

// serveState answers as soon as the state is other than the revision that the page has seen. If the files are slow to
// read and the page asks to be told of that, it answers 202 meanwhile.
func (v *viewer) serveState(w http.ResponseWriter, r *http.Request) {
	watch := v.watchOf(r.FormValue("world"))
	for end := time.Now().Add(longestWait); ; time.Sleep(lookEvery) {
		var slow <-chan time.Time
		if r.Form.Has("tell") {
			slow = time.After(slowAfter)
		}
		read := make(chan struct{})
		go func() {
			defer close(read)
			v.refresh(r.Context(), watch)
		}()
		select {
		case <-slow:
			w.WriteHeader(http.StatusAccepted)
			return
		case <-read:
		}
		if now := watch.current(); now.Revision != r.FormValue("seen") || time.Now().After(end) || r.Context().Err() != nil {
			sendJSON(w, now)
			return
		}
	}
}

func (w *watch) current() state {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.state
}

// refresh reads the files again if they have changed.
func (v *viewer) refresh(ctx context.Context, w *watch) {
	w.loading.Lock()
	defer w.loading.Unlock()
	stamp := v.project.Stamp()
	// An editor may empty a file before it writes it, and a checkout writes many.
	for ; stamp != w.stamp && ctx.Err() == nil; stamp = v.project.Stamp() {
		time.Sleep(settleFor)
		if v.project.Stamp() == stamp {
			next := v.load(context.WithoutCancel(ctx), w)
			w.mutex.Lock()
			w.stamp = stamp
			w.state = next
			w.mutex.Unlock()
			return
		}
	}
}

func (v *viewer) load(ctx context.Context, w *watch) state {
	world := w.world
	last := w.current()
	// The clock keeps a page that outlives its server from taking the next one's revisions for its own.
	revision := strconv.FormatInt(time.Now().UnixNano(), 36)
	next := state{Revision: revision, Folder: v.project.Folder(), World: world, Map: last.Map, Before: last.Before}
	var made *version
	draft, diags, err := v.project.Draft(world)
	if err == nil {
		draft.Options.Memory = &w.memory
		made, err = newVersion(ctx, revision, draft, v.project, v.cache)
	}
	if faults, ok := errors.AsType[diag.List](err); ok {
		diags = append(diags, faults...)
	} else if err != nil {
		diags.Errorf(diag.Pos{}, "%v", err)
	} else {
		next.Map = made
		if last.Map != nil && !made.looksLike(last.Map) {
			next.Before = last.Map
		}
	}
	next.Worlds = append([]string{}, v.project.Worlds()...)
	next.Problems, next.MoreProblems = quote(v.project, diags)
	return next
}

// version returns the map that the page asks about, or nil if it has been replaced.
func (w *watch) version(id string) *version {
	now := w.current()
	if now.Before != nil && now.Before.ID == id {
		return now.Before
	} else if now.Map != nil && now.Map.ID == cmp.Or(id, now.Map.ID) {
		return now.Map
	}
	return nil
}
