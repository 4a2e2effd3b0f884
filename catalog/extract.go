package catalog

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/propmaster/propmaster/atlaspack"
	"github.com/propmaster/propmaster/internal/anchor"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/ids"
	"github.com/propmaster/propmaster/internal/parallel"
	"github.com/propmaster/propmaster/internal/safefile"
)

// Extract writes sprites on their original canvases, as ID.png under a folder, with a batch.yaml that keeps
// their anchors, animations, borders and slices. It overwrites a file that differs only if forced, and writes all or none.
func (c *Catalog) Extract(ctx context.Context, sprites []*Sprite, dir string, force bool) (Diagnostics, error) {
	files := make([][]byte, len(sprites))
	faults := make([]error, len(sprites))
	err := parallel.For(ctx, len(sprites), func(i int) error {
		files[i], faults[i] = c.canvasFile(ctx, sprites[i])
		return nil // the first fault in the sprites' order is reported below
	})
	err = cmp.Or(err, cmp.Or(faults...))
	if err != nil {
		return nil, err
	}
	guard := safefile.Guard{Force: force, Remedy: "choose another folder"}
	defer guard.Discard()
	for i, s := range sprites {
		name := s.ID + ".png"
		file := filepath.Join(dir, filepath.FromSlash(name))
		if err := safefile.Portable(name); err != nil || !filepath.IsLocal(name) {
			guard.Diags.Errorf(diag.Pos{File: dir}, "%v", cmp.Or(err, fmt.Errorf("%q cannot be a file's name", name))).Hintf("rename the sprite")
		} else if !holdsPixels(file, s) {
			err = guard.Put(safefile.Output{Path: file, Name: filepath.ToSlash(file), Data: files[i]})
			if err := cmp.Or(err, ctx.Err()); err != nil {
				return nil, err
			}
		}
	}
	settings := filepath.Join(dir, "batch.yaml")
	return guard.Write(safefile.Output{Path: settings, Name: filepath.ToSlash(settings), Data: c.batchFile(sprites)})
}

// holdsPixels reports whether a file is a picture of the sprite, however it was compressed.
func holdsPixels(file string, s *Sprite) bool {
	data, err := os.ReadFile(file)
	if err != nil {
		return false
	}
	img, err := decodeWhole(data)
	return err == nil && Hash(img) == s.Hash
}

func (c *Catalog) canvasFile(ctx context.Context, s *Sprite) ([]byte, error) {
	a, err := c.art(s.version)
	if err != nil {
		return nil, err
	}
	files, err := atlaspack.EncodePNG(ctx, []atlaspack.Page{a.onCanvas()}, nil)
	if err != nil {
		return nil, err
	}
	return files[0], nil
}

// extractedSettings is the batch.yaml under which extracted sprites merge again as they are.
type extractedSettings struct {
	Name       string                        `yaml:"name,omitempty"`
	IDs        string                        `yaml:"ids"`
	Anchors    map[string]*yaml.Node         `yaml:"anchors,omitempty"`
	Animations map[string]extractedAnimation `yaml:"animations,omitempty"`
	Stills     []string                      `yaml:"stills,omitempty"`
	Borders    map[string]*yaml.Node         `yaml:"borders,omitempty"`
	Slices     map[string][]extractedSlice   `yaml:"slices,omitempty"`
	Blockouts  map[string]string             `yaml:"blockouts,omitempty"`
}

type extractedAnimation struct {
	Sprites   []string  `yaml:"sprites,omitempty,flow"`
	FPS       float64   `yaml:"fps,omitempty"`
	Durations []float64 `yaml:"durations,omitempty,flow"`
	Loop      bool      `yaml:"loop"`
	Stack     float64   `yaml:"stack,omitempty"`
}

type extractedSlice struct {
	Name   string  `yaml:"name"`
	Bounds [4]int  `yaml:"bounds,flow"`
	Centre *[4]int `yaml:"center,omitempty,flow"`
	Pivot  *[2]int `yaml:"pivot,omitempty,flow"`
}

func (c *Catalog) batchFile(sprites []*Sprite) []byte {
	file := extractedSettings{
		IDs:        "path",
		Anchors:    map[string]*yaml.Node{},
		Animations: c.extractedAnimations(sprites),
		Borders:    map[string]*yaml.Node{},
		Slices:     map[string][]extractedSlice{},
		Blockouts:  map[string]string{},
	}
	for i, s := range sprites {
		if i == 0 {
			file.Name = s.Batch
		} else if s.Batch != file.Name {
			file.Name = ""
		}
		file.add(s)
	}
	text, _ := yaml.Marshal(file) // plain values cannot fail
	return text
}

func (file *extractedSettings) add(s *Sprite) {
	if s.Anchor != bottomCentre.On(s.Source) {
		file.Anchors[s.ID] = measuresNode(s.Anchor.X, s.Anchor.Y)
	}
	if s.Blockout {
		file.Blockouts[s.ID] = s.Hash
	}
	if b := s.Borders; b != nil {
		file.Borders[s.ID] = measuresNode(float64(b.Left), float64(b.Top), float64(b.Right), float64(b.Bottom))
	}
	for _, slice := range s.version.Slices {
		file.Slices[s.ID] = append(file.Slices[s.ID], extractedSlice(slice))
	}
	if folder, name := path.Split(s.ID); folder != "" && isNumber(name) && len(s.version.Animations) == 0 && !slices.Contains(file.Stills, folder) {
		file.Stills = append(file.Stills, folder)
	}
}

// extractedAnimations describes the animations of some sprites. It leaves out one that needs frames which are not
// among them: those that are keep their parts when they are merged again.
func (c *Catalog) extractedAnimations(sprites []*Sprite) map[string]extractedAnimation {
	chosen := make(map[*Sprite]bool, len(sprites))
	for _, s := range sprites {
		chosen[s] = true
	}
	all := map[string]extractedAnimation{}
	for _, a := range declaredAnimations(c.Sprites) {
		entry := extractedAnimation{FPS: a.FPS, Loop: a.Loop, Stack: a.Stack}
		if a.Stack > 0 {
			entry.FPS = 0
		} else if !a.Even() {
			entry.FPS = 0
			entry.Durations = a.Durations
		}
		among := 0
		numbered := true
		for i, s := range a.Frames {
			if chosen[s] {
				among++
			}
			name, number, _ := ids.SplitNumber(s.ID)
			numbered = numbered && strings.EqualFold(name, a.Name) && len(s.version.Animations) == 1 && (i == 0 || number > numberOf(a.Frames[i-1].ID))
			entry.Sprites = append(entry.Sprites, s.ID)
		}
		if numbered {
			entry.Sprites = nil
		}
		if among == len(a.Frames) || among > 0 && numbered && a.Even() {
			all[a.Name] = entry
		}
	}
	return all
}

func measuresNode(values ...float64) *yaml.Node {
	list := &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle}
	for _, pixels := range values {
		list.Content = append(list.Content, measureNode(pixels))
	}
	return list
}

func measureNode(pixels float64) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Value: anchor.Measure{Pixels: pixels}.String()}
}
