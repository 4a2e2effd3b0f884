package foreign

import (
	"errors"
	"image"
	"slices"
	"strings"
	"testing"
)

// The sprite is "abc" over "def", one letter a pixel, at 1,2 on a canvas of 5x7. The page holds it
// upright, turned clockwise and turned anticlockwise.
var page = func() *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, 7, 3))
	for i, letter := range []byte("abcdacf" + "defebbe" + "   fcad") {
		if letter != ' ' {
			img.Pix[4*i] = letter
			img.Pix[4*i+3] = 255
		}
	}
	return img
}()

const placing = `"spriteSourceSize": {"x": 1, "y": 2, "w": 3, "h": 2}, "sourceSize": {"w": 5, "h": 7}, "trimmed": true`

var atlases = map[string]string{
	"hash.json": `{"frames": {"s_1": {"frame": {"x": 0, "y": 0, "w": 3, "h": 2}, "anchor": {"x": 0.4, "y": 0.857143}, ` + placing + `},
		"s_2": {"frame": {"x": 3, "y": 0, "w": 3, "h": 2}, "rotated": true, ` + placing + `}},
		"animations": {"s": ["s_1", "s_2"]}, "meta": {"image": "page.png"}}`,
	"multi.json": `{"textures": [{"image": "page.png", "frames": [
		{"filename": "s_1", "frame": {"x": 3, "y": 0, "w": 3, "h": 2}, "rotated": true, "pivot": {"x": 0.4, "y": 0.857143}, ` + placing + `},
		{"filename": "s_2", "frame": {"x": 0, "y": 0, "w": 3, "h": 2}, ` + placing + `}]}],
		"anims": [{"key": "s", "repeat": -1, "frames": [{"frame": "s_1"}, {"frame": "s_2"}]}]}`,
	"page.json": "\ufeff" + `{"frames": [{"filename": "s_1", "frame": {"x": 0, "y": 0, "w": 3, "h": 2}, "pivot": {"x": 0.4, "y": 0.857143}, ` + placing + `},
		{"filename": "s_2", "frame": {"x": 0, "y": 0, "w": 3, "h": 2}, ` + placing + `}], "meta": {"frameTags": [{"name": "s", "from": 0, "to": 1}]}}`,
	"sparrow.xml": `<?xml version="1.0" encoding="UTF-16"?><TextureAtlas imagePath="page.png">
		<SubTexture name="s_1" x="0" y="0" width="3" height="2" frameX="-1" frameY="-2" frameWidth="5" frameHeight="7" pivotX="2" pivotY="6"/>
		<SubTexture name="s_2" x="3" y="0" width="2" height="3" frameX="-1" frameY="-2" frameWidth="5" frameHeight="7" rotated="true"/></TextureAtlas>`,
	"page.plist": `<plist><dict><key>frames</key><dict>
		<key>s_1</key><dict><key>textureRect</key><string>{{3,0},{2,3}}</string><key>spriteSize</key><string>{3,2}</string><key>textureRotated</key><true/><key>anchor</key><string>{0.4,0.142857}</string>
			<key>spriteOffset</key><string>{0,0.5}</string><key>spriteSourceSize</key><string>{5,7}</string></dict>
		<key>s_2</key><dict><key>x</key><integer>0</integer><key>y</key><integer>0</integer><key>width</key><integer>3</integer><key>height</key><integer>2</integer>
			<key>offsetX</key><real>0</real><key>offsetY</key><real>0.5</real><key>originalWidth</key><integer>5</integer><key>originalHeight</key><integer>7</integer></dict>
		</dict></dict></plist>`,
	"new.atlas": "page.png\nsize:7,3\ns\nindex:1\nbounds:5,0,3,2\noffsets:1,3,5,7\nrotate:90\norigin:2,1\ns\nindex:2\nbounds:3,0,3,2\noffsets:1,3,5,7\nrotate:270\n",
	"old.atlas": "\r\npage.png\r\nsize: 7,3\r\nfilter: Nearest,Nearest\r\n" +
		"s\r\n  rotate: true\r\n  xy: 5, 0\r\n  size: 3, 2\r\n  orig: 5, 7\r\n  offset: 1, 3\r\n  index: 1\r\n  origin: 2, 1\r\n" +
		"s\r\n  rotate: false\r\n  xy: 0, 0\r\n  size: 3, 2\r\n  orig: 5, 7\r\n  offset: 1, 3\r\n  index: 2\r\n",
}

func TestEachFormatGivesTheSpriteUpright(t *testing.T) {
	for name, text := range atlases {
		a, err := Parse(name, []byte(text))
		if err != nil {
			t.Fatal(name, err)
		}
		animated := len(a.Animations) == 1 && a.Animations[0].Name == "s" && slices.Equal(a.Animations[0].Frames, []string{"s_1", "s_2"})
		hasNoAnimations := strings.HasSuffix(name, ".xml") || strings.HasSuffix(name, ".plist")
		if animated == hasNoAnimations || len(a.Frames) != 2 || *a.Frames[0].Anchor != [2]float64{2, 6} {
			t.Errorf("%s: animations %v and anchor %v", name, a.Animations, a.Frames[0].Anchor)
		}
		for _, f := range a.Frames {
			cut, err := f.Cut(page)
			if err != nil {
				t.Fatal(name, err)
			}
			letters := strings.NewReplacer("\x00", "", "\xff", "").Replace(string(cut.Pix))
			if letters != "abcdef" || cut.Rect != image.Rect(1, 2, 4, 4) || cut.Canvas != image.Pt(5, 7) || f.Page != "page.png" {
				t.Errorf("%s: %s is %q at %v of %v, on %s", name, f.Name, letters, cut.Rect, cut.Canvas, f.Page)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	for name, text := range atlases {
		f.Add(name, []byte(text))
	}
	f.Fuzz(func(t *testing.T, name string, data []byte) {
		a, err := Parse(name, data)
		if err != nil {
			return
		}
		for _, frame := range a.Frames {
			if cut, err := frame.Cut(page); err == nil && (cut.Rect.Empty() || !cut.Rect.In(image.Rectangle{Max: cut.Canvas})) {
				t.Fatalf("%+v gave %v on %v", frame, cut.Rect, cut.Canvas)
			}
		}
	})
}

func TestOtherFilesOfTheSameTypesAreNoAtlases(t *testing.T) {
	for name, text := range map[string]string{
		"dragon.xml": `<skeleton><TextureAtlas><SubTexture name="a" width="1" height="1"/></TextureAtlas></skeleton>`,
		"Info.plist": `<plist><dict><key>name</key><string>game</string></dict></plist>`,
		"theme.tres": `[gd_resource type="Theme" format=3]`,
		"Button.tsx": `export const Button = () => <button/>`,
	} {
		if _, err := Parse(name, []byte(text)); !errors.Is(err, ErrNotAtlas) {
			t.Errorf("%s gives %v", name, err)
		}
	}
}
