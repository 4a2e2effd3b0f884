package atlaspack_test

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"log"

	"github.com/propmaster/propmaster/atlaspack"
)

func ExamplePack() {
	sizes := []image.Point{{30, 62}, {30, 30}, {30, 30}}
	layout, err := atlaspack.Pack(sizes, atlaspack.Options{MaxSize: 64, Padding: 2})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(layout.Pages, layout.Places)
	// Output: [(62,62)] [{0 (0,0)} {0 (32,0)} {0 (32,32)}]
}

func ExampleEncodePNG() {
	sprite := image.NewNRGBA(image.Rect(0, 0, 20, 10))
	page := atlaspack.Page{Size: image.Pt(32, 16), Stamps: []atlaspack.Stamp{{Image: sprite, At: image.Pt(2, 2)}}}
	files, err := atlaspack.EncodePNG(context.Background(), []atlaspack.Page{page}, nil)
	if err != nil {
		log.Fatal(err)
	}
	header, err := png.DecodeConfig(bytes.NewReader(files[0]))
	fmt.Println(header.Width, header.Height, err)
	// Output: 32 16 <nil>
}
