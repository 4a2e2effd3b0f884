package foreign

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/propmaster/propmaster/catalog/internal/record"
)

// guides are a sprite's borders and slices, as our exports write them in JSON. The borders are also Pixi's.
type guides struct {
	Borders *struct{ Left, Top, Right, Bottom float64 }
	Slices  []jsonSlice
}

type jsonSlice struct {
	Name          string
	Bounds        box
	Center, Pivot *box
}

func (s jsonSlice) slice() record.Slice {
	to := record.Slice{Name: s.Name, Bounds: s.Bounds.ints()}
	if s.Center != nil {
		to.Centre = new(s.Center.ints())
	}
	if s.Pivot != nil {
		to.Pivot = &[2]int{round(s.Pivot.X), round(s.Pivot.Y)}
	}
	return to
}

func (g guides) addTo(f *Frame) {
	if b := g.Borders; b != nil {
		f.Borders = &[4]int{round(b.Left), round(b.Top), round(b.Right), round(b.Bottom)}
	}
	for _, s := range g.Slices {
		f.Slices = append(f.Slices, s.slice())
	}
}

// addGuides reads borders and slices from two JSON values, either of which may be "".
func (f *Frame) addGuides(borders, slices string) error {
	var g guides
	text := fmt.Sprintf(`{"borders": %s, "slices": %s}`, cmp.Or(borders, "null"), cmp.Or(slices, "null"))
	if json.Unmarshal([]byte(text), &g) != nil {
		return fmt.Errorf("the atlas is damaged: the borders or slices of %q cannot be read", f.Name)
	}
	g.addTo(f)
	return nil
}

// parseOwn reads Propmaster's own json export.
func parseOwn(data []byte) (*Atlas, error) {
	var file struct {
		Version       int `json:"propmaster_atlas"`
		Scale         float64
		Premultiplied bool
		Pages         []struct {
			File       string
			Companions map[string]string
		}
		Sprites []struct {
			ID                            string
			Page                          int
			Frame, Offset, Source, Anchor box
			guides
		}
		Animations []struct {
			Name      string
			Frames    []string
			Durations []float64
			FPS       float64
			Loop      bool
			Stack     float64
		}
	}
	if err := json.Unmarshal(data, &file); file.Version > 1 {
		return nil, errors.New("the atlas is of a newer format than this Propmaster reads: upgrade Propmaster")
	} else if err != nil {
		return nil, fmt.Errorf("the atlas is damaged: %w", err)
	}
	atlas := &Atlas{Scale: file.Scale}
	for _, s := range file.Sprites {
		if s.Page < 0 || s.Page >= len(file.Pages) {
			return nil, fmt.Errorf("the atlas is damaged: %q is on no page", s.ID)
		}
		frame := Frame{
			Name:          s.ID,
			Page:          file.Pages[s.Page].File,
			Maps:          file.Pages[s.Page].Companions,
			At:            whole(s.Frame.X, s.Frame.Y),
			Size:          whole(s.Frame.W, s.Frame.H),
			Offset:        whole(s.Offset.X, s.Offset.Y),
			Source:        whole(s.Source.W, s.Source.H),
			Anchor:        &[2]float64{s.Anchor.X, s.Anchor.Y},
			Premultiplied: file.Premultiplied,
		}
		s.addTo(&frame)
		atlas.Frames = append(atlas.Frames, frame)
	}
	for _, a := range file.Animations {
		atlas.Animations = append(atlas.Animations, Animation{Name: a.Name, Frames: a.Frames, Millis: a.Durations, FPS: a.FPS, Once: !a.Loop, Stack: a.Stack})
	}
	return atlas, nil
}
