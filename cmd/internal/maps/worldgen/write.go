package worldgen

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/internal/parallel"

	"github.com/propmaster/propmaster/internal/mapping"
)

// MainFile is the file that makes a folder a world.
const MainFile = "world.yaml"

// linesPerFile keeps a list's files far below the limits on YAML, and lets a bake read them side by side.
const linesPerFile = 2500

// layer is one of the world's images.
type layer struct {
	name          string
	image         image.Image
	scale, jitter int
	legend        []class
}

func (g *generator) layers() []layer {
	named := func(name string, values grid[uint8], legend []class) layer {
		img := paletted(values.w, values.h, legend)
		img.Pix = values.v
		return layer{name, img, cellTiles, cellTiles / 2, legend}
	}
	number := func(name string, values field) layer {
		img := image.NewGray(image.Rect(0, 0, values.w, values.h))
		for i, v := range values.v {
			img.Pix[i] = uint8(min(max(v, 0), 1)*255 + 0.5)
		}
		return layer{name: name, image: img, scale: cellTiles}
	}
	layers := []layer{
		{"terrain", g.terrain, pixelTiles, jitter, terrainLegend},
		named("realm", g.realms, realmLegend), named("climate", g.zones, climateLegend), named("rock", g.stones, rockLegend),
		number("danger", g.danger), number("elevation", g.height),
	}
	if g.charted != nil {
		layers = append(layers, named("state", g.charted.states, g.charted.stateLegend()))
	}
	return layers
}

func (g *generator) files() ([]File, error) {
	layers := g.layers()
	images := make([]File, len(layers))
	err := parallel.For(context.Background(), len(layers), func(i int) error {
		var data bytes.Buffer
		err := png.Encode(&data, layers[i].image)
		images[i] = File{layers[i].name + ".png", data.Bytes()}
		return err
	})
	lists := slices.Concat(
		listFiles("settlements", g.settlements), listFiles("paths", g.paths), listFiles("buildings", g.buildings),
		listFiles("keep_clear", g.keepClear), listFiles("markers", g.markers),
	)
	return slices.Concat(images, lists, []File{{MainFile, g.mainFile(layers, lists)}}), err
}

func (g *generator) mainFile(layers []layer, lists []File) []byte {
	command := fmt.Sprintf("generate --seed %d --size %dx%d", g.seed, g.size.X, g.size.Y)
	if g.charted != nil {
		command = g.charted.Command
	}
	text := fmt.Appendf(nil, "# Made by: propmaster world %s\nversion: 1\nseed: %d\n", command, g.seed)
	text = append(text, layers[0].yaml("")+"layers:\n"...)
	for _, l := range layers[1:] {
		text = append(text, l.yaml("  ")...)
	}
	text = append(text, "include:\n"...)
	for _, f := range lists {
		text = fmt.Appendf(text, "  - %s\n", f.Name)
	}
	return append(text, g.declares()...)
}

func (l layer) yaml(indent string) string {
	lines := []string{l.name + ":", "image: " + l.name + ".png", fmt.Sprint("scale: ", l.scale)}
	if l.legend != nil {
		lines = append(lines, fmt.Sprint("jitter: ", l.jitter), "legend:")
	}
	for i, c := range l.legend {
		value := fmt.Sprintf(`"#%06x"`, c.rgb)
		if l.name == "terrain" && terrain(i).water() {
			value = "{color: " + value + ", ground: water}"
		} else if l.name == "terrain" && terrain(i) == mountain {
			value = "{color: " + value + ", ground: rock}"
		}
		lines = append(lines, "  "+mapping.Quote(c.name)+": "+value)
	}
	return indent + strings.Join(lines, "\n  "+indent) + "\n"
}

// declares lists the names that a world too small for them lacks, so that rules written for any size still load.
func (g *generator) declares() string {
	has := map[[2]string]bool{}
	for _, name := range g.names() {
		has[name] = true
	}
	var text, last string
	for _, name := range vocabulary() {
		if has[name] {
			continue
		}
		has[name] = true
		if name[0] != last {
			text = text + "  " + name[0] + ":\n"
			last = name[0]
		}
		text += "    - " + name[1] + "\n"
	}
	if text == "" {
		return ""
	}
	return "declares:\n" + text
}

func listFiles[T interface{ yaml() string }](list string, items []T) (files []File) {
	for first := 0; first == 0 || first < len(items); first += linesPerFile {
		f := File{list + ".yaml", []byte(list + ":\n")}
		if first > 0 {
			f.Name = fmt.Sprintf("%s-%d.yaml", list, len(files)+1)
		}
		for _, item := range items[first:min(first+linesPerFile, len(items))] {
			f.Data = fmt.Appendf(f.Data, "- {%s}\n", item.yaml())
		}
		files = append(files, f)
	}
	return files
}

func tileYAML(p image.Point) string { return fmt.Sprintf("[%d,%d]", p.X, p.Y) }

func listYAML[T any](items []T, yaml func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = yaml(item)
	}
	return "[" + strings.Join(texts, ",") + "]"
}

func (d disc) yaml() string {
	text := fmt.Sprintf("at: %s, radius: %d", tileYAML(d.at), d.radius)
	if d.name != "" {
		return "name: " + mapping.Quote(d.name) + ", " + text
	}
	return text
}

func (s *settlement) yaml() string {
	text := fmt.Sprintf("kind: %s, %s, trade: %s, site: %s", ranks[s.rank].name, s.disc.yaml(), s.trade, s.site)
	braced := func(d disc) string { return "{" + d.yaml() + "}" }
	if s.squares != nil {
		text += ", squares: " + listYAML(s.squares, braced)
	}
	if s.quarters != nil {
		text += ", quarters: " + listYAML(s.quarters, braced)
	}
	return text
}

func (p path) yaml() string {
	return fmt.Sprintf("kind: %s, width: %d, points: %s", p.kind, p.width, listYAML(p.points, tileYAML))
}

func (b building) yaml() string {
	return fmt.Sprintf("role: %s, at: %s, size: %s, door: %s, windows: %s",
		b.role, tileYAML(b.walls.Min), tileYAML(b.walls.Size()), tileYAML(b.door), listYAML(b.windows, tileYAML))
}

func (s spot) yaml() string {
	text := "kind: " + mapping.Quote(s.kind) + ", at: " + tileYAML(s.at)
	for pair := range slices.Chunk(s.keys, 2) {
		text += ", " + mapping.Quote(pair[0]) + ": " + mapping.Quote(pair[1])
	}
	return text
}
