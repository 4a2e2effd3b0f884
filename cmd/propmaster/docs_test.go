package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/dress/rules"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/mapping"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
	"github.com/propmaster/propmaster/requests"
)

// manual returns each page's text by its path.
func manual(t *testing.T) map[string]string {
	names, _ := filepath.Glob("../../docs/*.md")
	nested, _ := filepath.Glob("../../docs/*/*.md")
	pages := map[string]string{}
	for _, name := range slices.Concat(names, nested, []string{"../../README.md", "../../CONTRIBUTING.md"}) {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		pages[name] = string(data)
	}
	return pages
}

var fence = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")

// tooLong finds the commands that would take many seconds or never end. Only their flags are checked; other tests run them.
var tooLong = regexp.MustCompile(`^propmaster (demo|serve|completion)\b|16384`)

// A page's commands run in turn in an empty folder, after testdata/docs/PAGE.txtar or else default.txtar.
// A YAML block that starts with a comment naming a path under assets/ is saved there when its turn comes, and one
// that starts with "Add this to" is appended. Each line of an `output` block must be printed by the command before it.
func TestTheManualsCommandsRun(t *testing.T) {
	dir := t.TempDir()
	for page, text := range manual(t) {
		name := strings.TrimSuffix(filepath.Base(page), ".md") + ".txtar"
		script, err := txtar.ParseFile("../../testdata/docs/" + name)
		if errors.Is(err, os.ErrNotExist) {
			script, err = txtar.ParseFile("../../testdata/docs/default.txtar")
		}
		if err != nil {
			t.Fatal(err)
		}
		if addCommands(script, text) {
			if err := os.WriteFile(filepath.Join(dir, name), txtar.Format(script), 0o666); err != nil {
				t.Fatal(err)
			}
		}
	}
	runScripts(t, dir)
}

var (
	savedAs  = regexp.MustCompile(`^# (assets/\S+\.\w+)`)
	addedTo  = regexp.MustCompile(`^# Add this to (\S+\.\w+)`)
	exitCode = regexp.MustCompile(` # exits (\d)`)
)

func addCommands(script *txtar.Archive, page string) (some bool) {
	script.Comment = slices.Clip(script.Comment) // the files follow it in memory
	add := func(format string, args ...any) { script.Comment = fmt.Appendf(script.Comment, format+"\n", args...) }
	for i, block := range fence.FindAllStringSubmatch(page, -1) {
		kind := block[1]
		text := block[2]
		script.Files = append(script.Files, txtar.File{Name: fmt.Sprint(".blocks/", i), Data: []byte(text)})
		if path := savedAs.FindStringSubmatch(text); path != nil {
			add("mkdir %s", filepath.Dir(path[1]))
			add("cp $WORK/.blocks/%d %s", i, path[1])
		}
		if path := addedTo.FindStringSubmatch(text); path != nil {
			add("addto %s $WORK/.blocks/%d", path[1], i)
		}
		for line := range strings.Lines(strings.ReplaceAll(text, " && ", "\n")) {
			line = strings.TrimSpace(line)
			if kind == "output" && line != "" && line != "..." {
				add("stdout '^ *%s$'", strings.ReplaceAll(regexp.QuoteMeta(line), "'", "''"))
			}
			if command := scriptLine(line); kind == "sh" && command != "" {
				add("%s", command)
				some = true
			}
		}
	}
	return some
}

// scriptLine turns one of our commands into a line of a script, and any other line into "".
func scriptLine(line string) string {
	line = strings.Replace(strings.ReplaceAll(line, `"`, "'"), "go run ./cmd/propmaster", "propmaster", 1)
	if !strings.HasPrefix(line, "propmaster ") {
		return ""
	}
	command, _, _ := strings.Cut(line, " #")
	if tooLong.MatchString(command) {
		command, _, _ = strings.Cut(command, " >")
		command += " --help"
	}
	if code := exitCode.FindStringSubmatch(line); code != nil {
		return "exits " + code[1] + " " + command
	}
	return "exec " + command
}

func init() {
	scriptCommands["addto"] = func(ts *testscript.TestScript, _ bool, args []string) {
		text := ts.ReadFile(args[0]) + ts.ReadFile(args[1])
		ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o666))
	}
}

