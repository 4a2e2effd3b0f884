package main

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/propmaster/propmaster/cmd/internal/bake"
	"github.com/propmaster/propmaster/cmd/internal/dev/drive"
	"github.com/propmaster/propmaster/cmd/internal/project"
)

func init() { suites["web"] = (*bench).web }

// webPlaces are the places that are walked, and the rule or settlement by which each is found.
var webPlaces = [][2]string{{"meadow", "poppy_drifts"}, {"farmland", "fields"}, {"capital", "capital"}, {"dense forest", "forest_trees"}}

// web exports the demo and the full world for the web, and walks both in Chromium. It can take the folders of those
// two projects, with their catalogs, in place of making them.
func (b *bench) web(args []string) error {
	if len(args) != 0 && len(args) != 2 {
		return errors.New("the suite web takes no arguments, or the folders of the demo and of the full world")
	}
	if len(args) == 0 {
		args = []string{filepath.Join(b.dir, "demo"), filepath.Join(b.dir, "full")}
		if err := b.makeWebWorlds(args[0], args[1]); err != nil {
			return err
		}
	}
	for i, name := range []string{"the demo", "the full world"} {
		if err := b.timeWebExport(name, args[i]); err != nil {
			return err
		}
	}
	browser, err := drive.Start(1920, 1080, 20*time.Minute)
	if err != nil {
		return err
	}
	defer browser.Close()
	fmt.Println("\nThe page at 1920x1080 and full size, walking a circle for 600 frames of a driven clock. WebGL gets every call, but fills no pixels.")
	fmt.Println("Script is the frame's own function, in ms. Thread is all processor time of the page's thread, with loading and garbage collection.")
	fmt.Printf("%-13s %-15s %8s %8s %14s %11s %7s %10s\n", "place", "world", "statics", "sprites", "script median", "script 99%", "thread", "video MiB")
	var last string
	var capital image.Point
	for i, name := range []string{"the demo", "the full world"} {
		server := httptest.NewServer(http.FileServer(http.Dir(webFolder(args[i]))))
		defer server.Close()
		last = server.URL + "/"
		places, err := findPlaces(args[i])
		for k := 0; k < len(places) && err == nil; k++ {
			err = walkPlace(browser, last, places[k], fmt.Sprintf("%-13s %-15s", webPlaces[k][0], name))
		}
		if err != nil {
			return err
		}
		capital = places[2]
	}
	return walkFar(browser, last, capital)
}

func webFolder(dir string) string { return filepath.Join(dir, "build", "export", "web", "main") }

func (b *bench) makeWebWorlds(demo, full string) error {
	for _, args := range [][]string{{"demo", demo}, {"init", "--sample", "felucca", full}, {"-C", full, "world", "generate", "--size", "16384x12288"}} {
		if _, err := b.propmaster(b.dir, args...); err != nil {
			return err
		}
	}
	return os.CopyFS(filepath.Join(full, "assets", "catalog"), os.DirFS(filepath.Join(demo, "assets", "catalog")))
}

// timeWebExport takes turns at a bake and an export, each from nothing.
func (b *bench) timeWebExport(name, dir string) error {
	const runs = 3
	var bakes, exports []measurement
	for range runs {
		if err := os.RemoveAll(filepath.Join(dir, "build")); err != nil {
			return err
		}
		baked, bakeErr := b.propmaster(dir, "bake")
		exported, exportErr := b.propmaster(dir, "bake", "export", "--format", "web")
		if err := errors.Join(bakeErr, exportErr); err != nil {
			return err
		}
		bakes = append(bakes, baked)
		exports = append(exports, exported)
	}
	byWall := func(a, b measurement) int { return int(a.wall - b.wall) }
	baked := slices.SortedFunc(slices.Values(bakes), byWall)[runs/2]
	exported := slices.SortedFunc(slices.Values(exports), byWall)[runs/2]
	megabytes, err := webSizes(webFolder(dir))
	fmt.Printf("%s: world data %.2f MB, pages %.1f MB, module %.0f kB\n", name, megabytes["data"], megabytes["pages"], 1000*megabytes["module"])
	fmt.Printf("  medians of %d: bake %.2f s, export with its pages %.2f s, which is %.2f bakes (%.2f in processor time); peak %d MiB\n",
		runs, baked.wall.Seconds(), exported.wall.Seconds(), exported.wall.Seconds()/baked.wall.Seconds(), exported.cpu.Seconds()/baked.cpu.Seconds(), exported.peakMiB)
	return err
}

func webSizes(dir string) (map[string]float64, error) {
	megabytes := map[string]float64{}
	return megabytes, filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		size := float64(info.Size()) / 1e6
		switch name := entry.Name(); {
		case name == "world.json" || strings.HasSuffix(name, ".bin"):
			megabytes["data"] += size
		case strings.HasSuffix(name, ".png"):
			megabytes["pages"] += size
		case name == "propmaster.js":
			megabytes["module"] += size
		}
		return nil
	})
}

func findPlaces(dir string) (places []image.Point, err error) {
	p, err := project.Open(dir)
	if err != nil {
		return nil, err
	}
	scene, _, err := bake.Scene(p, "")
	if err != nil {
		return nil, err
	}
	defer scene.Bake.Close()
	for _, place := range webPlaces {
		at, err := scene.Find(place[1])
		if err != nil {
			return nil, err
		}
		places = append(places, at)
	}
	return places, nil
}
