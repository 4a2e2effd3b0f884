package main

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/disintegration/imaging"
	"github.com/spf13/cobra"
	"github.com/xuri/excelize/v2"
)

// writer is one way in which a command writes a file.
type writer struct {
	// command is run in a built copy of the starter project, and writes the file.
	command, file string
	// keeps says that the command may succeed, as long as the user's bytes stay somewhere. All others must refuse.
	keeps bool
	// edit changes the file as a user would. The default adds a line to its end.
	edit func(t *testing.T, file string)
}

// outputs has the commands that make files.
var outputs = []writer{
	{command: "sheet export out/t.csv", file: "out/t.csv"},
	{command: "sheet export out/t.xlsx", file: "out/t.xlsx", edit: editCell},
	{command: "status --csv out/rows.csv", file: "out/rows.csv"},
	{command: "report --out out", file: "out/index.html"},
	{command: "order brief --out out", file: "out/propmaster.yaml"},
	{command: "order blockout", file: "assets/batches/blockout-woods-and-meadows/oak_2.png", keeps: true, edit: paintOver},
	{command: "catalog export --format pixi --out out", file: "out/atlas.json"},
	{command: "catalog export --format pixi --out out", file: "out/atlas-0.png", edit: paintOver},
	{command: "catalog extract oak_1 --out out", file: "out/oak_1.png", edit: paintOver},
	{command: "catalog diff assets/catalog --picture out/d.png", file: "out/d.png", edit: paintOver},
	{command: "bake", file: "build/bakes/main.bake", keeps: true},
	{command: "bake render --out out/p.png", file: "out/p.png", edit: paintOver},
	{command: "bake audit --out out/p.png", file: "out/p.png", edit: paintOver},
	{command: "bake export --out out", file: "out/main.tmx", edit: addLayer},
	{command: "bake export --out out", file: "out/dressing/main-ground.tsx", keeps: true},
	{command: "bake export --format json --out out", file: "out/world.json"},
	{command: "bake export --format json --out out", file: "out/regions/0_0.json"},
	{command: "bake export --format web --out out", file: "out/world.json"},
	{command: "bake export --format web --out out", file: "out/walk.js"},
	{command: "bake export --format godot --out out", file: "out/world.tscn"},
	{command: "build", file: "build/tracker.xlsx", keeps: true, edit: editCell},
	{command: "build", file: "build/site/index.html", keeps: true},
	{command: "build", file: "build/pictures/main.png", keeps: true, edit: paintOver},
	{command: "init --schemas", file: ".propmaster/schemas/rules.json"},
	{command: "init out", file: "out/propmaster.yaml"},
	{command: "world generate --world out --size 256x256", file: "assets/worlds/out/world.yaml"},
	{command: "world import assets/worlds/main/terrain.png --world out", file: "assets/worlds/out/world.yaml"},
	{command: "usage --write-baseline", file: "assets/usage-baseline.yaml", keeps: true, edit: addComment},
}

// editors change the project's own files, which they read first. A file of another kind in their place must stop them,
// and a remark that the user has added must stay.
var editors = []writer{
	{command: "order set oak_1 owner=modeller-z", file: "assets/tracking.yaml"},
	{command: "order rename oak_1 beech_1", file: "assets/tracking.yaml"},
	{command: "review approve oak_1", file: "assets/tracking.yaml"},
	{command: "review retake oak_1 --note darker", file: "assets/tracking.yaml"},
	{command: "review undo oak_1", file: "assets/tracking.yaml"},
	{command: "sheet import owners.csv --no-base", file: "assets/tracking.yaml"},
	{command: "catalog merge art", file: "assets/catalog/catalog.json"},
	{command: "catalog remove oak_1", file: "assets/catalog/catalog.json"},
	{command: "catalog repack", file: "assets/catalog/catalog.json"},
	{command: "catalog resolve oak_1 --keep art", file: "assets/catalog/catalog.json"},
}

// readers write no file. The demo writes only through the steps above, in a folder of its own.
var readers = []string{
	"order check", "order list", "review history", "catalog check", "catalog list", "bake diff", "bake dump", "bake explain",
	"serve", "version", "completion", "help", "demo",
}

func TestEveryCommandIsListedAsAWriterOrAReader(t *testing.T) {
	root := (&app{}).rootCommand()
	listed := map[*cobra.Command]bool{}
	names := slices.Clone(readers)
	for _, w := range slices.Concat(outputs, editors) {
		names = append(names, w.command)
	}
	for _, name := range names {
		cmd, _, _ := root.Find(strings.Fields(name))
		listed[cmd] = true
	}
	var check func(cmd *cobra.Command)
	check = func(cmd *cobra.Command) {
		if !listed[cmd] && !cmd.HasSubCommands() && cmd.Parent().Name() != "completion" {
			t.Errorf("%s is in none of the lists", cmd.CommandPath())
		}
		for _, sub := range cmd.Commands() {
			check(sub)
		}
	}
	check(root)
}

