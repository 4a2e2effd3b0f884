package exporter

import (
	"context"
	"fmt"
	"image"
	"path"
	"strings"

	"github.com/propmaster/propmaster/catalog/export"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/tiled"
	"github.com/propmaster/propmaster/internal/mapping"
	"github.com/propmaster/propmaster/internal/safefile"
	"github.com/propmaster/propmaster/internal/tilemap"
	"github.com/propmaster/propmaster/requests"
)

const (
	// tilesetFolder lies beside a map, and is shared by all the maps there.
	tilesetFolder = "dressing"
	propsTileset  = "propmaster-props"
	pinnedRule    = "(pinned)"
	// Tiled is slow to open or edit a map with more objects than this.
	mostObjects = 250_000
)

// dresser adds a bake to one map.
type dresser struct {
	*Job
	m    *tilemap.Map
	edit tilemap.Editor
	out  string
	// origin is the map's tile that is the world's 0,0.
	origin image.Point
	roles  map[*tilemap.Layer]mapping.Role
	looks  []look
}

// look is how a prop is shown in a map.
type look struct {
	gid  tilemap.GID
	size tilemap.Vec
	// body is its visible pixels, from its anchor.
	body tilemap.Box
}

// IntoMap writes the world's own map with the bake's layers added: over that map, or under another name.
func (j *Job) IntoMap(ctx context.Context, out string) (*Result, error) {
	live := j.World.Live()
	reading := mapping.Of(live)
	return j.run(ctx, out, func() error {
		if out != live.File && !reading.Map.Source.CanBeCalled(out) {
			return fmt.Errorf("a copy keeps the format of %s, so it cannot be called %s", live.File, path.Base(out))
		}
		if a := j.Bake.Area; j.Bake.Bounds() != j.World.Bounds {
			j.Diags.Warnf(diag.Pos{File: out}, "only the region %d,%d,%d,%d was baked, so the rest of the map is bare", a[0], a[1], a[2], a[3]).Hintf("bake without --region")
		}
		d := &dresser{Job: j, m: reading.Map, out: out, origin: live.Origin, roles: reading.Roles}
		return d.dress(ctx, true, out == live.File)
	})
}

// dress stages the map. Only a map that a world can be read from gets the layers for hand edits.
func (d *dresser) dress(ctx context.Context, editable, inPlace bool) error {
	examine := examineMap
	if inPlace {
		examine = safefile.Edit
	} else if !d.guard.Allows(safefile.Output{Path: d.Path(d.out), Name: d.out, Examine: examine}) {
		return nil
	}
	if inPlace && !d.Force {
		d.checkOurLayers()
		if d.Diags.HasErrors() {
			return nil
		}
	}
	list, err := d.statics()
	if err != nil {
		return err
	}
	d.edit = d.m.Source.Edit(func(name string) string { return d.link(d.out, name) })
	collision, err := d.collisionLayer(list)
	if err != nil {
		return err
	}
	if err := d.addSprites(ctx); err != nil || d.Diags.HasErrors() {
		return err
	}
	behind, inFront := d.objectLayers(list)
	if !inPlace {
		behind.Seal = tiled.Unsealed
		d.edit.Relink()
	}
	d.edit.Put(behind, d.topGround())
	if editable {
		d.addHandLayers()
	}
	if len(inFront.Objects) > 0 {
		d.edit.Put(inFront, nil)
	}
	d.edit.Put(collision, nil)
	d.result.Statics = len(list)
	return d.put(d.out, []byte(tiled.Seal(d.edit.Text())), examine)
}

// examineMap goes by the seal that an export leaves in its map.
func examineMap(old []byte) safefile.Finding {
	switch text := string(old); {
	case tiled.IsSealed(text):
		return safefile.Finding{Origin: safefile.Ours}
	case strings.Contains(text, "propmaster"):
		return safefile.Finding{Origin: safefile.Edited}
	}
	return safefile.Finding{Origin: safefile.Foreign}
}

func (d *dresser) statics() ([]statics.Static, error) {
	regions := statics.RegionsOf(d.Area)
	count := 0
	for i := range regions.Dx() * regions.Dy() {
		count += d.Bake.Count(regions.Min.X+i%regions.Dx(), regions.Min.Y+i/regions.Dx())
	}
	if count > mostObjects {
		return nil, fmt.Errorf("there are about %d statics to export, over the limit of 250,000 for one map: export a part with --region, or use --format json", count)
	}
	scene := *d.Scene
	scene.Isometric = d.m.Diamonds()
	return scene.BackToFront(d.Area)
}

// topGround returns the highest layer of terrain, or else the lowest layer of all.
func (d *dresser) topGround() *tilemap.Layer {
	top := d.m.Layers[0]
	for _, l := range d.m.Layers {
		if d.roles[l] == mapping.GroundLayer {
			top = l
		}
	}
	return top
}

