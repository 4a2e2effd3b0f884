package setup

import (
	"cmp"
	"context"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/cmd/internal/schema"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/lazy"
	"github.com/propmaster/propmaster/internal/safefile"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
)

// schemaFolder holds the JSON Schemas, for editors. Propmaster itself never reads them.
const schemaFolder = ".propmaster/schemas"

func schemaFile(kind schema.Kind) string { return path.Join(schemaFolder, string(kind)+".json") }

// WriteSchemas writes this release's schemas, and points each of the project's YAML files at its own, unless it
// points at one already. It returns the names of the files that it changed.
func WriteSchemas(ctx context.Context, p *project.Project) ([]string, diag.List, error) {
	typed, kinds, err := typedFiles(p)
	if err != nil {
		return nil, nil, err
	}
	guard := safefile.Guard{CannotForce: true, Remedy: "move it, or delete it to get a new one"}
	defer guard.Discard()
	folder := guard.Folder(p.Abs(schemaFolder), schemaFolder, "schemas")
	folder.Unlisted = func(_ string, old []byte) safefile.Finding {
		if slices.Contains(releasedSchemas, safefile.Hash(old)[:16]) {
			return safefile.Finding{Origin: safefile.Ours}
		}
		return safefile.Finding{Origin: safefile.Foreign}
	}
	files := withSchemas(p, typed, kinds)
	for _, name := range project.SortedNames(files) {
		if inside, isSchema := strings.CutPrefix(name, schemaFolder+"/"); isSchema {
			err = folder.Add(inside, files[name])
		} else { // it has only gained a line since it was read
			err = guard.Put(safefile.Output{Path: p.Abs(name), Name: name, Data: files[name], Examine: safefile.Edit})
		}
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, nil, err
		}
	}
	if err := folder.Finish(); err != nil {
		return nil, nil, err
	}
	err = guard.Commit()
	return guard.Written, guard.Diags, err
}

// releasedSchemas are the starts of the hashes of the first release's schemas, which it wrote without a list.
var releasedSchemas = []string{
	"ca89f6a513629d38", // batch.json
	"bede16ca3377f598", // features.json
	"bae2e09332ed5825", // mapping.json
	"f7763a3d81612062", // overrides.json
	"262be322f60bbde2", // propmaster.json
	"1987876632c7c612", // rules.json
	"712f054f6e9eaf03", // tracking.json
	"932947dfdac8a7e9", // world.json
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