func TestNoWriterLosesAFileInItsWay(t *testing.T) {
	built := builtStarter(t)
	for _, w := range outputs {
		t.Run(w.command+" "+w.file, func(t *testing.T) {
			t.Parallel()
			dir := copyOf(t, built)
			file := filepath.Join(dir, w.file)
			w.mustRun(t, dir)
			if _, err := os.Stat(file); err != nil {
				t.Fatal(err)
			}
			edit := w.edit
			if edit == nil {
				edit = addLine
			}
			edit(t, file)
			w.mustKeep(t, dir, "an edited file")

			dir = copyOf(t, built)
			writeFile(t, filepath.Join(dir, w.file), foreignFile(w.file))
			w.mustKeep(t, dir, "a foreign file")
		})
	}
}

func TestNoEditorLosesAFileInItsWay(t *testing.T) {
	built := builtStarter(t)
	for _, w := range editors {
		t.Run(w.command, func(t *testing.T) {
			t.Parallel()
			dir := copyOf(t, built)
			file := filepath.Join(dir, w.file)
			if path.Ext(w.file) == ".yaml" {
				addComment(t, file)
				w.mustRun(t, dir)
				if !bytes.Contains(readFile(t, file), []byte(usersComment)) {
					t.Error("the user's comment is lost")
				}
			}
			writeFile(t, file, foreignFile(w.file))
			w.mustKeep(t, dir, "a foreign file")
		})
	}
}

// builtStarter returns the starter project, built, with real art for one prop and a tracking file.
func builtStarter(t *testing.T) string {
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "art/oak_1.png"), foreignFile("oak_1.png"))
	writeFile(t, filepath.Join(dir, "owners.csv"), []byte("id,owner\noak_1,modeller-y\n"))
	for _, command := range []string{"init --sample starter", "order blockout", "order set oak_1 owner=modeller-x", "build", "catalog merge art --replace",
		"review retake oak_1"} {
		writer{command: command}.mustRun(t, dir)
	}
	return dir
}

func copyOf(t *testing.T, project string) string {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(project)); err != nil {
		t.Fatal(err)
	}
	return dir
}

func (w writer) run(dir string) (output []byte, err error) {
	cmd := exec.Command("propmaster", strings.Fields(w.command)...)
	cmd.Dir = dir
	return cmd.CombinedOutput()
}

func (w writer) mustRun(t *testing.T, dir string) {
	t.Helper()
	if output, err := w.run(dir); err != nil {
		t.Fatalf("%s: %v\n%s", w.command, err, output)
	}
}

// mustKeep runs the command, and requires that the file in its way is still there, or is kept as a copy with a warning.
func (w writer) mustKeep(t *testing.T, dir, what string) {
	t.Helper()
	file := filepath.Join(dir, w.file)
	before := readFile(t, file)
	// Without this, a build would find its reports up to date, and write nothing.
	_ = os.Remove(filepath.Join(dir, "build/reports.sum"))
	_ = os.Remove(filepath.Join(dir, "build/pictures.json"))
	output, err := w.run(dir)
	if err == nil && !w.keeps {
		t.Errorf("%s was no reason to refuse:\n%s", what, output)
	}
	if _, statErr := os.Stat(file + ".old"); statErr == nil && bytes.Contains(output, []byte("kept as")) {
		file += ".old"
	}
	if !bytes.Equal(readFile(t, file), before) {
		t.Errorf("%s is lost:\n%s", what, output)
	}
}

func readFile(t *testing.T, file string) []byte {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func writeFile(t *testing.T, file string, data []byte) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o777), os.WriteFile(file, data, 0o666)); err != nil {
		t.Fatal(err)
	}
}

// foreignFile is someone else's picture or text.
func foreignFile(name string) []byte {
	if path.Ext(name) != ".png" {
		return []byte("my,budget\n1,2\n")
	}
	var file bytes.Buffer
	_ = png.Encode(&file, imaging.New(len(name), 7, color.NRGBA{200, 30, 30, 255})) // a buffer cannot fail
	return file.Bytes()
}

const usersComment = "# Ask the art lead first.\n"

func addComment(t *testing.T, file string) {
	writeFile(t, file, append(readFile(t, file), usersComment...))
}

func addLine(t *testing.T, file string) { writeFile(t, file, append(readFile(t, file), "mine\n"...)) }

func addLayer(t *testing.T, file string) {
	writeFile(t, file, bytes.Replace(readFile(t, file), []byte("</map>"), []byte(`<objectgroup id="99" name="Mine"/></map>`), 1))
}

func paintOver(t *testing.T, file string) {
	img, err := imaging.Open(file)
	if err == nil {
		err = imaging.Save(imaging.Paste(img, imaging.New(4, 4, color.NRGBA{1, 2, 3, 255}), image.Point{}), file, imaging.PNGCompressionLevel(png.BestCompression))
	}
	if err != nil {
		t.Fatal(err)
	}
}

func editCell(t *testing.T, file string) {
	book, err := excelize.OpenFile(file)
	if err != nil {
		t.Fatal(err)
	}
	defer book.Close()
	rows, _ := book.GetRows("Props")
	cell, _ := excelize.CoordinatesToCellName(slices.Index(rows[0], "Owner")+1, 2)
	if err := errors.Join(book.SetCellStr("Props", cell, "someone new"), book.Save()); err != nil {
		t.Fatal(err)
	}
}
