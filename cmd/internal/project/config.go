package project

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path"
	"strings"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/internal/diag"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
)

// ConfigFile marks a project's root.
const ConfigFile = "propmaster.yaml"

// ConfigVersion is the version of the settings' format.
const ConfigVersion = 1

// Config is propmaster.yaml. The settings of each job are declared in a file of their own.
type Config struct {
	Version int   `yaml:"version"`
	Paths   Paths `yaml:"paths"`
	Tile    Tile  `yaml:"tile"`
	// IDs says what a sprite's id is: its file's stem, or its path in the batch.
	IDs catalog.IDStyle `yaml:"ids"`

	OrderSettings   `yaml:",inline"`
	CatalogSettings `yaml:",inline"`
	UsageSettings   `yaml:",inline"`
	BakeSettings    `yaml:",inline"`
	BuildSettings   `yaml:",inline"`
	GodotSettings   `yaml:",inline"`
}

// Paths says where the project's parts are.
type Paths struct {
	Requests Path `yaml:"requests"`
	Tracking Path `yaml:"tracking"`
	Batches  Path `yaml:"batches"`
	Catalog  Path `yaml:"catalog"`
	Rules    Path `yaml:"rules"`
	Worlds   Path `yaml:"worlds"`
	Build    Path `yaml:"build"`
}

func defaultConfig() Config {
	return Config{
		Paths: Paths{
			Requests: "assets/requests", Tracking: "assets/tracking.yaml", Batches: "assets/batches",
			Catalog: "assets/catalog", Rules: "assets/rules", Worlds: "assets/worlds", Build: "build",
		},
		Tile: Tile{Width: 64, Height: 32, Isometric: true, Metres: 1},
		IDs:  "stem",
	}
}

func (p *Project) readConfig() error {
	if _, err := os.Stat(p.Abs(ConfigFile)); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	var diags diag.List
	if root := yaml.ReadFile(p.FS(), ConfigFile, &diags); root != nil && root.CheckVersion(ConfigVersion) {
		root.Decode(&p.Config)
	}
	return diags.Err()
}

// Path is a project name from the settings, where either kind of slash will do.
type Path string

// UnmarshalStrict reads a path.
func (p *Path) UnmarshalStrict(n *yaml.Node) {
	*p = Path(path.Clean(strings.ReplaceAll(n.Text(), `\`, "/")))
}

// Join returns the project name of something inside the folder.
func (p Path) Join(names ...string) string { return path.Join(string(p), path.Join(names...)) }

// Sub returns a folder inside the folder.
func (p Path) Sub(name string) Path { return Path(p.Join(name)) }

// MaxTileSide is the limit on a tile's width and height, in pixels.
const MaxTileSide = 4096

// Tile ties pixels, tiles and heights together.
type Tile struct {
	Width, Height int
	Isometric     bool
	// Metres is the length of a tile's side.
	Metres float64
}

// UnmarshalStrict reads the tile setting.
func (t *Tile) UnmarshalStrict(n *yaml.Node) {
	n.Read(yaml.Keys{
		"size": func(n *yaml.Node) {
			if len(n.Items()) != 2 {
				n.Errorf("expected a width and a height in pixels, such as [64, 32]")
				return
			}
			t.Width = n.Items()[0].IntIn(1, MaxTileSide)
			t.Height = n.Items()[1].IntIn(1, MaxTileSide)
		},
		"projection": func(n *yaml.Node) {
			t.Isometric = n.OneOf("projection", "isometric", "top-down", "topdown", "orthogonal") == 0
		},
		"metres": func(n *yaml.Node) { t.Metres = n.FloatIn(0.01, 1000) },
	})
	if !t.Isometric && n.Get("size") == nil {
		t.Width = 32
		t.Height = 32
	}
}

// Setting returns the line of the settings that gives this tile.
func (t Tile) Setting() string {
	projection := "top-down"
	if t.Isometric {
		projection = "isometric"
	}
	return fmt.Sprintf("tile: {size: [%d, %d], projection: %s, metres: %g}", t.Width, t.Height, projection, t.Metres)
}

// PixelsPerMetre is how tall a metre stands in a sprite. An isometric camera that flattens the ground
// to the tile's proportions shortens heights by the cosine of the same angle.
func (t Tile) PixelsPerMetre() float64 {
	w := float64(t.Width)
	h := float64(t.Height)
	if !t.Isometric {
		return h / t.Metres
	}
	return math.Sqrt(max(w*w-h*h, w*w/4)/2) / t.Metres
}
