package foreign

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/catalog/internal/record"
)

// section is a line with no colon, which names a page or a region, and the fields under it.
type section struct {
	name   string
	line   int
	page   *section
	fields map[string]string
	err    error
}

// parseGDX reads a libGDX or Spine atlas, in the old layout or the new. Regions that share a name and have
// an index become NAME_INDEX, and an animation. One with our field frame_of is only a part of an animation.
func parseGDX(_ string, data []byte) (*Atlas, error) {
	atlas := &Atlas{}
	indexed := map[string][]*section{}
	for _, s := range regions(string(data)) {
		frame := s.frame()
		if index := s.numbers("index", -1)[0]; index >= 0 {
			frame.Name = s.spriteName()
			indexed[s.name] = append(indexed[s.name], s)
		}
		if s.err != nil {
			return nil, s.err
		}
		if s.fields["frame_of"] == "" {
			atlas.Frames = append(atlas.Frames, frame)
		}
	}
	if atlas.Frames == nil {
		return nil, ErrNotAtlas
	}
	for _, name := range slices.Sorted(maps.Keys(indexed)) {
		if a := gdxAnimation(name, indexed[name]); len(a.Frames) > 1 || !a.Guessed {
			atlas.Animations = append(atlas.Animations, a)
		}
	}
	return atlas, nil
}

func gdxAnimation(name string, frames []*section) Animation {
	slices.SortStableFunc(frames, func(a, b *section) int { return cmp.Compare(a.numbers("index", 0)[0], b.numbers("index", 0)[0]) })
	first := frames[0].fields
	a := Animation{Name: name, Once: first["loop"] == "0", Guessed: first["fps"] == ""}
	if fps := tuple(cmp.Or(first["exact_fps"], first["fps"]), 1); fps != nil {
		a.FPS = fps[0]
	}
	for _, s := range frames {
		a.Frames = append(a.Frames, s.spriteName())
		a.Millis = append(a.Millis, tuple(s.fields["duration"], 1)...)
	}
	return a
}

func (s *section) spriteName() string {
	return cmp.Or(s.fields["frame_of"], s.name+"_"+s.fields["index"])
}

func regions(text string) (all []*section) {
	var page, last *section
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(line)
		switch key, value, isField := strings.Cut(line, ":"); {
		case line == "":
			page = nil
			last = nil
		case isField && last != nil:
			last.fields[strings.TrimSpace(key)] = strings.TrimSpace(value)
		case !isField:
			last = &section{name: line, line: i + 1, page: page, fields: map[string]string{}}
			if page == nil {
				page = last
			} else {
				all = append(all, last)
			}
		}
	}
	return all
}

// numbers returns a field's values, or the defaults if it is absent or is not that many whole numbers.
func (s *section) numbers(key string, defaults ...int) []int {
	text, ok := s.fields[key]
	if !ok {
		return defaults
	}
	var values []int
	for part := range strings.SplitSeq(text, ",") {
		if n, err := strconv.ParseInt(strings.TrimSpace(part), 10, 24); err == nil {
			values = append(values, int(n))
		}
	}
	if len(values) != len(defaults) || strings.Count(text, ",") != len(defaults)-1 {
		s.err = fmt.Errorf("the atlas is damaged: the region %q on line %d has %q for its %s", s.name, s.line, text, key)
		return defaults
	}
	return values
}

func (s *section) frame() Frame {
	b := s.numbers("bounds", append(s.numbers("xy", 0, 0), s.numbers("size", -1, -1)...)...)
	o := s.numbers("offsets", append(s.numbers("offset", 0, 0), s.numbers("orig", b[2], b[3])...)...)
	if b[2] < 0 && s.err == nil {
		s.err = fmt.Errorf("the atlas is damaged: the region %q on line %d has no bounds", s.name, s.line)
	}
	// libGDX measures offsets up from the bottom.
	f := Frame{
		Name: s.name, Page: s.page.name, At: image.Pt(b[0], b[1]), Size: image.Pt(b[2], b[3]),
		Offset: image.Pt(o[0], o[3]-o[1]-b[3]), Source: image.Pt(o[2], o[3]), Premultiplied: s.page.fields["pma"] == "true",
	}
	if turn := s.fields["rotate"]; turn == "true" {
		f.Turned = 90
	} else if turn != "false" {
		f.Turned = s.numbers("rotate", 0)[0]
	}
	if origin := tuple(s.fields["exact_origin"], 2); origin != nil {
		f.Anchor = anchorAt(origin[0], float64(o[3])-origin[1])
	} else if _, ok := s.fields["origin"]; ok {
		origin := s.numbers("origin", 0, 0)
		f.Anchor = &[2]float64{float64(origin[0]), float64(o[3] - origin[1])}
	}
	s.addGuides(&f)
	return f
}

// addGuides reads a nine-patch. Both its fields are left, right, top and bottom. The room for its content becomes the slice "pad".
func (s *section) addGuides(f *Frame) {
	if _, ok := s.fields["split"]; ok {
		b := s.numbers("split", 0, 0, 0, 0)
		f.Borders = &[4]int{b[0], b[2], b[1], b[3]}
	}
	if _, ok := s.fields["pad"]; ok {
		b := s.numbers("pad", 0, 0, 0, 0)
		f.Slices = []record.Slice{{Name: "pad", Bounds: [4]int{b[0], b[2], f.Source.X - b[0] - b[1], f.Source.Y - b[2] - b[3]}}}
	}
}
