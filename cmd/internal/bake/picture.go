package bake

import (
	"context"
	"image"
	"image/draw"

	"github.com/propmaster/propmaster/atlaspack"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/png"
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
