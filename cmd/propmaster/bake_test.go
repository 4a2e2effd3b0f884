package main

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

func init() {
	scriptCommands["plainworld"] = plainWorld
	scriptCommands["sketch"] = sketch
	scriptCommands["copytree"] = func(ts *testscript.TestScript, _ bool, args []string) {
		ts.Check(os.CopyFS(ts.MkAbs(args[1]), os.DirFS(ts.MkAbs(args[0]))))
	}
	// pause lets a program in the background start, before it is sent a signal.
	scriptCommands["pause"] = func(*testscript.TestScript, bool, []string) { time.Sleep(2 * time.Second) }
}

// plainWorld draws the main world's terrain from terrain.txt, and writes its world.yaml with features.yaml, if there is one, added.
// A dot is meadow, f forest, = farm, ~ water and ^ rock. Given a scale, each letter is that many tiles.
func plainWorld(ts *testscript.TestScript, _ bool, args []string) {
	const letters = ".f=~^"
	rows := strings.Fields(ts.ReadFile("terrain.txt"))
	img := image.NewNRGBA(image.Rect(0, 0, len(rows[0]), len(rows)))
	for y, row := range rows {
		for x, letter := range row {
			img.Set(x, y, color.NRGBA{G: uint8(0x11 * strings.IndexRune(letters, letter)), A: 255})
		}
	}
	var pixels bytes.Buffer
	ts.Check(png.Encode(&pixels, img))
	features, _ := os.ReadFile(ts.MkAbs("features.yaml"))
	text := fmt.Sprintf(`terrain:
  image: terrain.png
  scale: %s
  legend: {meadow: "#000", forest: "#010", farm: "#020", river: {color: "#030", ground: water}, crag: {color: "#040", ground: rock}}
%s`, append(args, "1")[0], features)
	dir := ts.MkAbs("assets/worlds/main")
	ts.Check(os.MkdirAll(dir, 0o777))
	ts.Check(os.WriteFile(dir+"/terrain.png", pixels.Bytes(), 0o666))
	ts.Check(os.WriteFile(dir+"/world.yaml", []byte(text), 0o666))
}

// sketch prints terrain.txt with the bake on it, two characters a tile: a prop's first letter, in capitals if it blocks,
// and _, | or J for a blocked south side, east side, or both.
func sketch(ts *testscript.TestScript, _ bool, flags []string) {
	ts.Check(ts.Exec("propmaster", append([]string{"bake", "dump"}, flags...)...))
	records, err := csv.NewReader(strings.NewReader(ts.ReadFile("stdout"))).ReadAll()
	ts.Check(err)
	var rows [][]byte
	for row := range strings.FieldsSeq(ts.ReadFile("terrain.txt")) {
		rows = append(rows, []byte(strings.Join(strings.Split(row, ""), " ")+" "))
	}
	for _, r := range records[1:] {
		number := func(column int) int {
			n, _ := strconv.Atoi(r[column])
			return n
		}
		for i := range number(5) * number(6) {
			tile := rows[number(1)+i/number(5)][2*(number(0)+i%number(5)):]
			switch {
			case r[7] == "yes":
				tile[0] = strings.ToUpper(r[2])[0]
			case r[7] == "no":
				tile[0] = r[2][0]
			case tile[1] != ' ' || len(r[8]) > 1:
				tile[1] = 'J'
			default:
				tile[1] = map[string]byte{"s": '_', "e": '|'}[r[8]]
			}
		}
	}
	var text []byte
	for _, row := range rows {
		text = append(append(text, bytes.TrimRight(row, " ")...), '\n')
	}
	ts.Check(os.WriteFile(ts.MkAbs("sketch.txt"), text, 0o666))
}
