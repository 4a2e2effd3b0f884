package picture

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/draw"
	"iter"

	"github.com/propmaster/propmaster/dress/statics"
)

// figure is a static on the screen.
type figure struct {
	statics.Static
	sprite *image.NRGBA
	pixels image.Rectangle
}

// standing returns the place on the ground where the figure has its anchor.
func (f *figure) standing() (x, y float64) {
	return float64(f.X) + float64(f.W)/2 + float64(f.OffsetX)/16, float64(f.Y) + float64(f.H)/2 + float64(f.OffsetY)/16
}

func (s *Scene) drawRegion(ctx context.Context, v View) (*image.RGBA, error) {
	figures, err := s.figures(v.Region, v.Zoom, func(*figure) bool { return true })
	if err != nil {
		return nil, err
	}
	life, err := s.lifeFigures(v.Region, v)
	if err != nil {
		return nil, err
	}
	frame := s.camera(v.Zoom).bounds(v.Region)
	if live := s.liveMap(frame, v.Zoom); live.isWhole() && !s.Isometric {
		// The map fills the frame to its edges, so the props just outside it must reach in as the map's own do.
		frame = live.frame(frame, v.Region == s.World.Bounds)
		figures, err = s.figuresIn(frame, v.Zoom)
		if err != nil {
			return nil, err
		}
		return s.paint(ctx, frame, v.Region, append(figures, life...), v)
	}
	for _, f := range figures {
		frame = frame.Union(f.pixels)
	}
	return s.paint(ctx, frame, v.Region, append(figures, life...), v)
}

func (s *Scene) drawWindow(ctx context.Context, v View) (*image.RGBA, error) {
	v.Zoom = cmp.Or(v.Zoom, 1)
	c := s.camera(v.Zoom)
	frame := image.Rectangle{Max: v.Size}.Add(c.pixel(float64(v.Centre.X)+0.5, float64(v.Centre.Y)+0.5)).Sub(v.Size.Div(2))
	figures, err := s.figuresIn(frame, v.Zoom)
	if err != nil {
		return nil, err
	}
	const tallestLife = 4 // tiles
	life, err := s.lifeFigures(c.tiles(frame).Inset(-tallestLife).Intersect(s.Bake.Bounds()), v)
	if err != nil {
		return nil, err
	}
	return s.paint(ctx, frame, c.tiles(frame).Intersect(s.Bake.Bounds()), append(figures, life...), v)
}

// reaching returns the tiles whose sprites can reach into a frame.
func (s *Scene) reaching(frame image.Rectangle, zoom float64) image.Rectangle {
	return s.within(s.withLooks(s.spriteReach()), frame, zoom)
}

// within returns the tiles on which a sprite of some reach, at full size, would show in a frame.
func (s *Scene) within(reach, frame image.Rectangle, zoom float64) image.Rectangle {
	scaled := func(p image.Point) image.Point { return image.Pt(int(float64(p.X)*zoom), int(float64(p.Y)*zoom)) }
	return s.camera(zoom).tiles(frame.Union(image.Rectangle{frame.Min.Sub(scaled(reach.Max)), frame.Max.Sub(scaled(reach.Min))}).Inset(-2)).Inset(-1)
}

func (s *Scene) figuresIn(frame image.Rectangle, zoom float64) ([]figure, error) {
	return s.figures(s.reaching(frame, zoom), zoom, func(f *figure) bool { return f.pixels.Overlaps(frame) })
}

func (s *Scene) figures(tiles image.Rectangle, zoom float64, wanted func(*figure) bool) ([]figure, error) {
	return s.figuresFrom(s.in(tiles), zoom, wanted)
}

func (s *Scene) figuresFrom(list iter.Seq2[statics.Static, error], zoom float64, wanted func(*figure) bool) (figures []figure, err error) {
	const most = 2_000_000
	c := s.camera(zoom)
	sprites := newSprites(s, zoom)
	pinned := s.pinnedLooks(zoom)
	for st, err := range list {
		if err != nil {
			return nil, err
		}
		f := figure{Static: st}
		f.sprite, err = sprites.shown(&st)
		if err != nil {
			return nil, err
		}
		f.pixels = f.sprite.Rect.Add(c.pixel(f.standing()))
		pinned.apply(&f)
		if wanted(&f) {
			figures = append(figures, f)
		}
		if len(figures) > most {
			return nil, fmt.Errorf("the view holds over %d statics; draw less of the world, or an overview", most)
		}
	}
	return figures, nil
}

func (s *Scene) paint(ctx context.Context, frame, tiles image.Rectangle, figures []figure, v View) (*image.RGBA, error) {
	if max(frame.Dx(), frame.Dy()) > MaxSide {
		return nil, fmt.Errorf("the picture would be %dx%d, over the limit of 16,384 px a side; draw less, or lower the zoom", frame.Dx(), frame.Dy())
	}
	img := image.NewRGBA(frame)
	c := s.camera(v.Zoom)
	if !s.liveMap(frame, v.Zoom).isWhole() {
		paintGround(img, s.World, tiles, c)
	}
	return s.paintOver(ctx, img, figures, v)
}

// paintOver draws figures and overlays on their ground.
func (s *Scene) paintOver(ctx context.Context, img *image.RGBA, figures []figure, v View) (*image.RGBA, error) {
	c := s.camera(v.Zoom)
	if err := s.drawFigures(ctx, img, inDrawingOrder(figures, s.Isometric), v.Zoom); err != nil {
		return nil, err
	}
	if v.Blocking {
		for i := range figures {
			markBlocking(img, c, &figures[i].Static)
		}
	}
	if v.Sites {
		markSites(img, c, s.Bake.Sites)
	}
	img.Rect = img.Rect.Sub(img.Rect.Min)
	return img, nil
}

// drawFigures draws figures in their order, with the tiles of the world's map if it has one.
func (s *Scene) drawFigures(ctx context.Context, img *image.RGBA, figures []*figure, zoom float64) error {
	if live := s.liveMap(img.Rect, zoom); live != nil {
		live.blocked = s.stampedBlockers(figures)
		return live.draw(ctx, img, figures, s.camera(zoom))
	}
	for i, f := range figures {
		if i%1024 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		draw.Draw(img, f.pixels, f.sprite, f.sprite.Rect.Min, draw.Over)
	}
	return nil
}
