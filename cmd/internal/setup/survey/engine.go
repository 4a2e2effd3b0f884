package survey

import (
	"bytes"
	"io/fs"
	"path"
	"strings"

	"github.com/propmaster/propmaster/cmd/internal/project"
)

// engines has the signs of each engine: the name of a file, and a text in it. The first row that fits a file counts.
// The folder for an export is given from that file's own folder.
var engines = []struct{ file, text, format, out string }{
	{"project.godot", "config_version=5", "godot", "atlas"},
	{"project.godot", "", "godot3", "atlas"},
	{"ProjectVersion.txt", "m_EditorVersion", "unity", "../Assets/Atlas"},
	{"package.json", `"phaser"`, "phaser", "public/atlas"},
	{"package.json", `"pixi.js"`, "pixi", "public/atlas"},
	{"build.gradle", "gdx", "libgdx", "assets/atlas"},
	{"build.gradle.kts", "gdx", "libgdx", "assets/atlas"},
	{"main.lua", "love.", "love", "atlas"},
	{"Project.xml", "flixel", "sparrow", "assets/atlas"},
}

// findEngine goes by the sign that is nearest to the top folder.
func (f *Found) findEngine(p *project.Project, files []string) {
	depth := 0
	for _, name := range files {
		for _, engine := range engines {
			isNearer := f.Engine == "" || strings.Count(name, "/") < depth
			if path.Base(name) != engine.file || !isNearer {
				continue
			}
			if text, err := fs.ReadFile(p.FS(), name); err == nil && bytes.Contains(text, []byte(engine.text)) {
				f.Engine = engine.format
				f.exportDir = path.Join(path.Dir(name), engine.out)
				depth = strings.Count(name, "/")
			}
		}
	}
}
