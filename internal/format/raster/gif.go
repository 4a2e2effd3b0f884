package raster

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/gif"
	"strings"

	"github.com/propmaster/propmaster/internal/format/png"
)

func decodeGIF(data []byte, each func(png.Cutout)) (Info, error) {
	config, err := gif.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return Info{}, errors.New("this is not a GIF")
	}
	p, err := newPlayer(image.Pt(config.Width, config.Height), each)
	if err != nil {
		return Info{}, err
	}
	file, err := gif.DecodeAll(bytes.NewReader(data))
	if err != nil {
		return Info{}, fmt.Errorf("the GIF is damaged: %s", strings.TrimPrefix(err.Error(), "gif: "))
	}
	// LoopCount counts the plays after the first. It is -1 for none, and 0 for a loop.
	if file.LoopCount != 0 {
		p.Plays = max(file.LoopCount, 0) + 1
	}
	disposals := map[byte]disposal{gif.DisposalBackground: wipe, gif.DisposalPrevious: restore}
	for i, frame := range file.Image {
		next := patch{pixels: png.NRGBA(frame), at: frame.Rect.Min, blend: true, after: disposals[file.Disposal[i]]}
		if hundredths := file.Delay[i]; hundredths > 1 { // browsers take 1 for no duration too
			next.millis = 10 * float64(hundredths)
		}
		if err := p.play(next); err != nil {
			return Info{}, err
		}
	}
	return p.info()
}
