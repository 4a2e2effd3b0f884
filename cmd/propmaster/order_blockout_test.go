package main

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"

	"github.com/rogpeppe/go-internal/testscript"
)

func init() { scriptCommands["retouch"] = retouch }

// retouch opens a PNG and saves it again as a paint program would: retouch FILE paint|save
func retouch(ts *testscript.TestScript, _ bool, args []string) {
	old, err := png.Decode(bytes.NewReader([]byte(ts.ReadFile(args[0]))))
	ts.Check(err)
	img, ok := old.(*image.NRGBA)
	if !ok {
		img = image.NewNRGBA(old.Bounds())
		draw.Draw(img, img.Rect, old, image.Point{}, draw.Src)
	}
	if args[1] == "paint" {
		img.SetNRGBA(img.Rect.Dx()/2, img.Rect.Dy()/2, color.NRGBA{R: 255, B: 255, A: 255})
	}
	var saved bytes.Buffer
	ts.Check(png.Encode(&saved, img))
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), saved.Bytes(), 0o666))
}
