package exporter

import (
	"cmp"
	"context"
	"encoding/json"
	"io/fs"
	"os"
	"path"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/catalog/export"
	"github.com/propmaster/propmaster/cmd/internal/bake"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/reports"
)

// WebFormat is the name of the format for browsers.
const WebFormat = "web"

const webVersion = 1

func toWeb(ctx context.Context, p *project.Project, job *Job, o Request) (*Result, error) {
	return job.Web(ctx, cmp.Or(o.Out, p.Paths.Build.Join("export", WebFormat, job.Bake.World)))
}

// Web writes a folder for a static host: the regions that the area touches, the atlas, the module that reads them, and a page.
func (j *Job) Web(ctx context.Context, dir string) (*Result, error) {
	page := path.Join(dir, "index.html")
	return j.run(ctx, page, func() error {
		if j.refusesNewer(path.Join(dir, indexFile), webVersion) {
			return nil
		}
		folder := j.guard.Folder(j.Path(dir), dir, "bake")
		if !folder.Allows(indexFile) || !folder.Allows(path.Base(page)) {
			return nil
		}
		atlas, err := j.writeAtlas(ctx, dir)
		if err != nil || j.Diags.HasErrors() {
			return err
		}
		j.art() // it warns of props that have none
		j.Diags = append(j.Diags, bake.MissingMapArt(j.Scene)...)
		j.countRegions()
		return cmp.Or(reports.WriteWeb(ctx, j.Scene, j.Area, atlas, folder.Add), folder.Finish())
	})
}

// refusesNewer reports an index that a later release wrote.
func (j *Job) refusesNewer(name string, version int) bool {
	var old header
	data, _ := os.ReadFile(j.Path(name)) // the guard tells of a file that cannot be read
	if json.Unmarshal(data, &old) != nil || old.Generator != generator || old.Version <= version {
		return false
	}
	j.Diags.Errorf(diag.Pos{File: name}, "format version %d is newer than this Propmaster, which writes %d", old.Version, version).Hintf("upgrade Propmaster")
	return true
}

// writeAtlas exports the catalog, and reads back where each sprite went. An empty catalog gives an empty atlas, and no file.
func (j *Job) writeAtlas(ctx context.Context, dir string) (*catalog.Catalog, error) {
	atlas := new(catalog.Catalog)
	if len(j.Catalog.Sprites) == 0 {
		return atlas, nil
	}
	if ok, err := j.writeSprites(ctx, dir, export.Options{Format: "json", Name: atlasName}); !ok {
		return atlas, err
	}
	data, err := fs.ReadFile(j.FS, path.Join(dir, atlasName+".json"))
	return atlas, cmp.Or(err, json.Unmarshal(data, atlas))
}

func (j *Job) countRegions() {
	regions := statics.RegionsOf(j.Area)
	j.result.Regions = regions.Dx() * regions.Dy()
	for i := range j.result.Regions {
		j.result.Statics += j.Bake.Count(regions.Min.X+i%regions.Dx(), regions.Min.Y+i/regions.Dx())
	}
}
