package tiled

import (
	"encoding/json"
	"path"
	"regexp"
	"strings"

	"github.com/propmaster/propmaster/internal/tilemap"
)

// IsWorld reports whether a file is one of Tiled's worlds, which lays several maps side by side.
func IsWorld(name string) bool { return strings.EqualFold(path.Ext(name), ".world") }

// ReadWorld returns the maps of a world: those that it lists, and those of the files beside it that its patterns match.
func ReadWorld(open tilemap.Opener, name string, beside []string) (files []string, err error) {
	text, err := open(name)
	if err != nil {
		return nil, err
	}
	f, err := parse(name, text)
	if err != nil {
		return nil, err
	}
	var world struct {
		Maps     []struct{ FileName string }
		Patterns []struct{ Regexp string }
	}
	if json.Unmarshal([]byte(strings.TrimPrefix(text, byteOrderMark)), &world) != nil {
		return nil, f.errorf(-1, "this is not a Tiled world")
	}
	for _, m := range world.Maps {
		files = append(files, f.resolve(m.FileName))
	}
	for _, pattern := range world.Patterns {
		matcher, err := regexp.Compile(pattern.Regexp)
		if err != nil {
			return nil, f.errorf(-1, "the pattern %q cannot be read: %v", pattern.Regexp, err)
		}
		for _, other := range beside {
			if matcher.MatchString(other) && (Format{}).MayBeMap(other) {
				files = append(files, f.resolve(other))
			}
		}
	}
	return files, nil
}
