package main

import (
	"encoding/json"
	"fmt"
	"image/color"
	"os"
	"path/filepath"

	"github.com/disintegration/imaging"

	"github.com/propmaster/propmaster/catalog"
)

func init() { suites["places"] = placesSuite }

// placesSuite exports the demo tightly and by place, and prints what a region's statics need of each.
func placesSuite(b *bench, _ []string) error {
	dir := filepath.Join(b.dir, "places")
	if _, err := b.propmaster(b.dir, "demo", dir); err != nil {
		return err
	}
	for _, flags := range [][]string{{"--out", "plain"}, {"--out", "placed", "--by-place"}} {
		if _, err := b.propmaster(dir, append([]string{"bake", "export", "--format", "json", "--detail", "0"}, flags...)...); err != nil {
			return err
		}
		if err := printRegionLoads(filepath.Join(dir, flags[1])); err != nil {
			return err
		}
	}
	tight, err := b.propmaster(dir, "catalog", "export", "--format", "json", "--out", "tight", "--tight")
	if err != nil {
		return err
	}
	byPlace := []string{"catalog", "export", "--format", "json", "--out", "atlas", "--by-place", "--json"}
	placed, err := b.propmaster(dir, byPlace...)
	if err != nil {
		return err
	}
	fmt.Printf("beyond a tight export, it takes %v (%v of processor time)\n", placed.wall-tight.wall, placed.cpu-tight.cpu)
	if err := b.redeliverLarger(dir); err != nil {
		return err
	}
	again, err := b.propmaster(dir, byPlace...)
	if err != nil {
		return err
	}
	var result struct{ Exports []struct{ Written []string } }
	if err := json.Unmarshal(again.stdout, &result); err != nil {
		return err
	}
	fmt.Printf("after one redelivery it writes %v\n", result.Exports[0].Written)
	return nil
}

// redeliverLarger gives the demo's oak other art, which needs more room.
func (b *bench) redeliverLarger(dir string) error {
	batch := filepath.Join(dir, "redelivery")
	if err := os.Mkdir(batch, 0o777); err != nil {
		return err
	}
	if err := imaging.Save(imaging.New(400, 500, color.Gray{0x80}), filepath.Join(batch, "oak_1.png")); err != nil {
		return err
	}
	_, err := b.propmaster(dir, "catalog", "merge", batch)
	return err
}

func readJSON(name string, into any) error {
	data, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}

func printRegionLoads(dir string) error {
	var atlas struct{ Pages []catalog.Page }
	if err := readJSON(filepath.Join(dir, "atlas.json"), &atlas); err != nil {
		return err
	}
	mib := func(page int) float64 { return float64(4*atlas.Pages[page].Width*atlas.Pages[page].Height) / (1 << 20) }
	var all, sum, worst float64
	var regions, mostPages int
	for page := range atlas.Pages {
		all += mib(page)
	}
	files, _ := filepath.Glob(filepath.Join(dir, "regions", "*.json")) // the pattern is valid
	for _, file := range files {
		var region struct{ Batches []struct{ Page int } }
		if err := readJSON(file, &region); err != nil {
			return err
		}
		load := 0.0
		for _, batch := range region.Batches {
			load += mib(batch.Page)
		}
		if load > 0 {
			regions++
		}
		sum += load
		worst = max(worst, load)
		mostPages = max(mostPages, len(region.Batches))
	}
	fmt.Printf("%s: a region's statics need %.1f MiB on average, %.1f MiB and %d pages at worst; all %d pages take %.1f MiB\n",
		filepath.Base(dir), sum/float64(regions), worst, mostPages, len(atlas.Pages), all)
	return nil
}
