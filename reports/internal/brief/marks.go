package brief

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/internal/format/table"
	"github.com/propmaster/propmaster/internal/thumb"
	"github.com/propmaster/propmaster/reports/internal/lettering"
	"github.com/propmaster/propmaster/reports/internal/tracker"
	"github.com/propmaster/propmaster/requests"
)

const (
	// A marked sprite is drawn up to this large, with room around it for the numbers and its name.
	markedSide, markedMargin = 520, 40
	mostMarkedGrowth         = 12
)

var (
	markedPaper = color.RGBA{0xdf, 0xe3, 0xe0, 0xff}
	markedInk   = color.RGBA{0x1f, 0x29, 0x33, 0xff}
	markColour  = color.RGBA{0xe1, 0x1d, 0x74, 0xff}
)

// marksOf returns the marks of the retake that an item is in.
func marksOf(item *tracker.Item) []requests.Mark {
	verdicts := item.Verdicts()
	if item.State != requests.Retake || len(verdicts) == 0 {
		return nil
	}
	return verdicts[len(verdicts)-1].Marks
}

// markedJobs gives each job that has marks the name of its picture.
func (b *Brief) markedJobs() (jobs []Job, files []string) {
	slugs := tracker.Slugs{}
	for _, job := range b.Props {
		if len(job.Marks) > 0 {
			jobs = append(jobs, job)
			files = append(files, "marks/"+slugs.Of(job.ID)+".png")
		}
	}
	return jobs, files
}

func (b *Brief) writeMarks(text *strings.Builder, withPictures bool) {
	jobs, files := b.markedJobs()
	for i, job := range jobs {
		fmt.Fprintf(text, "\n## Marks on %s\n\n", table.EscapeMarkdown(job.ID))
		if withPictures {
			fmt.Fprintf(text, "![The sprite with its numbered marks](%s)\n\n", files[i])
		}
		for n, mark := range job.Marks {
			remark := strings.Join(strings.Fields(cmp.Or(mark.Text, "see the picture")), " ")
			fmt.Fprintf(text, "%d. %s at %d, %d: %s\n", n+1, table.EscapeMarkdown(mark.Sprite), mark.X, mark.Y, table.EscapeMarkdown(remark))
		}
	}
}

// markPictures returns the pictures by name.
func (b *Brief) markPictures() (map[string][]byte, error) {
	pictures := map[string][]byte{}
	jobs, files := b.markedJobs()
	for i, job := range jobs {
		picture, err := drawMarks(b.catalog, job)
		if err != nil {
			return nil, err
		}
		var data bytes.Buffer
		if err := png.Encode(&data, picture); err != nil {
			return nil, err
		}
		pictures[files[i]] = data.Bytes()
	}
	return pictures, nil
}

// drawMarks sets the sprites that have marks side by side. A mark under a name from before a rename goes on the first sprite.
func drawMarks(c *catalog.Catalog, job Job) (image.Image, error) {
	numbers := map[*catalog.Sprite][]int{}
	for n, mark := range job.Marks {
		i := slices.IndexFunc(job.sprites, func(s *catalog.Sprite) bool { return requests.Fold(s.ID) == requests.Fold(mark.Sprite) })
		sprite := job.sprites[max(i, 0)]
		numbers[sprite] = append(numbers[sprite], n)
	}
	var panels []*image.RGBA
	var size image.Point
	for _, sprite := range job.sprites {
		if numbers[sprite] == nil {
			continue
		}
		canvas, err := c.Canvas(sprite)
		if err != nil {
			return nil, err
		}
		panel := drawPanel(sprite, canvas, job.Marks, numbers[sprite])
		panels = append(panels, panel)
		size = image.Pt(size.X+panel.Rect.Dx(), max(size.Y, panel.Rect.Dy()))
	}
	picture := newPaper(size)
	left := 0
	for _, panel := range panels {
		draw.Draw(picture, panel.Rect.Add(image.Pt(left, 0)), panel, image.Point{}, draw.Src)
		left += panel.Rect.Dx()
	}
	return picture, nil
}

func newPaper(size image.Point) *image.RGBA {
	paper := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(paper, paper.Rect, image.NewUniform(markedPaper), image.Point{}, draw.Src)
	return paper
}

// drawPanel shows the part of a canvas that has the art and the marks with some indexes.
func drawPanel(sprite *catalog.Sprite, canvas *image.NRGBA, marks []requests.Mark, indexes []int) *image.RGBA {
	shown := sprite.Bounds()
	for _, n := range indexes {
		shown = shown.Union(image.Rect(marks[n].X, marks[n].Y, marks[n].X+1, marks[n].Y+1).Intersect(canvas.Rect))
	}
	scale := thumb.Fitting(shown.Size(), image.Pt(markedSide, markedSide), mostMarkedGrowth)
	art := thumb.Scale(canvas.SubImage(shown).(*image.NRGBA), scale)
	corner := image.Pt(markedMargin, markedMargin)
	pen := lettering.NewPen(15)
	panel := newPaper(image.Pt(max(art.Rect.Dx(), pen.Width(sprite.ID)), art.Rect.Dy()).Add(corner.Mul(2)))
	draw.Draw(panel, art.Rect.Add(corner), art, image.Point{}, draw.Over)
	pen.Write(panel, markedMargin, panel.Rect.Dy()-markedMargin/3, markedInk, sprite.ID)
	for _, n := range indexes {
		pixel := image.Pt(marks[n].X, marks[n].Y).Sub(shown.Min)
		middle := scale.Of(pixel.Mul(2).Add(image.Pt(1, 1))).Div(2).Add(corner)
		drawRing(panel, middle, 7, 12, color.RGBA{0xff, 0xff, 0xff, 0xff})
		drawRing(panel, middle, 8.5, 10.5, markColour)
		badge := middle.Add(image.Pt(17, -17))
		drawRing(panel, badge, -1, 12, markColour)
		number := strconv.Itoa(n + 1)
		pen.Write(panel, badge.X-pen.Width(number)/2, badge.Y+6, color.White, number)
	}
	return panel
}

// drawRing fills what lies between two circles, with soft edges.
func drawRing(on *image.RGBA, middle image.Point, inner, outer float64, ink color.RGBA) {
	reach := int(outer) + 1
	mask := image.NewAlpha(image.Rect(-reach, -reach, reach+1, reach+1))
	for y := -reach; y <= reach; y++ {
		for x := -reach; x <= reach; x++ {
			away := math.Hypot(float64(x), float64(y))
			cover := min(max(min(away-inner, outer-away)+0.5, 0), 1)
			mask.SetAlpha(x, y, color.Alpha{uint8(255 * cover)})
		}
	}
	draw.DrawMask(on, mask.Rect.Add(middle), image.NewUniform(ink), image.Point{}, mask, mask.Rect.Min, draw.Over)
}
