package world

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/internal/livemap"
	"github.com/propmaster/propmaster/internal/mapping"
	"github.com/propmaster/propmaster/internal/parallel"

	"github.com/propmaster/propmaster/internal/diag"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
)

const (
	formatVersion = 1
	maxSide       = 65536
	defaultLevels = 16
)

// Load reads a world.yaml and all the files that it names. The world is nil if there are errors.
func Load(fsys fs.FS, file string) (*World, Diagnostics) { return read(fsys, file, true) }

// Read is Load without the images: the world has its legends and features, but no bounds or tiles.
func Read(fsys fs.FS, file string) (*World, Diagnostics) { return read(fsys, file, false) }

// reader holds what the main file says of the others.
type reader struct {
	fsys     fs.FS
	dir      string
	world    *World
	scale    int
	includes []include
	// reading is what the live map means, if there is one.
	reading *mapping.Reading
}

// include is a file of features. If list is set, the file is that one list.
type include struct{ file, list string }

func read(fsys fs.FS, file string, pixels bool) (*World, Diagnostics) {
	var diags diag.List
	root := yaml.ReadFile(fsys, file, &diags)
	if root == nil || !root.CheckVersion(formatVersion) {
		return nil, diags
	}
	w := &World{Name: path.Base(path.Dir(file)), Seed: 1, Layers: map[string]*Layer{}, Files: []string{file}}
	r := &reader{fsys: fsys, dir: path.Dir(file), world: w, scale: 1}
	r.mainFile(root)
	if w.live != nil && !diags.HasErrors() {
		r.readLive(pixels, &diags)
	}
	if w.Terrain == nil {
		return nil, diags
	}
	overrides := path.Join(r.dir, OverridesFile)
	if _, err := fs.Stat(fsys, overrides); !errors.Is(err, fs.ErrNotExist) {
		w.Files = append(w.Files, overrides)
		w.readOverrides(yaml.ReadFile(fsys, overrides, &diags))
	}
	diags = append(diags, r.otherFiles(pixels && !diags.HasErrors())...)
	if r.reading != nil {
		w.addMarks(r.reading)
	}
	if pixels && !diags.HasErrors() {
		w.checkBounds(&diags)
	} else if !pixels {
		w.tiles = w.Terrain.measure(fsys)
	}
	if diags.HasErrors() {
		return nil, diags
	}
	return w, diags
}

func (r *reader) mainFile(root *yaml.Node) {
	w := r.world
	if n := root.Get("scale"); n != nil {
		r.scale = n.IntIn(1, 4096)
	}
	keys := featureReader{w, r.scale}.lists()
	for list, readList := range keys {
		keys[list] = func(n *yaml.Node) {
			if n.Kind == yaml.Scalar {
				r.includes = append(r.includes, include{r.file(n), list})
			} else {
				readList(n)
			}
		}
	}
	maps.Copy(keys, yaml.Keys{
		"version":  func(*yaml.Node) {},
		"scale":    func(*yaml.Node) {},
		"seed":     func(n *yaml.Node) { w.Seed = int64(n.Int()) },
		"terrain":  func(n *yaml.Node) { w.Terrain = r.layer("terrain", n) },
		"layers":   r.layers,
		"declares": func(n *yaml.Node) { n.Decode(&w.Declares) },
		"include": func(n *yaml.Node) {
			for _, item := range n.OneOrMore() {
				r.includes = append(r.includes, include{file: r.file(item)})
			}
		},
	})
	for _, format := range livemap.Formats {
		keys[format.Name()] = func(n *yaml.Node) { r.liveKey(format, n) }
	}
	root.Read(keys)
	r.checkOneTerrain(root)
}

// checkOneTerrain requires that the terrain comes from an image or from one live map.
func (r *reader) checkOneTerrain(root *yaml.Node) {
	found := false
	for _, format := range livemap.Formats {
		live := root.Get(format.Name())
		switch {
		case live == nil:
			continue
		case found:
			live.Errorf("a world has only one map")
		case root.Get("terrain") != nil:
			live.Errorf("a world has either %s or a terrain image, not both", format.Title())
		case r.scale != 1:
			root.Get("scale").Errorf("%s cannot be scaled: each of its cells is one tile", format.Title())
		}
		found = true
	}
	if !found {
		root.Require("terrain")
	}
}

// path resolves a name that the world file gives.
func (r *reader) path(n *yaml.Node) string {
	name := strings.ReplaceAll(n.Text(), `\`, "/")
	if path.IsAbs(name) {
		return name
	}
	return path.Join(r.dir, name)
}

// file is path, and notes the name among the world's files.
func (r *reader) file(n *yaml.Node) string {
	name := r.path(n)
	r.world.Files = append(r.world.Files, name)
	return name
}

// otherFiles reads the images and the included lists side by side: in a big world each takes a while.
func (r *reader) otherFiles(pixels bool) diag.List {
	w := r.world
	var layers []*Layer
	if pixels {
		layers = append([]*Layer{w.Terrain}, slices.Collect(maps.Values(w.Layers))...)
	}
	parts := make([]World, len(r.includes))
	diags := make([]diag.List, len(layers)+len(parts))
	parallel.Each(len(diags), func(i int) {
		if k := i - len(layers); k >= 0 {
			r.include(r.includes[k], &parts[k], &diags[i])
		} else {
			layers[i].load(r.fsys, w.Seed, &diags[i])
		}
	})
	for _, part := range parts {
		w.Paths = append(w.Paths, part.Paths...)
		w.Settlements = append(w.Settlements, part.Settlements...)
		w.Buildings = append(w.Buildings, part.Buildings...)
		w.KeepClear = append(w.KeepClear, part.KeepClear...)
		w.Markers = append(w.Markers, part.Markers...)
		w.Clearings = append(w.Clearings, part.Clearings...)
		w.Areas = append(w.Areas, part.Areas...)
		w.props = append(w.props, part.props...)
		w.Reserved = append(w.Reserved, part.Reserved...)
	}
	return slices.Concat(diags...)
}

func (r *reader) include(inc include, into *World, diags *diag.List) {
	root := yaml.ReadFile(r.fsys, inc.file, diags)
	lists := featureReader{into, r.scale}.lists()
	switch {
	case root == nil:
	case inc.list != "" && root.Kind != yaml.Map:
		lists[inc.list](root)
	default:
		root.Read(lists)
	}
}

func (r *reader) layers(n *yaml.Node) {
	for _, e := range n.Entries() {
		if slices.Contains(reservedNames, strings.ToLower(e.Name)) {
			e.Key.Errorf("%q has a meaning of its own in rules", e.Name).Hintf("give the layer another name")
		}
		r.world.Layers[e.Name] = r.layer(e.Name, e.Value)
	}
}

func (r *reader) layer(name string, n *yaml.Node) *Layer {
	l := &Layer{Name: name, Levels: defaultLevels, scale: r.scale, pos: n.Pos}
	n.Read(yaml.Keys{
		"image": func(n *yaml.Node) {
			l.image = r.file(n)
			l.pos = n.Pos
		},
		"scale":  func(n *yaml.Node) { l.scale = n.IntIn(1, 4096) * r.scale },
		"jitter": func(n *yaml.Node) { l.jitter = n.IntIn(0, maxJitter) },
		"levels": func(n *yaml.Node) { l.Levels = n.IntIn(1, 256) },
		"legend": func(n *yaml.Node) { l.Legend = readLegend(n) },
	})
	if n.Require("image") && name == "terrain" && n.Require("legend") && len(l.Legend) == 0 {
		n.Get("legend").Errorf("the terrain's legend is empty")
	}
	return l
}
