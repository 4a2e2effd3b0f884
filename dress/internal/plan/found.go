package plan

import (
	"image"

	"github.com/propmaster/propmaster/dress/internal/flat"
	"github.com/propmaster/propmaster/dress/statics"
)

// A search reads only the world. So a task keeps the jobs that were found for it, and can be done again without a search
// when only the plan around it has changed.

// foundJob is a job of a search. Its x and y count from its region's corner.
type foundJob[T any] struct {
	detail T
	x, y   uint8
}

// packFound keeps nothing of jobs that have more than a tile and a detail. That detail must be plain data.
func packFound[T any](jobs []job[T]) flat.Words {
	words := flat.NewWords[foundJob[T]](len(jobs))
	list := flat.ListOf[foundJob[T]](words)
	for i, j := range jobs {
		if j.feature != nil || j.reserve {
			return flat.Words{}
		}
		list[i] = foundJob[T]{j.detail, uint8(j.at.X % statics.RegionSize), uint8(j.at.Y % statics.RegionSize)}
	}
	return words
}

func unpackFound[T any](words flat.Words, corner image.Point) []job[T] {
	jobs := make([]job[T], words.Count)
	for i, found := range flat.ListOf[foundJob[T]](words) {
		jobs[i] = job[T]{at: corner.Add(image.Pt(int(found.x), int(found.y))), detail: found.detail}
	}
	return jobs
}
