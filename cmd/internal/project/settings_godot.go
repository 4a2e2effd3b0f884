package project

import (
	"path"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/internal/diag"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
)

// GodotSettings are the keys in propmaster.yaml for exporting a bake to Godot.
type GodotSettings struct {
	Godot Godot `yaml:"godot"`
}

// Godot is the `godot` map.
type Godot struct {
	Scenes []OwnScene
	// NoTerrain leaves out the collision of water, rock and buildings.
	NoTerrain bool
}

// OwnScene is a scene of the team's that stands in for some props.
type OwnScene struct {
	// Props is an id, a family, a glob or a tag, as in a rule.
	Props string
	// Path starts with res://.
	Path string
	Pos  diag.Pos
}

// UnmarshalStrict reads the map.
func (g *Godot) UnmarshalStrict(n *yaml.Node) {
	n.Read(yaml.Keys{
		"scenes":            g.readScenes,
		"terrain_collision": func(n *yaml.Node) { g.NoTerrain = !n.Bool() },
	})
}

func (g *Godot) readScenes(n *yaml.Node) {
	for _, e := range n.Entries() {
		scene := e.Value.Text()
		if !strings.HasPrefix(scene, "res://") || !slices.Contains([]string{".tscn", ".scn"}, path.Ext(scene)) {
			e.Value.Errorf("expected a scene's path in Godot, such as res://props/chest.tscn, not %q", scene)
		}
		g.Scenes = append(g.Scenes, OwnScene{e.Name, scene, e.Key.Pos})
	}
}
