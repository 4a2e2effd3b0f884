// Gallery draws the picture of shapes in the manual. From the repository's root:
//
//	go run ./cmd/internal/dev/gallery
package main

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"log"
	"strings"

	"github.com/propmaster/propmaster/cmd/internal/blockout"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/safefile"
)

// shelves are rows of the reference order's props, each row at its own zoom.
var shelves = []struct {
	zoom   float64
	ground int
	ids    string
}{
	{.5, 215, "oak_1 spruce_1 birch_1 willow_1 coconut_palm_1 house_timbered_small_s windmill house_rich_long_s watchtower_stone"},
	{1, 415, "tent_canvas_s stall_fruit_s hay_wagon_x village_well wrecked_catapult shrine_honesty fishing_boat"},
	{1.5, 585, "poppy_1 fly_agaric_1 cattail_1 boulder_mossy_1 wheat_ripe split_rail_x barrel_group gravestone_round_1 campfire scarecrow"},
	{2, 735, "cat_ginger_s dog_e hen_brown_s goose_e duck_s gull_e sheep_s townsman_1_s townswoman_1_e guard_north_crown_s"},
}

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	p, err := project.Open("internal/sample/felucca")
	if err != nil {
		return err
	}
	order, _, err := p.Order()
	if err != nil {
		return err
	}
	page := image.NewNRGBA(image.Rect(0, 0, 1240, 770))
	draw.Draw(page, page.Rect, image.NewUniform(color.NRGBA{226, 229, 208, 255}), image.Point{}, draw.Src)
	for _, shelf := range shelves {
		artist := blockout.Artist{Order: order, View: blockout.View{
			Tile: image.Pt(int(64*shelf.zoom), int(32*shelf.zoom)), Metres: p.Tile.Metres, Isometric: true, PixelsPerMetre: p.Tile.PixelsPerMetre() * shelf.zoom,
		}}
		if err := drawShelf(page, &artist, strings.Fields(shelf.ids), shelf.ground); err != nil {
			return err
		}
	}
	return safefile.Write("docs/pictures/blockouts.png", func(w io.Writer) error { return png.Encode(w, page) })
}

func drawShelf(page *image.NRGBA, artist *blockout.Artist, ids []string, ground int) error {
	var sprites []blockout.Sprite
	spare := page.Rect.Dx()
	for _, id := range ids {
		prop := artist.Order.Find(id)
		if prop == nil {
			return fmt.Errorf("%s is not in the order", id)
		}
		s, _, err := artist.Draw(prop)
		if err != nil {
			return err
		}
		sprites = append(sprites, s)
		spare -= s.Image.Rect.Dx()
	}
	x := 0
	for _, s := range sprites {
		x += spare / (len(sprites) + 1)
		draw.Draw(page, s.Image.Rect.Add(image.Pt(x, ground-s.Anchor.Y)), s.Image, image.Point{}, draw.Over)
		x += s.Image.Rect.Dx()
	}
	return nil
}
