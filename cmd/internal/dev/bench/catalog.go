package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/disintegration/imaging"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/internal/format/png"
)

func init() { suites["catalog"] = catalogSuite }

const peerFolder = ".ci/catalog"

// packerRun is one packer's run on a folder.
type packerRun struct {
	measurement
	sprites, pages                int
	frameArea, pageArea, pngBytes int
}

// catalogSuite merges each folder of PNGs, beside npm's free-tex-packer-core unless the first argument is -alone.
func catalogSuite(b *bench, args []string) error {
	alone := len(args) > 0 && args[0] == "-alone"
	if alone {
		args = args[1:]
	}
	if len(args) == 0 {
		return errors.New("usage: catalog [-alone] FOLDER [FOLDER]")
	}
	if _, err := os.Stat(peerFolder + "/node_modules"); err != nil && !alone {
		if _, err := measure(exec.Command("npm", "ci", "--ignore-scripts", "--prefix", peerFolder)); err != nil {
			return err
		}
	}
	for _, folder := range args {
		abs, err := filepath.Abs(folder)
		if err == nil {
			err = b.catalogFolder(abs, alone)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) catalogFolder(folder string, alone bool) error {
	ours, project, err := b.freshMerges(folder, 5)
	if err != nil {
		return err
	}
	more, err := b.oneMoreSprite(project)
	if err != nil {
		return err
	}
	tenth, err := b.everyTenth(folder)
	if err != nil {
		return err
	}
	runs := []packerRun{ours}
	if !alone {
		peer, err := b.peerPack(folder)
		if err != nil {
			return err
		}
		runs = append(runs, peer)
	}
	fmt.Printf("%s, on %d cores\n", folder, runtime.NumCPU())
	if err := printPackers(runs); err != nil {
		return err
	}
	if !alone {
		fmt.Printf("A fresh merge is %.1fx faster than the peer.\n", runs[1].wall.Seconds()/ours.wall.Seconds())
	}
	fmt.Printf("One more sprite: %.1f ms, %.1f%% of a fresh merge's time and %.1f%% of its CPU; no sprite moved and no file changed.\n",
		1000*more.wall.Seconds(), 100*more.wall.Seconds()/ours.wall.Seconds(), 100*more.cpu.Seconds()/ours.cpu.Seconds())
	fmt.Printf("Every tenth file (%d sprites): %.2f s, so ten times as many cost %.1fx the time and %.1fx the CPU.\n\n",
		tenth.sprites, tenth.wall.Seconds(), ours.wall.Seconds()/tenth.wall.Seconds(), ours.cpu.Seconds()/tenth.cpu.Seconds())
	return nil
}

func printPackers(runs []packerRun) error {
	w := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, "\tsprites\tpages\twall\tCPU\toccupancy\tPNG bytes\tpeak memory")
	for i, r := range runs {
		fmt.Fprintf(w, "%s\t%d\t%d\t%.2f s\t%.2f s\t%.2f%%\t%.1f MB\t%d MiB\n", []string{"propmaster", "free-tex-packer-core"}[i], r.sprites, r.pages,
			r.wall.Seconds(), r.cpu.Seconds(), 100*float64(r.frameArea)/float64(r.pageArea), float64(r.pngBytes)/1e6, r.peakMiB)
	}
	return w.Flush()
}

// middleRun returns the median by wall time, with the highest peak of them all.
func middleRun(all []measurement) measurement {
	slices.SortFunc(all, func(a, b measurement) int { return cmp.Compare(a.wall, b.wall) })
	middle := all[len(all)/2]
	for _, m := range all {
		middle.peakMiB = max(middle.peakMiB, m.peakMiB)
	}
	return middle
}

// freshMerges merges the folder into several empty projects, and returns the median and the last project.
func (b *bench) freshMerges(folder string, times int) (run packerRun, project string, err error) {
	all := make([]measurement, times)
	for i := range all {
		project, err = os.MkdirTemp(b.dir, "merge")
		if err == nil {
			all[i], err = b.propmaster(project, "-C", project, "catalog", "merge", "--ids", "path", folder)
		}
		if err != nil {
			return run, "", err
		}
	}
	run.measurement = middleRun(all)
	if _, err := b.propmaster(project, "catalog", "check"); err != nil {
		return run, "", err
	}
	c, _, err := catalog.Store{Dir: filepath.Join(project, "assets", "catalog")}.Read()
	if err != nil {
		return run, "", err
	}
	frames := make([][]catalog.Rect, len(c.Pages))
	for _, s := range c.Sprites {
		frames[s.Page] = append(frames[s.Page], s.Frame)
	}
	for i, page := range c.Pages {
		err = errors.Join(err, run.addPage(filepath.Join(project, "assets", "catalog", page.File), frames[i]))
	}
	return run, project, err
}

// addPage counts a page by its file, the same way for both packers.
func (r *packerRun) addPage(file string, frames []catalog.Rect) error {
	data, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	size, err := png.Size(data)
	r.sprites += len(frames)
	r.pages++
	r.pageArea += size.X * size.Y
	r.pngBytes += len(data)
	counted := map[catalog.Rect]bool{}
	for _, f := range frames {
		if !counted[f] {
			counted[f] = true
			r.frameArea += f.W * f.H
		}
	}
	return err
}

func (b *bench) peerPack(folder string) (run packerRun, err error) {
	out, err := os.MkdirTemp(b.dir, "peer")
	if err != nil {
		return run, err
	}
	run.measurement, err = measure(exec.Command("node", peerFolder+"/peer.mjs", folder, out))
	if err != nil {
		return run, err
	}
	files, err := filepath.Glob(filepath.Join(out, "*.json"))
	for _, file := range files {
		var sheet struct {
			Frames map[string]struct{ Frame catalog.Rect }
		}
		data, readErr := os.ReadFile(file)
		err = errors.Join(err, readErr, json.Unmarshal(data, &sheet))
		var frames []catalog.Rect
		for _, f := range sheet.Frames {
			frames = append(frames, f.Frame)
		}
		err = errors.Join(err, run.addPage(strings.TrimSuffix(file, ".json")+".png", frames))
	}
	return run, err
}

// oneMoreSprite times merges of one new sprite, and fails if one moves a sprite or changes a file.
func (b *bench) oneMoreSprite(project string) (measurement, error) {
	dir := filepath.Join(project, "assets", "catalog")
	before, err := catalogFacts(dir)
	if err != nil {
		return measurement{}, err
	}
	all := make([]measurement, 9)
	for i := range all {
		file := filepath.Join(project, fmt.Sprintf("one-more-%d.png", i))
		sprite := imaging.Paste(imaging.New(128, 128, color.Transparent), imaging.New(60, 90, color.Gray{uint8(i)}), image.Pt(30, 20))
		err = imaging.Save(sprite, file)
		if err == nil {
			all[i], err = b.propmaster(project, "catalog", "merge", file)
		}
		if err != nil {
			return measurement{}, err
		}
	}
	after, err := catalogFacts(dir)
	for _, name := range slices.Sorted(maps.Keys(before)) {
		if after[name] != before[name] {
			return measurement{}, fmt.Errorf("merging one more sprite changed %s", name)
		}
	}
	return middleRun(all), err
}

// catalogFacts gives each sprite's place, and each file's size and time of change.
func catalogFacts(dir string) (map[string]string, error) {
	c, _, err := catalog.Store{Dir: dir}.Read()
	if err != nil {
		return nil, err
	}
	facts := map[string]string{}
	for _, s := range c.Sprites {
		facts["the place of "+s.ID] = fmt.Sprint(c.Pages[s.Page], s.Frame)
	}
	return facts, filepath.Walk(dir, func(file string, info fs.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			facts[file] = fmt.Sprint(info.Size(), info.ModTime())
		}
		return err
	})
}

// everyTenth merges a tenth of the folder's files, to show how the cost grows.
func (b *bench) everyTenth(folder string) (packerRun, error) {
	part, err := os.MkdirTemp(b.dir, "tenth")
	if err != nil {
		return packerRun{}, err
	}
	n := 0
	err = filepath.WalkDir(folder, func(file string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.EqualFold(filepath.Ext(file), ".png") {
			return err
		}
		n++
		if n%10 != 1 {
			return nil
		}
		data, err := os.ReadFile(file)
		return cmp.Or(err, os.WriteFile(filepath.Join(part, fmt.Sprintf("%06d.png", n)), data, 0o666))
	})
	if err != nil {
		return packerRun{}, err
	}
	run, _, err := b.freshMerges(part, 5)
	return run, err
}
