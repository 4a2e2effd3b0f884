// Package ldtk reads the levels of the LDtk editor, and writes a dressing into its project without touching the rest of the text.
package ldtk

import (
	"path"
	"strings"

	"github.com/propmaster/propmaster/internal/tilemap"
)

// Format is LDtk's. A project has many levels, and each is a map.
type Format struct{}

// Name returns the key in world.yaml.
func (Format) Name() string { return "ldtk" }

// Title names one map in a message.
func (Format) Title() string { return "an LDtk level" }

// MayBeMap is true of a project, and of a level that has a file of its own.
func (Format) MayBeMap(name string) bool {
	return isProject(name) || strings.EqualFold(path.Ext(name), ".ldtkl")
}

func isProject(name string) bool { return strings.EqualFold(path.Ext(name), ".ldtk") }

// Recognises goes by the extension.
func (f Format) Recognises(name string, _ []byte) bool { return f.MayBeMap(name) }

// IsProject is never true: a level needs no file but the one that names it.
func (Format) IsProject(string) bool { return false }

// Levels lists a project's levels.
func (Format) Levels(open tilemap.Opener, name string) (levels []tilemap.Level, err error) {
	p, err := openProject(open, name)
	if err != nil {
		return nil, err
	}
	for _, level := range p.levels {
		levels = append(levels, levelOf(level))
	}
	return levels, nil
}

// Read reads one level.
func (Format) Read(open tilemap.Opener, at tilemap.Address) (*tilemap.Map, error) {
	p, err := openProject(open, at.File)
	if err != nil {
		return nil, err
	}
	m, err := p.read(at.Level)
	if err != nil {
		return nil, err
	}
	if err := m.Check(); err != nil {
		return nil, err
	}
	return m, m.FindHandWork()
}

// IsSealed reports whether a file is as an export left it.
func (Format) IsSealed(text string) bool {
	_, intact := tilemap.SealOf(text)
	return intact
}

// Fingerprint returns a hash of a file that no export changes.
func (Format) Fingerprint(text string) string {
	if strings.HasPrefix(text, "version https://git-lfs") {
		return ""
	}
	if sum, _ := tilemap.SealOf(text); sum != "" {
		return sum
	}
	return tilemap.Hash(text)
}

// IsGenerated is true of the picture of our sprites.
func (Format) IsGenerated(name string) bool {
	return strings.HasPrefix(path.Base(name), ourMark+"-") && path.Ext(name) == ".png"
}
