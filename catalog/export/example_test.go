package export_test

import (
	"context"
	"fmt"
	"log"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/catalog/export"
)

func ExampleFolder_Write() {
	c, _, err := catalog.Store{Dir: "assets/catalog"}.Read()
	if err != nil {
		log.Fatal(err)
	}
	options := export.Options{Format: "phaser", Extrude: 1, Scales: []float64{1, 0.5}}
	result, diags, err := export.Folder{Dir: "public/assets"}.Write(context.Background(), c, catalog.Spec{}, options)
	if result == nil {
		log.Fatal(diags, err)
	}
	fmt.Println(result.Written)
}
