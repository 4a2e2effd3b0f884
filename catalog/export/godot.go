package export

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/catalog"
)

// godot is how one major version of Godot spells a resource.
type godot struct {
	format                    int
	texture                   string
	id, animationName, margin string
}

var (
	godot4 = godot{format: 3, texture: "Texture2D", id: `"%d"`, animationName: `&"%s"`, margin: "texture_margin"}
	godot3 = godot{format: 2, texture: "Texture", id: "%d", animationName: `"%s"`, margin: "margin"}
)

var godotEscape = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// describe writes an AtlasTexture for each sprite, a StyleBoxTexture for each nine-patch and a SpriteFrames for each
// animation. Their paths are relative, so the folder may lie anywhere in a project.
func (g godot) describe(a *atlas, out *output) error {
	for _, s := range a.sprites {
		out.add(godotSprite(a, s.ID), g.atlasTexture(a, s))
		if s.Borders != nil {
			out.add(a.base+".patches/"+s.ID+".tres", g.styleBox(a, s))
		}
	}
	for _, animation := range a.animations {
		out.add(a.base+".animations/"+animation.Name+".tres", g.spriteFrames(a, animation))
	}
	if g == godot3 {
		a.warnOf(out, a.animationsThat(isUneven), "Godot 3 shows all frames equally long, so the durations are only metadata of: %s")
	}
	return nil
}

func godotSprite(a *atlas, id string) string { return a.base + ".sprites/" + id + ".tres" }

// up leads from a resource with this name back to the export's folder.
func up(name string) string { return strings.Repeat("../", strings.Count(name, "/")+1) }

func (g godot) external(b *bytes.Buffer, path string, id int) {
	fmt.Fprintf(b, "[ext_resource type=%q path=\"%s\" id=%s]\n", g.texture, godotEscape.Replace(path), fmt.Sprintf(g.id, id))
}

// onPage starts a resource that refers to a sprite's page.
func (g godot) onPage(kind string, a *atlas, s *sprite) *bytes.Buffer {
	b := &bytes.Buffer{}
	fmt.Fprintf(b, "[gd_resource type=%q load_steps=2 format=%d]\n\n", kind, g.format)
	g.external(b, up(s.ID)+a.pageFile(s.Page, ""), 1)
	b.WriteString("\n[resource]\n")
	return b
}

// metadata writes one value a line. Godot reads JSON as its own dictionaries and arrays.
func (g godot) metadata(b *bytes.Buffer, values map[string]string) {
	var entries []string
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if g == godot4 {
			fmt.Fprintf(b, "metadata/%s = %s\n", key, values[key])
		} else {
			entries = append(entries, fmt.Sprintf("%q: %s", key, values[key]))
		}
	}
	if len(entries) == 1 {
		fmt.Fprintf(b, "__meta__ = {%s}\n", entries[0])
	} else if len(entries) > 1 {
		fmt.Fprintf(b, "__meta__ = {\n%s\n}\n", strings.Join(entries, ",\n"))
	}
}

func (g godot) atlasTexture(a *atlas, s *sprite) []byte {
	b := g.onPage("AtlasTexture", a, s)
	fmt.Fprintf(b, "atlas = ExtResource(%s)\n", fmt.Sprintf(g.id, 1))
	fmt.Fprintf(b, "region = Rect2(%d, %d, %d, %d)\n", s.Frame.X, s.Frame.Y, s.Frame.W, s.Frame.H)
	fmt.Fprintf(b, "margin = Rect2(%d, %d, %d, %d)\n", s.Offset.X, s.Offset.Y, s.Source.W-s.Frame.W, s.Source.H-s.Frame.H)
	values := s.guides()
	values["anchor"] = fmt.Sprintf("Vector2(%s, %s)", number(s.Anchor.X), number(s.Anchor.Y))
	g.metadata(b, values)
	return b.Bytes()
}

func (g godot) styleBox(a *atlas, s *sprite) []byte {
	b := g.onPage("StyleBoxTexture", a, s)
	fmt.Fprintf(b, "texture = ExtResource(%s)\n", fmt.Sprintf(g.id, 1))
	fmt.Fprintf(b, "region_rect = Rect2(%d, %d, %d, %d)\n", s.Frame.X, s.Frame.Y, s.Frame.W, s.Frame.H)
	widths := []int{s.Borders.Left, s.Borders.Top, s.Borders.Right, s.Borders.Bottom}
	for i, side := range []string{"left", "top", "right", "bottom"} {
		fmt.Fprintf(b, "%s_%s = %d.0\n", g.margin, side, widths[i])
	}
	return b.Bytes()
}

func (g godot) spriteFrames(a *atlas, animation catalog.Animation) []byte {
	var b bytes.Buffer
	fmt.Fprintf(&b, "[gd_resource type=\"SpriteFrames\" load_steps=%d format=%d]\n\n", len(animation.Frames)+1, g.format)
	even := animation.Even()
	var frames []string
	for i, s := range animation.Frames {
		g.external(&b, up(animation.Name)+godotSprite(a, s.ID), i+1)
		frame := fmt.Sprintf("ExtResource("+g.id+")", i+1)
		// In Godot 4, a frame's duration is a multiple of the time that the speed gives it.
		duration := "1.0"
		if !even {
			duration = fmt.Sprintf("%.6f", animation.Durations[i]*animation.FPS/1000)
		}
		if g == godot4 {
			frame = fmt.Sprintf(`{"duration": %s, "texture": %s}`, duration, frame)
		}
		frames = append(frames, frame)
	}
	fmt.Fprintf(&b, "\n[resource]\nanimations = [{\n\"frames\": [%s],\n\"loop\": %t,\n\"name\": %s,\n\"speed\": %s\n}]\n",
		strings.Join(frames, ", "), animation.Loop, fmt.Sprintf(g.animationName, "default"), number(animation.FPS))
	if !even {
		g.metadata(&b, map[string]string{"durations": compactJSON(animation.Durations)})
	}
	return b.Bytes()
}
