package export

import (
	"bytes"
	"fmt"

	"github.com/propmaster/propmaster/catalog"
)

// describeSparrow writes the XML of Sparrow, Starling and HaxeFlixel, which has one page in a file.
func describeSparrow(a *atlas, out *output) error {
	for page := range a.pages {
		var b bytes.Buffer
		b.WriteString("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!-- Written by Propmaster. -->\n")
		fmt.Fprintf(&b, "<TextureAtlas imagePath=\"%s\">\n", escapeXML(a.pageFile(page, "")))
		for _, s := range a.on(page) {
			fmt.Fprintf(&b, `  <SubTexture name="%s" x="%d" y="%d" width="%d" height="%d"`, escapeXML(s.ID), s.Frame.X, s.Frame.Y, s.Frame.W, s.Frame.H)
			fmt.Fprintf(&b, ` frameX="%d" frameY="%d" frameWidth="%d" frameHeight="%d"`, -s.Offset.X, -s.Offset.Y, s.Source.W, s.Source.H)
			fmt.Fprintf(&b, " pivotX=\"%s\" pivotY=\"%s\"/>\n", number(s.Anchor.X), number(s.Anchor.Y))
		}
		b.WriteString("</TextureAtlas>\n")
		out.add(a.fileOfPage(page, ".xml"), b.Bytes())
	}
	guided := a.spritesThat(func(s *sprite) bool { return s.Borders != nil || s.Slices != nil })
	a.addExtras(out, "Sparrow", "borders or slices", guided)
	return nil
}

// fileOfPage names the files of a format that has one for each page. The first has no number.
func (a *atlas) fileOfPage(page int, extension string) string {
	if page == 0 {
		return a.base + extension
	}
	return fmt.Sprintf("%s-%d%s", a.base, page, extension)
}

// addExtras writes the animations, and the guides of some sprites, for a format that has no place for them.
func (a *atlas) addExtras(out *output, engine, guides string, guided []string) {
	if len(a.animations)+len(guided) == 0 {
		return
	}
	sprites := object{}
	for _, s := range a.sprites {
		if s.Borders != nil || s.Slices != nil {
			sprites[s.ID] = object{"borders": s.Borders, "slices": s.Slices}
		}
	}
	out.addJSON(a.base+".extras.json", object{"app": "propmaster", "animations": a.describeAnimations(a.scale), "guides": sprites})
	only := ", so only " + a.base + ".extras.json has those of: %s"
	a.warnOf(out, a.animationsThat(func(catalog.Animation) bool { return true }), engine+" has no place for an animation's frames and timing"+only)
	a.warnOf(out, guided, engine+" has no place for "+guides+only)
}
