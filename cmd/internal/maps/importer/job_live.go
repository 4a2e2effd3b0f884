package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/livemap"
	"github.com/propmaster/propmaster/internal/mapping"
	"github.com/propmaster/propmaster/internal/parallel"
	"github.com/propmaster/propmaster/internal/safefile"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
	"github.com/propmaster/propmaster/internal/tilemap"
)

// liveWorld is one map, and the world that it becomes.
type liveWorld struct {
	tilemap.Address
	format tilemap.Format
	// name is the world's, and level what the editor calls it.
	name, level string
	m           *tilemap.Map
	// known is set if the world points at this map already, and mapping is then what it uses.
	known   bool
	mapping string
}

// fromLiveMap points a world at a level editor's map, or one at each of its levels.
func (im *importJob) fromLiveMap(ctx context.Context, _ []byte) error {
	worlds, err := im.worldsOf(livemap.Named(string(im.result.Format)), im.File)
	if err != nil {
		return err
	}
	if len(worlds) == 1 && worlds[0].Level == "" {
		worlds[0].name = project.MainWorld
	}
	return im.fromLiveMaps(ctx, worlds, len(worlds) > 1)
}

// worldsOf returns a world for a file, or for each of its levels, under the map's own name.
func (im *importJob) worldsOf(format tilemap.Format, file string) (worlds []*liveWorld, err error) {
	levels, err := format.Levels(tilemap.From(im.FS()), file)
	if err != nil {
		return nil, err
	}
	at := tilemap.Address{File: file, Project: im.editorProject(format, file)}
	if levels == nil && im.Level != "" {
		return nil, errors.New("--level goes with an LDtk project")
	} else if levels == nil {
		return []*liveWorld{{Address: at, format: format, name: strings.TrimSuffix(path.Base(file), path.Ext(file))}}, nil
	}
	var names []string
	for _, level := range levels {
		at.Level = cmp.Or(level.ID, level.Name)
		names = append(names, level.Name)
		if im.Level == "" || im.Level == level.ID || strings.EqualFold(im.Level, level.Name) {
			worlds = append(worlds, &liveWorld{Address: at, format: format, name: level.Name, level: level.Name})
		}
	}
	if len(worlds) == 0 {
		var diags diag.List
		diags.Errorf(diag.Pos{File: file}, "the project has no level %q", im.Level).Suggest(im.Level, names)
		return nil, diags
	}
	return worlds, nil
}

// fromLiveMaps points a world at each of some maps, all with one mapping. In a set, a map that has its world already is left alone.
func (im *importJob) fromLiveMaps(ctx context.Context, worlds []*liveWorld, isSet bool) error {
	if im.World != "" && len(worlds) > 1 {
		return fmt.Errorf("--world names one world, and there are %d maps: leave it out, or pick one (of LDtk's, with --level)", len(worlds))
	}
	worlds[0].name = cmp.Or(im.World, worlds[0].name)
	if err := im.nameWorlds(worlds, isSet); err != nil || im.diags.HasErrors() {
		return err
	}
	if err := im.readMaps(ctx, worlds); err != nil {
		return err
	}
	art := tilemap.NewArt(im.FS())
	im.agreeOnTiles(worlds)
	fresh := slices.DeleteFunc(slices.Clone(worlds), func(w *liveWorld) bool { return w.known && !im.Force })
	if len(fresh) > 0 {
		im.chooseMapping(worlds, art, isSet)
	}
	for _, w := range fresh {
		im.add(im.WorldFile(w.name), im.worldFile(w))
	}
	if kept := len(worlds) - len(fresh); kept > 0 && isSet {
		im.diags.Addf(diag.Note, diag.Pos{File: im.File}, "%d of the %d maps have a world already, which stays as it is", kept, len(worlds))
	}
	readings, err := im.loadAll(ctx, worlds)
	if err != nil || im.diags.HasErrors() || !im.Props {
		return err
	}
	grid := worlds[0].m.Grid
	readings = slices.DeleteFunc(readings, func(r *mapping.Reading) bool { return r.Map.Cell != grid.Cell || r.Map.Diamonds() != grid.Diamonds() })
	var sets []*tilemap.Tileset
	for _, r := range readings {
		known := sets
		for _, set := range r.Map.Tilesets {
			if !slices.ContainsFunc(known, func(other *tilemap.Tileset) bool { return other.Name == set.Name }) {
				sets = append(sets, set)
			}
		}
	}
	return im.draftProps(&PropDraft{Art: art, Grid: grid, Readings: readings}, sets)
}

