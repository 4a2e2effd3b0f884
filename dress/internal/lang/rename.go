package lang

import (
	"bytes"
	"io/fs"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/propmaster/propmaster/internal/diag"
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
	slices.SortFunc(places, func(a, b diag.Pos) int { return b.Compare(a) })
	files := map[string][]byte{}
	for _, at := range slices.Compact(places) {
		data, read := files[at.File]
		if !read {
			data, _ = fs.ReadFile(fsys, at.File) // an unreadable file has no such place, which is reported below
		}
		if edited, ok := replaceName(data, at, old.ID, newID); ok {
			files[at.File] = edited
		} else {
			diags.Warnf(at, "%s is left as it is here", old.ID).Hintf("write %s in its place", newID)
		}
	}
	return files, diags.Sorted()
}

// replaceName swaps the name that starts at a place, quoting the new one if YAML needs that.
func replaceName(data []byte, at diag.Pos, oldID, newID string) ([]byte, bool) {
	lines := bytes.SplitAfter(data, []byte("\n"))
	if at.Line > len(lines) || !utf8.Valid(data) {
		return nil, false
	}
	line := []rune(string(lines[at.Line-1]))
	start := at.Column - 1
	if len(line) > 0 && line[0] == '\ufeff' {
		start++
	}
	end := start + utf8.RuneCountInString(oldID)
	quoted := start < len(line) && (line[start] == '"' || line[start] == '\'')
	if quoted {
		end += 2
	}
	if end > len(line) || requests.Fold(strings.Trim(string(line[start:end]), `"'`)) != requests.Fold(oldID) {
		return nil, false
	}
	if quoted || strings.ContainsAny(newID, ",:#[]{}&!|>'\"%@`") || slices.Contains([]string{"null", "~"}, strings.ToLower(newID)) {
		newID = `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(newID) + `"`
	}
	lines[at.Line-1] = []byte(string(line[:start]) + newID + string(line[end:]))
	return bytes.Join(lines, nil), true
}
