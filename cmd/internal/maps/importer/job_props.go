package importer

import (
	"context"
	"errors"
	"image"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/tiled"
	"github.com/propmaster/propmaster/internal/stamp"
	"github.com/propmaster/propmaster/internal/tilemap"
)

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
		if set.Ours || set.Virtual || !named && len(im.Tilesets) > 0 {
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
