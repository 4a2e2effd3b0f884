package bake

import (
	"io/fs"
	"os"

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/dress"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/parallel"
	"github.com/propmaster/propmaster/internal/safefile"
)

// cacheFile returns the project name of what a world's last bake left for the next.
func cacheFile(p *project.Project, world string) string {
	return p.Paths.Build.Join("cache", world+".cache")
}

// readCache never fails: without a usable cache, the memory is empty and the bake starts from nothing.
func readCache(p *project.Project, world string) *dress.Memory {
	names := []string{cacheFile(p, world), File(p, world)}
	if _, err := os.Stat(p.Abs(names[0])); err != nil {
		return &dress.Memory{}
	}
	var files [2][]byte
	parallel.Each(len(files), func(i int) {
		files[i], _ = os.ReadFile(p.Abs(names[i])) // a part of a file fails its checksum
	})
	return dress.LoadMemory(files[0], files[1])
}

// writeCache only warns if it fails, since the bake is right without it.
func writeCache(p *project.Project, world string, memory *dress.Memory) (diags diag.List) {
	if memory == nil {
		return nil
	}
	name := cacheFile(p, world)
	files := safefile.Set{Disk: unsynced{}}
	defer files.Discard()
	err := files.Add(p.Abs(name), memory.Save)
	// The folder keeps itself out of git, even in a project that commits its bakes.
	ignore := p.Abs(p.Paths.Build.Join("cache", ".gitignore"))
	if _, missing := os.Lstat(ignore); err == nil && missing != nil {
		err = files.AddBytes(ignore, []byte("*\n"))
	}
	if err == nil {
		err = files.Commit()
	}
	if err != nil {
		diags.Warnf(diag.Pos{File: name}, "the cache was not saved, so the next bake will be slower: %v", err)
	}
	return diags
}

// unsynced is a disk that does not wait for what it writes. A cache that a crash has damaged fails its checksum.
type unsynced struct{ safefile.OS }

func (d unsynced) Create(path string, mode fs.FileMode) (safefile.File, error) {
	f, err := d.OS.Create(path, mode)
	return unsyncedFile{f}, err
}

func (unsynced) SyncDir(string) error { return nil }

type unsyncedFile struct{ safefile.File }

func (unsyncedFile) Sync() error { return nil }
