package exporter

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"image"
	"path"

	"github.com/propmaster/propmaster/catalog/export"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/internal/format/godot"
	"github.com/propmaster/propmaster/internal/mapping"
	"github.com/propmaster/propmaster/internal/safefile"
	"github.com/propmaster/propmaster/internal/tilemap"
)

const (
	worldScene = "world.tscn"
	loaderFile = "world.gd"
	// An area of up to this many tiles is one scene. The statics are not counted, so that no edit of a rule changes the files' layout.
	mostTilesInOneScene = 128 * 128
	// More statics than this would make gigabytes of scenes.
	mostGodotStatics = 2_000_000
)

//go:embed godot_loader.gd
var loaderScript string

// godotVersions are by the name of the format, which is also that of the atlas's format.
var godotVersions = map[string]godot.Version{"godot": godot.V4, "godot3": godot.V3}

// godotExport is one export of a bake as Godot scenes.
type godotExport struct {
	*Job
	version godot.Version
	folder  *safefile.Folder
	// props is by the bake's index.
	props []godotProp
	pins  pins
	// painted is the collision that was painted by hand, by tile.
	painted map[image.Point]*tilemap.Tile
	// solids is nil if the terrain gets no collision.
	solids *solids
}

func toGodot(ctx context.Context, p *project.Project, job *Job, o Request) (*Result, error) {
	dir := cmp.Or(o.Out, p.Paths.Build.Join("export", o.Format, job.Bake.World))
	if ext := path.Ext(dir); ext == ".tscn" || ext == ".scn" {
		return nil, fmt.Errorf("--out is a folder for --format %s, and the scene in it is called %s", o.Format, worldScene)
	}
	return job.run(ctx, path.Join(dir, worldScene), func() error {
		if count := job.countStatics(); count > mostGodotStatics {
			return fmt.Errorf("there are about %d statics to export, over the limit of 2,000,000 for Godot: export a part with --region", count)
		}
		g := &godotExport{Job: job, version: godotVersions[o.Format], pins: job.pins(), painted: job.painted()}
		g.folder = job.guard.Folder(job.Path(dir), dir, "godot")
		g.props = g.describeProps(job.ownScenes(p.Godot.Scenes, dir))
		if !p.Godot.NoTerrain {
			g.solids = newSolids(job.World, job.Area)
		}
		if job.Diags.HasErrors() {
			return nil
		}
		if err := g.stageScenes(ctx); err != nil {
			return err
		}
		job.sayWhatIsLeftOut(job.result.File, "a scene")
		if len(job.Catalog.Sprites) == 0 {
			return nil
		}
		_, err := job.writeSprites(ctx, dir, export.Options{Format: o.Format, Name: atlasName})
		return err
	})
}

func (g *godotExport) stageScenes(ctx context.Context) error {
	world := g.newScene("")
	root := godot.Node{Name: "World", Type: godot.YSort, Meta: g.worldMeta()}
	var err error
	if g.Area.Dx()*g.Area.Dy() <= mostTilesInOneScene {
		err = world.fill(root, g.Area)
	} else {
		root.Properties = g.loaderProperties(world.Scene)
		world.Add("", root)
		err = g.stageRegions(ctx)
	}
	if err != nil {
		return err
	}
	return cmp.Or(g.folder.Add(worldScene, world.Bytes()), g.folder.Finish())
}

// stageRegions writes the loader and a scene for every region, even an empty one, so that the loader needs no list.
func (g *godotExport) stageRegions(ctx context.Context) error {
	for at := range tilesIn(statics.RegionsOf(g.Area)) {
		name := fmt.Sprintf("%d_%d", at.X, at.Y)
		tiles := image.Rectangle{at.Mul(statics.RegionSize), at.Add(image.Pt(1, 1)).Mul(statics.RegionSize)}
		scene := g.newScene("../")
		if err := cmp.Or(ctx.Err(), scene.fill(godot.Node{Name: name, Type: godot.YSort}, tiles.Intersect(g.Area))); err != nil {
			return err
		}
		if err := g.folder.Add("regions/"+name+".tscn", scene.Bytes()); err != nil {
			return err
		}
		g.result.Regions++
	}
	return g.folder.Add(loaderFile, []byte(g.version.Script(loaderScript)))
}

func (g *godotExport) loaderProperties(scene *godot.Scene) (p godot.Properties) {
	r := statics.RegionsOf(g.Area)
	p.Set("script", scene.External("Script", loaderFile))
	p.Set("tile", godot.Vector(tilemap.VecOf(g.Tile)))
	p.Set("isometric", godot.Bool(g.Isometric))
	p.Set("margin", godot.Number(g.margin()))
	p.Set("regions", godot.Call("Rect2", float64(r.Min.X), float64(r.Min.Y), float64(r.Dx()), float64(r.Dy())))
	return p
}

// margin returns how far a static's sprite or collision can lie from the tile that decides its region, in pixels.
func (g *godotExport) margin() float64 {
	scale := 1.0
	for _, r := range g.Bake.Rules {
		scale = max(scale, r.MaxScale)
	}
	// step is the most pixels that a move of one tile east and south covers, along either axis.
	step := float64(max(g.Tile.X, g.Tile.Y))
	if g.Isometric {
		step = max(float64(g.Tile.X)/2, float64(g.Tile.Y))
	}
	margin := step
	for i, p := range g.props {
		if g.Bake.Props[i].Count > 0 {
			footprint := float64(max(p.size.W, p.size.H))
			// The anchor is in the middle of the footprint, or up to half a tile away from there.
			anchor := (footprint + 1) / 2 * step
			margin = max(margin, footprint*step, anchor+scale*p.reach())
		}
	}
	return margin
}

func (g *godotExport) worldMeta() (meta godot.Properties) {
	meta.Set("world", godot.String(g.Bake.World))
	meta.Set("digest", godot.String(g.Bake.Digest))
	if live := g.World.Live(); live != nil {
		origin := tilemap.VecOf(live.Origin)
		meta.Set("origin", godot.Vector(origin))
		meta.Set("origin_pixel", godot.Vector(mapping.Of(live).Map.EditorPixel(origin)))
	}
	return meta
}
