package survey

import (
	"path"

	"github.com/propmaster/propmaster/cmd/internal/maps/importer"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/livemap"
	"github.com/propmaster/propmaster/internal/tilemap"
)

// mapsToRead is the most maps that are read for the size of their tiles.
const mapsToRead = 9

// findMaps lists the folders of maps, and takes the commonest tile of a few maps.
func (f *Found) findMaps(p *project.Project, files []string) {
	var maps, folders []string
	for _, name := range files {
		if importer.IsMap(p, name) && path.Base(path.Dir(name)) != "backups" {
			maps = append(maps, name)
			folders = append(folders, path.Dir(name))
		}
	}
	f.Maps = gather(folders)
	votes := map[project.Tile]int{}
	step := len(maps)/mapsToRead + 1
	for i := 0; i < len(maps); i += step {
		tile, ok := tileOf(p, maps[i])
		if !ok {
			continue
		}
		votes[tile]++
		if f.tile == nil || votes[tile] > votes[*f.tile] {
			f.tile = &tile
		}
	}
}

// tileOf fails for a map that cannot be read. The import will say why.
func tileOf(p *project.Project, name string) (project.Tile, bool) {
	format := livemap.ByExtension(name)
	open := tilemap.From(p.FS())
	address := tilemap.Address{File: name}
	if levels, err := format.Levels(open, name); err == nil && len(levels) > 0 {
		address.Level = levels[0].ID
	}
	m, err := format.Read(open, address)
	if err != nil || max(m.Cell.X, m.Cell.Y) > project.MaxTileSide {
		return project.Tile{}, false
	}
	return project.Tile{Width: m.Cell.X, Height: m.Cell.Y, Isometric: m.Diamonds(), Metres: 1}, true
}
