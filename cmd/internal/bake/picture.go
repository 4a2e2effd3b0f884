package bake

import (
	"context"
	"errors"
	"image"
	"image/draw"

	"github.com/propmaster/propmaster/atlaspack"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/png"
	"github.com/propmaster/propmaster/internal/mapping"
	"github.com/propmaster/propmaster/reports"
)

// PictureFile returns the project name of a picture under the build folder.
func PictureFile(p *project.Project, name string) string {
	return p.Paths.Build.Join("pictures", name+".png")
}

// Render draws a view of a scene to a file, and returns the picture's size.
func Render(ctx context.Context, p *project.Project, scene *reports.Scene, view reports.View, name string, force bool) (image.Point, diag.List, error) {
	img, err := scene.Draw(ctx, view)
	if err != nil {
		return image.Point{}, nil, err
	}
	plain := image.NewNRGBA(img.Rect)
	if img.Opaque() {
		plain.Pix = img.Pix
	} else {
		draw.Draw(plain, plain.Rect, img, img.Rect.Min, draw.Src)
	}
	diags, err := writePicture(ctx, p, plain, name, force)
	if !view.Overview {
		diags = append(diags, MissingMapArt(scene)...)
	}
	return img.Rect.Size(), diags, err
}

func writePicture(ctx context.Context, p *project.Project, img *image.NRGBA, name string, force bool) (diag.List, error) {
	files, err := atlaspack.EncodePNG(ctx, []atlaspack.Page{{Size: img.Rect.Size(), Stamps: []atlaspack.Stamp{{Image: img}}}}, nil)
	if err != nil {
		return nil, err
	}
	byOurEncoder := func(old []byte) bool { return png.ZlibHeader(old) == [2]byte{0x78, 0x5e} }
	return p.WritePicture(project.Picture{Name: name, Data: files[0], Force: force, Resembles: byOurEncoder})
}

// RenderWhole draws all of a world into its usual file. If side is not 0, the picture is shrunk to about that many pixels across.
// It returns the hashes of the world's files that the picture was drawn from.
func (s *Shared) RenderWhole(ctx context.Context, world string, side int) (files map[string]string, diags diag.List, err error) {
	reader := s.newReader()
	scene, _, err := s.scene(reader, world)
	if err != nil {
		return nil, nil, err
	}
	defer scene.Bake.Close()
	_, diags, err = Render(ctx, s.project, scene, fitted(scene, side), PictureFile(s.project, world), false)
	return reader.sums, diags, err
}

func fitted(scene *reports.Scene, side int) reports.View {
	if side == 0 {
		return reports.View{}
	}
	tiles := scene.Bake.Bounds().Size()
	across := max(tiles.X*scene.Tile.X, tiles.Y*scene.Tile.Y)
	if scene.Isometric {
		across = (tiles.X + tiles.Y) * scene.Tile.X / 2
	}
	zoom := 1.0
	for float64(across)*zoom > float64(side) {
		zoom /= 2
	}
	// On tiles of under 4 px, sprites cannot be told apart.
	if zoom*float64(scene.Tile.X) < 4 {
		return reports.View{Overview: true, Size: image.Pt(side, side)}
	}
	return reports.View{Zoom: zoom}
}

// MissingMapArt warns of what keeps a live map from being drawn with its own tiles.
func MissingMapArt(scene *reports.Scene) (diags diag.List) {
	live := scene.World.Live()
	if live == nil {
		return nil
	}
	reading := mapping.Of(live)
	if reading.Map.Diamonds() != scene.Isometric {
		diags.Warnf(reading.Map.Pos(), "the map is %s and the project's tile is not, so the ground is drawn in flat colours", reading.Map.Orientation).
			Hintf("see the tile setting in propmaster.yaml")
		return diags
	}
	for _, err := range reading.Unreadable() {
		diags.Warnf(reading.Map.Pos(), "%v, so flat colours show in its place", err)
	}
	return diags
}

// HideLayers leaves some layers or groups of a scene's live map out of its pictures.
func HideLayers(scene *reports.Scene, names []string) error {
	var diags diag.List
	for _, name := range names {
		if scene.World.Live() == nil {
			return errors.New("--hide-layer goes with a world that is read from a Tiled or LDtk map")
		}
		var known []string
		found := false
		for _, l := range mapping.Of(scene.World.Live()).Map.Layers {
			known = append(known, l.Name)
			if mapping.IsCalled(l, name) {
				l.Hidden = true
				found = true
			}
		}
		if !found {
			diags.Errorf(diag.Pos{}, "the map has no layer %q", name).Suggest(name, known)
		}
	}
	return diags.Err()
}
