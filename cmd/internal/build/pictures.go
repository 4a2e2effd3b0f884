package build

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"sync/atomic"

	"github.com/propmaster/propmaster/cmd/internal/bake"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/safefile"
)

// drawnFrom is what a world's picture was drawn from.
type drawnFrom struct {
	// Key covers the bake, the catalog and the picture's size.
	Key string `json:"key"`
	// Files has the hashes of the world's own files, such as its tilesets.
	Files map[string]string `json:"files"`
}

// pictureSide is how many pixels across a build's pictures are, or 0 for the usual size. The more worlds, the smaller.
func pictureSide(worlds int) int {
	switch {
	case worlds <= fewWorlds:
		return 0
	case worlds <= 4*fewWorlds:
		return 1024
	case worlds <= 16*fewWorlds:
		return 512
	}
	return 256
}

// drawWorlds draws the picture of each world that has changed, and returns their names.
func (b *builder) drawWorlds(ctx context.Context, records []string, progress func(done, total int)) (drawn []string, diags diag.List, err error) {
	cache := b.Abs(b.Paths.Build.Join("pictures.json"))
	before := map[string]drawnFrom{}
	old, _ := os.ReadFile(cache)
	_ = json.Unmarshal(old, &before) // without the cache, all are drawn
	side := pictureSide(len(b.baked))
	common := safefile.Hash(fmt.Append(nil, records, b.Tile, b.Companions, side))
	now := make([]drawnFrom, len(b.baked))
	found := make([]diag.List, len(b.baked))
	drawn = make([]string, len(b.baked))
	var done atomic.Int64
	err = eachWorld(ctx, len(b.baked), func(i int) error {
		defer func() { progress(int(done.Add(1)), len(b.baked)) }()
		m := b.baked[i]
		name := bake.PictureFile(b.Project, m.World)
		key := safefile.Hash(fmt.Append(nil, common, m.Digest, m.Inputs))
		if was := before[m.World]; was.Key == key && b.allExist([]string{name}) && b.unchanged(was.Files) {
			now[i] = was
			return nil
		}
		files, refusal, err := b.shared.RenderWhole(ctx, m.World, side)
		found[i] = refusal
		if err == nil && !refusal.HasErrors() {
			now[i] = drawnFrom{key, files}
			drawn[i] = name
		}
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	after := map[string]drawnFrom{}
	for i, m := range b.baked {
		after[m.World] = now[i]
	}
	data, err := json.Marshal(after)
	if err == nil && len(after) > 0 && !bytes.Equal(data, old) {
		err = safefile.WriteFile(cache, data)
	}
	return slices.DeleteFunc(drawn, func(name string) bool { return name == "" }), slices.Concat(found...), err
}

func (b *builder) unchanged(files map[string]string) bool {
	now, err := b.shared.HashFiles(slices.Collect(maps.Keys(files)))
	return err == nil && maps.Equal(now, files)
}
