package project

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/png"
	"github.com/propmaster/propmaster/internal/safefile"
)

// SortedNames returns the names of some files. The list is never nil, so that JSON shows [].
func SortedNames(files map[string][]byte) []string {
	return append([]string{}, slices.Sorted(maps.Keys(files))...)
}

// Inside reports whether a project name is a folder or a file, or lies below it. It follows links.
func (p *Project) Inside(name string, folder Path) bool {
	way, err := filepath.Rel(safefile.RealPath(p.Abs(string(folder))), safefile.RealPath(p.Abs(name)))
	return err == nil && filepath.IsLocal(way)
}

// CheckOutput returns an error if a name is one of the files that the project is made of, even through a link.
// No --force replaces those with an output.
func (p *Project) CheckOutput(name string) error {
	inputs, _ := p.OrderFiles() // an order that cannot be listed has no file to protect
	inputs = append(inputs, ConfigFile, string(p.Paths.Tracking))
	for _, input := range inputs {
		if p.Inside(name, Path(input)) {
			return fmt.Errorf("%s is the project's own %s; write to another file", name, input)
		}
	}
	for _, folder := range []Path{p.Paths.Catalog.Sub("pages"), p.Paths.Catalog.Sub("merges")} {
		if p.Inside(name, folder) {
			return fmt.Errorf("%s is inside the catalog; write it outside %s", name, p.Paths.Catalog)
		}
	}
	if p.Inside(name, p.TrackingLog()) {
		return fmt.Errorf("%s is inside the tracking log; write it outside %s", name, p.TrackingLog())
	}
	return nil
}

// Picture is a PNG file that a command makes.
type Picture struct {
	// Name is a project name.
	Name string
	Data []byte
	// Force replaces a file that is not as we wrote it.
	Force bool
	// Resembles reports whether a file without a seal looks like this kind of picture, as the first release wrote it.
	Resembles func(old []byte) bool
}

// WritePicture writes a picture with a seal, by which the next run knows that it may replace it.
func (p *Project) WritePicture(picture Picture) (diag.List, error) {
	if err := p.CheckOutput(picture.Name); err != nil {
		return nil, err
	}
	examine := func(old []byte) safefile.Finding {
		sealed, intact := png.CheckSeal(old)
		resembles := !sealed && picture.Resembles(old)
		switch {
		case intact, resembles && p.Inside(picture.Name, p.Paths.Build):
			return safefile.Finding{Origin: safefile.Ours}
		case resembles:
			return safefile.Finding{Origin: safefile.Unsure}
		case sealed:
			return safefile.Finding{Origin: safefile.Edited}
		}
		return safefile.Finding{Origin: safefile.Foreign}
	}
	guard := safefile.Guard{Force: picture.Force, Remedy: "move it, or give the picture another name"}
	return guard.Write(safefile.Output{Path: p.Abs(picture.Name), Name: picture.Name, Data: png.Seal(picture.Data), Examine: examine})
}

// recordFile is where the hash of an output is kept, for a format that has no room for a seal.
func (p *Project) recordFile(name string) string {
	key := safefile.Hash([]byte(strings.ToLower(p.Name(safefile.RealPath(p.Abs(name))))))
	return p.Abs(p.Paths.Build.Join("written", key[:32]))
}

// Record notes in the build folder that a file holds nothing of anyone else's.
func (p *Project) Record(name string, data []byte) error {
	return safefile.WriteFile(p.recordFile(name), []byte(safefile.Hash(data)))
}

// Recorded returns the hash that Record last noted for a file, or "".
func (p *Project) Recorded(name string) string {
	hash, _ := os.ReadFile(p.recordFile(name)) // a new clone has none
	return string(hash)
}
