package catalog_test

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"log"
	"os"
	"path/filepath"

	"github.com/disintegration/imaging"

	"github.com/propmaster/propmaster/catalog"
)

func ExampleStore_Merge() {
	dir, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	oak := imaging.Paste(imaging.New(64, 64, color.Transparent), imaging.New(20, 50, color.Black), image.Pt(22, 10))
	if err := imaging.Save(oak, filepath.Join(dir, "oak.png")); err != nil {
		log.Fatal(err)
	}

	store := catalog.Store{Dir: filepath.Join(dir, "catalog")}
	summary, diags, err := store.Merge(context.Background(), []catalog.Batch{{Path: dir}}, catalog.MergeOptions{})
	if summary == nil {
		log.Fatal(diags, err)
	}
	c, _, err := store.Read()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(summary.Added, c.Find("Oak").Bounds(), c.Find("Oak").Anchor)

	_ = os.RemoveAll(dir)
	// Output: [oak] (22,10)-(42,60) {32 64}
}

// A game's own tool reads the catalog, and draws a sprite with its anchor at 100,100.
func ExampleRead() {
	c, diags, err := catalog.Read(os.DirFS("assets/catalog"), "assets/catalog")
	if err != nil || diags.HasErrors() {
		log.Fatal(err, diags)
	}
	oak := c.Find("oak")
	if oak == nil {
		log.Fatal("the catalog has no oak")
	}
	pixels, err := c.Pixels(oak)
	if err != nil {
		log.Fatal(err)
	}
	scene := image.NewNRGBA(image.Rect(0, 0, 200, 200))
	draw.Draw(scene, oak.Standing().Add(image.Pt(100, 100)), pixels, pixels.Rect.Min, draw.Over)
}
