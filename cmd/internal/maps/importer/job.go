package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	yaml "github.com/propmaster/propmaster/internal/strictyaml"
	"github.com/propmaster/propmaster/internal/tilemap"

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/safefile"
)

// Request says what to import, and how.
type Request struct {
	// File and Mapping are project names.
	File, Mapping string
	// More names further maps. Any of them, and File too, may be a folder, a glob or a Tiled .world.
	More []string
	// Level picks one level of an LDtk project.
	Level string
	// World is the folder's name, for one map. By default it is "main", but the levels of a project and a set of maps each keep their own.
	World string
	Force bool
	// Props drafts an order and a batch from the Tilesets or, if none is named, from what the map places by hand.
	Props    bool
	Tilesets []string
	Snap     bool
	// Scale is the tiles to a pixel or to a unit of Azgaar's map, or 0 for the default.
	Scale    float64
	Progress func(done, total int)
}

// ImportedWorld tells what Import wrote. It has no World if only props were drafted.
type ImportedWorld struct {
	Format Format `json:"format"`
	World  string `json:"world,omitempty"`
	// Worlds names them all, if there are several. The counts are then their sums, and the size is the largest.
	Worlds []string `json:"worlds,omitempty"`
	// Files are those to check, and leave out a batch's sprites.
	Files       []string `json:"files"`
	Width       int      `json:"width"`
	Height      int      `json:"height"`
	Terrain     []string `json:"terrain"`
	Paths       int      `json:"paths"`
	Settlements int      `json:"settlements"`
	Buildings   int      `json:"buildings"`
	Markers     int      `json:"markers"`
	Props       int      `json:"props"`
}

// importJob gathers the files of one import, by project name.
type importJob struct {
	*project.Project
	Request
	dir   project.Path
	files []File
	// drafted has those of the files that a world is read from.
	drafted map[string][]byte
	// givenMapping is set if the user named the mapping.
	givenMapping bool
	diags        diag.List
	result       ImportedWorld
}

// Import drafts a world from each map. It writes nothing unless they all load; the result is nil if it was refused.
func Import(ctx context.Context, p *project.Project, o Request) (*ImportedWorld, diag.List, error) {
	im := &importJob{Project: p, Request: o, result: ImportedWorld{Files: []string{}, Terrain: []string{}}, drafted: map[string][]byte{}}
	err := im.draft(ctx)
	if faults, ok := errors.AsType[diag.List](err); ok {
		return nil, append(im.diags, faults...), nil
	} else if err != nil || im.diags.HasErrors() {
		return nil, im.diags, err
	}
	return &im.result, im.diags, im.write(ctx)
}

func (im *importJob) draft(ctx context.Context) error {
	if im.namesMany() {
		return im.fromMany(ctx)
	}
	data, err := readMap(im.Project, im.File)
	if err != nil {
		return fmt.Errorf("%s: %s", im.File, diag.Cause(err))
	}
	row, err := detect(im.File, data)
	if err != nil {
		return tilemap.Fault(diag.Pos{File: im.File}, "%v", err)
	}
	if err := im.checkOptions(row); err != nil {
		return err
	}
	im.result.Format = row.format
	return row.draft(im, ctx, data)
}

func readMap(p *project.Project, name string) ([]byte, error) {
	const limit = 256 << 20
	f, err := os.Open(p.Abs(name))
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, limit+1))
	if len(data) > limit {
		return nil, errors.New("it is over the limit of 256 MiB for a map")
	}
	return data, err
}

// openFolder finds the world's folder, and reports whether the import may write there.
func (im *importJob) openFolder(replace bool) (ok bool, err error) {
	im.World = cmp.Or(im.World, project.MainWorld)
	im.dir, im.diags, err = newWorldFolder(im.Project, im.World, replace)
	return err == nil && !im.diags.HasErrors(), err
}

func (im *importJob) fromPainting(_ context.Context, data []byte) error {
	if ok, err := im.openFolder(im.Force); !ok {
		return err
	}
	im.addWorld(FromPainting(im.File, data, max(int(im.Scale), 1), im.seed(im.World), im.Snap, &im.diags)...)
	im.load()
	return nil
}