// nameWorlds checks that each world can be written. In a set, a map keeps the world that it has, whatever that is called.
func (im *importJob) nameWorlds(worlds []*liveWorld, isSet bool) error {
	existing, err := im.WorldNames()
	if err != nil {
		return err
	}
	pointers := map[string]pointer{}
	byMap := map[[2]string]string{}
	for _, name := range existing {
		pointers[name] = im.pointerOf(name)
		byMap[pointers[name].target] = cmp.Or(byMap[pointers[name].target], name)
	}
	if isSet {
		giveDistinctNames(worlds)
	}
	for _, w := range worlds {
		targets := [][2]string{{safefile.RealPath(im.Abs(w.File)), w.Level}, {safefile.RealPath(im.Abs(w.File)), w.level}}
		if isSet && !slices.Contains(targets, pointers[w.name].target) {
			w.name = cmp.Or(byMap[targets[0]], byMap[targets[1]], w.name)
		}
		if other := pointers[w.name].target; isSet && !im.Force && other[0] != "" && !slices.Contains(targets, other) {
			w.name = placeOf(w) + "-" + w.name // another map has its name
		}
		w.known = slices.Contains(targets, pointers[w.name].target)
		w.mapping = pointers[w.name].mapping
		// Drafting the props of a map that has been imported leaves its world alone.
		_, diags, err := newWorldFolder(im.Project, w.name, im.Force || w.known && (im.Props || isSet))
		if err != nil {
			return err
		}
		im.diags = append(im.diags, diags...)
	}
	return nil
}

// pointer is what a world says of its live map: the real path of its file with its level, and its mapping.
type pointer struct {
	target  [2]string
	mapping string
}

// pointerOf reads a world's pointer. The world need not load: a slip in a finished mapping is no reason to lose it.
func (im *importJob) pointerOf(name string) (p pointer) {
	root := yaml.ReadFile(im.FS(), im.WorldFile(name), new(diag.List))
	for _, format := range livemap.Formats {
		if root == nil || root.Get(format.Name()) == nil {
			continue
		}
		live := root.Get(format.Name())
		file := func(key string) string {
			var link project.Path
			if n := live.Get(key); n != nil {
				link.UnmarshalStrict(n)
			}
			if link == "" || path.IsAbs(string(link)) {
				return string(link)
			}
			return im.Paths.Worlds.Join(name, string(link))
		}
		p = pointer{target: [2]string{safefile.RealPath(im.Abs(file("map")))}, mapping: file("mapping")}
		if level := live.Get("level"); level != nil {
			p.target[1] = level.Text()
		}
	}
	return p
}

// readMaps reads all the maps, and reports every one that is damaged.
func (im *importJob) readMaps(ctx context.Context, worlds []*liveWorld) error {
	faults := make([]diag.List, len(worlds))
	err := parallel.For(ctx, len(worlds), func(i int) error {
		w := worlds[i]
		var err error
		w.m, err = w.format.Read(tilemap.From(im.FS()), w.Address)
		if list, ok := errors.AsType[diag.List](err); ok {
			faults[i] = list
		} else if err != nil {
			faults[i].Errorf(diag.Pos{File: w.File}, "%s", diag.Cause(err))
		}
		return nil
	})
	return cmp.Or(err, slices.Concat(faults...).Err())
}

// chooseMapping takes the mapping that was asked for, or the one that the maps had before, or else drafts one.
func (im *importJob) chooseMapping(worlds []*liveWorld, art *tilemap.Art, isSet bool) {
	folder := project.Path(im.Paths.Worlds.Join(worlds[0].name))
	if isSet {
		folder = im.Paths.Worlds
	}
	var all []*tilemap.Map
	for _, w := range worlds {
		all = append(all, w.m)
	}
	im.givenMapping = im.Mapping != ""
	for _, w := range worlds {
		if w.known {
			im.keepMapping(w.mapping)
		}
	}
	if _, err := os.Stat(im.Abs(folder.Join(MappingFile))); err == nil && isSet && im.Mapping == "" {
		im.Mapping = folder.Join(MappingFile)
		im.diags.Addf(diag.Note, diag.Pos{File: im.Mapping}, "these maps get the mapping that is here already").Hintf("name another with --mapping")
	}
	if im.Mapping != "" {
		return
	}
	im.Mapping = folder.Join(MappingFile)
	file, picture := DraftMapping(all, art, &im.diags)
	im.add(im.Mapping, file)
	if picture != nil {
		im.add(folder.Join(PictureFile), picture)
	}
}

