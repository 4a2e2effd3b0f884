package lettering

import (
	"bytes"
	"image"
	"image/color"
	"testing"
)

func written(text string) []byte {
	img := image.NewGray(image.Rect(0, 0, 60, 20))
	NewPen(14).Write(img, 2, 15, color.White, text)
	return img.Pix
}

func TestLettersThatOurFontLacksAreNotAllOneBox(t *testing.T) {
	for _, pair := range [][2]string{{"ệ", "ơ"}, {"木", "岩"}} {
		if bytes.Equal(written(pair[0]), written(pair[1])) {
			t.Errorf("%s and %s look the same", pair[0], pair[1])
		}
	}
}

func TestWithNoOtherFontTextCanStillBeRead(t *testing.T) {
	all := system
	system = &fonts{files: func() []string { return nil }}
	defer func() { system = all }()
	if got := legible("cây cổ 木"); got != "cây co <6728>" || Complete("木") || !Complete("straße") {
		t.Errorf("got %q", got)
	}
}
