package export

import (
	"encoding/xml"
	"image"
	"math"
	"slices"

	"github.com/propmaster/propmaster/requests"
)

type tileset struct {
	XMLName   xml.Name `xml:"tileset"`
	Version   string   `xml:"version,attr"`
	Name      string   `xml:"name,attr"`
	Width     int      `xml:"tilewidth,attr"`
	Height    int      `xml:"tileheight,attr"`
	Count     int      `xml:"tilecount,attr"`
	Columns   int      `xml:"columns,attr"`
	Alignment string   `xml:"objectalignment,attr"`
	Offset    struct {
		X int `xml:"x,attr"`
		Y int `xml:"y,attr"`
	} `xml:"tileoffset"`
	Tiles []*tile `xml:"tile"`
}

type tile struct {
	ID         int            `xml:"id,attr"`
	Properties []tileProperty `xml:"properties>property"`
	Image      struct {
		Width  int    `xml:"width,attr"`
		Height int    `xml:"height,attr"`
		Source string `xml:"source,attr"`
	} `xml:"image"`
	Animation *tileAnimation `xml:"animation"`
}

type tileProperty struct {
	Name  string `xml:"name,attr"`
	Value string `xml:"value,attr"`
}

type tileAnimation struct {
	Frames []tileFrame `xml:"frame"`
}

type tileFrame struct {
	Tile   int `xml:"tileid,attr"`
	Millis int `xml:"duration,attr"`
}

// describeTiled writes a collection of images, since Tiled before 1.9 ignores parts of a page without a word.
// Tiled has one offset for a whole tileset, so each canvas is widened until its anchor fits that offset.
func describeTiled(a *atlas, out *output) error {
	set := tileset{Version: "1.8", Name: a.base, Count: len(a.sprites), Alignment: "bottom", Width: 1, Height: 1}
	for _, s := range a.sprites {
		set.Offset.Y = max(set.Offset.Y, s.Source.H-round(s.Anchor.Y))
	}
	tiles := map[*sprite]*tile{}
	for _, s := range a.sprites {
		box := tileBox(s, set.Offset.Y)
		t := &tile{ID: out.tileID(s.ID), Properties: []tileProperty{{"id", s.ID}}}
		t.Image.Width = box.Dx()
		t.Image.Height = box.Dy()
		t.Image.Source = a.base + ".tiles/" + s.ID + ".png"
		set.Width = max(set.Width, box.Dx())
		set.Height = max(set.Height, box.Dy())
		set.Tiles = append(set.Tiles, t)
		tiles[s] = t
		out.later(t.Image.Source, func() *image.NRGBA { return reframe(s.pixels, box) })
		for suffix, img := range s.maps {
			out.later(a.base+".tiles/"+s.ID+suffix+".png", func() *image.NRGBA { return reframe(img, box) })
		}
	}
	for _, animation := range a.animations {
		// An animation is a tile of its own, so that its first frame can still be placed as a still.
		t := *tiles[a.of[animation.Frames[0]]]
		t.ID = out.tileID("animation:" + animation.Name)
		t.Properties = []tileProperty{{"id", animation.Name}}
		t.Animation = &tileAnimation{}
		for _, frame := range animation.Frames {
			t.Animation.Frames = append(t.Animation.Frames, tileFrame{tiles[a.of[frame]].ID, max(round(1000/animation.FPS), 1)})
		}
		set.Count = set.Count + 1
		set.Tiles = append(set.Tiles, &t)
	}
	slices.SortFunc(set.Tiles, func(a, b *tile) int { return a.ID - b.ID })
	data, err := xml.MarshalIndent(set, "", " ")
	out.add(a.base+".tsx", slices.Concat([]byte(xml.Header), data, []byte("\n")))
	return err
}

// tileBox is the least canvas that holds the sprite's own, with the anchor central and the given height above its bottom.
func tileBox(s *sprite, below int) image.Rectangle {
	box := image.Rect(0, 0, s.Source.W, round(s.Anchor.Y)+below)
	if off := 2*s.Anchor.X - float64(s.Source.W); math.Abs(off) > 1 {
		box.Min.X = min(round(off), 0)
		box.Max.X = s.Source.W + max(round(off), 0)
	}
	return box
}

// tileID returns a number that the id keeps for good, since maps refer to tiles by number.
func (out *output) tileID(id string) int {
	key := requests.Fold(id)
	if _, ok := out.tiles[key]; !ok {
		out.tiles[key] = out.nextTile
		out.nextTile++
	}
	return out.tiles[key]
}
