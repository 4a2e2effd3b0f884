package drift

import (
	"fmt"
	"hash/crc32"
	"image"
	"math"
	"testing"

	"github.com/propmaster/propmaster/dress/internal/dice"
)

func TestTheLatticeIsTheSameOnEveryProcessor(t *testing.T) {
	if sum := crc32.ChecksumIEEE(fmt.Append(nil, *lattice())); sum != 0xa66f98c {
		t.Errorf("its checksum is %#x", sum)
	}
}

func TestPatchesCoverTheirShareAndLieInTheirMasks(t *testing.T) {
	const side = 640
	for _, size := range []int{2, 5, 24} {
		d := New(1, "poppies", size, dice.ChanceOf(0.3))
		covered := 0.0
		for i := range side * side / 256 {
			corner := image.Pt(i%(side/16), i/(side/16)).Mul(16)
			var block Block
			d.Read(&block, corner)
			for k := range 256 {
				if d.Strength(corner.Add(image.Pt(k%16, k/16))) > 0 {
					covered++
					if block.May(uint8(k)) == 0 {
						t.Fatalf("size %d: the mask of %v lacks tile %d", size, corner, k)
					}
				}
			}
		}
		if share := covered / side / side; math.Abs(share-0.3) > 0.05 {
			t.Errorf("size %d covers %.3f", size, share)
		}
	}
}
