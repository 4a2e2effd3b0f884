package survey

import (
	"cmp"
	"image/png"
	"path"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/raster"
	"github.com/propmaster/propmaster/requests"
)

// artFolders are the usual names of a folder that holds all of a game's pictures of some kind.
var artFolders = []string{"sprites", "sprite", "images", "img", "gfx", "graphics", "art", "textures", "props", "animations"}

// fewPictures is the number of pictures from which a folder of any other name is taken to hold sprites.
const fewPictures = 3

// findSprites needs the maps.
func (f *Found) findSprites(p *project.Project, files []string, notes *diag.List) {
	pictures := slices.DeleteFunc(slices.Clone(files), func(name string) bool {
		return !raster.IsPicture(name) || outermost(name, []string{"font", "fonts"}) != ""
	})
	var folders []string
	for _, name := range pictures {
		folders = append(folders, cmp.Or(outermost(name, artFolders), path.Dir(name)))
	}
	f.Sprites = slices.DeleteFunc(gather(folders), func(folder Folder) bool {
		isNamed := slices.Contains(artFolders, strings.ToLower(path.Base(folder.Path)))
		hasAtlas := slices.ContainsFunc(files, func(name string) bool { return path.Ext(name) == ".atlas" && folder.holds(name) })
		return folder.Path == "." || !isNamed && !hasAtlas && folder.Files < fewPictures
	})
	var stray []string
	f.pictures = map[string]string{}
	for _, name := range pictures {
		holdsIt := func(folder Folder) bool { return folder.holds(name) }
		if !slices.ContainsFunc(f.Sprites, holdsIt) {
			if !slices.ContainsFunc(f.Maps, holdsIt) { // a picture beside a map is its tileset
				stray = append(stray, name)
			}
			continue
		}
		key := requests.Fold(strings.TrimSuffix(path.Base(name), path.Ext(name)))
		if other := f.pictures[key]; other != "" && path.Dir(other) != path.Dir(name) && f.sameNames == nil {
			f.sameNames = []string{other, name}
		}
		f.pictures[key] = name
		f.longestSide = max(f.longestSide, longestSide(p, name))
	}
	if len(stray) > 0 {
		notes.Addf(diag.Note, diag.Pos{}, "pictures that lie alone or in the top folder were not taken for sprites: %s", diag.Some(stray)).
			Hintf("if they are sprites, put them in a folder under %s", p.Paths.Batches)
	}
}

// longestSide returns 0 for what is no valid PNG. The merge will report that.
func longestSide(p *project.Project, name string) int {
	file, err := p.FS().Open(name)
	if err != nil {
		return 0
	}
	defer file.Close()
	size, err := png.DecodeConfig(file)
	if err != nil {
		return 0
	}
	return max(size.Width, size.Height)
}
