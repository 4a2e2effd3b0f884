// Package livemap lists the formats of the maps that a world can be read from at every bake.
package livemap

import (
	"slices"

	"github.com/propmaster/propmaster/internal/format/ldtk"
	"github.com/propmaster/propmaster/internal/format/tiled"
	"github.com/propmaster/propmaster/internal/tilemap"
)

// Formats has a row for each format. The world's reader, the importer, the exporter and the hashes of a bake's inputs all go by it.
var Formats = []tilemap.Format{
	tiled.Format{},
	ldtk.Format{},
}

// Named returns the format of a name, or nil.
func Named(name string) tilemap.Format {
	for _, format := range Formats {
		if format.Name() == name {
			return format
		}
	}
	return nil
}

// ByExtension returns the format that a file may be a map of, or nil.
func ByExtension(name string) tilemap.Format {
	for _, format := range Formats {
		if format.MayBeMap(name) {
			return format
		}
	}
	return nil
}

// IsGenerated reports whether a file is one that an export writes beside a map.
func IsGenerated(name string) bool {
	return slices.ContainsFunc(Formats, func(format tilemap.Format) bool { return format.IsGenerated(name) })
}