// loadAll reads the drafted worlds as a bake would. Of many, it reports the warnings of the first few, and counts the rest.
func (im *importJob) loadAll(ctx context.Context, worlds []*liveWorld) (readings []*mapping.Reading, err error) {
	const mostWarned = 3
	if im.diags.HasErrors() {
		return nil, nil
	}
	loaded := make([]*world.World, len(worlds))
	found := make([]diag.List, len(worlds))
	err = parallel.For(ctx, len(worlds), func(i int) error {
		loaded[i], found[i] = world.Load(im, im.WorldFile(worlds[i].name))
		return nil
	})
	warned := 0
	for i, w := range loaded {
		fresh := slices.DeleteFunc(found[i], func(d diag.Diagnostic) bool { return slices.Contains(im.diags, d) })
		if len(fresh) > 0 && !fresh.HasErrors() {
			warned++
		}
		if warned <= mostWarned || fresh.HasErrors() {
			im.diags = append(im.diags, fresh...)
		}
		if w != nil {
			im.result.count(w)
			im.result.Worlds = append(im.result.Worlds, worlds[i].name)
			readings = append(readings, mapping.Of(w.Live()))
		}
	}
	if warned > mostWarned {
		im.diags.Warnf(diag.Pos{File: im.File}, "%d more maps have warnings", warned-mostWarned).Hintf("propmaster build shows them")
	}
	if len(worlds) == 1 {
		im.result.World = worlds[0].name
		im.result.Worlds = nil
	}
	return readings, err
}

// worldFile returns a world.yaml that points at a map and at the import's mapping. A world that is imported again keeps its own, unless one was named.
func (im *importJob) worldFile(w *liveWorld) []byte {
	meaning := im.Mapping
	if _, err := os.Stat(im.Abs(w.mapping)); err == nil && w.known && w.mapping != "" && !im.givenMapping {
		meaning = w.mapping
	}
	var t text
	t.linef("# This world is read from %s at every bake, so go on editing the map.", w.format.Title())
	t.linef("version: 1")
	t.linef("seed: %d", im.seed(w.name))
	t.linef("%s:", w.format.Name())
	t.linef("  map: %q", im.link(w.name, w.File))
	if w.Level != "" {
		t.noted(fmt.Sprintf("  level: %q", w.Level), "%s", mapping.Quote(w.level))
	}
	t.linef("  mapping: %q", im.link(w.name, meaning))
	if w.Project != "" {
		t.linef("  project: %q", im.link(w.name, w.Project))
	}
	if origin := w.m.Bounds().Min; w.m.Infinite {
		t.noted(fmt.Sprintf("  origin: [%d, %d]", origin.X, origin.Y), "the map's tile that is the world's 0,0")
	}
	return t.Bytes()
}

// agreeOnTiles is agreeOnTile for the first map of each size of tile.
func (im *importJob) agreeOnTiles(worlds []*liveWorld) {
	seen := map[tilemap.Grid]bool{}
	for _, w := range worlds {
		if !seen[w.m.Grid] {
			im.agreeOnTile(w.m)
		}
		seen[w.m.Grid] = true
	}
}

// agreeOnTile gives a project with no settings the map's tile, and warns of settings that have another.
func (im *importJob) agreeOnTile(m *tilemap.Map) {
	want := project.Tile{Width: m.Cell.X, Height: m.Cell.Y, Isometric: m.Diamonds(), Metres: im.Tile.Metres}
	setting := want.Setting()
	others, _ := im.WorldNames() // the folder has just been listed
	if _, err := os.Stat(im.Abs(project.ConfigFile)); err != nil && len(others) == 0 && im.drafted[project.ConfigFile] == nil && max(want.Width, want.Height) <= project.MaxTileSide {
		im.Tile = want
		im.add(project.ConfigFile, fmt.Appendf(nil, "version: %d\n%s\n", project.ConfigVersion, setting))
	} else if want != im.Tile {
		im.diags.Warnf(m.Pos(), "the map's tiles are not the project's, which are %dx%d", im.Tile.Width, im.Tile.Height).
			Hintf("if your sprites are drawn for this map, put this in %s: %s", project.ConfigFile, setting)
	}
}

// editorProject returns the editor's project file that is nearest above the map, or "". It looks no higher than our own project.
func (im *importJob) editorProject(format tilemap.Format, file string) string {
	for dir := path.Dir(file); ; dir = path.Dir(dir) {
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
