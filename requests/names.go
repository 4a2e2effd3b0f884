package requests

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/propmaster/propmaster/internal/format/table"
	"github.com/propmaster/propmaster/internal/ids"
	"github.com/propmaster/propmaster/internal/lazy"
)

// Whether a dash starts a gloss, or a slash ends a folder, cannot be told from one cell. The whole column settles it.

// glossBreak matches what parts a name from its gloss.
var glossBreak = lazy.Regexp(`\s*—\s*|\s+[-–]+\s+|:\s+`)

// cutGloss takes apart a cell such as "Hay bale — round, tied with twine". The rest starts with the dash.
// IsClear says that the rest cannot be part of the name, as it may be in "Wall - corner".
func cutGloss(cell table.Cell) (name, rest string, isClear bool) {
	text := cell.Text
	if strings.Contains(cell.Marked, "`") || !strings.ContainsAny(text, " —\n") {
		return text, "", false
	}
	if lead := int(cell.Lead); lead > 0 {
		name = strings.TrimSuffix(text[:lead], ":")
		rest = text[len(name):]
		if at := glossBreak().FindStringIndex(rest); at != nil && at[0] == 0 || strings.HasPrefix(rest, "\n") {
			return name, rest, true
		}
	}
	at := glossBreak().FindStringIndex(text)
	if at == nil || at[0] == 0 || strings.ContainsAny(text[:at[0]], "({") {
		return text, "", false
	}
	name = text[:at[0]]
	gloss := text[at[1]:]
	words := len(strings.Fields(gloss))
	isRange := words == 1 && strings.ContainsAny(name, "0123456789") && strings.ContainsAny(gloss, "0123456789")
	if isRange || ids.IsArtFile(gloss) || strings.Contains(gloss, "_") {
		return text, "", false
	}
	first, _ := utf8.DecodeRuneInString(gloss)
	isList := strings.ContainsAny(gloss, ",;/") && !strings.Contains(gloss, text[at[0]:at[1]])
	isPhrase := isList || words >= 3 && strings.ContainsAny(text[at[0]:at[1]], "—–")
	return name, text[at[0]:], ids.IsArtFile(name) || unicode.IsLower(first) && isPhrase
}

// findGlosses notes the rows whose id is followed by a gloss. If most dashes in the column clearly start one, all do.
// A name that several rows start with keeps the rest, since that tells the rows apart.
func (s *section) findGlosses() {
	if s.table.Kind == table.Checklist || s.table.Kind == table.Records {
		return
	}
	rests := map[int]string{}
	clearRows := map[int]bool{}
	for i := s.header + 1; i < s.end; i++ {
		if _, rest, isClear := cutGloss(s.idCell(i)); rest != "" {
			rests[i] = rest
			if isClear {
				clearRows[i] = true
			}
		}
	}
	if len(clearRows) == 0 {
		return
	}
	nameOf := func(i int) string { return Fold(strings.TrimSuffix(s.idCell(i).Text, rests[i])) }
	uses := map[string]int{}
	for i := s.header + 1; i < s.end; i++ {
		uses[nameOf(i)]++
	}
	maps.DeleteFunc(clearRows, func(i int, _ bool) bool { return uses[nameOf(i)] > 1 })
	s.glosses = map[int]string{}
	for i, rest := range rests {
		if clearRows[i] || uses[nameOf(i)] == 1 && 2*len(clearRows) >= len(rests) {
			s.glosses[i] = rest
		}
	}
}

func (s *section) idCell(i int) table.Cell { return s.table.Rows[i].Cell(s.column(idField)) }

// idText is what a row writes for its ids, with any backticks and without a gloss.
func (s *section) idText(i int) string {
	cell := s.idCell(i)
	if rest := s.glosses[i]; rest != "" {
		return strings.TrimSuffix(cell.Text, rest)
	}
	return cmp.Or(cell.Marked, cell.Text)
}

// gloss returns a row's gloss without its dash, or "".
func (s *section) gloss(i int) string {
	return strings.TrimLeft(s.glosses[i], " \n—–-:")
}

// findFolders sees whether the column holds paths: its header says so, two rows share a folder, or every row has one.
func (s *section) findFolders() {
	header := headerKey(s.headers()[s.column(idField)].Text)
	s.hasFolders = strings.Contains(header, "file") || strings.Contains(header, "path")
	values := s.values(s.column(idField))
	folders := map[string]bool{}
	for _, text := range values {
		if folder, _, ok := strings.Cut(text, "/"); ok && !strings.ContainsAny(folder, "(—") && !strings.HasSuffix(folder, " ") {
			s.hasFolders = s.hasFolders || folders[folder] && !strings.HasSuffix(folder, " w")
			folders[folder] = true
		}
	}
	s.hasFolders = s.hasFolders || len(folders) > 1 && len(folders) == len(values)
}

// mayBeOneName reports whether a cell that was read as a list could as well be a phrase, such as "Idle / activity variants".
func mayBeOneName(text string, names []string) bool {
	if len(names) < 2 || strings.ContainsAny(text, "`;\n{_") || !strings.ContainsAny(text, ",/") {
		return false
	}
	hasWords := slices.ContainsFunc(names, func(name string) bool { return strings.Contains(name, " ") && !ids.IsArtFile(name) })
	return hasWords && strings.IndexFunc(names[1], unicode.IsLower) == 0
}

// slashUse is what a slash in a name is for.
type slashUse int

const (
	forFolder slashUse = iota
	// inName is as in "Mop/Bucket" or "Signpost (east/west)".
	inName
	// inDoubt is read as a folder, with a warning.
	inDoubt
)

var slashInBrackets = lazy.Regexp(`^[^/]*\([^)]*/`)

func (s *section) slashIn(name string, row int) slashUse {
	switch {
	case !strings.Contains(name, "/") || ids.IsArtFile(name) || strings.Contains(name, `\`):
		return forFolder
	case slashInBrackets().MatchString(name):
		return inName
	case s.hasFolders || strings.ContainsAny(name, "_.") || strings.Contains(s.idCell(row).Marked, "`") || name[0] == '/':
		return forFolder
	case strings.Contains(name, " ") || unicode.IsUpper([]rune(name)[0]):
		return inName
	}
	return inDoubt
}

// idOf returns the id that one of a row's names stands for.
func (s *section) idOf(name string, row int, pathIDs bool) (string, error) {
	return ids.ID(name, pathIDs || s.slashIn(name, row) == inName)
}

// fileSpellings returns the other ids that a prop answers to if its name has a slash, which a file's name cannot have:
// the name with underscores, and the part after the last slash.
func (p *Prop) fileSpellings() []string {
	if !p.origin.slashInName {
		return nil
	}
	return []string{strings.ReplaceAll(p.ID, "/", "_"), path.Base(p.ID)}
}
