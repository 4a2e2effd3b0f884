package export

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/catalog"
)

// describeGDX writes the atlas of libGDX 1.9.13 and later. An animation is regions with one name and an index.
func describeGDX(a *atlas, out *output) error {
	regions := a.gdxRegions()
	filter := "Linear"
	if a.Nearest {
		filter = "Nearest"
	}
	var b bytes.Buffer
	for page, size := range a.pages {
		if page > 0 {
			b.WriteByte('\n')
		}
		fmt.Fprintf(&b, "%s\nsize: %d,%d\nformat: RGBA8888\nfilter: %s,%s\nrepeat: none\npma: %t\n", a.pageFile(page, ""), size.X, size.Y, filter, filter, a.Premultiply)
		for _, s := range a.on(page) {
			for _, r := range regions[s] {
				if strings.Contains(r.name, ":") || r.name != strings.TrimSpace(r.name) {
					return refusal{fmt.Errorf("libGDX cannot read the name %q: it has a colon, or a space at one end", r.name)}
				}
				// Offsets and the origin are measured up from the bottom.
				fmt.Fprintf(&b, "%s\n  bounds: %d,%d,%d,%d\n  offsets: %d,%d,%d,%d\n  origin: %d,%d\n%s%s", r.name,
					s.Frame.X, s.Frame.Y, s.Frame.W, s.Frame.H, s.Offset.X, s.Source.H-s.Offset.Y-s.Frame.H, s.Source.W, s.Source.H,
					round(s.Anchor.X), s.Source.H-round(s.Anchor.Y), s.gdxFields(), r.fields)
			}
		}
	}
	a.warnOf(out, a.animationsThat(isUneven), "libGDX's Animation has one duration for all frames, so your code must read each region's duration field for: %s")
	sliced := a.spritesThat(func(s *sprite) bool {
		return s.Slices != nil && slices.ContainsFunc(*s.Slices, func(slice catalog.Slice) bool { return slice.Name != gdxPad })
	})
	a.warnOf(out, sliced, "libGDX has no place for slices, so they are left out: %s")
	out.add(a.base+".atlas", b.Bytes())
	return nil
}

// gdxPad names the slice that is the room for a nine-patch's content.
const gdxPad = "pad"

// gdxFields returns the fields that only some sprites need. Sides go left, right, top and bottom.
func (s *sprite) gdxFields() (fields string) {
	if s.Anchor.X != math.Trunc(s.Anchor.X) || s.Anchor.Y != math.Trunc(s.Anchor.Y) {
		fields += fmt.Sprintf("  exact_origin: %s,%s\n", number(s.Anchor.X), number(float64(s.Source.H)-s.Anchor.Y))
	}
	if b := s.Borders; b != nil {
		fields += fmt.Sprintf("  split: %d,%d,%d,%d\n", b.Left, b.Right, b.Top, b.Bottom)
	}
	for _, slice := range *cmp.Or(s.Slices, &[]catalog.Slice{}) {
		if r := slice.Bounds; slice.Name == gdxPad {
			fields += fmt.Sprintf("  pad: %d,%d,%d,%d\n", r.X, s.Source.W-r.X-r.W, r.Y, s.Source.H-r.Y-r.H)
		}
	}
	return fields
}

type gdxRegion struct{ name, fields string }

// gdxRegions gives each sprite a region for each part that it has in an animation, and one under its own id
// unless that is the NAME_INDEX of one of those. A region that is not its sprite's own names that sprite, so a merge can tell.
func (a *atlas) gdxRegions() map[*sprite][]gdxRegion {
	regions := map[*sprite][]gdxRegion{}
	named := map[*sprite]bool{}
	for _, animation := range a.animations {
		even := animation.Even()
		first := 0
		loop := 0
		if animation.Frames[0].ID == animation.Name+"_1" {
			first = 1
		}
		if animation.Loop {
			loop = 1
		}
		for i, frame := range animation.Frames {
			s := a.of[frame]
			fields := fmt.Sprintf("  index: %d\n  fps: %d\n  loop: %d\n", first+i, max(round(animation.FPS), 1), loop)
			if !even {
				fields += fmt.Sprintf("  duration: %d\n", round(animation.Durations[i]))
			} else if animation.FPS != math.Trunc(animation.FPS) {
				fields += fmt.Sprintf("  exact_fps: %s\n", number(animation.FPS))
			}
			if s.ID == animation.Name+"_"+strconv.Itoa(first+i) {
				named[s] = true
			} else {
				fields += fmt.Sprintf("  frame_of: %s\n", s.ID)
			}
			regions[s] = append(regions[s], gdxRegion{animation.Name, fields})
		}
	}
	for _, s := range a.sprites {
		if !named[s] {
			regions[s] = append(regions[s], gdxRegion{name: s.ID})
		}
	}
	return regions
}

func round(f float64) int { return int(math.Round(f)) }
