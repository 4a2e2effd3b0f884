package statics_test

import (
	"fmt"
	"image"
	"log"

	"github.com/propmaster/propmaster/dress/statics"
)

// A game opens the bake once, and reads each region as the camera comes near it.
func Example() {
	bake, err := statics.Open("../../testdata/released/1/baked/bakes/main.bake")
	if err != nil {
		log.Fatal(err)
	}
	defer bake.Close()
	region, err := bake.AppendRegion(nil, 0, 0)
	if err != nil {
		fmt.Println(err)
	}
	for _, s := range region {
		if s.Flags&statics.Body != 0 {
			fmt.Println(bake.Props[s.Prop].ID, "blocks", s.Bounds())
		}
	}
	// Output:
	// cottage_e blocks (46,18)-(50,22)
	// cottage_s blocks (40,26)-(44,30)
	// cottage_s blocks (50,26)-(54,30)
}

func ExampleRoutine_At() {
	bake, err := statics.Open("../../testdata/released/1/baked/bakes/main.bake")
	if err != nil {
		log.Fatal(err)
	}
	defer bake.Close()
	noon := int64(bake.Day / 2)
	for c, err := range bake.CreaturesIn(image.Rect(40, 30, 43, 32)) {
		if err != nil {
			fmt.Println(err)
			break
		}
		pose := c.At(noon)
		fmt.Println(c.Name, c.Looks, bake.Props[c.Props[pose.Facing]].ID, pose.Activity, "on", pose.X/statics.Unit, pose.Y/statics.Unit)
	}
	// Output:
	// Soot map[coat:black] cat_s walk on 42 32
	// Soot map[coat:tabby] cat_e walk on 40 31
}
