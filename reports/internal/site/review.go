package site

import (
	"context"
	"encoding/json"
	"html/template"
	"slices"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/reports/internal/tracker"
	"github.com/propmaster/propmaster/requests"
)

// The review page draws everything itself, from the atlas pages. These types are its data: static/data.js has the same ones.

type reviewSheet struct {
	Revision string       `json:"revision"`
	Desk     any          `json:"desk"`
	Tile     tileData     `json:"tile"`
	Pages    []string     `json:"pages"`
	Props    []reviewProp `json:"props"`
	// Warnings and Places name the files of details. Each of the second has the spots of PlacesEach props.
	Warnings   string   `json:"warnings"`
	Places     []string `json:"places"`
	PlacesEach int      `json:"placesEach"`
}

type tileData struct {
	Width     int     `json:"width"`
	Height    int     `json:"height"`
	Isometric bool    `json:"isometric"`
	Metre     float64 `json:"metre"`
}

type reviewProp struct {
	ID          string         `json:"id"`
	Group       string         `json:"group"`
	Owner       string         `json:"owner"`
	State       requests.State `json:"state"`
	Hash        string         `json:"hash"`
	Share       float64        `json:"share"`
	Description string         `json:"description"`
	Spec        string         `json:"spec"`
	Facts       [][2]string    `json:"facts,omitempty"`
	Problems    []string       `json:"problems,omitempty"`
	References  []reference    `json:"references,omitempty"`
	Twins       []string       `json:"twins,omitempty"`
	// Versions are oldest first, and Current is the index of the art that the prop has now, or -1.
	Versions []reviewVersion `json:"versions"`
	Current  int             `json:"current"`
}

type reviewVersion struct {
	*catalog.Version
	Parts []reviewPart `json:"parts"`
}

// reviewPart is a prop or one facing of a model.
type reviewPart struct {
	ID        string        `json:"id"`
	Footprint [2]int        `json:"footprint"`
	Once      bool          `json:"once,omitempty"`
	Frames    []reviewFrame `json:"frames"`
}

type reviewFrame struct {
	ID string `json:"id"`
	// Page is an index, or -1 if a repack has dropped the pixels.
	Page   int        `json:"page"`
	Rect   [4]int     `json:"rect"`
	Offset [2]int     `json:"offset"`
	Canvas [2]int     `json:"canvas"`
	Anchor [2]float64 `json:"anchor"`
	Millis float64    `json:"ms,omitempty"`
}

func (r *Report) review(ctx context.Context) (section, error) {
	data, err := r.section(ctx, reviewData)
	if err != nil {
		return section{}, err
	}
	// The encoder has escaped each <, so the data cannot end its script element.
	content := map[string]any{"Data": template.JS(data.files[reviewData]), "Desk": r.options.Desk != nil}
	return r.page(reviewPage, view{Content: content}, section{})
}

func (r *Report) reviewJSON(context.Context) (section, error) {
	s := r.status
	sheet := reviewSheet{
		Revision: r.options.Revision, Desk: r.options.Desk, Tile: tileData{s.Tile.X, s.Tile.Y, s.Isometric, s.PixelsPerMetre},
		Pages: []string{}, Props: make([]reviewProp, len(s.Items)), Warnings: r.warningsFile(), Places: r.placeFiles(), PlacesEach: placesEach,
	}
	for _, page := range r.atlas().pages {
		sheet.Pages = append(sheet.Pages, page.Href)
	}
	var histories map[*requests.Prop]catalog.History
	if s.Catalog != nil {
		histories = s.Catalog.Histories(s.Order)
	}
	for i, item := range s.Items {
		sheet.Props[i] = r.reviewProp(item, histories[item.Prop])
	}
	data, err := json.Marshal(sheet)
	return section{files: map[string][]byte{reviewData: data}}, err
}

func (r *Report) reviewProp(item *tracker.Item, history catalog.History) reviewProp {
	p := reviewProp{
		ID: item.ID, Group: item.Group, Owner: item.Owner, State: item.State, Hash: item.Hash, Share: item.Share, Description: item.Description,
		Spec: spec(item), Facts: r.facts(item), References: r.references()[item], Versions: []reviewVersion{}, Current: -1,
	}
	for _, problem := range item.Problems {
		p.Problems = append(p.Problems, problem.Message)
	}
	twins, _ := r.status.Order.Twins(item.Prop)
	for _, twin := range twins {
		if twin != nil && twin != item.Prop && item.Facings == nil {
			p.Twins = append(p.Twins, twin.ID)
		}
	}
	for i, v := range history.Versions {
		p.Versions = append(p.Versions, reviewVersion{v, r.reviewParts(item, v)})
		if len(item.Sprites) > 0 && (item.Hash == "" || v.Hash == item.Hash) {
			p.Current = i
		}
	}
	return p
}

// facts lists the fields that a prop has a value for, besides its measures.
func (r *Report) facts(item *tracker.Item) [][2]string {
	facts := [][2]string{
		{"Owner", item.Owner}, {"Due", item.Value("Due")}, {"Priority", item.Priority}, {"Notes", item.Notes}, {"Review", item.ReviewNote()},
		{"Retakes", strings.TrimPrefix(strconv.Itoa(item.Review.Retakes), "0")},
		{"Tags", strings.Join(item.Tags, ", ")}, {"Was", strings.Join(item.Aliases, ", ")},
	}
	for _, name := range r.status.Order.Columns {
		facts = append(facts, [2]string{name, item.Columns[name]})
	}
	facts = append(facts, [2]string{"Rules", strings.Join(item.Rules, ", ")})
	if item.Share > 0 {
		facts = append(facts, [2]string{"World", item.ShareText() + " of its sprite area"})
	}
	return slices.DeleteFunc(facts, func(fact [2]string) bool { return fact[1] == "" })
}

func (r *Report) reviewParts(item *tracker.Item, v *catalog.Version) []reviewPart {
	parts := []reviewPart{}
	versions := v.Facings
	if versions == nil {
		versions = []*catalog.Version{v}
	}
	for i, own := range versions {
		if own != nil && len(own.Sprites) > 0 {
			parts = append(parts, r.reviewPart(item.Parts()[i].Prop, own))
		}
	}
	return parts
}

func (r *Report) reviewPart(p *requests.Prop, v *catalog.Version) reviewPart {
	extent := r.status.Order.ByFacing().Extent(p)
	part := reviewPart{ID: p.ID, Footprint: [2]int{extent.W, extent.H}}
	millis := map[*catalog.Sprite]float64{}
	for _, a := range v.Animations {
		part.Once = !a.Loop
		for i, sprite := range a.Frames {
			millis[sprite] = a.Durations[i]
		}
	}
	for _, sprite := range v.Sprites {
		frame := r.reviewFrame(sprite)
		frame.Millis = millis[sprite]
		part.Frames = append(part.Frames, frame)
	}
	return part
}

func (r *Report) reviewFrame(s *catalog.Sprite) reviewFrame {
	frame := reviewFrame{
		ID: s.ID, Page: -1, Rect: [4]int{s.Frame.X, s.Frame.Y, s.Frame.W, s.Frame.H}, Offset: [2]int{s.Offset.X, s.Offset.Y},
		Canvas: [2]int{s.Source.W, s.Source.H}, Anchor: [2]float64{s.Anchor.X, s.Anchor.Y},
	}
	if page := r.atlas().byFile[r.status.Catalog.PageOf(s).File]; page != nil {
		frame.Page = page.Number - 1
	}
	return frame
}
