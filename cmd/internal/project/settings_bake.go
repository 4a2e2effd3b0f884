package project

import (
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
)

// BakeSettings are the bake's keys in propmaster.yaml.
type BakeSettings struct {
	Bake BakeLimits `yaml:"bake"`
}

// BakeLimits is the `bake` map.
type BakeLimits struct {
	// Budget is the most statics that a region should hold, or 0.
	Budget int
	// Day is the length of the creatures' day in minutes, and Leash is in metres. 0 is the default.
	Day, Leash float64
	// SquareMemory is the most video memory that a settlement's square should need, in MiB.
	SquareMemory int
}

// UnmarshalStrict reads the limits.
func (b *BakeLimits) UnmarshalStrict(n *yaml.Node) {
	n.Read(yaml.Keys{
		"budget":            func(n *yaml.Node) { b.Budget = n.IntIn(0, 1<<20) },
		"day_minutes":       func(n *yaml.Node) { b.Day = n.FloatIn(1, 1440) },
		"leash_metres":      func(n *yaml.Node) { b.Leash = n.FloatIn(1, 1000) },
		"square_memory_mib": func(n *yaml.Node) { b.SquareMemory = n.IntIn(1, 1<<20) },
	})
}
