//go:build consumers

package constants

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/propmaster/propmaster/requests"
)

// awkward has ids that no language takes as they are.
var awkward = []Entry{
	{ID: "old_oak", Sprite: "trees/old oak", Group: `the "wood" \ ${x}`, Footprint: requests.Size{W: 2, H: 1}, Tags: []string{"tall", "é"}},
	{ID: "old-oak_2", Sprite: "old-oak_2"},
	{ID: "old_oak-2", Sprite: "old_oak-2"},
	{ID: "3d", Sprite: "3d"},
	{ID: "info", Sprite: "info"},
	{ID: "pi", Sprite: "pi"},
	{ID: "木", Sprite: "木"},
}

// game is a program that uses one name, where it has %s.
type game struct {
	constants, name, file, text string
	others                      map[string]string
	command                     []string
	// prints is in the output if all is well, where the exit code does not tell.
	prints string
}

func games(tsc string) []game {
	return []game{
		{
			constants: "props.ts", name: "OldOak", file: "game.ts", command: []string{tsc, "--strict", "--noEmit", "--lib", "es5", "game.ts"},
			text: `import { Props, propInfo } from "./props"; export const wide: number = propInfo[Props.%s].footprint[0];`,
		},
		{
			constants: "props.go", name: "OldOak", file: "game.go", command: []string{"go", "vet", "."},
			text: "package props\n\nvar Wide int = PropInfos[Prop%s].Footprint[0]\n", others: map[string]string{"go.mod": "module game\n"},
		},
		{
			constants: "props.gd", name: "OLD_OAK", file: "game.gd", command: []string{"godot3-server", "--path", ".", "-s", "game.gd"},
			text:   "extends SceneTree\nconst Names = preload(\"props.gd\")\nfunc _init():\n\tquit()\n\tprint(Names.INFO[Names.%s].footprint)\n",
			others: map[string]string{"project.godot": "config_version=4\n"}, prints: "(2, 1)",
		},
		{
			constants: "props.lua", name: "OldOak", file: "main.lua", command: []string{"love", "."},
			text:   `local Props = require("props") print(pcall(function() return Props.info[Props.%s].tags[1] end)) os.exit(0)`,
			others: map[string]string{"conf.lua": "function love.conf(t) t.modules = {} end"}, prints: "true\ttall",
		},
	}
}

func TestConsumerCompilersTakeTheNamesAndNoTypo(t *testing.T) {
	tsc, err := filepath.Abs("../../../.ci/catalog/node_modules/.bin/tsc")
	if err != nil {
		t.Fatal(err)
	}
	for _, g := range games(tsc) {
		t.Run(g.constants, func(t *testing.T) {
			dir := t.TempDir()
			if _, diags, err := (File{Path: filepath.Join(dir, g.constants), Name: g.constants}).Update(awkward, false); err != nil || diags.HasErrors() {
				t.Fatal(diags, err)
			}
			if out, ok := g.run(t, dir, g.name); !ok {
				t.Errorf("the right name fails:\n%s", out)
			}
			if out, ok := g.run(t, dir, g.name+"X"); ok || !strings.Contains(out, g.name+"X") {
				t.Errorf("a typo is not reported:\n%s", out)
			}
		})
	}
}

func (g game) run(t *testing.T, dir, name string) (output string, ok bool) {
	write := func(file, text string) {
		if err := os.WriteFile(filepath.Join(dir, file), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	write(g.file, fmt.Sprintf(g.text, name))
	for file, text := range g.others {
		write(file, text)
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, g.command[0], g.command[1:]...)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "XDG_DATA_HOME="+t.TempDir())
	out, err := cmd.CombinedOutput()
	return string(out), err == nil && strings.Contains(string(out), g.prints)
}
