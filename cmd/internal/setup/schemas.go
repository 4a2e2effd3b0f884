package setup

import (
	"cmp"
	"context"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/cmd/internal/schema"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/lazy"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
)

// schemaFolder holds the JSON Schemas, for editors. Propmaster itself never reads them.
const schemaFolder = ".propmaster/schemas"

func schemaFile(kind schema.Kind) string { return path.Join(schemaFolder, string(kind)+".json") }

// WriteSchemas writes this release's schemas, and points each of the project's YAML files at its own, unless it
// points at one already. It returns the names of the files that it changed.
func WriteSchemas(ctx context.Context, p *project.Project) ([]string, error) {
	typed, kinds, err := typedFiles(p)
	if err != nil {
		return nil, err
	}
	files := withSchemas(p, typed, kinds)
	changed, _ := p.ChangedFiles("", files, func(string) bool { return true })
	return project.SortedNames(changed), p.WriteFiles(ctx, changed, nil)
}

// withSchemas returns the schemas, and the new text of those among some files that can be pointed at one.
// A file whose kind is not given is known by its name.
func withSchemas(p *project.Project, typed map[string][]byte, kinds map[string]schema.Kind) map[string][]byte {
	files := map[string][]byte{}
	for _, kind := range schema.Kinds() {
		files[schemaFile(kind)] = kind.JSON()
	}
	for name, text := range typed {
		kind := cmp.Or(kinds[name], kindOf(p, name, text))
		way, err := filepath.Rel(filepath.Dir(p.Abs(name)), p.Abs(schemaFile(kind)))
		// What lies outside the project may be another project's too.
		if pointed := schema.Point(text, filepath.ToSlash(way)); kind != "" && err == nil && pointed != nil && filepath.IsLocal(name) {
			files[name] = pointed
		}
	}
	return files
}

var blockoutsKey = lazy.Regexp(`(?m)^blockouts:`)

// kindOf returns "" for a file that has no schema, and for the settings of blockouts, which are written afresh each time.
func kindOf(p *project.Project, name string, text []byte) schema.Kind {
	under := func(folder project.Path) bool { return strings.HasPrefix(name, string(folder)+"/") }
	switch base := strings.ToLower(path.Base(name)); {
	case path.Ext(base) != ".yaml" && path.Ext(base) != ".yml":
	case name == project.ConfigFile:
		return schema.Settings
	case name == string(p.Paths.Tracking):
		return schema.Tracking
	case under(p.Paths.Rules):
		return schema.Rules
	case under(p.Paths.Batches) && strings.HasPrefix(base, "batch.") && !blockoutsKey().Match(text):
		return schema.Batch
	case under(p.Paths.Worlds) && base == "world.yaml":
		return schema.World
	case under(p.Paths.Worlds) && base == "overrides.yaml":
		return schema.Overrides
	case under(p.Paths.Worlds):
		if root := yaml.Parse(name, text, new(diag.List)); root != nil && root.Kind == yaml.Map {
			return schema.Features
		}
	}
	return ""
}

// typedFiles reads the YAML files that users type. It gives the kinds of those that only a world can tell.
func typedFiles(p *project.Project) (map[string][]byte, map[string]schema.Kind, error) {
	names, err := p.RuleFiles()
	if err != nil {
		return nil, nil, err
	}
	names = append(names, project.ConfigFile, string(p.Paths.Tracking))
	batches, _ := p.List(p.Paths.Batches) // what cannot be listed has no file to point
	for _, batch := range batches {
		names = append(names, p.Paths.Batches.Join(batch.Name(), "batch.yaml"), p.Paths.Batches.Join(batch.Name(), "batch.yml"))
	}
	worldNames, _ := p.WorldNames()
	for _, name := range worldNames {
		names = append(names, p.WorldFile(name), p.Paths.Worlds.Join(name, "overrides.yaml"))
	}
	worlds, _, _ := p.Worlds()
	kinds := map[string]schema.Kind{}
	for _, w := range worlds {
		if w.Live() != nil {
			kinds[w.Live().Mapping] = schema.Mapping
		}
		for _, name := range w.Files {
			if ext := strings.ToLower(path.Ext(name)); ext == ".yaml" || ext == ".yml" {
				names = append(names, name)
			}
		}
	}
	files := map[string][]byte{}
	for _, name := range names {
		if text, err := fs.ReadFile(p.FS(), name); err == nil {
			files[name] = text
		}
	}
	return files, kinds, nil
}
