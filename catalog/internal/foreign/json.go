package foreign

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"
	"strconv"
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
	Anims      []phaserAnimation
	Meta       struct {
		Image         string
		Scale         looseNumber
		NormalMap     string   `json:"normal_map"`
		Related       []string `json:"related_multi_packs"`
		Premultiplied bool     `json:"premultiplied_alpha"`
		Timing        map[string]struct {
			FPS       float64
			Loop      bool
			Stack     float64
			Durations []float64
		} `json:"animation_timing"`
		FrameTags []frameTag
		Slices    []asepriteSlice
	}
}

// looseNumber is a number that may be written as text. Any other value is 0.
type looseNumber float64

func (n *looseNumber) UnmarshalJSON(data []byte) error {
	if value, err := strconv.ParseFloat(strings.Trim(string(data), `"`), 64); err == nil {
		*n = looseNumber(value)
	}
	return nil
}

type box struct{ X, Y, W, H float64 }

func (b box) ints() [4]int { return [4]int{round(b.X), round(b.Y), round(b.W), round(b.H)} }

// bordersAround returns the borders that a nine-patch's centre leaves on a canvas.
func bordersAround(centre [4]int, canvas image.Point) *[4]int {
	return &[4]int{centre[0], centre[1], canvas.X - centre[0] - centre[2], canvas.Y - centre[1] - centre[3]}
}

type jsonFrame struct {
	Filename                            string
	Frame, SpriteSourceSize, SourceSize *box
	Anchor, Pivot                       *box
	Rotated                             bool
	Trimmed                             *bool
	Duration                            float64
	// Scale9Borders is Phaser's: the centre of a nine-patch.
	Scale9Borders *box
	guides
	Triangles json.RawMessage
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

// parseJSON reads an atlas of TexturePacker, Pixi, Phaser or Aseprite, Phaser's file of animations, or AssetPack's manifest.
func parseJSON(name string, data []byte) (*Atlas, error) {
	has := func(key string) bool { return bytes.Contains(data, []byte(`"`+key+`"`)) }
	switch {
	case has("propmaster_atlas"):
		return parseOwn(data)
	case has("anims") && !has("frames") && strings.HasSuffix(name, ".anims.json"):
		return &Atlas{}, nil
	case has("bundles") && !has("frames"):
		return parseManifest(data)
	case !has("frames") || !has("frame"):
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
	file.Image = cmp.Or(file.Meta.Image, file.Image, ownPage(name))
	file.NormalMap = file.Meta.NormalMap
	atlas := &Atlas{Related: file.Meta.Related, Scale: float64(file.Meta.Scale)}
	for _, page := range append([]jsonPage{file.jsonPage}, file.Textures...) {
		if err := atlas.addPage(page, file.Meta.Premultiplied); err != nil {
			return nil, err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(file.Animations)) {
		timing, timed := file.Meta.Timing[name]
		a := Animation{Name: name, Frames: file.Animations[name], Millis: timing.Durations, FPS: timing.FPS, Once: timed && !timing.Loop, Stack: timing.Stack}
		atlas.Animations = append(atlas.Animations, a)
	}
	for _, a := range file.Anims {
		atlas.addPhaserAnimation(a)
	}
	atlas.addTags(file.Frames, file.Meta.FrameTags)
	atlas.addSlices(file.Frames, file.Meta.Slices)
	if atlas.Frames == nil && atlas.Animations == nil {
		return nil, ErrNotAtlas
	}
	return atlas, nil
}

func (a *Atlas) addPage(page jsonPage, premultiplied bool) error {
	for _, f := range page.Frames {
		if f.Frame == nil {
			return fmt.Errorf("the atlas is damaged: %q has no frame", f.Filename)
		}
		frame := f.convert()
		frame.Page = page.Image
		frame.Premultiplied = premultiplied
		if page.NormalMap != "" {
			frame.Maps = map[string]string{"_normal": page.NormalMap}
		}
		if f.Triangles != nil {
			a.drop(polygonsDropped)
		}
		a.Frames = append(a.Frames, frame)
	}
	return nil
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
		frame.Anchor = anchorAt(share.X*float64(frame.Source.X), share.Y*float64(frame.Source.Y))
	}
	f.addTo(&frame)
	if f.Scale9Borders != nil {
		frame.Borders = bordersAround(f.Scale9Borders.ints(), frame.Source)
	}
	return frame
}

type phaserAnimation struct {
	Key                 string
	FrameRate, Duration float64
	Delay, RepeatDelay  float64
	Repeat              int
	Yoyo                bool
	Frames              []struct {
		Frame    json.RawMessage
		Duration float64
	}
}

// addPhaserAnimation follows Phaser 3.60 and later, in which a frame's own duration replaces that of the frame rate.
func (a *Atlas) addPhaserAnimation(from phaserAnimation) {
	const phaserFPS = 24
	to := Animation{Name: from.Key, FPS: from.FrameRate, Once: from.Repeat >= 0}
	if to.FPS == 0 && from.Duration > 0 {
		to.FPS = 1000 * float64(len(from.Frames)) / from.Duration
	}
	ownDurations := false
	for _, f := range from.Frames {
		name := string(f.Frame)
		_ = json.Unmarshal(f.Frame, &name) // a frame that is a number keeps its digits
		to.Frames = append(to.Frames, name)
		to.Millis = append(to.Millis, cmp.Or(f.Duration, 1000/cmp.Or(to.FPS, phaserFPS)))
		ownDurations = ownDurations || f.Duration > 0
	}
	if from.Yoyo {
		to.goBack()
	}
	if !ownDurations {
		to.Millis = nil
	}
	if from.Repeat > 0 {
		a.drop("the animation %q plays %d times, and is kept as playing once", from.Key, from.Repeat+1)
	}
	if from.Delay > 0 || from.RepeatDelay > 0 {
		a.drop("the delay of the animation %q is not kept", from.Key)
	}
	a.Animations = append(a.Animations, to)
}

// goBack adds the way back of a ping-pong animation, without its two ends.
func (a *Animation) goBack() {
	for i := len(a.Frames) - 2; i > 0; i-- {
		a.Frames = append(a.Frames, a.Frames[i])
		a.Millis = append(a.Millis, a.Millis[i])
	}
}

// parseManifest reads the list that AssetPack writes beside its output.
func parseManifest(data []byte) (*Atlas, error) {
	var file struct {
		Bundles []struct {
			Assets []struct {
				Alias []string
				// Each is a name, or an object that has it as src.
				Src []any
			}
		}
	}
	if json.Unmarshal(data, &file) != nil || file.Bundles == nil {
		return nil, ErrNotAtlas
	}
	atlas := &Atlas{}
	for _, bundle := range file.Bundles {
		for _, asset := range bundle.Assets {
			var files []string
			for _, src := range asset.Src {
				if object, ok := src.(map[string]any); ok {
					src = object["src"]
				}
				if name, ok := src.(string); ok {
					files = append(files, name)
				}
			}
			if len(asset.Alias) > 0 {
				atlas.Copies = append(atlas.Copies, Copies{asset.Alias[0], files})
			}
		}
	}
	return atlas, nil
}
