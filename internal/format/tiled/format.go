package tiled

import (
	"bytes"
	"encoding/json"
	"path"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/internal/tilemap"
)

// Format is Tiled's, as XML or as JSON.
type Format struct{}

// Name returns the key in world.yaml.
func (Format) Name() string { return "tiled" }

// Title names one map in a message.
func (Format) Title() string { return "a Tiled map" }

// MayBeMap reports whether a file has one of the extensions that Tiled gives to maps.
func (Format) MayBeMap(name string) bool {
	return slices.Contains([]string{".tmx", ".tmj", ".json", ".xml"}, strings.ToLower(path.Ext(name)))
}

// Recognises takes a file for a map by its extension or by how it starts. JSON that is damaged counts too.
func (Format) Recognises(name string, data []byte) bool {
	ext := strings.ToLower(path.Ext(name))
	if ext == ".tmx" || ext == ".tmj" || bytes.Contains(data[:min(len(data), 4096)], []byte("<map")) {
		return true
	}
	keys, valid := topKeys(data)
	return keys.Layers != nil || ext == ".json" && !valid
}

// IsTileset reports whether a file is a tileset of its own.
func IsTileset(name string, data []byte) bool {
	ext := strings.ToLower(path.Ext(name))
	if ext == ".tsx" || ext == ".tsj" {
		return true
	}
	keys, _ := topKeys(data)
	return ext != ".tmj" && keys.Tilewidth != nil && keys.Layers == nil
}

// tellingKeys are the keys by which a map in JSON is told from a tileset.
type tellingKeys struct{ Layers, Tilewidth json.RawMessage }

func topKeys(data []byte) (keys tellingKeys, valid bool) {
	data = bytes.TrimPrefix(data, []byte(byteOrderMark))
	_ = json.Unmarshal(data, &keys) // what is no JSON object has none of these keys
	return keys, json.Valid(data)
}

// Levels is nil: a file is one map.
func (Format) Levels(tilemap.Opener, string) ([]tilemap.Level, error) { return nil, nil }

// Read reads a map and checks it.
func (Format) Read(open tilemap.Opener, at tilemap.Address) (*tilemap.Map, error) {
	d, err := read(open, at)
	if err != nil {
		return nil, err
	}
	if err := d.Check(); err != nil {
		return nil, err
	}
	return d.Map, d.FindHandWork()
}

// IsProject is true of the file in which Tiled keeps the defaults of classes.
func (Format) IsProject(name string) bool { return strings.EqualFold(path.Ext(name), ".tiled-project") }

// IsSealed is [IsSealed].
func (Format) IsSealed(text string) bool { return IsSealed(text) }

// Fingerprint is [Fingerprint].
func (Format) Fingerprint(text string) string { return Fingerprint(text) }

// IsGenerated is true of our tilesets. An export writes them again, and their tiles keep their numbers.
func (Format) IsGenerated(name string) bool { return IsOurTileset(name) }
