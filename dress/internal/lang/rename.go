package lang

import (
	"io/fs"
	"slices"

	"github.com/propmaster/propmaster/internal/diag"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
	"github.com/propmaster/propmaster/requests"
)

// Rename returns the text of each rule file that names a prop outright, with the new id in its place and
// no other change. It warns of each family, glob or placeholder that reaches the old id and may miss the new.
func (b *Book) Rename(fsys fs.FS, order *requests.Order, old *requests.Prop, newID string) (map[string][]byte, diag.List) {
	l := newLinker(b, order, nil)
	l.prove = true
	l.linkRules(l.vocabularies[0])
	l.linkUnused()
	var diags diag.List
	var places []diag.Pos
	renamed := &requests.Prop{ID: newID}
	for _, way := range l.reach.found {
		switch st := way.scope.step; {
		case way.prop.Prop != old && (way.named == nil || way.named.Prop != old):
		case st.Pos != way.at || st.def != nil || st.Kind == "rule":
			if way.named == nil || way.named.Prop == old {
				places = append(places, way.at)
			}
		case st.Kind == byTag, st.Kind == byGlob && matchGlob(st.Name, requests.Fold(newID)), st.Kind == byFamily && st.Name == order.Family(renamed):
		default:
			diags.Warnf(way.at, "%q reaches %s, and will not reach %s", st.Name, old.ID, newID).Hintf("name it here")
		}
	}
	for _, m := range l.mentions {
		if m.prop.Prop == old {
			places = append(places, m.at)
		}
	}
	slices.SortFunc(places, func(a, b diag.Pos) int { return b.Compare(a) })
	files := map[string][]byte{}
	for _, at := range slices.Compact(places) {
		data, read := files[at.File]
		if !read {
			data, _ = fs.ReadFile(fsys, at.File) // an unreadable file has no such place, which is reported below
		}
		if edited, ok := yaml.ReplaceName(data, at, old.ID, []string{newID}, false); ok {
			files[at.File] = edited
		} else {
			diags.Warnf(at, "%s is left as it is here", old.ID).Hintf("write %s in its place", newID)
		}
	}
	return files, diags.Sorted()
}
