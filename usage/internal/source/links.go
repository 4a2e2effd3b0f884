package source

import (
	"io/fs"
	"path"
	"strings"

	"github.com/propmaster/propmaster/internal/lazy"
)

const godotID = "uid://"

// IsGodotLink reports whether a [Text.Link] is one of Godot's. The others are Unity's.
func IsGodotLink(link string) bool { return strings.HasPrefix(link, godotID) }

func linkGodotIDs(texts []Text) {
	for i, text := range texts {
		if !text.IsRemark() && IsGodotLink(text.Value) {
			texts[i].Link = text.Value
		}
	}
}

// GivesLinks reports whether a file of that name can give an id to a sprite.
func GivesLinks(name string) bool {
	switch ext := extension(name); ext {
	case ".import", ".meta":
		return isArt(strings.TrimSuffix(name, path.Ext(name)))
	default:
		return ext == ".tres" || ext == ".tscn"
	}
}

var (
	ownUID  = lazy.Regexp(`(?m)(?:^|\A\[gd_.* )uid="(uid://\w+)"`)
	ownGUID = lazy.Regexp(`(?m)^guid: *([0-9a-f]{32})`)
)

// Links returns the ids that a file gives, each with the path of a file or the name of a sprite within one.
// A file that cannot be read gives none.
func Links(fsys fs.FS, name string) map[string]string {
	f, err := open(fsys, name)
	if err != nil {
		return nil
	}
	subject := name
	if !isArt(name) {
		subject = strings.TrimSuffix(name, path.Ext(name))
	}
	top := f.text[:min(len(f.text), 1024)]
	if m := ownUID().FindStringSubmatch(top); m != nil {
		return map[string]string{strings.Clone(m[1]): subject}
	}
	m := ownGUID().FindStringSubmatch(top)
	if m == nil {
		return nil
	}
	links := map[string]string{strings.Clone(m[1]): subject}
	for id, sprite := range unitySprites(f.text) {
		links[unityLink(m[1], id)] = strings.Clone(sprite)
	}
	return links
}
