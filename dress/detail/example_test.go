package detail_test

import (
	"fmt"
	"log"

	"github.com/propmaster/propmaster/dress/detail"
	"github.com/propmaster/propmaster/dress/statics"
)

func Example() {
	bake, err := statics.Open("../../testdata/released/1/baked/bakes/main.bake")
	if err != nil {
		log.Fatal(err)
	}
	defer bake.Close()
	field := detail.New(bake)
	// Each frame:
	objects, err := field.AppendView(nil, detail.View{X: 46, Y: 24, Radius: 12, Density: 0.5, Budget: 5000})
	if err != nil {
		fmt.Println(err)
	}
	sound, _ := field.Footstep(46, 24)
	fmt.Println(len(objects), bake.Props[objects[0].Prop].ID, sound)
	// Output: 39 blades grass
}
