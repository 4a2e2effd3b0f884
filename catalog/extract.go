package catalog

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/propmaster/propmaster/atlaspack"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/parallel"
	"github.com/propmaster/propmaster/internal/safefile"
)

// Extract writes sprites on their original canvases, as ID.png under a folder, with a batch.yaml that keeps
// their anchors and animations. It overwrites a file that differs only if forced, and writes all or none.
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
	return guard.Write(safefile.Output{Path: settings, Name: filepath.ToSlash(settings), Data: batchFile(sprites)})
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

// batchFile returns the settings under which the extracted sprites merge again as they are.
func batchFile(sprites []*Sprite) []byte {
	type timing struct {
		FPS  float64 `yaml:"fps"`
		Loop bool    `yaml:"loop"`
	}
	file := struct {
		Name       string                `yaml:"name,omitempty"`
		IDs        string                `yaml:"ids"`
		Anchors    map[string]*yaml.Node `yaml:"anchors,omitempty"`
		Animations map[string]timing     `yaml:"animations,omitempty"`
		Blockouts  map[string]string     `yaml:"blockouts,omitempty"`
	}{IDs: "path", Anchors: map[string]*yaml.Node{}, Animations: map[string]timing{}, Blockouts: map[string]string{}}
	for i, s := range sprites {
		if i == 0 {
			file.Name = s.Batch
		} else if s.Batch != file.Name {
			file.Name = ""
		}
		if s.version.Anchor != bottomCentre.on(image.Pt(s.Source.W, s.Source.H), s.Bounds()) {
			file.Anchors[s.ID] = &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle, Content: []*yaml.Node{measureNode(s.Anchor.X), measureNode(s.Anchor.Y)}}
		}
		if s.Blockout {
			file.Blockouts[s.ID] = s.Hash
		}
		for _, cel := range s.version.Animations {
			if name, _, _ := splitNumber(s.ID); strings.EqualFold(name, cel.Name) {
				file.Animations[cel.Name] = timing{cel.FPS, cel.Loop}
			}
		}
	}
	text, _ := yaml.Marshal(file) // plain values cannot fail
	return text
}

func measureNode(pixels float64) *yaml.Node {
	text := strconv.FormatFloat(pixels, 'f', -1, 64)
	if pixels > 0 && pixels < 1 {
		text += "px"
	}
	return &yaml.Node{Kind: yaml.ScalarNode, Value: text}
}
