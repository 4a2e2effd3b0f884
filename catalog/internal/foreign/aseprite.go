package foreign

import (
	"slices"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/catalog/internal/record"
	"github.com/propmaster/propmaster/internal/lazy"
)

type frameTag struct {
	Name, Direction string
	From, To        int
	Repeat          looseNumber
}

var numberedName = lazy.Regexp(`^(.*?)(\d{1,9})(?:\.[A-Za-z]+)?$`)

// firstNumber returns the number in the first frame's name, if all have one name and are numbered on from there.
func firstNumber(frames []jsonFrame) (first int, ok bool) {
	shared := ""
	for i, f := range frames {
		m := numberedName().FindStringSubmatch(f.Filename)
		if m == nil {
			return 0, false
		}
		number, _ := strconv.Atoi(m[2]) // the pattern admits only short runs of digits
		if i == 0 {
			shared = m[1]
			first = number
		}
		if m[1] != shared || number != first+i {
			return 0, false
		}
	}
	return first, len(frames) > 0
}

// addTags makes an animation of each of Aseprite's tags. Timed frames with no tags are one animation.
func (a *Atlas) addTags(frames []jsonFrame, tags []frameTag) {
	first, numbered := firstNumber(frames)
	if len(tags) == 0 && numbered && len(frames) > 1 && frames[0].Duration > 0 {
		whole := frameTag{}.animation(frames)
		whole.Guessed = true
		a.Animations = append(a.Animations, whole)
	}
	// After an export of one tag, the tags still count from the start of the whole file.
	exported := func(tag frameTag) bool { return tag.From == first && tag.To == first+len(frames)-1 }
	if !numbered || !slices.ContainsFunc(tags, exported) {
		first = 0
	}
	uses := map[string]int{}
	for _, tag := range tags {
		if tag.From < first || tag.From > tag.To || tag.To-first >= len(frames) {
			a.drop("the tag %q is left out: it names frames %d to %d, and the atlas has %d to %d", tag.Name, tag.From, tag.To, first, first+len(frames)-1)
			continue
		}
		animation := tag.animation(frames[tag.From-first : tag.To-first+1])
		uses[tag.Name]++
		if uses[tag.Name] > 1 {
			animation.Name += "_" + strconv.Itoa(uses[tag.Name])
			a.drop("two tags are named %q, so the later one is named %q", tag.Name, animation.Name)
		}
		if tag.Repeat > tag.passes() {
			a.drop("the tag %q plays %g times, and is kept as playing once", tag.Name, tag.Repeat)
		}
		a.Animations = append(a.Animations, animation)
	}
}

// passes is the most repeats that an animation which plays once can hold. In a ping-pong, each way counts as one.
func (tag frameTag) passes() looseNumber {
	if strings.HasPrefix(tag.Direction, "pingpong") {
		return 2
	}
	return 1
}

func (tag frameTag) animation(frames []jsonFrame) Animation {
	a := Animation{Name: tag.Name, Once: tag.Repeat > 0}
	for _, f := range frames {
		a.Frames = append(a.Frames, f.Filename)
		a.Millis = append(a.Millis, f.Duration)
	}
	if strings.HasSuffix(tag.Direction, "reverse") {
		slices.Reverse(a.Frames)
		slices.Reverse(a.Millis)
	}
	if tag.passes() == 2 && tag.Repeat != 1 {
		a.goBack()
		if a.Once && len(frames) > 1 {
			a.Frames = append(a.Frames, a.Frames[0])
			a.Millis = append(a.Millis, a.Millis[0])
		}
	}
	return a
}

type asepriteSlice struct {
	Name string
	// Each key holds from its frame until the next key.
	Keys []struct {
		Frame int
		jsonSlice
	}
}

// addSlices gives each frame its slices. The first pivot is its anchor, and a nine-patch of the whole canvas its borders.
func (a *Atlas) addSlices(frames []jsonFrame, all []asepriteSlice) {
	first, _ := firstNumber(frames)
	if first == 1 { // Aseprite can number the names from 1, but keys count from 0
		first = 0
	}
	for i := range frames {
		for _, s := range all {
			var current record.Slice
			for _, key := range s.Keys {
				if key.Frame <= first+i {
					current = key.slice()
				}
			}
			current.Name = s.Name
			if current.Bounds[2] > 0 && current.Bounds[3] > 0 {
				a.addSlice(&a.Frames[i], current)
			}
		}
	}
}

func (a *Atlas) addSlice(f *Frame, s record.Slice) {
	f.Slices = append(f.Slices, s)
	if s.Centre != nil && f.Borders == nil && s.Bounds == [4]int{0, 0, f.Source.X, f.Source.Y} {
		f.Borders = bordersAround(*s.Centre, f.Source)
	}
	if s.Pivot == nil {
		return
	}
	pivot := anchorAt(float64(s.Bounds[0]+s.Pivot[0]), float64(s.Bounds[1]+s.Pivot[1]))
	if f.Anchor == nil {
		f.Anchor = pivot
		f.FromSlice = true
	} else if *f.Anchor != *pivot && f.FromSlice {
		a.drop("several slices have a pivot: the first is the anchor, and that of %q is only kept with its slice", s.Name)
	}
}
