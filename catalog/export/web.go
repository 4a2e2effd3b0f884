package export

import (
	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/requests"
)

// object is a JSON object. Its keys are written in order.
type object = map[string]any

// packerFrame is a frame in TexturePacker's JSON, which both Pixi and Phaser read.
type packerFrame struct {
	Filename         string                 `json:"filename,omitempty"`
	Frame            catalog.Rect           `json:"frame"`
	Rotated          bool                   `json:"rotated"`
	Trimmed          bool                   `json:"trimmed"`
	SpriteSourceSize catalog.Rect           `json:"spriteSourceSize"`
	SourceSize       requests.Size          `json:"sourceSize"`
	Anchor           catalog.Point[float64] `json:"anchor"`
	// Borders is Pixi's nine-patch, and Centre is Phaser's. Both engines keep Slices as the frame's own data.
	Borders *catalog.Borders `json:"borders,omitempty"`
	Centre  *catalog.Rect    `json:"scale9Borders,omitempty"`
	Slices  *[]catalog.Slice `json:"slices,omitempty"`
}

func (s *sprite) packerFrame() packerFrame {
	return packerFrame{
		Frame: s.Frame, SourceSize: s.Source, Trimmed: s.Frame.W != s.Source.W || s.Frame.H != s.Source.H,
		SpriteSourceSize: catalog.Rect{X: s.Offset.X, Y: s.Offset.Y, W: s.Frame.W, H: s.Frame.H},
		Anchor:           catalog.Point[float64]{X: s.Anchor.X / float64(s.Source.W), Y: s.Anchor.Y / float64(s.Source.H)},
		Borders:          s.Borders,
		Slices:           s.Slices,
	}
}

func (a *atlas) pageSize(page int) requests.Size {
	return requests.Size{W: a.pages[page].X, H: a.pages[page].Y}
}

func frameIDs(animation catalog.Animation) []string {
	ids := make([]string, len(animation.Frames))
	for i, s := range animation.Frames {
		ids[i] = s.ID
	}
	return ids
}

// describePixi writes a file a page. Only the first lists the others: files that list each other deadlock the loader.
func describePixi(a *atlas, out *output) error {
	var names []string
	for page := range a.pages {
		names = append(names, a.fileOfPage(page, ".json"))
	}
	whole := a.wholeAnimations(&out.diags)
	for page, name := range names {
		frames := object{}
		animations := object{}
		timing := object{}
		for _, s := range a.on(page) {
			frames[s.ID] = s.packerFrame()
		}
		for _, animation := range whole {
			if a.of[animation.Frames[0]].Page == page {
				animations[animation.Name] = frameIDs(animation)
				timing[animation.Name] = timingOf(animation, a.scale)
			}
		}
		meta := object{
			"app": "propmaster", "image": a.pageFile(page, ""), "format": "RGBA8888", "size": a.pageSize(page),
			"scale": number(a.scale), "animation_timing": timing, "premultiplied_alpha": a.Premultiply,
		}
		if page == 0 && len(names) > 1 {
			meta["related_multi_packs"] = names[1:]
		}
		if normal := a.normalMap(page); normal != "" {
			meta["normal_map"] = normal
		}
		out.addJSON(name, object{"frames": frames, "animations": animations, "meta": meta})
	}
	return nil
}

// describePhaser writes a multi-atlas, and its animations for the texture key that is the export's name.
func describePhaser(a *atlas, out *output) error {
	var textures []object
	for page := range a.pages {
		frames := []packerFrame{}
		for _, s := range a.on(page) {
			frame := s.packerFrame()
			frame.Filename = s.ID
			if s.Borders != nil {
				frame.Centre = new(s.centre())
			}
			frames = append(frames, frame)
		}
		texture := object{"image": a.pageFile(page, ""), "format": "RGBA8888", "size": a.pageSize(page), "scale": a.scale, "frames": frames}
		if normal := a.normalMap(page); normal != "" {
			texture["normalMap"] = normal
		}
		textures = append(textures, texture)
	}
	out.addJSON(a.base+".json", object{"textures": textures, "meta": object{"app": "propmaster", "premultiplied_alpha": a.Premultiply}})
	anims := []object{}
	for _, animation := range a.animations {
		var frames []object
		even := animation.Even()
		for i, id := range frameIDs(animation) {
			frames = append(frames, object{"key": a.Name, "frame": id})
			if !even {
				frames[i]["duration"] = animation.Durations[i]
			}
		}
		repeat := 0
		if animation.Loop {
			repeat = -1
		}
		anims = append(anims, object{"key": animation.Name, "type": "frame", "frames": frames, "frameRate": animation.FPS, "repeat": repeat})
	}
	out.addJSON(a.base+".anims.json", object{"anims": anims})
	return nil
}

// describeJSON writes the keys of catalog list, for an engine of one's own.
func describeJSON(a *atlas, out *output) error {
	var pages []object
	for page, size := range a.pages {
		companions := object{}
		for _, suffix := range a.suffixes {
			companions[suffix] = a.pageFile(page, suffix)
		}
		pages = append(pages, object{"file": a.pageFile(page, ""), "width": size.X, "height": size.Y, "companions": companions})
	}
	sprites := make([]*catalog.Sprite, len(a.sprites))
	for i, s := range a.sprites {
		sprites[i] = &s.Sprite
	}
	out.addJSON(a.base+".json", object{
		"propmaster_atlas": 1, "scale": a.scale, "premultiplied": a.Premultiply, "pages": pages, "sprites": sprites, "animations": a.describeAnimations(a.scale),
	})
	return nil
}
