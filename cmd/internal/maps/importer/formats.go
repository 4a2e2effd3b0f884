package importer

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/internal/format/tiled"
	"github.com/propmaster/propmaster/internal/livemap"
)

// importer is one row of the table of formats.
type importer struct {
	format Format
	// recognises reports whether a file is meant as one of this format, even if it is damaged.
	recognises func(name string, data []byte) bool
	// takes has the options that go with the format.
	takes option
	draft func(im *importJob, ctx context.Context, data []byte) error
}

// option is a flag that only some formats take.
type option uint8

const (
	propsOption option = 1 << iota
	snapOption
	mappingOption
	scaleOption
)

// importers returns the table of formats. The first that recognises a file reads it.
func importers() []importer {
	table := []importer{
		{Painted, isPainted, snapOption | scaleOption, (*importJob).fromPainting},
		{Azgaar, isAzgaar, mappingOption | scaleOption, (*importJob).fromAzgaar},
		{Tileset, tiled.IsTileset, propsOption, (*importJob).fromTileset},
	}
	for _, live := range livemap.Formats {
		table = append(table, importer{Format(live.Name()), live.Recognises, propsOption | mappingOption, (*importJob).fromLiveMap})
	}
	return table
}

// detect returns the importer for a file.
func detect(name string, data []byte) (importer, error) {
	switch ext := strings.ToLower(path.Ext(name)); ext {
	case ".map", ".gz":
		return importer{}, fmt.Errorf("%s files are not read: in Azgaar's generator, choose Export, then JSON: full", ext)
	case ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".psd", ".tif", ".tiff":
		return importer{}, fmt.Errorf("%s images are not read: save the map as a PNG", ext)
	}
	for _, row := range importers() {
		if row.recognises(name, data) {
			return row, nil
		}
	}
	return importer{}, errors.New("this is not a map that can be imported: give a Tiled map (.tmx, .tmj), an LDtk project, a PNG, or Azgaar's Full JSON")
}

func isPainted(name string, _ []byte) bool { return strings.EqualFold(path.Ext(name), ".png") }

func isAzgaar(name string, data []byte) bool {
	if slices.Contains([]string{".tmx", ".tmj", ".tsx", ".tsj", ".ldtk", ".ldtkl"}, strings.ToLower(path.Ext(name))) {
		return false
	}
	var top struct{ Pack, Info, Cells json.RawMessage }
	_ = json.Unmarshal(withoutMark(data), &top) // what is no JSON object has none of these keys
	if top.Pack != nil || top.Info != nil || top.Cells != nil {
		return true
	}
	return bytes.Contains(data[:min(len(data), 4096)], []byte("Azgaar")) && !json.Valid(withoutMark(data))
}

// checkOptions refuses the flags that do not go with a format.
func (o Request) checkOptions(row importer) error {
	switch {
	case row.format == Tileset && !o.Props:
		return fmt.Errorf("%s is a tileset, not a map: give --props to draft an order and a batch from it", o.File)
	case o.Props && row.takes&propsOption == 0:
		return errors.New("--props goes with a Tiled map or tileset")
	case o.Level != "" && livemap.Named(string(row.format)) == nil:
		return errors.New("--level goes with an LDtk project")
	case o.Snap && row.takes&snapOption == 0:
		return errors.New("--snap goes with a PNG")
	case o.Mapping != "" && row.takes&mappingOption == 0:
		return errors.New("--mapping goes with a Tiled map or Azgaar's JSON")
	case o.Scale != 0 && row.takes&scaleOption == 0:
		return errors.New("--scale goes with a PNG or Azgaar's JSON: each cell of a Tiled map is one tile")
	case row.format == Painted && o.Scale != float64(int(o.Scale)):
		return errors.New("--scale is a whole number of tiles to a pixel")
	}
	return nil
}
