// Package exporter hands a bake to other tools: as a map for an editor, or as files that a game loads.
package exporter

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"io/fs"
	"path/filepath"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/catalog/export"
	"github.com/propmaster/propmaster/cmd/internal/ship"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/safefile"
	"github.com/propmaster/propmaster/internal/tilemap"
	"github.com/propmaster/propmaster/reports"
)

// Job is one export of one bake. Its files go by the names that FS opens.
type Job struct {
	*reports.Scene
	Spec catalog.Spec
	// Area is the tiles to export; all that were baked if it is empty.
	Area image.Rectangle
	// Force replaces files that no export wrote.
	Force bool
	// Scale multiplies the size of sprites in Tiled. Zero fits them to the map's tiles.
	Scale float64
	// Tiles writes props as the game's own tiles, by the Stamps in a file of that name.
	Tiles  bool
	Stamps string
	// Detail is the share of small flora that JSON holds, from 0 to 1.
	Detail float64
	FS     fs.FS
	// Path turns a name into a system path.
	Path func(name string) string
	// Diags collects remarks. If it holds an error after an export, nothing was written.
	Diags diag.List

	guard  safefile.Guard
	result Result
	// tags are by the bake's index of a prop. They are looked up when first needed.
	tags [][]string
	// options fits the options of the atlas to the art that ships.
	options func(export.Options) export.Options
}

// Result is what an export did.
type Result struct {
	// File is the one to open: the map, or the index of the regions.
	File    string `json:"file"`
	Statics int    `json:"statics"`
	Regions int    `json:"regions,omitempty"`
	// LeftOut counts the statics that could not be written as tiles.
	LeftOut int `json:"left_out,omitempty"`
	// Written counts the files that changed.
	Written int `json:"written"`
	ship.Report
}

// run does an export, and puts its files in place only if all is well.
func (j *Job) run(ctx context.Context, file string, stage func() error) (*Result, error) {
	j.guard = safefile.Guard{Force: j.Force, Remedy: "move it, or give another --out"}
	defer j.guard.Discard()
	a := j.Bake.Area
	j.Area = cmp.Or(j.Area, j.Bake.Bounds()).Intersect(j.Bake.Bounds())
	if j.Area.Empty() {
		return nil, fmt.Errorf("the region is outside the bake, which covers %d,%d,%d,%d", a[0], a[1], a[2], a[3])
	}
	j.result.File = file
	err := cmp.Or(stage(), ctx.Err())
	if err == nil && !j.Diags.HasErrors() {
		err = j.guard.Commit()
	}
	j.Diags = append(j.Diags, j.guard.Diags...)
	if err != nil || j.Diags.HasErrors() {
		return nil, err
	}
	j.result.Written += len(j.guard.Written)
	return &j.result, nil
}

// put stages a file. Examine judges a different one that is there already.
func (j *Job) put(name string, data []byte, examine func(old []byte) safefile.Finding) error {
	return j.guard.Put(safefile.Output{Path: j.Path(name), Name: name, Data: data, Examine: examine})
}

// writeSprites exports the catalog beside the rest.
func (j *Job) writeSprites(ctx context.Context, dir string, o export.Options) (bool, error) {
	if j.guard.Diags.HasErrors() {
		return false, nil
	}
	if j.options != nil {
		o = j.options(o)
	}
	result, diags, err := export.Folder{Dir: j.Path(dir), Label: dir, Force: j.Force}.Write(ctx, j.Catalog, j.Spec, o)
	j.Diags = append(j.Diags, diags...)
	if result != nil {
		j.result.Written += len(result.Written)
	}
	return result != nil, err
}

// art returns the sprites of each of the bake's props: one, the frames of an animation, or none.
func (j *Job) art() [][]*catalog.Sprite {
	answers := j.Catalog.Answers(j.Order)
	art := make([][]*catalog.Sprite, len(j.Bake.Props))
	var lacking []string
	for i, p := range j.Bake.Props {
		art[i] = answers[j.Order.Find(p.ID)]
		if art[i] == nil && p.Count > 0 {
			lacking = append(lacking, p.ID)
		}
	}
	j.warnOfMissingArt(lacking)
	return art
}

func (j *Job) warnOfMissingArt(props []string) {
	if len(props) > 0 {
		j.Diags.Warnf(diag.Pos{}, "exported with no sprite: %s", diag.Some(props)).Hintf("deliver them, or run propmaster order blockout and propmaster build")
	}
}

// countStatics counts those of the regions that the area touches.
func (j *Job) countStatics() (count int) {
	for at := range tilesIn(statics.RegionsOf(j.Area)) {
		count += j.Bake.Count(at.X, at.Y)
	}
	return count
}

// link returns the way from a file to another, with forward slashes.
func (j *Job) link(from, to string) string {
	way, err := filepath.Rel(filepath.Dir(j.Path(from)), j.Path(to))
	if err != nil { // they are on two drives
		way = j.Path(to)
	}
	return filepath.ToSlash(way)
}

// standing returns the place on the ground where a static's sprite has its anchor.
func standing(s *statics.Static) tilemap.Vec {
	return tilemap.Vec{X: float64(s.X) + float64(s.W)/2 + float64(s.OffsetX)/16, Y: float64(s.Y) + float64(s.H)/2 + float64(s.OffsetY)/16}
}

func lies(s *statics.Static) bool { return s.Flags&(statics.Flat|statics.Deck) != 0 && s.Edges == 0 }

// grid is the project's own projection.
func (j *Job) grid() tilemap.Grid {
	if j.Isometric {
		return tilemap.Grid{Orientation: tilemap.Isometric, Cell: j.Tile}
	}
	return tilemap.Grid{Orientation: tilemap.Orthogonal, Cell: j.Tile}
}

const compass = "senw"

// sides returns the letters of the blocked edges.
func sides(edges uint8) (letters string) {
	for i := range len(compass) {
		if edges>>i&1 != 0 {
			letters += compass[i : i+1]
		}
	}
	return letters
}
