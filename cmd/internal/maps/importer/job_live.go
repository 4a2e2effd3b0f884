package importer

import (
	"context"
	"errors"
	"fmt"
	"image"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/cmd/internal/maps/stamp"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/tiled"
	"github.com/propmaster/propmaster/internal/livemap"
	"github.com/propmaster/propmaster/internal/mapping"
	"github.com/propmaster/propmaster/internal/safefile"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
	"github.com/propmaster/propmaster/internal/tilemap"
)

// sameMap returns what the world says of its map, if that is the one being imported. The world need not load:
// a slip in a finished mapping is no reason to lose it.
func (im *importJob) sameMap(format tilemap.Format) *world.LiveMap {
	var ignored diag.List
	root := yaml.ReadFile(im.FS(), im.WorldFile(im.World), &ignored)
	if root == nil || root.Get(format.Name()) == nil {
		return nil
	}
	file := func(key string) (name project.Path) {
		if n := root.Get(format.Name()).Get(key); n != nil {
			name.UnmarshalStrict(n)
			if !path.IsAbs(string(name)) {
				return project.Path(im.Paths.Worlds.Join(im.World, string(name)))
			}
		}
		return name
	}
	if safefile.RealPath(im.Abs(string(file("map")))) != safefile.RealPath(im.Abs(im.File)) {
		return nil
	}
	return &world.LiveMap{File: im.File, Mapping: string(file("mapping"))}
}

// fromLiveMap points a world at a level editor's map.
func (im *importJob) fromLiveMap(context.Context, []byte) error {
	format := livemap.Named(string(im.result.Format))
	// Drafting the props of a map that has been imported leaves its world alone.
	before := im.sameMap(format)
	if ok, err := im.openFolder(im.Force || before != nil && im.Props); !ok {
		return err
	}
	at := tilemap.Address{File: im.File, Project: im.editorProject(format)}
	m, err := format.Read(tilemap.From(im.FS()), at)
	if err != nil {
		return err
	}
	art := tilemap.NewArt(im.FS())
	im.agreeOnTile(m)
	if before == nil || im.Force {
		if before != nil {
			im.keepMapping(before.Mapping)
		}
		if im.Mapping == "" {
			im.Mapping = im.dir.Join(MappingFile)
			file, picture := DraftMapping([]*tilemap.Map{m}, art, &im.diags)
			im.add(im.Mapping, file)
			if picture != nil {
				im.add(im.dir.Join(PictureFile), picture)
			}
		}
		im.add(im.WorldFile(im.World), im.liveWorld(format, at, m))
	}
	w := im.load()
	if w == nil || !im.Props {
		return nil
	}
	reading := mapping.Of(w.Live())
	return im.draftProps(&PropDraft{Art: art, Grid: m.Grid, Readings: []*mapping.Reading{reading}}, reading.Map.Tilesets)
}

// agreeOnTile gives a project with no settings the map's tile, and warns of settings that have another.
func (im *importJob) agreeOnTile(m *tilemap.Map) {
	want := project.Tile{Width: m.Cell.X, Height: m.Cell.Y, Isometric: m.Diamonds(), Metres: im.Tile.Metres}
	projection := "top-down"
	if want.Isometric {
		projection = "isometric"
	}
	setting := fmt.Sprintf("tile: {size: [%d, %d], projection: %s, metres: %g}", want.Width, want.Height, projection, want.Metres)
	others, _ := im.WorldNames() // the folder has just been listed
	if _, err := os.Stat(im.Abs(project.ConfigFile)); err != nil && len(others) == 0 && max(want.Width, want.Height) <= 4096 {
		im.Tile = want
		im.add(project.ConfigFile, fmt.Appendf(nil, "version: %d\n%s\n", project.ConfigVersion, setting))
	} else if want != im.Tile {
		im.diags.Warnf(m.Pos(), "the map's tiles are not the project's, which are %dx%d", im.Tile.Width, im.Tile.Height).
			Hintf("if your sprites are drawn for this map, put this in %s: %s", project.ConfigFile, setting)
	}
}

func (im *importJob) fromTileset(context.Context, []byte) error {
	set, err := tiled.ReadTileset(tilemap.From(im.FS()), im.File)
	if err != nil {
		return err
	}
	grid := tilemap.Grid{Orientation: tilemap.Orthogonal, Cell: image.Pt(im.Tile.Width, im.Tile.Height)}
	if im.Tile.Isometric {
		grid.Orientation = tilemap.Isometric
	}
	im.Tilesets = []string{set.Name}
	return im.draftProps(&PropDraft{Art: tilemap.NewArt(im.FS()), Grid: grid}, []*tilemap.Tileset{set})
}