// loaders tell by its first key what a YAML example is, and load it from a folder in which it is propmaster.yaml.
var loaders = []struct {
	start *regexp.Regexp
	load  func(dir string) error
}{
	{regexp.MustCompile(`^(sets|vignettes|rules):`), func(dir string) error {
		_, diags := rules.Load(os.DirFS(dir), project.ConfigFile)
		return diags.Err()
	}},
	{regexp.MustCompile(`^(seed|terrain):`), func(dir string) error {
		_, diags := world.Read(os.DirFS(dir), project.ConfigFile)
		return diags.Err()
	}},
	{regexp.MustCompile(`^(tiles|version: 1\nlayers):`), func(dir string) error {
		var diags diag.List
		mapping.Read(os.DirFS(dir), project.ConfigFile, &diags)
		return diags.Err()
	}},
	{regexp.MustCompile(`^(pin|remove):`), func(dir string) error {
		err := errors.Join(os.Rename(filepath.Join(dir, project.ConfigFile), filepath.Join(dir, world.OverridesFile)),
			os.WriteFile(filepath.Join(dir, "world.yaml"), []byte(`terrain: {image: a.png, legend: {a: "#000"}}`), 0o666))
		_, diags := world.Read(os.DirFS(dir), "world.yaml")
		return cmp.Or(err, diags.Err())
	}},
	{regexp.MustCompile(`^(name: props|props:\n +image|repos:)`), checkCommandsIn},
	{regexp.MustCompile(`^(name|anchors?):`), func(dir string) error {
		var diags diag.List
		yaml.ReadFile(os.DirFS(dir), project.ConfigFile, &diags).Decode(new(catalog.BatchSettings))
		return diags.Err()
	}},
	{regexp.MustCompile(`^version: \d\nprops:`), func(dir string) error {
		_, diags, err := requests.Read(os.DirFS(dir), nil, requests.Options{Tracking: project.ConfigFile})
		return cmp.Or(err, diags.Err())
	}},
	{regexp.MustCompile(`^[A-Z]\w*:`), func(dir string) error {
		_, diags, err := requests.Read(os.DirFS(dir), []string{project.ConfigFile}, requests.Options{})
		return cmp.Or(err, diags.Err())
	}},
	{regexp.MustCompile(``), func(dir string) error {
		_, err := project.Open(dir)
		return err
	}},
}

// checkCommandsIn checks that another program's file is YAML, and that the commands in it have the flags that it gives them.
func checkCommandsIn(dir string) error {
	var diags diag.List
	yaml.ReadFile(os.DirFS(dir), project.ConfigFile, &diags)
	text, err := os.ReadFile(filepath.Join(dir, project.ConfigFile))
	for _, line := range regexp.MustCompile(`[:-] propmaster ([^>\n]*)`).FindAllStringSubmatch(string(text), -1) {
		cmd, flags, findErr := (&app{}).rootCommand().Find(strings.Fields(line[1]))
		err = cmp.Or(err, findErr, cmd.ParseFlags(flags))
	}
	return cmp.Or(err, diags.Err())
}

func TestTheManualsYAMLLoads(t *testing.T) {
	comments := regexp.MustCompile(`^(#.*\n)*`)
	for page, text := range manual(t) {
		for _, block := range fence.FindAllStringSubmatch(text, -1) {
			if block[1] != "yaml" || savedAs.MatchString(block[2]) {
				continue
			}
			dir := t.TempDir()
			body := comments.ReplaceAllString(block[2], "")
			err := os.WriteFile(filepath.Join(dir, project.ConfigFile), []byte(body), 0o666)
			for _, loader := range loaders {
				if loader.start.MatchString(body) {
					err = cmp.Or(err, loader.load(dir))
					break
				}
			}
			if err != nil {
				t.Errorf("%s:\n%s%v", page, body, err)
			}
		}
	}
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	pages := manual(t)
	link := regexp.MustCompile(`\]\(([^)#:]*)#?([^):]*)\)`)
	heading := regexp.MustCompile(`(?m)^#+ (.*)`)
	dropped := regexp.MustCompile(`[^\w -]`)
	for page, text := range pages {
		for _, m := range link.FindAllStringSubmatch(fence.ReplaceAllString(text, ""), -1) {
			target := filepath.ToSlash(filepath.Join(filepath.Dir(page), cmp.Or(m[1], filepath.Base(page))))
			if _, err := os.Stat(target); err != nil || m[2] != "" && !slices.ContainsFunc(heading.FindAllStringSubmatch(pages[target], -1), func(h []string) bool {
				return strings.ReplaceAll(dropped.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-") == m[2]
			}) {
				t.Errorf("%s links to %s", page, m[0])
			}
		}
	}
}
