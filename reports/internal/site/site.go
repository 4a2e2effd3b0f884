// Package site makes the report: a few pages that open from disk and need no network.
package site

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"fmt"
	"html/template"
	"io"
	"io/fs"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/reports/internal/tracker"
	"github.com/propmaster/propmaster/requests"
)

var (
	//go:embed templates
	embedded embed.FS
	//go:embed static/site.css
	style string
	//go:embed static/gallery.js
	galleryScript string
)

// StyleFile is the name of the style sheet that every page links to.
const StyleFile = "site.css"

var pages = []Link{{"Progress", "index.html"}, {"Gallery", "gallery.html"}, {"Contact sheets", "sheets.html"}, {"Atlas", "atlas.html"}}

// IsPage reports whether a file's name is that of one of the pages.
func IsPage(name string) bool {
	return slices.ContainsFunc(pages, func(page Link) bool { return page.Href == name })
}

// Style returns the style sheet.
func Style() []byte {
	css := []byte(style)
	for _, state := range tracker.States {
		css = fmt.Appendf(css, ".%s { --strong: #%s; --pale: #%s; }\n", state, tracker.Colours[state].Strong, tracker.Colours[state].Pale)
	}
	return css
}

// WritePage writes one more page under the site's menu, for a project of some title. The body is trusted HTML.
func WritePage(w io.Writer, title string, page Link, body string) error {
	return templates().ExecuteTemplate(w, "added", map[string]any{
		"Title": title, "Menu": append(slices.Clip(pages), page), "Current": page, "Today": "", "Body": template.HTML(body),
	})
}

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"label": tracker.Label, "join": strings.Join, "fold": requests.Fold,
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
}

// site is what the templates see.
type site struct {
	*tracker.Status
	Menu     []Link
	Current  Link
	Cards    []card
	Contacts []contactPicture
	Atlas    []atlasPage
	Burn     tracker.BurnDown

	mutex sync.Mutex
	files map[string][]byte
}

func (s *site) add(name string, data []byte) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.files[name] = data
}

// Build returns the site's files by slash-separated name. It starts at index.html.
func Build(ctx context.Context, status *tracker.Status, o Options) (map[string][]byte, diag.List, error) {
	s := &site{Status: status, Menu: slices.Concat(pages, o.Links), Burn: status.BurnDown(o.History), files: map[string][]byte{}}
	s.atlas(o.Pages)
	diags, err := s.pictures(ctx)
	if err != nil {
		return nil, nil, err
	}
	for _, s.Current = range pages {
		var page bytes.Buffer
		if err := templates().ExecuteTemplate(&page, s.Current.Href, s); err != nil {
			return nil, nil, err
		}
		s.add(s.Current.Href, page.Bytes())
	}
	s.add(StyleFile, Style())
	s.add("gallery.js", []byte(galleryScript))
	return s.files, diags, nil
}

type atlasPage struct {
	catalog.Page
	// Href is "" if the page cannot be read.
	Href             string
	Sprites, Percent int
}

// atlas copies the pages, so that the site can be sent on by itself.
func (s *site) atlas(pages fs.FS) {
	if s.Catalog == nil || pages == nil {
		return
	}
	for _, page := range s.Catalog.Pages {
		p := atlasPage{Page: page}
		// A page that cannot be read is reported with the pictures that are on it.
		if data, err := fs.ReadFile(pages, page.File); err == nil {
			p.Href = "atlas/" + path.Base(page.File)
			s.add(p.Href, data)
		}
		s.Atlas = append(s.Atlas, p)
	}
	type place struct {
		page  int
		frame catalog.Rect
	}
	covered := make([]int, len(s.Atlas))
	seen := map[place]bool{}
	for _, sprite := range s.Catalog.Sprites {
		s.Atlas[sprite.Page].Sprites++
		if !seen[place{sprite.Page, sprite.Frame}] {
			seen[place{sprite.Page, sprite.Frame}] = true
			covered[sprite.Page] += sprite.Frame.W * sprite.Frame.H
		}
	}
	for i := range s.Atlas {
		s.Atlas[i].Percent = 100 * covered[i] / max(s.Atlas[i].Width*s.Atlas[i].Height, 1)
	}
}

// problemGroup is the problems of one kind.
type problemGroup struct {
	Title    string
	Problems []tracker.Problem
}

// ProblemGroups gathers the problems by kind.
func (s *site) ProblemGroups() []problemGroup {
	var groups []problemGroup
	for _, p := range s.Problems() {
		if len(groups) == 0 || groups[len(groups)-1].Title != p.Title() {
			groups = append(groups, problemGroup{Title: p.Title()})
		}
		groups[len(groups)-1].Problems = append(groups[len(groups)-1].Problems, p)
	}
	return groups
}

// chart is a burn-down, as the points of SVG lines in a box of 1000 by 200.
type chart struct {
	Scope, Remaining, Needed string
	From, To, Today          string
	// TodayAt is how far along today is, in percent, or 0 if it is too near an end to be named.
	Top, TodayAt int
}

// Chart returns nil if there is no history to draw.
func (s *site) Chart() *chart {
	points := s.Burn.Points
	if len(points) < 2 {
		return nil
	}
	first := points[0]
	now := points[len(points)-1]
	c := &chart{Top: 1}
	end := now.Time
	if s.Burn.Needed > 0 && s.Burn.Due.After(end) {
		end = s.Burn.Due
	}
	for _, p := range points {
		c.Top = max(c.Top, p.Scope)
	}
	// A round number above the scope leaves that line clear of the frame.
	step := 2 * int(math.Pow10(max(len(strconv.Itoa(c.Top))-2, 0)))
	c.Top = (c.Top + c.Top/20 + step) / step * step
	at := func(p tracker.Point, count int) string {
		return fmt.Sprintf("%.1f,%.1f ", 1000*float64(p.Time.Sub(first.Time))/cmp.Or(float64(end.Sub(first.Time)), 1), 200-200*float64(count)/float64(c.Top))
	}
	for _, p := range points {
		c.Scope += at(p, p.Scope)
		c.Remaining += at(p, p.Remaining)
	}
	if s.Burn.Needed > 0 {
		c.Needed = at(now, now.Remaining) + "1000,200"
	}
	c.From = first.Time.Format("2 Jan 2006")
	c.To = end.Format("2 Jan 2006")
	if along := int(100 * float64(now.Time.Sub(first.Time)) / cmp.Or(float64(end.Sub(first.Time)), 1)); along >= 15 && along <= 85 {
		c.Today = now.Time.Format("2 Jan")
		c.TodayAt = along
	}
	return c
}

// Middle is the count at half the chart's height.
func (c *chart) Middle() int { return c.Top / 2 }
