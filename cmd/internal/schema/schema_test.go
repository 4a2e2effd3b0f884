package schema_test

import (
	"bytes"
	"cmp"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"gopkg.in/yaml.v3"

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/cmd/internal/schema"
	"github.com/propmaster/propmaster/cmd/internal/setup"
	"github.com/propmaster/propmaster/internal/sample"
)

// asJSON reads YAML as an editor does: every key is text, and so is a date.
func asJSON(n *yaml.Node) (value any) {
	switch n.Kind {
	case yaml.DocumentNode:
		return asJSON(n.Content[0])
	case yaml.AliasNode:
		return asJSON(n.Alias)
	case yaml.SequenceNode:
		list := []any{}
		for _, item := range n.Content {
			list = append(list, asJSON(item))
		}
		return list
	case yaml.MappingNode:
		entries := map[string]any{}
		for i := 0; i < len(n.Content); i += 2 {
			if value := asJSON(n.Content[i+1]); n.Content[i].Tag == "!!merge" {
				maps.Copy(entries, value.(map[string]any))
			} else {
				entries[n.Content[i].Value] = value
			}
		}
		return entries
	}
	if n.Tag == "!!timestamp" {
		return n.Value
	}
	must(0, n.Decode(&value))
	return value
}

func compile(text []byte) *jsonschema.Schema {
	compiler := jsonschema.NewCompiler()
	must(0, compiler.AddResource("schema.json", must(jsonschema.UnmarshalJSON(bytes.NewReader(text)))))
	return must(compiler.Compile("schema.json"))
}

func validate(s *jsonschema.Schema, text []byte) error {
	var doc yaml.Node
	if err := yaml.Unmarshal(text, &doc); err != nil {
		return err
	}
	return s.Validate(asJSON(&doc))
}

var pointer = regexp.MustCompile(`^# yaml-language-server: \$schema=(\S+)\n`)

// checkProject follows each YAML file's first line to its schema.
func checkProject(t *testing.T, dir string) {
	checked := 0
	must(0, filepath.WalkDir(dir, func(name string, _ fs.DirEntry, err error) error {
		if filepath.Ext(name) != ".yaml" {
			return err
		}
		text := must(os.ReadFile(name))
		if m := pointer.FindSubmatch(text); m != nil {
			err = validate(compile(must(os.ReadFile(filepath.Join(filepath.Dir(name), string(m[1]))))), text)
			checked++
		} else if !regexp.MustCompile(`(?m)^(blockouts:|- )`).Match(text) && !strings.Contains(name, "requests") {
			t.Errorf("%s points at no schema", name)
		}
		if err != nil {
			t.Errorf("%s: %v", name, err)
		}
		return nil
	}))
	if checked < 3 {
		t.Errorf("only %d files were checked", checked)
	}
}

func TestSamplesAreValid(t *testing.T) {
	for _, name := range []string{sample.Starter, sample.Felucca} {
		dir := t.TempDir()
		_, _, err := setup.Init(t.Context(), dir, name)
		must(0, err)
		checkProject(t, dir)
	}
}

func TestOtherProjectsAreValid(t *testing.T) {
	for _, config := range must(filepath.Glob("../../../testdata/*/" + project.ConfigFile)) {
		dir := t.TempDir()
		must(0, os.CopyFS(dir, os.DirFS(filepath.Dir(config))))
		_, diags, err := setup.WriteSchemas(t.Context(), must(project.Open(dir)))
		must(0, cmp.Or(err, diags.Err()))
		checkProject(t, dir)
	}
}

// A block counts as a kind of file if that kind's decoder takes it.
func TestTheManualsExamplesAreValid(t *testing.T) {
	found := map[schema.Kind]int{}
	for kind, d := range decoders(t) {
		s := compile(kind.JSON())
		for _, page := range must(filepath.Glob("../../../docs/*/*.md")) {
			for _, block := range regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllSubmatch(must(os.ReadFile(page)), -1) {
				if said := d.read(block[1]).Error(); strings.Contains(said, "unknown key") || strings.Contains(said, "is newer") {
					continue
				}
				found[kind]++
				if validate(s, block[1]) != nil {
					t.Errorf("%s, as %s: %v\n%s", page, kind, validate(s, block[1]), block[1])
				}
			}
		}
	}
	if found[schema.Rules] == 0 || found[schema.Settings] == 0 || found[schema.World] == 0 || found[schema.Batch] == 0 || found[schema.Mapping] == 0 {
		t.Errorf("the examples found are %v", found)
	}
}

func TestSlipsAreCaught(t *testing.T) {
	for kind, slips := range map[schema.Kind][]string{
		schema.Rules: {
			"rules: {a: {scatter: oak, densty: 0.1}}", "rules: {a: {scatter: oak}}", "rules: {a: {scatter: oak, density: 2}}", "rules: {a: {scater: oak}}",
			"rules: {a: {scatter: oak, density: 0.1, every: 3}}", "rules: {a: {along: road, every: 3-6, place: oak}}", "sets: {a: {oak: heavy}}",
			"sets: {a: [{prop: oak, where: {near: {terain: river}}}]}", "vignettes: {a: {parts: [{ring: oak, radius: 3}]}}",
		},
		schema.Settings: {"tile: {size: [64]}", "exports: [{format: unreal, out: a}]", "version: 2"},
		schema.World:    {"terrain:\n  image: a.png\n  legend:\n    a: green", "markers: [{kind: camp}]"},
		schema.Batch:    {"anchor: bottom"},
	} {
		s := compile(kind.JSON())
		for _, slip := range slips {
			if validate(s, []byte(slip)) == nil {
				t.Errorf("the schema takes %s", slip)
			}
		}
	}
}

func TestPointKeepsAFilesForm(t *testing.T) {
	for text, want := range map[string]string{
		"":                   "# yaml-language-server: $schema=s.json\n",
		"\ufeffa: 1\r\n":     "\ufeff# yaml-language-server: $schema=s.json\r\na: 1\r\n",
		"\xff\xfea\x00:\x00": "",
		"\ufeff# yaml-language-server: $schema=own.json\n": "",
	} {
		if got := string(schema.Point([]byte(text), "s.json")); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}
