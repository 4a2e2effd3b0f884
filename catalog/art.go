package catalog

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/catalog/internal/record"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/requests"
)

// ArtRule limits the sprites that it selects. What is zero sets no limit. The limits on colour skip
// blockouts, companion maps and wholly transparent pixels, and take no account of alpha.
type ArtRule struct {
	Selection
	// Palette holds the colours that are allowed, and MaxColors how many one sprite may have.
	Palette   []color.NRGBA
	MaxColors int
	// NeverBrightest is "red", "green" or "blue": in no pixel may it exceed both others by more than Tolerance.
	NeverBrightest string
	Tolerance      int
	// MaxMemory is video memory in bytes, at four a pixel: that of the pages if the rule selects everything,
	// and otherwise that of the sprites' frames.
	MaxMemory int64
	// Allow names the [Flaws] that are meant in these sprites, so that a merge does not report them.
	Allow []string
	// Pos is where the rule is written.
	Pos requests.Pos
}

func (r *ArtRule) limitsColour() bool {
	return r.Palette != nil || r.MaxColors > 0 || r.NeverBrightest != ""
}

// subject is a sprite whose pixels the rules look at.
type subject struct {
	*Sprite
	art art
	at  diag.Pos
}

// CheckArt checks every sprite in the catalog against art rules.
func (c *Catalog) CheckArt(ctx context.Context, spec Spec) (Diagnostics, error) {
	rules := spec.Art
	if len(rules) == 0 {
		return nil, nil
	}
	sc := newScope(c, spec)
	var subjects []subject
	var versions []*record.Version
	for _, s := range c.Sprites {
		if slices.ContainsFunc(rules, func(r ArtRule) bool { return sc.bound(&r, s) }) {
			subjects = append(subjects, subject{Sprite: s, at: c.at(record.Dir, s.version.Record.Name)})
			versions = append(versions, s.version)
		}
	}
	pictures, _, err := c.arts(ctx, versions) // Check reports the pages that cannot be read
	if err != nil {
		return nil, err
	}
	for i := range subjects {
		subjects[i].art = pictures[i]
	}
	diags, err := sc.checkColours(ctx, rules, subjects)
	for _, r := range rules {
		diags = append(append(diags, r.check(spec.Order, diag.Warning, r.Pos)...), sc.checkMemory(r, 0)...)
	}
	return diags, err
}

func (m *merge) checkArt(ctx context.Context, after *scope, packed bool) error {
	if len(m.Art) == 0 {
		return nil
	}
	subjects := make([]subject, len(m.current))
	for i, d := range m.current {
		subjects[i] = subject{after.Find(d.ID), d.art, d.at}
	}
	diags, err := after.checkColours(ctx, m.Art, subjects)
	m.diags = append(m.diags, diags...)
	for _, r := range m.Art {
		m.diags = append(m.diags, r.check(m.Order, diag.Warning, r.Pos)...)
		if packed {
			// A catalog that is over budget may still take a merge that makes it no larger.
			m.diags = append(m.diags, after.checkMemory(r, m.before.memory(r.Selection))...)
		}
	}
	return err
}

// bound reports whether a rule limits a sprite's colours.
func (sc *scope) bound(r *ArtRule, s *Sprite) bool {
	return r.limitsColour() && !s.Blockout && sc.base(s) == s && sc.picks(r.Selection, s)
}

func (sc *scope) checkColours(ctx context.Context, rules []ArtRule, subjects []subject) (diag.List, error) {
	palettes := make([]map[[3]byte]bool, len(rules))
	for i, r := range rules {
		palettes[i] = make(map[[3]byte]bool, len(r.Palette))
		for _, c := range r.Palette {
			palettes[i][[3]byte{c.R, c.G, c.B}] = true
		}
	}
	found := make([]diag.List, len(subjects))
	err := forEach(ctx, len(subjects), func(i int) error {
		var colours []colourUse
		for j := range rules {
			if s := subjects[i]; s.art.NRGBA != nil && sc.bound(&rules[j], s.Sprite) {
				if colours == nil {
					loaded, err := s.art.load(nil)
					if err != nil {
						return err
					}
					colours = coloursOf(loaded.NRGBA)
				}
				found[i] = append(found[i], rules[j].judge(s, colours, palettes[j])...)
			}
		}
		return nil
	})
	return slices.Concat(found...), err
}

