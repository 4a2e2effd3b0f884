package export

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/propmaster/propmaster/catalog"
)

// godot is how one major version of Godot spells a resource.
type godot struct {
	format                           int
	texture                          string
	id, anchor, frame, animationName string
}

var (
	godot4 = godot{3, "Texture2D", `"%d"`, "metadata/anchor = Vector2(%s, %s)", `{"duration": 1.0, "texture": ExtResource(%s)}`, `&"%s"`}
	godot3 = godot{2, "Texture", "%d", `__meta__ = {"anchor": Vector2(%s, %s)}`, "ExtResource(%s)", `"%s"`}
)

var godotEscape = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// describe writes an AtlasTexture for each sprite and a SpriteFrames for each animation. Their paths are
// relative, so the folder may lie anywhere in a project.
func (g godot) describe(a *atlas, out *output) error {
	for _, s := range a.sprites {
		var b bytes.Buffer
		fmt.Fprintf(&b, "[gd_resource type=\"AtlasTexture\" load_steps=2 format=%d]\n\n", g.format)
		g.external(&b, up(s.ID)+a.pageFile(s.Page, ""), 1)
		fmt.Fprintf(&b, "\n[resource]\natlas = ExtResource(%s)\nregion = Rect2(%d, %d, %d, %d)\nmargin = Rect2(%d, %d, %d, %d)\n",
			fmt.Sprintf(g.id, 1), s.Frame.X, s.Frame.Y, s.Frame.W, s.Frame.H, s.Offset.X, s.Offset.Y, s.Source.W-s.Frame.W, s.Source.H-s.Frame.H)
		fmt.Fprintf(&b, g.anchor+"\n", number(s.Anchor.X), number(s.Anchor.Y))
		out.add(godotSprite(a, s.ID), b.Bytes())
	}
	for _, animation := range a.animations {
		out.add(a.base+".animations/"+animation.Name+".tres", g.spriteFrames(a, animation))
	}
	return nil
}

func godotSprite(a *atlas, id string) string { return a.base + ".sprites/" + id + ".tres" }

// up leads from a resource with this name back to the export's folder.
func up(name string) string { return strings.Repeat("../", strings.Count(name, "/")+1) }

func (g godot) external(b *bytes.Buffer, path string, id int) {
	fmt.Fprintf(b, "[ext_resource type=%q path=\"%s\" id=%s]\n", g.texture, godotEscape.Replace(path), fmt.Sprintf(g.id, id))
}

func (g godot) spriteFrames(a *atlas, animation catalog.Animation) []byte {
	var b bytes.Buffer
	fmt.Fprintf(&b, "[gd_resource type=\"SpriteFrames\" load_steps=%d format=%d]\n\n", len(animation.Frames)+1, g.format)
	var frames []string
	for i, s := range animation.Frames {
		g.external(&b, up(animation.Name)+godotSprite(a, s.ID), i+1)
		frames = append(frames, fmt.Sprintf(g.frame, fmt.Sprintf(g.id, i+1)))
	}
	fmt.Fprintf(&b, "\n[resource]\nanimations = [{\n\"frames\": [%s],\n\"loop\": %t,\n\"name\": %s,\n\"speed\": %s\n}]\n",
		strings.Join(frames, ", "), animation.Loop, fmt.Sprintf(g.animationName, "default"), number(animation.FPS))
	return b.Bytes()
}
