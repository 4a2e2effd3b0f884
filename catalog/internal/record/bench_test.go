package record

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/propmaster/propmaster/internal/versus"
)

func BenchmarkFastPathScanner(b *testing.B) {
	r := Record{Pages: [][2]int{{2048, 2048}}}
	for i := range 2400 {
		r.Sprites = append(r.Sprites, Sprite{
			Delivery: Delivery{ID: fmt.Sprintf("oak_%d", i), Batch: "trees", Hash: fmt.Sprintf("%032x", i), Anchor: [2]float64{256, 315}},
			Place:    Place{Frame: [4]int{i % 40 * 50, i / 40 * 30, 48, 28}},
			Offset:   [2]int{200, 280},
			Source:   [2]int{512, 512},
		})
	}
	data := r.Seal("trees")
	with := func(read func([]byte, *Record) error) func() {
		return func() {
			if err := read(data, new(Record)); err != nil {
				b.Fatal(err)
			}
		}
	}
	library := func(data []byte, r *Record) error { return json.Unmarshal(data, r) }
	versus.Run(b, with(decode), with(library))
}
