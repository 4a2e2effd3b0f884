package bake

import (
	"maps"
	"slices"
	"sync"

	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/diag"
)

// Worlds keeps the world that was loaded last, for a program that loads a project again after each save.
// The zero value is empty, and a nil one keeps nothing.
type Worlds struct {
	mutex sync.Mutex
	file  string
	world *world.World
	diags diag.List
	// sums has the hash of each of its files.
	sums map[string]string
}

// load is world.Load, unless the kept world's files are as they were.
func (w *Worlds) load(reader *hashingFS, name string) (*world.World, diag.List) {
	p := reader.shared.project
	file := p.WorldFile(name)
	if w == nil {
		return world.Load(reader, file)
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	// A live map also holds its art, which is not among its inputs.
	if w.file == file && w.world != nil && w.world.Live() == nil {
		names := append(slices.Collect(maps.Keys(w.sums)), p.Paths.Worlds.Join(name, world.OverridesFile))
		if sums, err := reader.shared.HashFiles(names); err == nil && maps.Equal(sums, w.sums) {
			reader.sums = sums
			return w.world, slices.Clone(w.diags)
		}
	}
	w.file = file
	w.world, w.diags = world.Load(reader, file)
	w.sums = maps.Clone(reader.sums)
	return w.world, slices.Clone(w.diags)
}
