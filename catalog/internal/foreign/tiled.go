package foreign

import (
	"bytes"
	"errors"
	"image"
)

type tile struct {
	ID         int `xml:"id,attr"`
	Properties []struct {
		Name  string `xml:"name,attr"`
		Value string `xml:"value,attr"`
	} `xml:"properties>property"`
	Image struct {
		Source string `xml:"source,attr"`
		Width  int    `xml:"width,attr"`
		Height int    `xml:"height,attr"`
	} `xml:"image"`
	Frames []struct {
		Tile   int     `xml:"tileid,attr"`
		Millis float64 `xml:"duration,attr"`
	} `xml:"animation>frame"`
}

func (t tile) property(name string) string {
	for _, p := range t.Properties {
		if p.Name == name {
			return p.Value
		}
	}
	return ""
}

// parseTileset reads our own tiled export: a collection of images in a folder such as atlas.tiles, each with the property "id".
func parseTileset(_ string, data []byte) (*Atlas, error) {
	var set struct {
		Shift struct {
			Y int `xml:"y,attr"`
		} `xml:"tileoffset"`
		Tiles []tile `xml:"tile"`
	}
	if !bytes.Contains(data, []byte(".tiles/")) || decodeXML(data, &set) != nil || set.Tiles == nil {
		return nil, ErrNotAtlas
	}
	names := map[int]string{}
	for _, t := range set.Tiles {
		names[t.ID] = t.property("id")
		if names[t.ID] == "" {
			return nil, ErrNotAtlas
		}
	}
	atlas := &Atlas{}
	var err error
	for _, t := range set.Tiles {
		if t.Frames != nil {
			a := Animation{Name: names[t.ID]}
			for _, f := range t.Frames {
				a.Frames = append(a.Frames, names[f.Tile])
				a.Millis = append(a.Millis, f.Millis)
			}
			atlas.Animations = append(atlas.Animations, a)
			continue
		}
		size := image.Pt(t.Image.Width, t.Image.Height)
		f := Frame{Name: names[t.ID], Page: t.Image.Source, Size: size, Source: size}
		f.Anchor = &[2]float64{float64(size.X / 2), float64(size.Y - set.Shift.Y)}
		err = errors.Join(err, f.addGuides(t.property("borders"), t.property("slices")))
		atlas.Frames = append(atlas.Frames, f)
	}
	return atlas, err
}
