package bake

import (
	"context"
	"image"
	"image/draw"

	"github.com/propmaster/propmaster/atlaspack"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/safefile"
	"github.com/propmaster/propmaster/reports"
)

// PictureFile returns the project name of a picture under the build folder.
func PictureFile(p *project.Project, name string) string {
	return p.Paths.Build.Join("pictures", name+".png")
}

// Render draws a view of a scene to a file, and returns the picture's size.
func Render(ctx context.Context, p *project.Project, scene *reports.Scene, view reports.View, name string) (image.Point, error) {
	img, err := scene.Draw(ctx, view)
	if err != nil {
		return image.Point{}, err
	}
	plain := image.NewNRGBA(img.Rect)
	if img.Opaque() {
		plain.Pix = img.Pix
	} else {
		draw.Draw(plain, plain.Rect, img, img.Rect.Min, draw.Src)
	}
	return img.Rect.Size(), WritePicture(ctx, p, plain, name)
}

// WritePicture writes a PNG.
func WritePicture(ctx context.Context, p *project.Project, img *image.NRGBA, name string) error {
	files, err := atlaspack.EncodePNG(ctx, []atlaspack.Page{{Size: img.Rect.Size(), Stamps: []atlaspack.Stamp{{Image: img}}}}, nil)
	if err != nil {
		return err
	}
	return safefile.WriteFile(p.Abs(name), files[0])
}