// colourUse is one colour of a sprite, and the first pixel of the canvas that has it.
type colourUse struct {
	rgb   [3]byte
	first image.Point
}

func (u colourUse) String() string {
	return fmt.Sprintf("pixel %d,%d is #%x", u.first.X, u.first.Y, u.rgb)
}

func coloursOf(img *image.NRGBA) []colourUse {
	uses := []colourUse{}
	seen := map[[3]byte]bool{}
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y++ {
		row := img.Pix[img.PixOffset(img.Rect.Min.X, y):][:4*img.Rect.Dx()]
		for i := 0; i < len(row); i += 4 {
			if row[i+3] == 0 || i > 0 && [4]byte(row[i:]) == [4]byte(row[i-4:]) {
				continue
			}
			if rgb := [3]byte(row[i:]); !seen[rgb] {
				seen[rgb] = true
				uses = append(uses, colourUse{rgb, image.Pt(img.Rect.Min.X+i/4, y)})
			}
		}
	}
	return uses
}

func (r *ArtRule) judge(s subject, colours []colourUse, palette map[[3]byte]bool) (diags diag.List) {
	fault := func(format string, args ...any) {
		d := diags.Errorf(s.at, "%q breaks an art rule: %s", s.ID, fmt.Sprintf(format, args...))
		if r.Pos.File != "" {
			d.Hintf("see %s", r.Pos)
		}
	}
	if i := slices.IndexFunc(colours, func(u colourUse) bool { return !palette[u.rgb] }); r.Palette != nil && i >= 0 {
		fault("%s, which is not in the palette", colours[i])
	}
	if r.MaxColors > 0 && len(colours) > r.MaxColors {
		fault("it has %d colours, and at most %d are allowed (%s, the first too many)", len(colours), r.MaxColors, colours[r.MaxColors])
	}
	if c := slices.Index([]string{"red", "green", "blue"}, r.NeverBrightest); c >= 0 {
		brightest := func(u colourUse) bool { return int(u.rgb[c]) > int(max(u.rgb[(c+1)%3], u.rgb[(c+2)%3]))+r.Tolerance }
		if i := slices.IndexFunc(colours, brightest); i >= 0 {
			fault("%s, in which %s is the brightest", colours[i], r.NeverBrightest)
		}
	}
	return diags
}

func (sc *scope) picked(sel Selection) []*Sprite {
	return slices.DeleteFunc(slices.Clone(sc.Sprites), func(s *Sprite) bool { return !sc.picks(sel, s) })
}

func (sc *scope) memory(sel Selection) int64 {
	if sel.All() {
		_, all := sc.area(0)
		return 4 * int64(all)
	}
	return 4 * int64(frameArea(sc.picked(sel), 0))
}

func (sc *scope) checkMemory(r ArtRule, allowedAnyway int64) (diags diag.List) {
	need := sc.memory(r.Selection)
	if r.MaxMemory == 0 || need <= max(r.MaxMemory, allowedAnyway) {
		return nil
	}
	what := "the catalog"
	if !r.All() {
		what = strings.Join(slices.Concat(r.Groups, r.Tags, r.Sprites), ", ")
	}
	largest := slices.MaxFunc(sc.picked(r.Selection), func(a, b *Sprite) int { return a.Frame.W*a.Frame.H - b.Frame.W*b.Frame.H })
	d := diags.Errorf(r.Pos, "%s needs %s of video memory, over its budget of %s", what, diag.Bytes(need), diag.Bytes(r.MaxMemory))
	d.Hintf("the largest sprite is %q, at %dx%d", largest.ID, largest.Frame.W, largest.Frame.H)
	if used, _ := sc.area(*sc.Packing.Padding); r.All() && 4*int64(used) < r.MaxMemory {
		d.Hint += ", and a repack may be enough"
	}
	return diags
}
