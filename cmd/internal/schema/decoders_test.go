package schema_test

import (
	"go/scanner"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/cmd/internal/schema"
	"github.com/propmaster/propmaster/dress/rules"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/mapping"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
	"github.com/propmaster/propmaster/requests"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// decoder is the product's own reader of a kind of file.
type decoder struct {
	read func(text []byte) diag.List
	// sources are globs of its Go files. Any key that it takes is a word in one of their strings.
	sources string
}

func decoders(t *testing.T) map[schema.Kind]decoder {
	inWorld := func(name string) func([]byte) diag.List {
		return func(text []byte) diag.List {
			files := fstest.MapFS{
				"world.yaml": {Data: []byte(`{terrain: {image: a.png, legend: {a: "#000"}}, include: more.yaml}`)}, "more.yaml": {Data: []byte("{}")},
			}
			files[name] = &fstest.MapFile{Data: text}
			_, diags := world.Read(files, "world.yaml")
			return diags
		}
	}
	const worldSources = "dress/world/*.go"
	batch := t.TempDir()
	store := catalog.Store{Dir: t.TempDir()}
	return map[schema.Kind]decoder{
		schema.World: {inWorld("world.yaml"), worldSources}, schema.Features: {inWorld("more.yaml"), worldSources},
		schema.Overrides: {inWorld("overrides.yaml"), worldSources},
		schema.Mapping: {func(text []byte) (diags diag.List) {
			mapping.Read(fstest.MapFS{"mapping.yaml": {Data: text}}, "mapping.yaml", &diags)
			return diags
		}, "internal/mapping/*.go internal/tilemap/*.go"},
		schema.Rules: {func(text []byte) diag.List {
			_, diags := rules.Load(fstest.MapFS{"rules.yaml": {Data: text}}, "rules.yaml")
			return diags
		}, "dress/internal/lang/*.go internal/grammar/*.go"},
		schema.Settings: {func(text []byte) (diags diag.List) {
			if root := yaml.Parse(project.ConfigFile, text, &diags); root != nil && root.CheckVersion(1) {
				root.Decode(new(project.Config))
			}
			return diags
		}, "cmd/internal/project/*.go catalog/*.go catalog/export/*.go usage/*.go"},
		schema.Tracking: {func(text []byte) diag.List {
			_, diags, err := requests.Read(fstest.MapFS{"order.csv": {Data: []byte("id\noak\n")}, "tracking.yaml": {Data: text}}, []string{"order.csv"}, requests.Options{Tracking: "tracking.yaml"})
			if err != nil {
				diags.Errorf(diag.Pos{}, "%v", err)
			}
			return diags
		}, "requests/*.go"},
		schema.Batch: {func(text []byte) diag.List {
			must(0, os.WriteFile(filepath.Join(batch, "batch.yaml"), text, 0o666))
			_, diags, _ := store.Merge(t.Context(), []catalog.Batch{{Path: batch}}, catalog.MergeOptions{DryRun: true})
			return diags
		}, "catalog/*.go"},
	}
}

var (
	keyLike = regexp.MustCompile(`^[a-z][a-z0-9_-]*$`)
	yamlTag = regexp.MustCompile(`yaml:"(\w+)`)
)

// words returns the names in a decoder's struct tags, and its strings that are one word or a list of lower-case words to be split.
func (d decoder) words() []string {
	words := map[string]bool{}
	for glob := range strings.FieldsSeq(d.sources) {
		for _, name := range must(filepath.Glob(filepath.Join("../../..", glob))) {
			if strings.HasSuffix(name, "_test.go") {
				continue
			}
			var s scanner.Scanner
			source := must(os.ReadFile(name))
			s.Init(token.NewFileSet().AddFile(name, -1, len(source)), source, nil, 0)
			lastName := ""
			for _, kind, text := s.Scan(); kind != token.EOF; _, kind, text = s.Scan() {
				if kind == token.IDENT {
					lastName = text
				} else if tag := yamlTag.FindStringSubmatch(text); tag != nil {
					words[tag[1]] = true
				} else if fields := strings.Fields(strings.ToLower(strings.Trim(text, `"`))); kind == token.STRING && (len(fields) == 1 || strings.HasPrefix(lastName, "Fields")) {
					for _, word := range fields {
						words[word] = true
					}
				}
			}
		}
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(words)), func(word string) bool { return !keyLike.MatchString(word) })
}
