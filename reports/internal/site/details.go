package site

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"image/jpeg"
	"slices"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/reports/internal/picture"
	"github.com/propmaster/propmaster/reports/internal/tracker"
	"github.com/propmaster/propmaster/requests"
)

// Details are what takes long to work out, so the review page opens without them. Each is a script, which a page from disk may load.

// placesEach is how many props share a file of places.
const placesEach = 32

// digest makes a part of a file's name, so that the name changes whenever the file does.
func digest(values ...any) string {
	hash := sha256.New()
	_ = json.NewEncoder(hash).Encode(values) // a hash cannot fail, and these are plain values
	return fmt.Sprintf("%x", hash.Sum(nil)[:8])
}

// detailsVersion changes with the sprites, the props and the bakes, and not with a verdict.
func (r *Report) detailsVersion() string {
	var records []string
	if r.status.Catalog != nil {
		records = r.status.Catalog.Records()
	}
	return digest(records, r.status.Order.IDs(), r.status.Placed, len(r.status.Mismatches))
}

func (r *Report) warningsFile() string { return "details/warnings-" + r.version() + ".js" }

func (r *Report) placeFiles() []string {
	names := []string{}
	if r.options.Scene != nil && len(r.status.Placed) > 0 {
		for first := 0; first < len(r.status.Items); first += placesEach {
			names = append(names, "details/places-"+r.version()+"-"+strconv.Itoa(len(names))+".js")
		}
	}
	return names
}

func detail(name string, value any, diags diag.List) (section, error) {
	data, err := json.Marshal(value)
	script := fmt.Appendf(nil, "document.currentScript.dispatchEvent(new CustomEvent(\"detail\", {detail: %s}));\n", data)
	return section{map[string][]byte{name: script}, diags}, err
}

// warnings gives, by prop, what a merge says about its sprites.
func (r *Report) warnings(ctx context.Context) (section, error) {
	byProp := map[string][]string{}
	props := map[string]string{}
	for _, page := range r.atlas().pages {
		for _, sprite := range page.Live {
			props[sprite.ID] = sprite.Prop
		}
	}
	for _, m := range r.status.Mismatches {
		if m.Prop != nil && !tracker.IsProblem(m) {
			byProp[props[m.Sprite.ID]] = append(byProp[props[m.Sprite.ID]], m.Message)
		}
	}
	var remarks diag.List
	if r.options.Checks != nil {
		found, err := r.options.Checks(ctx)
		if err != nil && ctx.Err() != nil {
			return section{}, err
		} else if err != nil {
			remarks.Warnf(diag.Pos{}, "the review page lacks the warnings about the art: %v", err)
		}
		for _, d := range found {
			for _, id := range r.propsNamedIn(d.Message, props) {
				byProp[id] = append(byProp[id], d.Message)
			}
		}
	}
	return detail(r.warningsFile(), byProp, remarks)
}

// propsNamedIn returns the props that a message is about, by their own ids or their sprites'.
func (r *Report) propsNamedIn(message string, bySprite map[string]string) (ids []string) {
	for _, name := range namesIn(message) {
		id := bySprite[name]
		if item := r.status.Find(name); id == "" && item != nil {
			id = item.ID
		}
		if id != "" && !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids
}

// namesIn returns the first name in quotes, or else the list after a colon. A later name in quotes may be a group's.
func namesIn(message string) []string {
	if start := strings.IndexByte(message, '"'); start >= 0 {
		quoted, _ := strconv.QuotedPrefix(message[start:]) // a lone quote gives no name
		name, _ := strconv.Unquote(quoted)
		return []string{name}
	}
	_, list, _ := strings.Cut(message, ": ")
	return strings.Split(list, ", ")
}

// placeSheet holds the spots of some props, and the sprites of their neighbours.
type placeSheet struct {
	Sprites []reviewFrame       `json:"sprites"`
	Spots   map[string]spotData `json:"spots"`

	indexes map[*catalog.Sprite]int
}

type spotData struct {
	World string `json:"world"`
	Tile  [2]int `json:"tile"`
	// Part is the id of the facing that stands there.
	Part  string `json:"part"`
	Frame [4]int `json:"frame"`
	// Ground is a JPEG. Each of Figures is an index into the sprites, or -1 for the prop itself, and then x and y.
	Ground  []byte   `json:"ground"`
	Figures [][3]int `json:"figures"`
}

func (r *Report) places(ctx context.Context, chunk int) (section, error) {
	sheet := &placeSheet{Sprites: []reviewFrame{}, Spots: map[string]spotData{}, indexes: map[*catalog.Sprite]int{}}
	var remarks diag.List
	items := r.status.Items[chunk*placesEach:]
	for _, item := range items[:min(len(items), placesEach)] {
		for _, part := range item.Parts() {
			found, err := r.addSpot(ctx, sheet, item.ID, part.Prop)
			if ctx.Err() != nil {
				return section{}, ctx.Err()
			}
			if err != nil && remarks == nil {
				remarks.Warnf(diag.Pos{}, "the review page cannot show props in their places: %v", err)
			}
			if found {
				break
			}
		}
	}
	return detail(r.placeFiles()[chunk], sheet, remarks)
}

func (r *Report) addSpot(ctx context.Context, sheet *placeSheet, id string, p *requests.Prop) (found bool, err error) {
	scene, err := r.options.Scene(p.ID)
	if scene == nil {
		return false, err
	}
	spots, err := r.spots.Get(scene, func() (*picture.Spots, error) { return picture.NewSpots(ctx, scene) })
	if err != nil {
		return false, err
	}
	spot, err := spots.Of(ctx, p, r.options.Revision == "") // a site on disk needs every prop's at once
	if spot == nil {
		return false, err
	}
	var ground bytes.Buffer
	if err := jpeg.Encode(&ground, spot.Ground, &jpeg.Options{Quality: 85}); err != nil {
		return false, err
	}
	data := spotData{
		World: scene.Bake.World, Tile: [2]int{spot.Tile.X, spot.Tile.Y}, Part: p.ID, Ground: ground.Bytes(),
		Frame: [4]int{spot.Frame.Min.X, spot.Frame.Min.Y, spot.Frame.Dx(), spot.Frame.Dy()},
	}
	for _, n := range spot.Figures {
		data.Figures = append(data.Figures, [3]int{r.indexOf(sheet, n.Sprite), n.At.X, n.At.Y})
	}
	sheet.Spots[id] = data
	return true, nil
}

func (r *Report) indexOf(sheet *placeSheet, sprite *catalog.Sprite) int {
	if sprite == nil {
		return -1
	}
	if _, known := sheet.indexes[sprite]; !known {
		sheet.indexes[sprite] = len(sheet.Sprites)
		sheet.Sprites = append(sheet.Sprites, r.reviewFrame(sprite))
	}
	return sheet.indexes[sprite]
}
