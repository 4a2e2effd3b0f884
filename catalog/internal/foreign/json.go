package foreign

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"maps"
	"math"
	"path"
	"slices"
	"strings"
)

// jsonPage is one page in TexturePacker's JSON, which Pixi, Phaser and Aseprite share.
type jsonPage struct {
	Image     string
	NormalMap string
	Frames    frameList
}

type jsonFile struct {
	jsonPage
	Textures []jsonPage
	// Animations is Pixi's, and Anims is Phaser's.
	Animations map[string][]string
	Anims      []struct {
		Key       string
		FrameRate float64
		Repeat    int
		Frames    []struct{ Frame json.RawMessage }
	}
	Meta struct {
		Image         string
		NormalMap     string   `json:"normal_map"`
		Related       []string `json:"related_multi_packs"`
		Premultiplied bool     `json:"premultiplied_alpha"`
		Timing        map[string]struct {
			FPS  float64
			Loop bool
		} `json:"animation_timing"`
		FrameTags []frameTag
	}
}

type frameTag struct {
	Name, Direction string
	From, To        int
}

type box struct{ X, Y, W, H float64 }

type jsonFrame struct {
	Filename                            string
	Frame, SpriteSourceSize, SourceSize *box
	Anchor, Pivot                       *box
	Rotated                             bool
	Trimmed                             *bool
	Duration                            float64
}

// frameList is an array of frames, or an object of them in the file's order.
type frameList []jsonFrame

func (l *frameList) UnmarshalJSON(data []byte) error {
	if !bytes.HasPrefix(data, []byte("{")) {
		return json.Unmarshal(data, (*[]jsonFrame)(l))
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	_, err := decoder.Token()
	for err == nil && decoder.More() {
		var f jsonFrame
		var key json.Token
		key, err = decoder.Token()
		if err == nil {
			err = decoder.Decode(&f)
		}
		f.Filename, _ = key.(string)
		*l = append(*l, f)
	}
	return err
}

// ParseJSON reads an atlas of TexturePacker, Pixi, Phaser or Aseprite, or Phaser's file of animations.
func ParseJSON(name string, data []byte) (*Atlas, error) {
	has := func(key string) bool { return bytes.Contains(data, []byte(`"`+key+`"`)) }
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	if has("propmaster_atlas") {
		return parseOwn(data)
	} else if !has("frames") || !has("frame") {
		return nil, ErrNotAtlas
	}
	var file jsonFile
	if err := json.Unmarshal(data, &file); err != nil {
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			if !has("sourceSize") {
				return nil, ErrNotAtlas
			}
			return nil, fmt.Errorf("the atlas is damaged: %s cannot be a JSON %s", wrong.Field, wrong.Value)
		}
		return nil, fmt.Errorf("the atlas is not valid JSON: %w", err)
	}
	file.Image = cmp.Or(file.Meta.Image, file.Image, strings.TrimSuffix(path.Base(name), path.Ext(name))+".png")
	file.NormalMap = file.Meta.NormalMap
	atlas := &Atlas{Related: file.Meta.Related, Animations: file.animations()}
	for _, s := range append(file.Textures, file.jsonPage) {
		for _, f := range s.Frames {
			if f.Frame == nil {
				return nil, fmt.Errorf("the atlas is damaged: %q has no frame", f.Filename)
			}
			frame := f.convert()
			frame.Page = s.Image
			frame.NormalMap = s.NormalMap
			frame.Premultiplied = file.Meta.Premultiplied
			atlas.Frames = append(atlas.Frames, frame)
		}
	}
	if atlas.Frames == nil && atlas.Animations == nil {
		return nil, ErrNotAtlas
	}
	return atlas, nil
}

func whole(x, y float64) image.Point {
	const most = 1 << 24 // far past any page, and safe to convert
	return image.Pt(int(math.Round(max(min(x, most), -most))), int(math.Round(max(min(y, most), -most))))
}