func (im *importJob) fromAzgaar(ctx context.Context, data []byte) error {
	if ok, err := im.openFolder(im.Force); !ok {
		return err
	}
	if text, _ := fs.ReadFile(im.FS(), im.WorldFile(im.World)); IsFromAzgaar(text, im.File) { // a missing world is from nothing
		im.keepMapping(im.dir.Join(MappingFile))
	}
	options := AzgaarOptions{File: im.File, Data: data, Mapping: im.Mapping, Scale: im.Scale, Progress: im.Progress}
	files, err := FromAzgaar(ctx, im.FS(), options, &im.diags)
	if err != nil {
		return err
	}
	im.addWorld(files...)
	im.load()
	return nil
}

// keepMapping uses the mapping that an earlier import of the same map left, which its user may have finished.
func (im *importJob) keepMapping(name string) {
	if info, err := os.Stat(im.Abs(name)); im.Mapping == "" && err == nil && !info.IsDir() {
		im.Mapping = name
		im.diags.Addf(diag.Note, diag.Pos{File: name}, "this mapping is kept, since it is for the same map").Hintf("delete it for a new draft")
	}
}

func (im *importJob) add(name string, data []byte) {
	im.files = append(im.files, File{Name: name, Data: data})
	im.drafted[name] = data
	im.result.Files = append(im.result.Files, name)
}

func (im *importJob) addWorld(files ...File) {
	for _, f := range files {
		im.add(im.dir.Join(f.Name), f.Data)
	}
}

// Open opens a file as it will be once the import is written.
func (im *importJob) Open(name string) (fs.File, error) {
	if data, ok := im.drafted[name]; ok {
		return project.MemoryFile(data), nil
	}
	return im.FS().Open(name)
}

// load reads the drafted world as a bake would, and counts what it holds.
func (im *importJob) load() {
	if im.diags.HasErrors() {
		return
	}
	w, diags := world.Load(im, im.WorldFile(im.World))
	im.diags = append(im.diags, diags...)
	if w != nil {
		im.result.World = im.World
		im.result.count(w)
	}
}

func (r *ImportedWorld) count(w *world.World) {
	r.Width = max(r.Width, w.Bounds.Dx())
	r.Height = max(r.Height, w.Bounds.Dy())
	r.Paths += len(w.Paths)
	r.Settlements += len(w.Settlements)
	r.Buildings += len(w.Buildings)
	r.Markers += len(w.Markers)
	for _, class := range w.Terrain.Legend {
		if !slices.Contains(r.Terrain, class.Name) {
			r.Terrain = append(r.Terrain, class.Name)
		}
	}
}

// link returns the way from a world's folder to a file. One that is given by a whole path outside the project keeps it.
func (im *importJob) link(world, name string) string {
	way, err := filepath.Rel(im.Abs(im.Paths.Worlds.Join(world)), im.Abs(name))
	if err != nil || path.IsAbs(name) {
		return name
	}
	return filepath.ToSlash(way)
}

func (im *importJob) write(ctx context.Context) (err error) {
	var set safefile.Set
	var made []string
	defer func() {
		set.Discard()
		for _, dir := range made {
			_ = os.Remove(dir) // only a folder that a failure left empty goes, and that would pass for a world
		}
	}()
	for _, f := range im.files {
		if _, err := os.Stat(filepath.Dir(im.Abs(f.Name))); err != nil {
			made = append(made, filepath.Dir(im.Abs(f.Name)))
		}
		if err := cmp.Or(ctx.Err(), set.AddBytes(im.Abs(f.Name), f.Data)); err != nil {
			return err
		}
	}
	return set.Commit()
}

// seed returns the world's seed. Each name has its own, or all of a game's maps would get the same scatter.
// A world that is imported again keeps the one that it has.
func (im *importJob) seed(name string) int {
	var faults diag.List
	if root := yaml.ReadFile(im.FS(), im.WorldFile(name), &faults); root != nil && root.Get("seed") != nil {
		if seed := root.Get("seed").Int(); !faults.HasErrors() {
			return seed
		}
	}
	if name == project.MainWorld {
		return 1
	}
	return int(crc32.ChecksumIEEE([]byte(name))>>1) | 2
}
