// Package importer drafts the files of a world from a team's own map: a level editor's, a painted PNG, or Azgaar's.
package importer

import (
	"bytes"
	"fmt"

	"github.com/propmaster/propmaster/cmd/internal/maps/worldgen"
)

// File is a file to write.
type File = worldgen.File

// MappingFile is the name of a world's mapping, beside its world.yaml.
const MappingFile = "mapping.yaml"

// Format is a kind of file that can be imported.
type Format string

func withoutMark(data []byte) []byte { return bytes.TrimPrefix(data, []byte("\ufeff")) }

// text is a file being drafted.
type text struct{ bytes.Buffer }

func (t *text) linef(format string, args ...any) { fmt.Fprintf(t, format+"\n", args...) }

// noted writes a line with a comment, in a column.
func (t *text) noted(line, format string, args ...any) {
	t.linef("%-58s # %s", line, fmt.Sprintf(format, args...))
}

// The formats that are not live maps. Those go by their names in livemap.Formats.
const (
	Tileset Format = "tileset"
	Painted Format = "png"
	Azgaar  Format = "azgaar"
)
