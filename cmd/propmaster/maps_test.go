package main

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

func init() {
	scriptCommands["rewrite"] = rewrite
	scriptCommands["drag"] = drag
	scriptCommands["shift"] = shift
}

// rewrite FILE PATTERN TEXT replaces every match, of which there must be one at least.
func rewrite(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[0])
	pattern := regexp.MustCompile("(?m)" + args[1])
	if !pattern.MatchString(text) {
		ts.Fatalf("%s has no match for %s", args[0], args[1])
	}
	ts.Check(writeText(ts.MkAbs(args[0]), pattern.ReplaceAllString(text, args[2])))
}

// drag TMX X,Y LAYER DX DY moves the exported object of a tile to another layer and by some pixels, as a designer would.
func drag(ts *testscript.TestScript, _ bool, args []string) {
	dx, _ := strconv.ParseFloat(args[3], 64)
	dy, _ := strconv.ParseFloat(args[4], 64)
	text, err := dragged(ts.ReadFile(args[0]), args[1], args[2], dx, dy)
	ts.Check(err)
	ts.Check(writeText(ts.MkAbs(args[0]), text))
}

func dragged(tmx, tile, layer string, dx, dy float64) (string, error) {
	m := regexp.MustCompile(`(<object [^>]*) x="(\S+)" y="(\S+)"([^>]*>\s*<properties><property name="baked_at" value="` + tile + `"/>(?s:.*?)</object>)`).FindStringSubmatch(tmx)
	if m == nil {
		return "", fmt.Errorf("no object was exported on %s", tile)
	}
	x, _ := strconv.ParseFloat(m[2], 64)
	y, _ := strconv.ParseFloat(m[3], 64)
	tmx = strings.Replace(tmx, m[0], "", 1)
	start := `(<objectgroup [^>]*name="` + layer + `"[^>/]*)`
	tmx = regexp.MustCompile(start+"/>").ReplaceAllString(tmx, "$1></objectgroup>")
	return regexp.MustCompile(start+">").ReplaceAllString(tmx, fmt.Sprintf(`$0%s x="%g" y="%g"%s`, m[1], x+dx, y+dy, m[4])), nil
}

func writeText(file, text string) error { return os.WriteFile(file, []byte(text), 0o666) }

// shift TMX DX moves every object of a map to the east, as Tiled does when the map grows to the west.
func shift(ts *testscript.TestScript, _ bool, args []string) {
	dx, err := strconv.ParseFloat(args[1], 64)
	ts.Check(err)
	text := regexp.MustCompile(` x="[\d.]+"`).ReplaceAllStringFunc(ts.ReadFile(args[0]), func(attr string) string {
		x, _ := strconv.ParseFloat(strings.Trim(attr, ` x="`), 64)
		return fmt.Sprintf(` x="%g"`, x+dx)
	})
	ts.Check(writeText(ts.MkAbs(args[0]), text))
}