func (im *importJob) draftProps(d *PropDraft, sets []*tilemap.Tileset) error {
	order, _, err := im.Order()
	if err != nil && !errors.Is(err, project.ErrNoOrder) {
		return err
	}
	d.PixelsPerMetre = project.Tile{Width: d.Grid.Cell.X, Height: d.Grid.Cell.Y, Isometric: d.Grid.Diamonds(), Metres: im.Tile.Metres}.PixelsPerMetre()
	if err := d.Survey(); err != nil {
		return err
	}
	stampFile := im.Paths.Worlds.Join(stamp.File)
	stamps := stamp.Read(im.FS(), stampFile, &im.diags)
	var names []string
	for _, set := range sets {
		names = append(names, set.Name)
		named := slices.ContainsFunc(im.Tilesets, func(name string) bool { return strings.EqualFold(name, set.Name) })
		if set.Ours || !named && len(im.Tilesets) > 0 {
			continue
		}
		file := im.Paths.Requests.Join(tilemap.Slug(set.Name) + ".md")
		d.Taken = func(id string) bool { return order != nil && order.Find(id) != nil && order.Find(id).File != file }
		props, err := d.Draft(set, named)
		if err != nil {
			im.diags.Errorf(set.Pos, "%v", err)
		} else if props != nil {
			im.addProps(props)
			maps.Copy(stamps, props.Stamps)
		}
	}
	for _, name := range im.Tilesets {
		if !slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(name, other) }) {
			im.diags.Errorf(diag.Pos{File: im.File}, "the map has no tileset %q", name).Suggest(name, names)
		}
	}
	if im.result.Props == 0 && !im.diags.HasErrors() {
		im.diags.Errorf(diag.Pos{File: im.File}, "there are no props to draft: no tile is placed by hand, or every tile is ground").Hintf("name a tileset of props with --tileset")
	}
	if skipped := d.Skipped(); skipped > 0 && len(im.Tilesets) == 0 {
		im.diags.Addf(diag.Note, diag.Pos{File: im.File}, "no prop is drafted from %s that are parts of larger things, such as fences and roofs", diag.Count(skipped, "tile")).
			Hintf("--tileset NAME takes those too")
	}
	im.add(stampFile, stamp.Encode(stamps))
	return nil
}

func (im *importJob) addProps(props *Props) {
	file := im.Paths.Requests.Join(props.Name + ".md")
	batch := project.Path(im.Paths.Batches.Join(props.Name))
	for _, name := range []string{file, string(batch)} {
		if _, err := os.Lstat(im.Abs(name)); err == nil && !im.Force {
			im.diags.Errorf(diag.Pos{File: name}, "this is here already").Hintf("replace it with --force")
		} else if slices.Contains(im.result.Files, name) {
			im.diags.Errorf(diag.Pos{File: name}, "two tilesets would both be drafted here").Hintf("rename one in Tiled")
		}
	}
	im.add(file, props.Order)
	for _, f := range props.Batch {
		im.files = append(im.files, File{Name: batch.Join(f.Name), Data: f.Data})
	}
	im.result.Files = append(im.result.Files, string(batch))
	im.result.Props += len(props.Stamps)
}

// editorProject returns the editor's project file that is nearest above the map, or "". It looks no higher than our own project.
func (im *importJob) editorProject(format tilemap.Format) string {
	for dir := path.Dir(im.File); ; dir = path.Dir(dir) {
		entries, _ := os.ReadDir(im.Abs(dir)) // a folder that cannot be listed has none
		for _, e := range entries {
			if format.IsProject(e.Name()) && !e.IsDir() {
				return path.Join(dir, e.Name())
			}
		}
		if dir == path.Dir(dir) || path.Base(dir) == ".." {
			return ""
		}
	}
}

// liveWorld returns a world.yaml that points at a map and at the import's mapping.
func (im *importJob) liveWorld(format tilemap.Format, at tilemap.Address, m *tilemap.Map) []byte {
	var t text
	t.linef("# This world is read from %s at every bake, so go on editing the map.", format.Title())
	t.linef("version: 1")
	t.linef("seed: %d", im.seed())
	t.linef("%s:", format.Name())
	t.linef("  map: %q", im.link(at.File))
	t.linef("  mapping: %q", im.link(im.Mapping))
	if at.Project != "" {
		t.linef("  project: %q", im.link(at.Project))
	}
	if origin := m.Bounds().Min; m.Infinite {
		t.noted(fmt.Sprintf("  origin: [%d, %d]", origin.X, origin.Y), "the map's tile that is the world's 0,0")
	}
	return t.Bytes()
}