func (f jsonFrame) convert() Frame {
	size := whole(f.Frame.W, f.Frame.H)
	frame := Frame{Name: f.Filename, At: whole(f.Frame.X, f.Frame.Y), Size: size, Source: size}
	if f.Rotated {
		frame.Turned = 270
	}
	if f.SourceSize != nil && (f.Trimmed == nil || *f.Trimmed) {
		frame.Source = whole(f.SourceSize.W, f.SourceSize.H)
		if f.SpriteSourceSize != nil {
			frame.Offset = whole(f.SpriteSourceSize.X, f.SpriteSourceSize.Y)
		}
	}
	if share := cmp.Or(f.Anchor, f.Pivot); share != nil {
		// Shares are written to about six digits, which a hundredth of a pixel hides.
		pixels := func(share float64, side int) float64 {
			return math.Round(max(min(share, 1e3), -1e3)*float64(side)*100) / 100
		}
		frame.Anchor = &[2]float64{pixels(share.X, frame.Source.X), pixels(share.Y, frame.Source.Y)}
	}
	return frame
}

func (file *jsonFile) animations() (all []Animation) {
	for _, name := range slices.Sorted(maps.Keys(file.Animations)) {
		timing, timed := file.Meta.Timing[name]
		all = append(all, Animation{name, file.Animations[name], timing.FPS, timed && !timing.Loop})
	}
	for _, anim := range file.Anims {
		a := Animation{Name: anim.Key, FPS: anim.FrameRate, Once: anim.Repeat == 0}
		for _, f := range anim.Frames {
			name := string(f.Frame)
			_ = json.Unmarshal(f.Frame, &name) // a frame that is a number keeps its digits
			a.Frames = append(a.Frames, name)
		}
		all = append(all, a)
	}
	for _, tag := range file.Meta.FrameTags {
		if tag.From >= 0 && tag.From <= tag.To && tag.To < len(file.Frames) {
			all = append(all, tag.animation(file.Frames[tag.From:tag.To+1]))
		}
	}
	return all
}

func (tag frameTag) animation(frames []jsonFrame) Animation {
	a := Animation{Name: tag.Name}
	millis := 0.0
	for _, f := range frames {
		a.Frames = append(a.Frames, f.Filename)
		millis = millis + f.Duration
	}
	if millis >= 1 {
		a.FPS = math.Round(1e6*float64(len(frames))/millis) / 1e3
	}
	if strings.HasSuffix(tag.Direction, "reverse") {
		slices.Reverse(a.Frames)
	}
	for i := len(frames) - 2; i > 0 && strings.HasPrefix(tag.Direction, "pingpong"); i-- {
		a.Frames = append(a.Frames, a.Frames[i])
	}
	return a
}

// parseOwn reads Propmaster's own json export.
func parseOwn(data []byte) (*Atlas, error) {
	var file struct {
		Version       int `json:"propmaster_atlas"`
		Premultiplied bool
		Pages         []struct{ File string }
		Sprites       []struct {
			ID                            string
			Page                          int
			Frame, Offset, Source, Anchor box
		}
		Animations []struct {
			Animation
			Loop bool
		}
	}
	if err := json.Unmarshal(data, &file); file.Version > 1 {
		return nil, errors.New("the atlas is of a newer format than this Propmaster reads: upgrade Propmaster")
	} else if err != nil {
		return nil, fmt.Errorf("the atlas is damaged: %w", err)
	}
	atlas := &Atlas{}
	for _, s := range file.Sprites {
		if s.Page < 0 || s.Page >= len(file.Pages) {
			return nil, fmt.Errorf("the atlas is damaged: %q is on no page", s.ID)
		}
		atlas.Frames = append(atlas.Frames, Frame{
			Name: s.ID, Page: file.Pages[s.Page].File, At: whole(s.Frame.X, s.Frame.Y), Size: whole(s.Frame.W, s.Frame.H),
			Offset: whole(s.Offset.X, s.Offset.Y), Source: whole(s.Source.W, s.Source.H),
			Anchor: &[2]float64{s.Anchor.X, s.Anchor.Y}, Premultiplied: file.Premultiplied,
		})
	}
	for _, a := range file.Animations {
		a.Once = !a.Loop
		atlas.Animations = append(atlas.Animations, a.Animation)
	}
	return atlas, nil
}
