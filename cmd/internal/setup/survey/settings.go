package survey

import (
	"cmp"
	"fmt"
	"path"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/internal/diag"
)

const (
	usualPageSide   = 2048
	largestPageSide = 16384
)

// Settings returns the proposed part of propmaster.yaml, with a comment on each setting.
// With off, the settings are comments too.
func (f *Found) Settings(off bool) string {
	var text strings.Builder
	add := func(off bool, comment string, lines ...string) {
		fmt.Fprintf(&text, "\n# %s\n", diag.Printable(comment))
		for _, line := range lines {
			if off {
				line = "# " + line
			}
			fmt.Fprintln(&text, line)
		}
	}
	if f.tile != nil {
		add(off, "The tiles of your maps. `metres` is the length of a tile's side.", f.tile.Setting())
	} else {
		add(true, "The size of a tile of ground. The projection is isometric or top-down.", "tile: {size: [64, 32], projection: isometric, metres: 1}")
	}
	if len(f.Lists) > 0 {
		add(off, "Your list of props. It stays where it is.", "paths:", "  requests: "+strconv.Quote(f.Lists[0].Path))
	}
	if f.sameNames != nil {
		why := fmt.Sprintf("%s and %s have the same name, so a sprite's id includes its folders.", f.sameNames[0], f.sameNames[1])
		add(off, why, "ids: path")
	}
	if len(f.Sprites) > 0 {
		add(off, "Your folders of sprites. Delete the line of any that should stay out of the atlas.", f.batches()...)
	}
	if side := pageSideFor(f.longestSide); side > usualPageSide {
		why := fmt.Sprintf("Your largest picture is %d px long, and must fit on one page of the atlas.", f.longestSide)
		add(off, why, fmt.Sprintf("pages: {max_size: %d}", side))
	}
	if len(f.sources) > 0 {
		add(off, "Where `propmaster usage` looks for the names of props: your game's code, data and maps.", "usage:", "  sources: "+quotedList(f.sources))
	}
	export := fmt.Sprintf("  - {format: %s, out: %q}", cmp.Or(f.Engine, "json"), cmp.Or(f.exportDir, "atlas"))
	add(true, "An atlas for your engine. Check the folder and remove each #, and `propmaster build` keeps it up to date.", "exports:", export)
	return text.String()
}

// batches lists the folders of sprites. Each gets a name of its own, and with ids by path its folder goes before its ids.
func (f *Found) batches() []string {
	names := map[string]int{}
	for _, folder := range f.Sprites {
		names[strings.ToLower(path.Base(folder.Path))]++
	}
	lines := []string{"batches:"}
	for _, folder := range f.Sprites {
		keys := fmt.Sprintf("path: %q", folder.Path)
		name := path.Base(folder.Path)
		if names[strings.ToLower(name)] > 1 {
			name = folder.Path
			keys += fmt.Sprintf(", name: %q", strings.ReplaceAll(name, "/", "-"))
		}
		if f.sameNames != nil && len(f.Sprites) > 1 {
			keys += fmt.Sprintf(", prefix: %q", name+"/")
		}
		lines = append(lines, "  - {"+keys+"}")
	}
	return lines
}

func pageSideFor(longest int) int {
	side := usualPageSide
	for side < longest && side < largestPageSide {
		side *= 2
	}
	return side
}

func quotedList(texts []string) string {
	var quoted []string
	for _, text := range texts {
		quoted = append(quoted, strconv.Quote(text))
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}
