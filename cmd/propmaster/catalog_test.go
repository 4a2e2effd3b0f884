package main

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/disintegration/imaging"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/propmaster/propmaster/catalog"
)

func init() {
	scriptCommands["drawpng"] = drawPNG
	scriptCommands["zipup"] = zipUp
	scriptCommands["spoil"] = spoil
	scriptCommands["samepixels"] = samePixels
	scriptCommands["globfile"] = globFile
}

// boxes draws a canvas such as 32x40 with boxes such as 4,4,10,20=ff0000ff on it. A colour that is a word gives noise.
func boxes(canvas string, specs ...string) *image.NRGBA {
	var size image.Point
	_, _ = fmt.Sscanf(canvas, "%dx%d", &size.X, &size.Y)
	img := image.NewNRGBA(image.Rectangle{Max: size})
	for _, spec := range specs {
		var x, y, w, h int
		var c color.NRGBA
		n, _ := fmt.Sscanf(spec, "%d,%d,%d,%d=%02x%02x%02x%02x", &x, &y, &w, &h, &c.R, &c.G, &c.B, &c.A)
		noise := rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE([]byte(spec))), 0))
		for i := range w * h {
			if n < 8 {
				c = color.NRGBA{uint8(noise.Uint32()), uint8(noise.Uint32()), uint8(noise.Uint32()), 255}
			}
			img.SetNRGBA(x+i%w, y+i/w, c)
		}
	}
	return img
}

func savePNG(file string, img image.Image) error {
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	return imaging.Save(img, file, imaging.PNGCompressionLevel(png.BestSpeed))
}

// drawpng FILE WxH [X,Y,W,H=COLOUR...]
func drawPNG(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(savePNG(ts.MkAbs(args[0]), boxes(args[1], args[2:]...)))
}

// zipup ZIP ENTRY=FILE...
func zipUp(ts *testscript.TestScript, _ bool, args []string) {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for _, arg := range args[1:] {
		name, file, _ := strings.Cut(arg, "=")
		entry, err := w.Create(name)
		ts.Check(err)
		_, err = entry.Write([]byte(ts.ReadFile(file)))
		ts.Check(err)
	}
	ts.Check(w.Close())
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), b.Bytes(), 0o666))
}

// spoil FILE truncate|jpeg|trail|huge
func spoil(ts *testscript.TestScript, _ bool, args []string) {
	data := ts.ReadFile(args[0])
	data = map[string]string{
		"truncate": data[:len(data)/2], "jpeg": "\xff\xd8\xff\xe0" + data, "trail": data + "editor's notes",
		"huge": data[:16] + "\x00\x01\x00\x00" + data[20:],
	}[args[1]]
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(data), 0o666))
}

// samepixels PNG PNG
func samePixels(ts *testscript.TestScript, negate bool, args []string) {
	var images [2]*image.NRGBA
	for i := range images {
		img, err := imaging.Open(ts.MkAbs(args[i]))
		ts.Check(err)
		images[i] = imaging.Clone(img)
	}
	if same := images[0].Rect == images[1].Rect && bytes.Equal(images[0].Pix, images[1].Pix); same == negate {
		ts.Fatalf("the pictures are the same: %t", same)
	}
}

// globfile VARIABLE PATTERN sets a variable to the one file that matches.
func globFile(ts *testscript.TestScript, _ bool, args []string) {
	found, err := filepath.Glob(ts.MkAbs(args[1]))
	ts.Check(err)
	if len(found) != 1 {
		ts.Fatalf("%s matches %v", args[1], found)
	}
	ts.Setenv(args[0], found[0])
}

func noisyBatch(t *testing.T, dir string, ids ...string) {
	for _, id := range ids {
		if err := savePNG(filepath.Join(dir, id+".png"), boxes("100x100", "5,5,90,90=noise"+filepath.Base(dir)+id)); err != nil {
			t.Fatal(err)
		}
	}
}

// soundSprites returns how many sprites a project's catalog holds, if catalog check passes.
func soundSprites(t *testing.T, project string) int {
	t.Helper()
	out, err := exec.Command("propmaster", "-C", project, "catalog", "check", "--json").Output()
	var result struct {
		Sprites int `json:"sprite_count"`
	}
	if err != nil || json.Unmarshal(out, &result) != nil {
		t.Fatalf("catalog check: %v\n%s", err, out)
	}
	return result.Sprites
}

func TestNineMergesAtOnce(t *testing.T) {
	project := t.TempDir()
	codes := make([]int, 9)
	var commands []*exec.Cmd
	for i := range codes {
		batch := filepath.Join(project, fmt.Sprint("batch", i))
		ids := []string{fmt.Sprint("a", i), fmt.Sprint("b", i)}
		if i < 4 {
			ids = append(ids, "contested")
		}
		noisyBatch(t, batch, ids...)
		commands = append(commands, exec.Command("propmaster", "-C", project, "catalog", "merge", batch))
	}
	var all sync.WaitGroup
	for i, cmd := range commands {
		all.Go(func() {
			_ = cmd.Run() // the exit code tells
			codes[i] = cmd.ProcessState.ExitCode()
		})
	}
	all.Wait()
	if text := fmt.Sprint(codes); strings.Count(text, "1") != 3 || strings.Count(text, "0") != 6 || soundSprites(t, project) != 6*2+1 {
		t.Fatalf("exit codes %v; want one of the four rivals, and all five others, merged", codes)
	}
	for _, cmd := range commands {
		if out, err := exec.Command("propmaster", append(cmd.Args[1:], "--replace")...).CombinedOutput(); err != nil {
			t.Fatalf("the retry: %v\n%s", err, out)
		}
	}
	if n := soundSprites(t, project); n != 9*2+1 {
		t.Errorf("%d sprites after the retries", n)
	}
}

func TestKilledMidMerge(t *testing.T) {
	batch := filepath.Join(t.TempDir(), "batch")
	noisyBatch(t, batch, strings.Split("abcdefghijklmnopqrstuvwx", "")...)
	for _, sign := range []string{".lock", "pages/.*.tmp", "merges/.*.tmp", "pages/*.png"} {
		project := t.TempDir()
		merge := func() *exec.Cmd {
			return exec.Command("propmaster", "-C", project, "catalog", "merge", batch, "--max-size", "100")
		}
		killAtSign(t, merge(), filepath.Join(project, "assets", "catalog", sign))
		if n := soundSprites(t, project); n != 0 && n != 24 {
			t.Errorf("killed at %s, the catalog has %d sprites", sign, n)
		}
		if out, err := merge().CombinedOutput(); err != nil || soundSprites(t, project) != 24 {
			t.Errorf("the retry after a kill at %s: %v\n%s", sign, err, out)
		}
		c, _, _ := catalog.Store{Dir: filepath.Join(project, "assets", "catalog")}.Read()
		if pages, _ := os.ReadDir(filepath.Join(project, "assets", "catalog", "pages")); len(pages) != len(c.Pages) {
			t.Errorf("the retry after a kill at %s left %d files for %d pages", sign, len(pages), len(c.Pages))
		}
	}
}

// killAtSign kills a command as soon as a file matches the pattern, unless it ends first.
func killAtSign(t *testing.T, cmd *exec.Cmd, pattern string) {
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan struct{})
	go func() {
		_ = cmd.Wait() // it is meant to be killed
		close(ended)
	}()
	for {
		select {
		case <-ended:
			return
		case <-time.After(100 * time.Microsecond):
			if found, _ := filepath.Glob(pattern); found != nil {
				_ = cmd.Process.Kill() // it may have ended
			}
		}
	}
}