func (d *dresser) addHandLayers() {
	for _, name := range []string{tilemap.Removed, tilemap.Pinned} {
		has := false
		for _, l := range d.m.Layers {
			has = has || l.Is(name)
		}
		if !has {
			d.edit.Put(tilemap.NewLayer{Name: name, Hidden: name == tilemap.Removed}, nil)
		}
	}
}

func (d *dresser) tilesetFile(name string) string {
	return path.Join(path.Dir(d.out), tilesetFolder, name)
}

// addSprites writes a tileset of every ordered prop that has a sprite, so that a designer can pin any of them.
func (d *dresser) addSprites(ctx context.Context) error {
	art := d.art()
	options := export.Options{Format: "tiled", Name: propsTileset}
	literal := strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`)
	for _, frames := range art {
		for _, s := range frames {
			options.Sprites = append(options.Sprites, literal.Replace(s.ID))
		}
	}
	d.looks = make([]look, len(art))
	if len(options.Sprites) == 0 {
		return nil
	}
	file := d.tilesetFile(propsTileset + ".tsx")
	if ok, err := d.writeSprites(ctx, path.Dir(file), options); !ok {
		return err
	}
	set, err := tiled.ReadTileset(tilemap.From(d.FS), file)
	if err != nil {
		return err
	}
	tiles := map[string]*tilemap.Tile{}
	animated := map[int]*tilemap.Tile{}
	for _, t := range set.Tiles {
		if len(t.Frames) == 0 {
			tiles[requests.Fold(t.PropID())] = t
		} else if other := animated[t.Frames[0].Tile]; other == nil || t.ID < other.ID {
			animated[t.Frames[0].Tile] = t
		}
	}
	first := d.edit.Tileset(file, set.Count)
	scale := d.scale()
	for i, frames := range art {
		if len(frames) == 0 || tiles[requests.Fold(frames[0].ID)] == nil {
			continue
		}
		t := tiles[requests.Fold(frames[0].ID)]
		body := frames[0].Standing()
		if len(frames) > 1 && animated[t.ID] != nil {
			t = animated[t.ID]
		}
		d.looks[i] = look{first + tilemap.GID(t.ID), tilemap.VecOf(t.Part.Size()).Mul(scale), tilemap.BoxOf(tilemap.VecOf(body.Min).Mul(scale), tilemap.VecOf(body.Max).Mul(scale))}
	}
	return nil
}

// scale fits sprites that were drawn for the project's tile to the map's.
func (d *dresser) scale() float64 {
	fit := float64(d.m.Cell.X) / float64(d.Tile.X)
	if d.m.Diamonds() != d.Isometric {
		d.Diags.Warnf(d.m.Pos(), "the map is %s, but the project's sprites are for %s tiles", d.m.Orientation, d.grid().Orientation).
			Hintf("see the tile setting in propmaster.yaml")
	}
	if d.Scale != 0 {
		return d.Scale
	} else if fit != 1 {
		d.Diags.Addf(diag.Note, d.m.Pos(), "the map's tiles are %d px wide and the project's %d, so sprites are scaled by %.3g", d.m.Cell.X, d.Tile.X, fit).
			Hintf("--scale 1 keeps their size")
	}
	return fit
}

// objectLayers gives the statics as objects: those for below the map's own props, and those that must be drawn over them.
func (d *dresser) objectLayers(list []statics.Static) (behind, inFront tilemap.NewLayer) {
	behind = tilemap.NewLayer{Name: "Dressing", Ours: "dressing"}
	inFront = tilemap.NewLayer{Name: "Dressing in front", Ours: "front"}
	screen := d.handPlaced()
	pinned := d.pinnedPictures()
	for i := range list {
		s := &list[i]
		ground := standing(s).Add(tilemap.VecOf(d.origin))
		look := d.looks[s.Prop]
		rule := d.Bake.Rules[s.Rule].Name
		if rule == pinnedRule && pinned[ground.Mul(16).Round()] {
			continue
		}
		o := tilemap.NewObject{
			Name: d.Bake.Props[s.Prop].ID, GID: look.gid, At: d.m.Position(ground), Size: look.size,
			Properties: tilemap.Properties{"rule": rule, mapping.BakedAt: fmt.Sprintf("%d,%d", s.X, s.Y)},
		}
		foot := d.m.Screen(ground)
		if !lies(s) && screen.rises(figure{tilemap.Box{Min: look.body.Min.Add(foot), Max: look.body.Max.Add(foot)}, foot.Y}) {
			inFront.Objects = append(inFront.Objects, o)
		} else {
			behind.Objects = append(behind.Objects, o)
		}
	}
	return behind, inFront
}

// pinnedPictures returns where the sprites of the Pinned layer stand, in sixteenths of a tile. They need no second object.
func (d *dresser) pinnedPictures() map[image.Point]bool {
	places := map[image.Point]bool{}
	for _, l := range d.m.Layers {
		for _, o := range l.Objects {
			if l.Is(tilemap.Pinned) && o.Tile != nil {
				places[mapping.Standing(d.m.Grid, o).Mul(16).Round()] = true
			}
		}
	}
	return places
}
