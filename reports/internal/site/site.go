// Package site makes the report: a few pages that open from disk and need no network.
package site

import (
	"bytes"
	"context"
	"embed"
	"html/template"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/parallel"
	"github.com/propmaster/propmaster/reports/internal/memo"
	"github.com/propmaster/propmaster/reports/internal/picture"
	"github.com/propmaster/propmaster/reports/internal/tracker"
	"github.com/propmaster/propmaster/requests"
)

//go:embed templates static
var embedded embed.FS

const (
	indexPage   = "index.html"
	reviewPage  = "review.html"
	galleryPage = "gallery.html"
	sheetsPage  = "sheets.html"
	atlasPage   = "atlas.html"
	// reviewData is what the review page holds, for a page that is open when the files change.
	reviewData = "review.json"
)

var pages = []Link{{"Progress", indexPage}, {"Review", reviewPage}, {"Gallery", galleryPage}, {"Contact sheets", sheetsPage}, {"Atlas", atlasPage}}

// IsPage reports whether a file's name is that of one of the pages, or of a page's data.
func IsPage(name string) bool {
	return name == reviewData || slices.ContainsFunc(pages, func(page Link) bool { return page.Href == name })
}

// WritePage writes one more page under the site's menu, for a project of some title. The body is trusted HTML.
// The later links follow it in the menu.
func WritePage(w io.Writer, title string, page Link, body string, later ...Link) error {
	return templates().ExecuteTemplate(w, "added", map[string]any{
		"Title": title, "Menu": slices.Concat(pages, []Link{page}, later), "Current": page, "Today": "", "Revision": "", "Body": template.HTML(body),
	})
}

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"label": tracker.Label, "join": strings.Join, "fold": requests.Fold, "percent": tracker.Percent, "linked": linked,
		"live":  func() []requests.State { return tracker.Live },
		"all":   func() []requests.State { return tracker.States },
		"table": func(by string, tallies []*tracker.Tally) any { return map[string]any{"By": by, "Tallies": tallies} },
	}).ParseFS(embedded, "templates/*.html"))
})

// Link is an entry of the site's menu.
type Link struct {
	// Title is the text of the entry, and Href the address that it leads to.
	Title, Href string
}

// Options add to the site.
type Options struct {
	// Pages holds the catalog's page files.
	Pages fs.FS
	// History gives the burn-down. It may be empty.
	History []tracker.Moment
	// Links go at the end of the menu.
	Links []Link

	// Moments, if set, gives the History when it is needed.
	Moments func(context.Context) []tracker.Moment
	// Files holds the reference pictures that the order names. It may be nil.
	Files fs.FS
	// Scene returns the baked world in which a prop stands, or nil. It may be nil itself.
	Scene func(id string) (*picture.Scene, error)
	// Checks returns what the checks of a merge say about the sprites. A message goes to the props whose sprites it names. It may be nil.
	Checks func(context.Context) (diag.List, error)
	// Revision is set if the site is served. Its pages then ask for the revision, and follow the files.
	Revision string
	// Desk, if not nil, turns on the review page's buttons. It is given to that page as JSON.
	Desk any
}

// Report is the site of one status. It makes each file when that is first asked for, and may be used from several goroutines.
type Report struct {
	status  *tracker.Status
	options Options

	atlas      func() *atlas
	references func() map[*tracker.Item][]reference
	version    func() string
	sections   *memo.Memo[string, section]
	pixels     *memo.Memo[bool, pixels]
	spots      *memo.Memo[*picture.Scene, *picture.Spots]
}

// section is files that are made together.
type section struct {
	files map[string][]byte
	diags diag.List
}

// New does no work yet.
func New(status *tracker.Status, o Options) *Report {
	const sections, scenes = 1024, 1024
	r := &Report{status: status, options: o}
	r.atlas = sync.OnceValue(r.readAtlas)
	r.references = sync.OnceValue(r.findReferences)
	r.version = sync.OnceValue(r.detailsVersion)
	r.sections = memo.New[string, section](sections)
	r.pixels = memo.New[bool, pixels](1)
	r.spots = memo.New[*picture.Scene, *picture.Spots](scenes)
	return r
}

// File returns one of the site's files by its slash-separated name, or nil if there is no such file.
func (r *Report) File(ctx context.Context, name string) ([]byte, error) {
	switch path.Dir(name) {
	case "atlas":
		return r.atlas().file(name), nil
	case "references":
		return r.referenceFile(name), nil
	}
	s, err := r.section(ctx, sectionOf(name))
	return s.files[name], err
}

// sectionOf returns the name of the file with which another is made.
func sectionOf(name string) string {
	switch path.Dir(name) {
	case "thumbnails":
		return galleryPage
	case "sheets":
		return sheetsPage
	}
	return name
}

func (r *Report) section(ctx context.Context, name string) (section, error) {
	build := map[string]func(context.Context) (section, error){
		indexPage: r.progress, galleryPage: r.gallery, sheetsPage: r.contactSheets, atlasPage: r.atlasPage,
		reviewPage: r.review, reviewData: r.reviewJSON, r.warningsFile(): r.warnings,
	}[name]
	if chunk := slices.Index(r.placeFiles(), name); chunk >= 0 {
		build = func(ctx context.Context) (section, error) { return r.places(ctx, chunk) }
	}
	if build == nil {
		return section{files: staticFiles()}, nil
	}
	return r.sections.Get(name, func() (section, error) { return build(ctx) })
}

// Build returns all the site's files by slash-separated name. It starts at index.html.
func Build(ctx context.Context, status *tracker.Status, o Options) (map[string][]byte, diag.List, error) {
	r := New(status, o)
	names := slices.Concat([]string{galleryPage, indexPage, reviewPage, sheetsPage, atlasPage, r.warningsFile()}, r.placeFiles())
	made := make([]section, len(names))
	err := parallel.For(ctx, len(names), func(i int) (err error) {
		made[i], err = r.section(ctx, names[i])
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	files := maps.Clone(staticFiles())
	var diags diag.List
	for _, s := range made {
		maps.Copy(files, s.files)
		diags = append(diags, s.diags...)
	}
	for _, page := range r.atlas().pages {
		if data := r.atlas().file(page.Href); data != nil {
			files[page.Href] = data
		}
	}
	r.addReferences(files)
	return files, slices.Compact(diags), nil
}

// view is what a page's template sees.
type view struct {
	*tracker.Status
	Menu     []Link
	Current  Link
	Revision string
	// Burn is for the progress page, and Content for each of the others.
	Burn    tracker.BurnDown
	Content any
}

// page adds a page to the files that go with it.
func (r *Report) page(name string, v view, with section) (section, error) {
	v.Status = r.status
	v.Menu = slices.Concat(pages, r.options.Links)
	v.Current = pages[slices.IndexFunc(pages, func(page Link) bool { return page.Href == name })]
	v.Revision = r.options.Revision
	var text bytes.Buffer
	if err := templates().ExecuteTemplate(&text, name, &v); err != nil {
		return section{}, err
	}
	if with.files == nil {
		with.files = map[string][]byte{}
	}
	with.files[name] = text.Bytes()
	return with, nil
}
