package serve

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"sync"

	"github.com/propmaster/propmaster/cmd/internal/order"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/requests"
)

const (
	tokenHeader = "X-Propmaster-Token"
	// requestLimit is for a request that is no upload. It has room for a verdict on 100,000 props.
	requestLimit = 16 << 20
)

// Desk turns on the review page's buttons.
type Desk struct {
	// By is the name that verdicts are signed with, if not that of git's user.
	By string
	// UploadLimit is the most bytes in one upload, if not DefaultUploadLimit.
	UploadLimit int64
}

// desk takes the review page's changes. Each goes through the same job as its command.
type desk struct {
	Desk
	root string
	// token is new in each run. Only our own pages can read it.
	token string

	// mutex is held while the project is changed, so that the server does not stop halfway.
	mutex  sync.Mutex
	staged *upload
}

func newDesk(root string, settings Desk) *desk {
	if settings.UploadLimit == 0 {
		settings.UploadLimit = DefaultUploadLimit
	}
	return &desk{Desk: settings, root: root, token: rand.Text()}
}

// forPage is what the review page needs to know.
func (d *desk) forPage(p *project.Project) any {
	return map[string]any{"token": d.token, "uploadLimit": d.UploadLimit, "by": cmp.Or(d.By, p.Signer())}
}

// answer is what each change is answered with.
type answer struct {
	// Messages are the diagnostics, as a command prints them.
	Messages []string `json:"messages"`
	// Records names, by prop, the record of the verdict that was given, so that it can be undone.
	Records map[string]string `json:"records,omitempty"`
	Preview *preview          `json:"preview,omitempty"`

	status int
}

// refusal is an error in the request itself.
type refusal struct {
	error
	status int
}

func badRequest(format string, args ...any) error {
	return refusal{fmt.Errorf(format, args...), http.StatusBadRequest}
}

func answerWith(diags diag.List) answer {
	a := answer{Messages: []string{}, status: http.StatusOK}
	for _, d := range diags {
		a.Messages = append(a.Messages, d.String())
	}
	if diags.HasErrors() {
		a.status = http.StatusConflict
	}
	return a
}

func answerToError(err error) answer {
	if diags, ok := errors.AsType[diag.List](err); ok {
		a := answerWith(diags)
		a.status = http.StatusConflict
		return a
	}
	a := answer{Messages: []string{err.Error()}, status: http.StatusInternalServerError}
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		a.Messages[0] = "this is over the limit of " + diag.Bytes(tooLarge.Limit) + "; use the command for it"
		a.status = http.StatusRequestEntityTooLarge
	} else if refused, ok := errors.AsType[refusal](err); ok {
		a.status = refused.status
	}
	return a
}

func (d *desk) handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /desk/tracker.xlsx", d.serveWorkbook)
	mux.Handle("POST /desk/verdict", d.changing(requestLimit, d.verdict))
	mux.Handle("POST /desk/undo", d.changing(requestLimit, d.undo))
	mux.Handle("POST /desk/upload", d.changing(d.UploadLimit, d.upload))
	mux.Handle("POST /desk/preview", d.changing(requestLimit, d.previewAgain))
	mux.Handle("POST /desk/confirm", d.changing(requestLimit, d.confirm))
	return mux
}

// authorize keeps any other web page from sending a change through the reviewer's browser.
func (d *desk) authorize(r *http.Request) error {
	if r.Header.Get("Origin") != "http://"+r.Host {
		return refusal{errors.New("a change must come from the review page itself"), http.StatusForbidden}
	}
	if subtle.ConstantTimeCompare([]byte(r.Header.Get(tokenHeader)), []byte(d.token)) != 1 {
		return refusal{errors.New("this page is not from the server that is running now: load it again"), http.StatusForbidden}
	}
	return nil
}

type change func(ctx context.Context, p *project.Project, r *http.Request) (answer, error)

func (d *desk) changing(limit int64, do change) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.Body = http.MaxBytesReader(w, r.Body, limit)
		a, err := d.run(r, limit, do)
		if err != nil {
			a = answerToError(err)
		}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(a.status)
		_ = json.NewEncoder(w).Encode(a) // the page has gone
	})
}

// run finishes a change even if the page is closed meanwhile.
func (d *desk) run(r *http.Request, limit int64, do change) (answer, error) {
	if err := d.authorize(r); err != nil {
		return answer{}, err
	}
	if r.ContentLength > limit {
		return answer{}, &http.MaxBytesError{Limit: limit}
	}
	d.mutex.Lock()
	defer d.mutex.Unlock()
	p, err := project.Open(d.root)
	if err != nil {
		return answer{}, err
	}
	p.By = d.By
	defer p.IgnoreNewBuild()()
	return do(context.WithoutCancel(r.Context()), p, r)
}

// close waits for a change that is under way.
func (d *desk) close() {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.discard()
}

func readJSON(r *http.Request, into any) error {
	if err := json.NewDecoder(r.Body).Decode(into); err != nil {
		return badRequest("the request cannot be read: %w", err)
	}
	return nil
}

func (d *desk) verdict(ctx context.Context, p *project.Project, r *http.Request) (answer, error) {
	var asked struct {
		Verdict requests.State
		// Seen gives the hash of the art on the screen, by prop.
		Seen  map[string]string
		Note  *string
		Marks *[]requests.Mark
	}
	if err := readJSON(r, &asked); err != nil {
		return answer{}, err
	}
	if asked.Verdict != requests.Approved && asked.Verdict != requests.Retake || len(asked.Seen) == 0 {
		return answer{}, badRequest("a verdict is approved or retake, and names the art that was seen")
	}
	j := order.Judgement{Verdict: asked.Verdict, Patterns: slices.Sorted(maps.Keys(asked.Seen)), Seen: asked.Seen, Note: asked.Note, Marks: asked.Marks}
	return answerToEdit(order.Review(ctx, p, j))
}

func (d *desk) undo(ctx context.Context, p *project.Project, r *http.Request) (answer, error) {
	var asked struct{ Records map[string]string }
	if err := readJSON(r, &asked); err != nil {
		return answer{}, err
	}
	return answerToEdit(order.Undo(ctx, p, slices.Sorted(maps.Keys(asked.Records)), asked.Records))
}

// answerToEdit leaves out the warnings about the project's files. The progress page lists them.
func answerToEdit(edited *order.Edited, diags diag.List, err error) (answer, error) {
	if edited == nil {
		return answerWith(slices.DeleteFunc(diags, func(d diag.Diagnostic) bool { return d.Severity != diag.Error })), err
	}
	a := answerWith(nil)
	a.Records = edited.Records
	return a, err
}
