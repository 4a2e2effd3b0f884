package foreign

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/propmaster/propmaster/internal/lazy"
)

var (
	godotFile     = lazy.Regexp(`\.(?:sprites|animations|patches)/(.+)\.tres$`)
	godotExternal = lazy.Regexp(`(?m)^\[ext_resource .*path="((?:[^"\\]|\\.)*)"`)
	// A value is a line's rest, in either version's way to write metadata.
	godotValue    = lazy.Regexp(`(?m)^(?:metadata/|__meta__ = \{)?"?(\w+)(?:":| =) (?:Rect2|Vector2)?(.*?),?\r?$`)
	godotUnescape = strings.NewReplacer(`\\`, `\`, `\"`, `"`)
)

var errDamagedResource = errors.New("the resource is not as a godot export writes it")

// parseGodot reads one resource of our own godot exports, which lie in folders such as atlas.sprites.
func parseGodot(name string, data []byte) (*Atlas, error) {
	own := godotFile().FindStringSubmatch(name)
	if own == nil {
		return nil, ErrNotAtlas
	}
	var paths []string
	for _, m := range godotExternal().FindAllStringSubmatch(string(data), -1) {
		paths = append(paths, godotUnescape.Replace(m[1]))
	}
	values := map[string]string{}
	for _, m := range godotValue().FindAllStringSubmatch(string(data), -1) {
		values[m[1]] = m[2]
	}
	switch {
	case strings.Contains(string(data), `type="StyleBoxTexture"`): // its sprite has the same borders
		return &Atlas{}, nil
	case len(paths) == 0:
		return nil, ErrNotAtlas
	case values["speed"] != "":
		return godotAnimation(own[1], paths, values)
	}
	return godotSprite(own[1], paths[0], values)
}

// tuple reads the numbers of text such as (1, 2), or returns nil if there are not so many.
func tuple(text string, count int) (values []float64) {
	inside, _, _ := strings.Cut(strings.TrimLeft(text, "(["), ")")
	inside, _, _ = strings.Cut(inside, "]")
	if json.Unmarshal([]byte("["+inside+"]"), &values) != nil || len(values) != count {
		return nil
	}
	return values
}

func godotSprite(name, page string, values map[string]string) (*Atlas, error) {
	region := tuple(values["region"], 4)
	margin := tuple(values["margin"], 4)
	anchor := tuple(values["anchor"], 2)
	if anchor == nil { // another packer's
		return nil, ErrNotAtlas
	} else if region == nil || margin == nil {
		return nil, errDamagedResource
	}
	f := Frame{
		Name:   name,
		Page:   page,
		At:     whole(region[0], region[1]),
		Size:   whole(region[2], region[3]),
		Offset: whole(margin[0], margin[1]),
		Source: whole(region[2]+margin[2], region[3]+margin[3]),
		Anchor: &[2]float64{anchor[0], anchor[1]},
	}
	err := f.addGuides(values["borders"], values["slices"])
	return &Atlas{Frames: []Frame{f}}, err
}

func godotAnimation(name string, paths []string, values map[string]string) (*Atlas, error) {
	speed := tuple(values["speed"], 1)
	if speed == nil {
		return nil, errDamagedResource
	}
	a := Animation{Name: name, FPS: speed[0], Millis: tuple(values["durations"], len(paths)), Once: values["loop"] == "false"}
	for _, path := range paths {
		frame := godotFile().FindStringSubmatch(path)
		if frame == nil {
			return nil, ErrNotAtlas
		}
		a.Frames = append(a.Frames, frame[1])
	}
	return &Atlas{Animations: []Animation{a}}, nil
}
