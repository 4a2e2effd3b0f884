package flat

import (
	"image"
	"reflect"
	"testing"
)

type sample struct {
	Name   string
	Flag   bool
	Points []image.Point
	Bytes  []uint8
	Keys   map[string]string
	Sides  [2][]int32
	Next   []*sample

	skipped []int
}

func encoded(s *sample) (data []byte) {
	Encode(s, func(piece []byte) { data = append(data, piece...) })
	return data
}

func TestAValueComesBackWithoutItsUnexportedFields(t *testing.T) {
	want := sample{
		Name: "oak", Flag: true, Points: []image.Point{{1, -2}, {3, 4}}, Bytes: make([]uint8, 300_001), Keys: map[string]string{"ore": "iron"},
		Sides: [2][]int32{nil, {7}}, Next: []*sample{nil, {Name: "fern", Points: []image.Point{{5, 6}}}},
	}
	written := want
	written.skipped = []int{1}
	data := encoded(&written)
	unaligned := append([]byte{0}, data...)[1:]
	for _, data := range [][]byte{data, unaligned} {
		var got sample
		if err := Decode(data, &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("it came back as another value, with the error %v", err)
		}
	}
}

func TestDataThatIsCutShortIsRefused(t *testing.T) {
	data := encoded(&sample{Name: "oak", Points: []image.Point{{1, 2}}, Keys: map[string]string{"a": "b"}, Next: []*sample{{}}})
	for size := range data {
		if Decode(data[:size], new(sample)) == nil {
			t.Errorf("%d of %d bytes were taken for a whole value", size, len(data))
		}
	}
}
