package export

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
	"strings"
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
				fmt.Fprintf(&b, "%s\n  bounds: %d,%d,%d,%d\n  offsets: %d,%d,%d,%d\n  origin: %d,%d\n%s", r.name,
					s.Frame.X, s.Frame.Y, s.Frame.W, s.Frame.H, s.Offset.X, s.Source.H-s.Offset.Y-s.Frame.H, s.Source.W, s.Source.H,
					round(s.Anchor.X), s.Source.H-round(s.Anchor.Y), r.fields)
			}
		}
	}
	out.add(a.base+".atlas", b.Bytes())
	return nil
}

type gdxRegion struct{ name, fields string }

// gdxRegions gives each sprite a region for each part that it has in an animation, and one under its own id
// unless that is the NAME_INDEX of one of those.
func (a *atlas) gdxRegions() map[*sprite][]gdxRegion {
	regions := map[*sprite][]gdxRegion{}
	named := map[*sprite]bool{}
	for _, animation := range a.animations {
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
			regions[s] = append(regions[s], gdxRegion{animation.Name, fields})
			named[s] = named[s] || s.ID == animation.Name+"_"+strconv.Itoa(first+i)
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
