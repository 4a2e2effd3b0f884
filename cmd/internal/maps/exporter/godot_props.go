package exporter

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/requests"
)

// godotProp is how one prop is shown in a scene.
type godotProp struct {
	// scene is the path of the team's own scene for it, or "".
	scene string
	// frames are its sprites: none, one, the frames of its animation, or the slices of a stack.
	frames []*catalog.Sprite
	// animation is nil unless the frames play.
	animation *catalog.Animation
	size      requests.Size
}

// reach returns the most pixels that its picture has on one side of its anchor.
func (p *godotProp) reach() (pixels float64) {
	for i, frame := range p.frames {
		r := frame.Standing()
		pixels = max(pixels, float64(max(-r.Min.X, -r.Min.Y, r.Max.X, r.Max.Y))+float64(i)*frame.Stack())
	}
	return pixels
}

func (g *godotExport) describeProps(scenes map[*requests.Prop]string) []godotProp {
	startingWith := map[*catalog.Sprite]*catalog.Animation{}
	answers := g.Catalog.Answers(g.Order)
	for _, a := range g.Catalog.Animations(g.Order) {
		if other := startingWith[a.Frames[0]]; other == nil || len(a.Frames) > len(other.Frames) {
			startingWith[a.Frames[0]] = &a
		}
	}
	props := make([]godotProp, len(g.Bake.Props))
	var lacking, drifting []string
	for i, baked := range g.Bake.Props {
		ordered := g.Order.Find(baked.ID)
		if ordered == nil {
			continue
		}
		p := godotProp{scene: scenes[ordered], frames: answers[ordered], size: g.Order.Extent(ordered)}
		if len(p.frames) > 1 && p.frames[0].Stack() == 0 {
			p.animation = startingWith[p.frames[0]]
		}
		props[i] = p
		switch {
		case baked.Count == 0 || p.scene != "":
		case len(p.frames) == 0:
			lacking = append(lacking, baked.ID)
		case p.animation != nil && slices.ContainsFunc(p.animation.Frames, func(s *catalog.Sprite) bool { return s.Anchor != p.frames[0].Anchor }):
			drifting = append(drifting, baked.ID)
		}
	}
	g.warnOfMissingArt(lacking)
	if len(drifting) > 0 {
		g.Diags.Warnf(diag.Pos{}, "Godot puts all frames of an animation on the first one's anchor, but these have others: %s", diag.Some(drifting)).
			Hintf("deliver their frames on one canvas, with one anchor")
	}
	return props
}

// How closely an entry of `scenes` names a prop. The closest entry wins.
const (
	unnamed = iota
	byPattern
	byFamily
	byID
)

func (j *Job) closeness(name string, p *requests.Prop) int {
	name = requests.Fold(name)
	tag, isTag := strings.CutPrefix(name, "tag:")
	matches, _ := path.Match(name, requests.Fold(p.ID)) // a malformed pattern matches nothing, which is reported
	switch {
	case j.Order.Find(name) == p:
		return byID
	case j.Order.Find(name) != nil:
		return unnamed
	case j.Order.Family(p) == name:
		return byFamily
	case matches, isTag && slices.ContainsFunc(p.Tags, func(t string) bool { return requests.Fold(t) == tag }):
		return byPattern
	}
	return unnamed
}

// scenesFor returns the team's scenes, which only an export for Godot uses.
func scenesFor(p *project.Project, format string) []project.OwnScene {
	if _, isGodot := godotVersions[format]; isGodot {
		return p.Godot.Scenes
	}
	return nil
}

func (j *Job) hasOwnScene(id string, entries []project.OwnScene) bool {
	p := j.Order.Find(id)
	return p != nil && slices.ContainsFunc(entries, func(e project.OwnScene) bool { return j.closeness(e.Props, p) != unnamed })
}

// ownScenes returns the team's scene for each prop that has one.
func (j *Job) ownScenes(entries []project.OwnScene, dir string) map[*requests.Prop]string {
	scenes := map[*requests.Prop]string{}
	idle := map[project.OwnScene]bool{}
	for _, e := range entries {
		idle[e] = true
	}
	for _, p := range j.Order.Props {
		var closest []project.OwnScene
		best := byPattern
		for _, e := range entries {
			closeness := j.closeness(e.Props, p)
			if closeness != unnamed {
				delete(idle, e)
			}
			if closeness > best {
				best = closeness
				closest = nil
			}
			if closeness == best {
				closest = append(closest, e)
			}
		}
		for _, e := range closest {
			if scenes[p] != "" && scenes[p] != e.Path {
				j.Diags.Errorf(e.Pos, "%s gets a scene from both %q and %q", p.ID, closest[0].Props, e.Props).Hintf("give it a line of its own")
			}
			scenes[p] = e.Path
		}
	}
	for _, e := range slices.SortedFunc(maps.Keys(idle), func(a, b project.OwnScene) int { return a.Pos.Compare(b.Pos) }) {
		j.Diags.Errorf(e.Pos, "%q names no prop of the order", e.Props).Suggest(e.Props, j.Order.IDs())
	}
	j.checkSceneFiles(entries, dir)
	return scenes
}

// checkSceneFiles looks for the team's scenes, since Godot refuses a whole scene that refers to a missing one.
func (j *Job) checkSceneFiles(entries []project.OwnScene, dir string) {
	if len(entries) == 0 {
		return
	}
	game := godotProjectAround(j.Path(dir))
	if game == nil {
		j.Diags.Addf(diag.Note, diag.Pos{File: dir}, "this folder is not in a Godot project, so your own scenes were not checked")
		return
	}
	for _, e := range entries {
		if _, err := fs.Stat(game, path.Clean(strings.TrimPrefix(e.Path, "res://"))); err != nil {
			j.Diags.Errorf(e.Pos, "the Godot project has no scene %s", e.Path).Hintf("in Godot, right-click the scene and choose Copy Path")
		}
	}
}

// godotProjectAround returns the files of the Godot project that holds a folder, or nil.
func godotProjectAround(dir string) fs.FS {
	for {
		if _, err := os.Stat(filepath.Join(dir, "project.godot")); err == nil {
			return os.DirFS(dir)
		}
		if filepath.Dir(dir) == dir {
			return nil
		}
		dir = filepath.Dir(dir)
	}
}
