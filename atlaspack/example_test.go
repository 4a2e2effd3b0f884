package atlaspack_test

import (
	"fmt"
	"image"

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
