package ids

import (
	"path"
	"strings"
)

// Matches is like [path.Match], but a star also crosses the folders of an id. A bad pattern matches nothing.
func Matches(pattern, id string) bool {
	ok, _ := path.Match(strings.ReplaceAll(pattern, "/", "\x00"), strings.ReplaceAll(id, "/", "\x00"))
	return ok
}
