package usage

import (
	"context"
	"errors"
	"maps"
	"path"
	"slices"

	"github.com/propmaster/propmaster/internal/parallel"
	"github.com/propmaster/propmaster/usage/internal/source"
)

// links has what each of Godot's uids and Unity's GUIDs stands for.
type links map[string]string

// readLinks reads the files in which an engine keeps the ids of sprites, if any source uses such an id.
// They lie beside the art, which need not be among the sources.
func (g *gate) readLinks(ctx context.Context, found []*hits) (links, error) {
	var files []string
	for _, folder := range g.engineFolders(found) {
		g.walk(folder, func(name string) {
			if source.GivesLinks(name) {
				files = append(files, name)
			}
		})
	}
	files = slices.Compact(slices.Sorted(slices.Values(files)))
	given := make([]map[string]string, len(files))
	err := parallel.For(ctx, len(files), func(i int) error {
		given[i] = source.Links(g.FS, files[i])
		return nil
	})
	all := links{}
	for _, some := range given {
		maps.Copy(all, some)
	}
	return all, err
}

// addConstants reads the files of constants that the settings name, and those among the sources. Errs has each source's outcome.
func (g *gate) addConstants(all links, errs []error) {
	files := slices.Clone(g.Constants)
	for i, name := range g.Sources {
		if errors.Is(errs[i], source.Listing) && source.IsCode(name) {
			files = append(files, name)
		}
	}
	for _, name := range files {
		maps.Copy(all, source.Constants(g.FS, name))
	}
}

// engineFolders returns the folders of the Godot and Unity projects that the linking sources are in.
// For a source that is in none, the roots and the art's folders stand in.
func (g *gate) engineFolders(found []*hits) []string {
	folders := map[string]bool{}
	for _, h := range found {
		first := slices.IndexFunc(h.linked, func(t source.Text) bool { return !source.IsConstantLink(t.Link) })
		if first < 0 {
			continue
		}
		above := parents(h.linked[first].File)
		i := slices.IndexFunc(above, func(folder string) bool {
			if source.IsGodotLink(h.linked[first].Link) {
				return g.exists(path.Join(folder, "project.godot"))
			}
			return path.Base(folder) == "Assets"
		})
		if i >= 0 {
			folders[above[i]] = true
			continue
		}
		for _, folder := range slices.Concat(g.Roots, g.ArtFolders) {
			folders[folder] = true
		}
	}
	return slices.Sorted(maps.Keys(folders))
}

// followedLink is the Link of a text whose value came from the engine's files, so that it cannot be misspelt.
const followedLink = "followed"

// follow puts the name that each text links to in the place of its value.
func (l links) follow(texts []source.Text) (followed []source.Text) {
	for _, text := range texts {
		name, known := l[text.Link]
		text.Link = ""
		if known {
			text.Value = name
			text.Link = followedLink
		}
		if text.Value != "" && !source.IsGodotLink(text.Value) {
			followed = append(followed, text)
		}
	}
	return followed
}
