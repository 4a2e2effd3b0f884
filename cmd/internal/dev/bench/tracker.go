package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

func init() { suites["tracker"] = (*bench).tracker }

// trackerCosts are the best of a few runs of each of the art lead's commands.
type trackerCosts struct{ status, export, unchanged, edited measurement }

// tracker measures status, sheet export and sheet import: on the reference project with its blockouts, rules,
// world and a git history, and on made-up orders of 1060 and 10,600 props.
func (b *bench) tracker([]string) error {
	fmt.Printf("%-28s %-18s %8s %8s %8s\n", "project", "command", "wall", "cpu", "MiB")
	reference, err := b.trackerProject("reference, 1060 props", b.referenceTracker)
	if err != nil {
		return err
	}
	small, err := b.trackerProject("made up, 1060 props", func(dir string) error { return b.madeUpTracker(dir, 1060) })
	if err != nil {
		return err
	}
	large, err := b.trackerProject("made up, 10,600 props", func(dir string) error { return b.madeUpTracker(dir, 10_600) })
	if err != nil {
		return err
	}
	fmt.Printf("\nreference against the targets: status %.2f of 0.2 s, export %.2f of 1 s, import %.2f of 1 s\n",
		reference.status.wall.Seconds(), reference.export.wall.Seconds(), reference.edited.wall.Seconds())
	ratio := func(large, small measurement) float64 { return float64(large.wall) / float64(small.wall) }
	fmt.Printf("ten times the props: status %.1fx, export %.1fx (with no thumbnails past 3000), import %.1fx\n",
		ratio(large.status, small.status), ratio(large.export, small.export), ratio(large.edited, small.edited))
	return nil
}

func (b *bench) trackerProject(name string, create func(dir string) error) (costs trackerCosts, err error) {
	dir, err := os.MkdirTemp(b.dir, "tracker")
	if err == nil {
		err = create(dir)
	}
	book := filepath.Join(b.dir, "tracker.xlsx")
	round := 0
	best := func(label string, prepare func() error, args ...string) (least measurement) {
		const runs = 3
		for i := 0; i < runs && err == nil; i++ {
			var m measurement
			err = prepare()
			if err == nil {
				m, err = b.propmaster(dir, args...)
			}
			if i == 0 || m.wall < least.wall {
				least = m
			}
		}
		if err == nil {
			fmt.Printf("%-28s %-18s %7.2fs %7.2fs %8d\n", name, label, least.wall.Seconds(), least.cpu.Seconds(), least.peakMiB)
		}
		return least
	}
	nothing := func() error { return nil }
	costs.status = best("status", nothing, "status")
	costs.export = best("export", func() error { return os.RemoveAll(book) }, "sheet", "export", book)
	costs.unchanged = best("import, no edits", nothing, "sheet", "import", book)
	costs.edited = best("import, a tenth", func() error {
		round++
		return editTenth(book, round)
	}, "sheet", "import", book)
	if err == nil && !bytes.Contains(costs.edited.stdout, []byte("; wrote ")) {
		err = errors.New("the import changed nothing")
	}
	return costs, err
}

// editTenth gives every tenth prop a new description and owner.
func editTenth(path string, round int) error {
	book, err := excelize.OpenFile(path)
	if err != nil {
		return err
	}
	defer book.Close()
	rows, err := book.GetRows("Props")
	for y := 1; err == nil && y < len(rows); y += 10 {
		for _, header := range []string{"Description", "Owner"} {
			cell, _ := excelize.CoordinatesToCellName(slices.Index(rows[0], header)+1, y+1) // a bad name fails below
			err = cmp.Or(err, book.SetCellStr("Props", cell, fmt.Sprintf("edit-%d", round)))
		}
	}
	return cmp.Or(err, book.Save())
}

func (b *bench) referenceTracker(dir string) error {
	err := os.CopyFS(dir, os.DirFS("internal/sample/felucca"))
	run := func(args ...string) {
		if err == nil {
			_, err = b.propmaster(dir, args...)
		}
	}
	run("world", "generate")
	run("order", "blockout", "--out", "build/batches")
	batches, _ := filepath.Glob(filepath.Join(dir, "build", "batches", "blockout-*")) // the pattern is valid
	for i, batch := range batches {
		run("catalog", "merge", batch)
		run("order", "set", string(rune('a'+i))+"*", fmt.Sprintf("owner=modeller-%d", i), "due=2099-01-01")
		date := time.Now().AddDate(0, 0, 7*(i-len(batches))).Format(time.RFC3339)
		for _, args := range []string{"init -q", "add assets", "-c user.name=bench -c user.email=bench@example.com commit -qm week"} {
			git := exec.Command("git", strings.Fields(args)...)
			git.Dir = dir
			git.Env = append(os.Environ(), "GIT_COMMITTER_DATE="+date)
			if err == nil {
				_, err = measure(git)
			}
		}
	}
	return err
}

func (b *bench) madeUpTracker(dir string, props int) error {
	order := "Prop,Group,Description,Footprint,Height,Blocks,Owner,Due\n"
	var rows strings.Builder
	batch := filepath.Join(dir, "batch")
	requests := filepath.Join(dir, "assets", "requests")
	err := cmp.Or(os.MkdirAll(batch, 0o777), os.MkdirAll(requests, 0o777))
	for i := 0; i < props && err == nil; i++ {
		fmt.Fprintf(&rows, "prop_%05d,Group %d,A weathered thing of the kind numbered %[1]d,1x1,2 m,yes,modeller-%[3]d,2099-01-01\n", i, i*9/props, i%7)
		var sprite bytes.Buffer
		err = cmp.Or(png.Encode(&sprite, shadedBall(i)), os.WriteFile(filepath.Join(batch, fmt.Sprintf("prop_%05d.png", i)), sprite.Bytes(), 0o666))
	}
	err = cmp.Or(err, os.WriteFile(filepath.Join(requests, "order.csv"), []byte(order+rows.String()), 0o666))
	if err == nil {
		_, err = b.propmaster(dir, "catalog", "merge", batch)
	}
	return err
}

// shadedBall is a sprite of about 96 px that differs from every other.
func shadedBall(n int) image.Image {
	radius := 32 + n%32
	img := image.NewNRGBA(image.Rect(-radius, -radius, radius, radius))
	for y := -radius; y < radius; y++ {
		for x := -radius; x < radius; x++ {
			if x*x+y*y < radius*radius {
				img.SetNRGBA(x, y, color.NRGBA{uint8(n + x), uint8(n>>8 + y), uint8(128 + x + y), 255})
			}
		}
	}
	return img
}
