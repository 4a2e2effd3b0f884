package requests_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/propmaster/propmaster/requests"
)

var exampleFiles = fstest.MapFS{"props.md": {Data: []byte(`## Rocks

| Prop | Height | Owner |
|---|---|---|
| boulder_{1..3} | 120 cm | |
`)}}

func ExampleRead() {
	order, diags, err := requests.Read(exampleFiles, []string{"props.md"}, requests.Options{})
	if err != nil || diags.HasErrors() {
		log.Fatal(err, diags)
	}
	for _, p := range order.Props {
		fmt.Println(p.ID, p.Group, *p.Height, p.Pos)
	}
	// Output:
	// boulder_1 Rocks 1.2 props.md:5:3
	// boulder_2 Rocks 1.2 props.md:5:3
	// boulder_3 Rocks 1.2 props.md:5:3
}

func ExampleOrder_Edit() {
	order, _, err := requests.Read(exampleFiles, []string{"props.md"}, requests.Options{})
	if err != nil {
		log.Fatal(err)
	}
	files, _, diags := order.Edit([]requests.Change{{ID: "boulder_3", Field: "Owner", Value: "modeller-a"}})
	if diags.HasErrors() {
		log.Fatal(diags)
	}
	fmt.Printf("%s", files["props.md"])
	// Output:
	// ## Rocks
	//
	// | Prop | Height | Owner |
	// |---|---|---|
	// | boulder_{1..2} | 120 cm | |
	// | boulder_3 | 120 cm | modeller-a |
}
