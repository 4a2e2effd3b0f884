// Package importer drafts the files of a world from a team's own map: Tiled's, a painted PNG, or Azgaar's.
package importer

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/propmaster/propmaster/cmd/internal/maps/worldgen"
)

// File is a file to write.
type File = worldgen.File

// MappingFile is the name of a world's mapping, beside its world.yaml.
const MappingFile = "mapping.yaml"

// Format is a kind of file that can be imported.
type Format string

// The formats.
const (
	Tiled   Format = "tiled"
	Tileset Format = "tileset"
	Painted Format = "png"
	Azgaar  Format = "azgaar"
)

// Detect tells a file's format. What looks like Tiled's is left for that reader to find fault with.
func Detect(name string, data []byte) (Format, error) {
	ext := strings.ToLower(path.Ext(name))
	switch ext {
	case ".png":
		return Painted, nil
	case ".tmx", ".tmj":
		return Tiled, nil
	case ".tsx", ".tsj":
		return Tileset, nil
	case ".map", ".gz":
		return "", fmt.Errorf("%s files are not read: in Azgaar's generator, choose Export, then JSON: full", ext)
	case ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".psd", ".tif", ".tiff":
		return "", fmt.Errorf("%s images are not read: save the map as a PNG", ext)
	case ".ldtk":
		return "", fmt.Errorf("%s projects are not read: turn on the export to Tiled in LDtk, and import a level's .tmx", ext)
	}
	var top struct{ Pack, Info, Cells, Layers, Tilewidth json.RawMessage }
	head := data[:min(len(data), 4096)]
	_ = json.Unmarshal(withoutMark(data), &top) // what is no JSON object has none of these keys
	switch broken := !json.Valid(withoutMark(data)); {
	case top.Pack != nil || top.Info != nil || top.Cells != nil || broken && bytes.Contains(head, []byte("Azgaar")):
		return Azgaar, nil
	case top.Tilewidth != nil && top.Layers == nil:
		return Tileset, nil
	case top.Layers != nil || ext == ".json" && broken || bytes.Contains(head, []byte("<map")):
		return Tiled, nil
	}
	return "", errors.New("this is not a map that can be imported: give a Tiled map (.tmx, .tmj), a PNG, or Azgaar's Full JSON")
}

func withoutMark(data []byte) []byte { return bytes.TrimPrefix(data, []byte("\ufeff")) }

// text is a file being drafted.
type text struct{ bytes.Buffer }

func (t *text) linef(format string, args ...any) { fmt.Fprintf(t, format+"\n", args...) }

// noted writes a line with a comment, in a column.
func (t *text) noted(line, format string, args ...any) {
	t.linef("%-58s # %s", line, fmt.Sprintf(format, args...))
}
