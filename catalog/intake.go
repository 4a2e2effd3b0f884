package catalog

import (
	"path"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/internal/ids"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
	"github.com/propmaster/propmaster/requests"
)

// Intake says how a team names the files that it delivers.
type Intake struct {
	// Suffixes are version marks besides the usual ones, such as "_fix". A number may follow one.
	Suffixes []string `yaml:"suffixes,omitempty,flow"`
	// Ignore holds patterns of the files and folders that are no part of a batch.
	Ignore []string `yaml:"ignore,omitempty,flow"`
}

// UnmarshalStrict reads the settings from YAML.
func (in *Intake) UnmarshalStrict(n *YAMLNode) {
	n.Read(yaml.Keys{
		"suffixes": func(n *yaml.Node) {
			for _, item := range n.OneOrMore() {
				in.Suffixes = append(in.Suffixes, item.Text())
				if strings.TrimSpace(item.Text()) == "" {
					item.Errorf("expected a suffix such as _fix")
				}
			}
		},
		"ignore": func(n *yaml.Node) {
			for _, item := range n.OneOrMore() {
				in.Ignore = append(in.Ignore, item.Text())
				if _, err := path.Match(ignorePattern(item.Text()), ""); err != nil || item.Text() == "" {
					item.Errorf(`expected a name, or a pattern such as "*_preview.png"`)
				}
			}
		},
	})
}

func (in Intake) and(other Intake) Intake {
	return Intake{slices.Concat(in.Suffixes, other.Suffixes), slices.Concat(in.Ignore, other.Ignore)}
}

func ignorePattern(written string) string {
	pattern := strings.Trim(strings.ReplaceAll(written, `\`, "/"), "/")
	return requests.Fold(strings.TrimPrefix(strings.TrimPrefix(pattern, "./"), "**/"))
}

// ignores reports whether a pattern matches a file, with or without its extension, or a folder that the file is in.
// A pattern may start at any folder.
func (in Intake) ignores(file string) bool {
	if len(in.Ignore) == 0 {
		return false
	}
	file = requests.Fold(file)
	for _, written := range in.Ignore {
		pattern := ignorePattern(written)
		for _, p := range []string{pattern, "*/" + pattern} {
			if ids.Matches(p, file) || ids.Matches(p, trimExtension(file)) || ids.Matches(p+"/*", file) {
				return true
			}
		}
	}
	return false
}

func trimExtension(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// dropIgnored takes the files that the settings leave out off the batch's list.
func (r *batchReader) dropIgnored() {
	before := len(r.files)
	r.files = slices.DeleteFunc(r.files, func(name string) bool { return !isBatchFile(name) && r.Intake.ignores(name) })
	r.ignored = before - len(r.files)
}
