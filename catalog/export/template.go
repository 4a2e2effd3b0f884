package export

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"fmt"
	"path"
	"reflect"
	"strings"
	"text/template"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/requests"
)

// Template is a text/template over the model that docs/reference/exports.md describes.
type Template struct {
	// File names it in errors. What it writes has the extension that File has before .tmpl, or else .txt.
	File string
	Text string
}

// model is what a template sees of an atlas. Its names are a promise to users' templates.
type model struct {
	Name          string
	Scale         float64
	Premultiplied bool
	Pages         []*modelPage
	Sprites       []*modelSprite
	Animations    []modelAnimation
}

type modelPage struct {
	Index, Width, Height int
	File                 string
	Companions           map[string]string
	Sprites              []*modelSprite
}

type modelSprite struct {
	ID, Prop, Group string
	Tags            []string
	Footprint       requests.Size
	Page            int
	Frame           catalog.Rect
	Offset          catalog.Point[int]
	Source          requests.Size
	Anchor          catalog.Point[float64]
	Borders         *catalog.Borders
	Slices          []catalog.Slice
}

type modelAnimation struct {
	Name      string
	Frames    []*modelSprite
	FPS       float64
	Loop      bool
	Durations []float64
}

// ordered is what the order says of a sprite.
type ordered struct {
	Prop, Group string
	Tags        []string
	Footprint   requests.Size
}

// orderedOf returns what the order says of each sprite that answers a prop, by the sprite's id.
func orderedOf(c *catalog.Catalog, order *requests.Order) map[string]ordered {
	all := map[string]ordered{}
	for prop, sprites := range c.Answers(order) {
		for _, s := range sprites {
			if other, ok := all[s.ID]; !ok || prop.ID < other.Prop {
				all[s.ID] = ordered{prop.ID, prop.Group, prop.Tags, prop.Footprint}
			}
		}
	}
	return all
}

func (a *atlas) model() model {
	m := model{Name: a.base, Scale: a.scale, Premultiplied: a.Premultiply}
	for i, size := range a.pages {
		page := &modelPage{Index: i, Width: size.X, Height: size.Y, File: a.pageFile(i, ""), Companions: map[string]string{}}
		for _, suffix := range a.suffixes {
			page.Companions[suffix] = a.pageFile(i, suffix)
		}
		m.Pages = append(m.Pages, page)
	}
	shown := map[*sprite]*modelSprite{}
	for _, s := range a.sprites {
		o := a.ordered[s.ID]
		shown[s] = &modelSprite{
			ID: s.ID, Prop: o.Prop, Group: o.Group, Tags: o.Tags, Footprint: o.Footprint,
			Page: s.Page, Frame: s.Frame, Offset: s.Offset, Source: s.Source, Anchor: s.Anchor,
			Borders: s.Borders, Slices: *cmp.Or(s.Slices, &[]catalog.Slice{}),
		}
		m.Sprites = append(m.Sprites, shown[s])
		m.Pages[s.Page].Sprites = append(m.Pages[s.Page].Sprites, shown[s])
	}
	for _, animation := range a.animations {
		played := modelAnimation{Name: animation.Name, FPS: animation.FPS, Loop: animation.Loop, Durations: animation.Durations}
		for _, frame := range animation.Frames {
			played.Frames = append(played.Frames, shown[a.of[frame]])
		}
		m.Animations = append(m.Animations, played)
	}
	return m
}

func (t Template) parse() (*template.Template, error) {
	functions := template.FuncMap{
		"json": compactJSON, "xml": escapeXML, "lua": quoteLua, "lower": strings.ToLower, "upper": strings.ToUpper,
		"replace": strings.ReplaceAll, "join": strings.Join,
		"add": arithmetic(func(a, b float64) float64 { return a + b }),
		"sub": arithmetic(func(a, b float64) float64 { return a - b }),
		"mul": arithmetic(func(a, b float64) float64 { return a * b }),
		"div": arithmetic(func(a, b float64) float64 { return a / b }),
	}
	text := strings.TrimPrefix(t.Text, "\uFEFF")
	return template.New(t.File).Funcs(functions).Option("missingkey=error").Parse(strings.ReplaceAll(text, "\r\n", "\n"))
}

// arithmetic takes numbers of any type. A whole result is an int, so that it prints plainly and can be an index.
func arithmetic(operate func(a, b float64) float64) func(a, b reflect.Value) (any, error) {
	float := reflect.TypeFor[float64]()
	return func(a, b reflect.Value) (any, error) {
		if !a.CanConvert(float) || !b.CanConvert(float) {
			return nil, fmt.Errorf("%v and %v must both be numbers", a, b)
		}
		result := operate(a.Convert(float).Float(), b.Convert(float).Float())
		if result == float64(int(result)) {
			return int(result), nil
		}
		return result, nil
	}
}

func escapeXML(text string) string {
	var b strings.Builder
	_ = xml.EscapeText(&b, []byte(text)) // a builder cannot fail
	return b.String()
}

var luaEscape = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`)

func quoteLua(text string) string { return `"` + luaEscape.Replace(text) + `"` }

func (t Template) extension() string {
	name := strings.ToLower(t.File)
	for _, mark := range []string{".tmpl", ".tpl", ".gotmpl", ".template"} {
		name = strings.TrimSuffix(name, mark)
	}
	return cmp.Or(path.Ext(name), ".txt")
}

func (t Template) describe(a *atlas, out *output) error {
	name := a.base + t.extension()
	if out.files[name] != nil {
		return refusal{fmt.Errorf("the template and the %s format would both write %s: give the template another extension", a.Format, name)}
	}
	var text bytes.Buffer
	parsed, err := t.parse()
	if err == nil {
		err = parsed.Execute(&text, a.model())
	}
	if err != nil {
		return refusal{err}
	}
	out.add(name, text.Bytes())
	return nil
}
