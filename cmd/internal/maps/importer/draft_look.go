package importer

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/propmaster/propmaster/internal/mapping"
	"github.com/propmaster/propmaster/internal/tilemap"
)

// blend is a sum of colours.
type blend struct{ r, g, b, weight float64 }

func (b blend) plus(c blend, times float64) blend {
	return blend{b.r + c.r*times, b.g + c.g*times, b.b + c.b*times, b.weight + c.weight*times}
}

func (b blend) mean() color.NRGBA {
	if b.weight == 0 {
		return color.NRGBA{}
	}
	return color.NRGBA{uint8(b.r / b.weight), uint8(b.g / b.weight), uint8(b.b / b.weight), 255}
}

// blendOf returns the mean colour of a picture, with a weight of 1, or nothing if it is blank or missing.
func blendOf(img *image.NRGBA) (b blend) {
	if img == nil {
		return b
	}
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y++ {
		for x := img.Rect.Min.X; x < img.Rect.Max.X; x++ {
			c := img.NRGBAAt(x, y)
			b = b.plus(blend{float64(c.R), float64(c.G), float64(c.B), 1}, float64(c.A))
		}
	}
	return blend{}.plus(b, 1/max(b.weight, 1))
}

func distance(a, b color.NRGBA) int {
	r := int(a.R) - int(b.R)
	g := int(a.G) - int(b.G)
	bl := int(a.B) - int(b.B)
	alpha := int(a.A) - int(b.A)
	return r*r + g*g + bl*bl + alpha*alpha
}

// look is what a tile looks like: how its pixels spread along brightness, red to green, and yellow to blue. It has evenly spaced
// quantiles of each, so the distance between two looks is the earth mover's distance, and tells textures and mixtures apart too.
type look [3 * quantiles]float64

const quantiles = 8

func lookOf(img *image.NRGBA) (l look) {
	var axes [3][]float64
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y++ {
		for x := img.Rect.Min.X; x < img.Rect.Max.X; x++ {
			if c := img.NRGBAAt(x, y); c.A >= 128 {
				axes[0] = append(axes[0], (float64(c.R)+float64(c.G)+float64(c.B))/3)
				axes[1] = append(axes[1], float64(c.R)-float64(c.G))
				axes[2] = append(axes[2], (float64(c.R)+float64(c.G))/2-float64(c.B))
			}
		}
	}
	for i, values := range axes {
		slices.Sort(values)
		for k := 0; k < quantiles && len(values) > 0; k++ {
			l[i*quantiles+k] = values[(2*k+1)*len(values)/(2*quantiles)]
		}
	}
	return l
}

// apart returns the mean difference between two looks, in levels of colour.
func (l look) apart(other look) (sum float64) {
	for i := range l {
		sum += math.Abs(l[i] - other[i])
	}
	return sum / float64(len(l))
}

const (
	byTileset = "guessed from the tileset's name"
	byColour  = "guessed from the colours"
	// shore is the terrain of tiles that are part water.
	shore = "shore"
)

// guessTerrain guesses only where a wrong guess is unlikely. A tileset called "water" holds all of such a terrain.
func guessTerrain(set *tilemap.Tileset, img *image.NRGBA) (terrain, why string) {
	if t, ok := mapping.Familiar(set.Name); ok && t.Ground != "land" {
		return t.Name, byTileset
	}
	const all, nearlyAll, some = 0.97, 0.94, 0.05
	switch blue, green := blueAndGreen(img); {
	case blue >= nearlyAll:
		return "water", byColour
	case blue >= some:
		return shore, byColour
	case green >= all:
		return "grass", byColour
	}
	return mapping.Undecided, ""
}

// blueAndGreen returns the shares of a picture that have the colours of water and of grass. It looks at patches, since a texture has pixels of all kinds.
func blueAndGreen(img *image.NRGBA) (blue, green float64) {
	side := max(img.Rect.Dx()/8, 2)
	patches := 0.0
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y += side {
		for x := img.Rect.Min.X; x < img.Rect.Max.X; x += side {
			patch := img.SubImage(image.Rect(x, y, x+side, y+side)).(*image.NRGBA)
			if 2*opaquePixels(patch) < float64(side*side) {
				continue
			}
			patches++
			c := blendOf(patch).mean()
			r := float64(c.R)
			g := float64(c.G)
			if b := float64(c.B); b > 1.25*r+8 && b >= g {
				blue++
			} else if g > 0.97*r && g > 1.3*b+8 {
				green++
			}
		}
	}
	return blue / max(patches, 1), green / max(patches, 1)
}

// group is some tiles of one tileset that look alike, and so share a line of the mapping.
type group struct {
	*line
	set  string
	look look
	// unseen is set if the tiles' picture cannot be read.
	unseen bool
	// weight grows more slowly than its cells, so that a common tile does not swallow all that is rare.
	weight float64
}

// mergeAlike joins groups by Ward's method until few are left: always the two whose union adds the least spread. It never joins
// tiles of two tilesets or of two guesses, and goes on past that number while two are nearly the same.
func mergeAlike(groups []*group, few int) []*group {
	const nearlySame = 7
	groups = mergeTwins(groups)
	for {
		best := [2]int{-1, -1}
		least := math.Inf(1)
		for i, a := range groups {
			for k, b := range groups[:i] {
				if !a.mayJoin(b) {
					continue
				}
				apart := a.look.apart(b.look)
				cost := apart * apart * a.weight * b.weight / (a.weight + b.weight)
				if cost < least && (len(groups) > few || apart < nearlySame || a.terrain != mapping.Undecided) {
					least = cost
					best = [2]int{k, i}
				}
			}
		}
		if best[0] < 0 {
			return groups
		}
		groups[best[0]].absorb(groups[best[1]])
		groups = slices.Delete(groups, best[1], best[1]+1)
	}
}

// mergeTwins joins groups greedily, with a growing allowance, until there are few enough to compare every pair again and again.
func mergeTwins(groups []*group) []*group {
	const manageable, mostAllowance = 160, 256
	for allowance := 2.0; len(groups) > manageable && allowance <= mostAllowance; allowance *= 1.5 {
		var kept []*group
		for _, g := range groups {
			if i := slices.IndexFunc(kept, func(k *group) bool { return k.mayJoin(g) && k.look.apart(g.look) < allowance }); i >= 0 {
				kept[i].absorb(g)
			} else {
				kept = append(kept, g)
			}
		}
		groups = kept
	}
	return groups
}

func (g *group) mayJoin(other *group) bool {
	return g.set == other.set && g.terrain == other.terrain && g.unseen == other.unseen
}

func (g *group) absorb(other *group) {
	for i := range g.look {
		g.look[i] = (g.look[i]*g.weight + other.look[i]*other.weight) / (g.weight + other.weight)
	}
	g.weight += other.weight
	g.cells += other.cells
	g.colour = g.colour.plus(other.colour, 1)
	g.tiles = append(g.tiles, other.tiles...)
}
