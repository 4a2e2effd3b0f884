package serve

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"mime/multipart"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
)

// DefaultUploadLimit is the most bytes that may be dropped on the review page at once.
const DefaultUploadLimit = 256 << 20

const (
	mostUploadFiles = 50_000
	// looseBatch is the name of the batch that is made of files which were dropped without a folder.
	looseBatch = "dropped"
)

// upload is what was dropped on the page. It waits in a temporary folder, outside the project, until it is confirmed.
type upload struct {
	ticket, dir string
	// paths are the system paths of the batches, or that of the one sheet.
	paths   []string
	isSheet bool
	// shown is the preview that the reviewer has seen last.
	shown *preview
}

func (d *desk) discard() {
	if d.staged != nil {
		_ = os.RemoveAll(d.staged.dir) // it is a temporary folder
		d.staged = nil
	}
}

// upload takes a form with one part for each file. A part's name is the file's path, with percent signs as in an address.
func (d *desk) upload(ctx context.Context, p *project.Project, r *http.Request) (answer, error) {
	form, err := r.MultipartReader()
	if err != nil {
		return answer{}, badRequest("the upload cannot be read: %w", err)
	}
	d.discard()
	dir, err := os.MkdirTemp("", "propmaster-upload")
	if err != nil {
		return answer{}, err
	}
	d.staged = &upload{ticket: rand.Text(), dir: dir}
	if err := d.staged.receive(form); err != nil {
		d.discard()
		return answer{}, err
	}
	return d.staged.preview(ctx, p, choices{}), nil
}

func (u *upload) receive(form *multipart.Reader) error {
	var tops []string
	for count := 1; ; count++ {
		part, err := form.NextRawPart()
		switch {
		case errors.Is(err, io.EOF):
			return u.sort(tops)
		case err != nil:
			return badRequest("the upload cannot be read: %w", err)
		case count > mostUploadFiles:
			return refusal{errors.New("this is over the limit of 50,000 files; use the command for it"), http.StatusRequestEntityTooLarge}
		}
		name, err := placeOf(part.FormName())
		if err != nil {
			return err
		}
		if err := u.save(name, part); err != nil {
			return err
		}
		if top, _, _ := strings.Cut(name, "/"); !slices.Contains(tops, top) {
			tops = append(tops, top)
		}
	}
}

func isSheet(name string) bool {
	return slices.Contains([]string{".xlsx", ".csv", ".tsv"}, strings.ToLower(path.Ext(name)))
}

// placeOf returns where a file goes in the upload's folder. It refuses a name that could lead out of it.
func placeOf(encoded string) (string, error) {
	name, err := url.PathUnescape(encoded)
	if err != nil || !fs.ValidPath(name) || name == "." || strings.ContainsAny(name, "\\\x00") || !filepath.IsLocal(name) {
		return "", badRequest("%q cannot be the name of a file", encoded)
	}
	if !strings.Contains(name, "/") && !isSheet(name) && !strings.EqualFold(path.Ext(name), ".zip") {
		return looseBatch + "/" + name, nil
	}
	return name, nil
}

func (u *upload) save(name string, content io.Reader) error {
	target := filepath.Join(u.dir, filepath.FromSlash(name))
	var file *os.File
	err := os.MkdirAll(filepath.Dir(target), 0o700)
	if err == nil {
		file, err = os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	}
	if err != nil {
		return badRequest("%s cannot be received: %s", name, diag.Cause(err))
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Close())
}

// sort tells a sheet from a delivery, by the names at the top of the upload.
func (u *upload) sort(tops []string) error {
	u.isSheet = slices.ContainsFunc(tops, isSheet)
	if len(tops) == 0 {
		return badRequest("there are no files in that")
	} else if u.isSheet && len(tops) > 1 {
		return badRequest("drop a workbook by itself")
	}
	for _, top := range tops {
		u.paths = append(u.paths, filepath.Join(u.dir, top))
	}
	return nil
}

// named is a request about the upload that is waiting.
type named struct {
	Ticket string
	choices
}

func (d *desk) stagedFor(r *http.Request) (*upload, choices, error) {
	var asked named
	if err := readJSON(r, &asked); err != nil {
		return nil, choices{}, err
	}
	if !slices.Contains([]string{"", "sheet", "project"}, asked.Prefer) {
		return nil, choices{}, badRequest("prefer is sheet or project")
	}
	if d.staged == nil || d.staged.ticket != asked.Ticket {
		return nil, choices{}, refusal{errors.New("that upload is no longer waiting: drop it again"), http.StatusGone}
	}
	return d.staged, asked.choices, nil
}

func (d *desk) previewAgain(ctx context.Context, p *project.Project, r *http.Request) (answer, error) {
	u, chosen, err := d.stagedFor(r)
	if err != nil {
		return answer{}, err
	}
	return u.preview(ctx, p, chosen), nil
}

// confirm applies an upload only if it would still do what the reviewer has seen.
func (d *desk) confirm(ctx context.Context, p *project.Project, r *http.Request) (answer, error) {
	u, chosen, err := d.stagedFor(r)
	if err != nil {
		return answer{}, err
	}
	seen := u.shown
	a := u.preview(ctx, p, chosen)
	if seen == nil || !a.Preview.Possible || !slices.Equal(seen.Changes, a.Preview.Changes) {
		a.Messages = append([]string{"Nothing was written: this would no longer do what you saw. Look at it again."}, a.Messages...)
		a.status = http.StatusConflict
		return a, nil
	}
	a = u.apply(ctx, p, chosen, false)
	if a.Preview.Possible {
		d.discard()
	} else {
		a.status = http.StatusConflict
	}
	return a, nil
}
