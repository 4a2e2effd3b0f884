package requests

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/propmaster/propmaster/internal/format/table"
	"github.com/propmaster/propmaster/internal/ids"
	"github.com/propmaster/propmaster/internal/lazy"
)

// certainty is how sure it is that a section lists props. A guess is always reported, and never turns a valid order
// into one with errors: a guessed section that repeats an id is skipped.
type certainty int

const (
	certain certainty = iota
	// likely sections are read beside the certain ones.
	likely
	// possible sections are read only if the order has no other props.
	possible
)

var (
	// thingHeader matches the names of what a game has pictures of, as teams put them over a column.
	thingHeader = lazy.Regexp(`(?i)(?:^|[\s/_-])(?:asset|prop|sprite|item|object|thing|art|artwork|graphic|model|mesh|piece|deliverable|` +
		`tile|icon|effect|vfx|fx|particle|element|background|portrait|decal|decoration|decor|furniture|building|structure|vehicle|` +
		`character|npc|enemy|enemie|monster|creature|animal|boss|bosse|unit|weapon|pickup|collectible|projectile|plant|tree|crop)s?` +
		`(?:[\s_-](?:name|id|code|list|title|needed))?:?$`)
	// specHeader matches a header over kinds, settings or poses. Such a table describes props, and does not order them.
	specHeader = lazy.Regexp(`(?i)\b(?:type|kind|class|tier|level|layer|setting|property|parameter|spec|format|platform|device|screen|` +
		`scale|zoom|use|usage|purpose|rule|reference|source|example|template|pattern|folder|directory|` +
		`animation|anim|action|pose|direction|row|phase|milestone|week|task|step|total)s?\b`)
	// guidance matches a heading over advice, plans or things other than art.
	guidance = lazy.Regexp(`(?i)\b(?:notes?|readme|guide|guidelines?|style|conventions?|naming|references?|inspiration|examples?|rules|tips|` +
		`workflow|process|pipeline|steps|tasks|milestones?|schedule|goals|questions|qa|testing|review|delivery|export|` +
		`team|people|credits|licen[cs]es?|links|contents|legend|summary|overview|specs?|specifications?|formats?|palette|colou?rs|budget|` +
		`audio|sounds?|sfx|music|fonts?|changelog)\b`)
)

// artFields are those that only a list of art has a column for.
var artFields = []string{sizeField, "Frames", "Footprint", heightField, "Blocks", "Look"}

// headsList reports whether a row with no usual header of ids is a header all the same: all its cells but one name fields.
func (o *Options) headsList(row *table.Row) bool {
	known := 0
	other := ""
	for _, column := range row.Filled() {
		text := row.Cells[column].Text
		// Words such as Done, Solid and Ground are headers, and also values.
		_, isStatus := o.state(text)
		isValue := isStatus || blocksWords[wordKey(text)] != "" || groundWords[wordKey(text)] != ""
		switch m, _ := o.meaning(text); {
		case m.field != "" && !isValue:
			known++
		case m.field == "" && other != "":
			return false
		case m.field == "":
			other = text
		}
	}
	return other != "" && (known >= 2 || known == 1 && thingHeader().MatchString(other))
}

// guessIDs looks for the ids of a section that has none under a usual header. It takes the first column of names,
// if its header, its values or the other columns speak of art.
func (s *section) guessIDs(o *Options) {
	column := s.firstColumnOfNames(o)
	if column < 0 || s.aboutPeople() || s.underGuidance() {
		return
	}
	header := s.headers()[column].Text
	namesThings := thingHeader().MatchString(header)
	// An empty column such as Texture is one that the team will tick.
	speaksOfArt := s.column(idField) >= 0 || !slices.ContainsFunc(s.values(column), isNoFileName) ||
		slices.ContainsFunc(artFields, func(name string) bool { return s.column(name) >= 0 })
	switch {
	case namesThings && len(s.columns) > 0, speaksOfArt && !specHeader().MatchString(header):
		s.certainty = likely
	case namesThings:
		s.certainty = possible
	default:
		return
	}
	s.columns[idField] = column
}

func isNoFileName(text string) bool { return !ids.IsArtFile(text) }

// firstColumnOfNames skips the columns that hold a field or numbers. It returns -1 if the first other one holds no names.
func (s *section) firstColumnOfNames(o *Options) int {
	const mostTried = 8
	taken := slices.Collect(maps.Values(s.columns))
	for column := s.left; column < min(len(s.headers()), s.left+mostTried); column++ {
		header := s.headers()[column].Text
		values := s.values(column)
		if header == "" || table.IsComputed(header) || slices.Contains(taken, column) || !slices.ContainsFunc(values, hasLetter) {
			continue
		}
		names := slices.DeleteFunc(slices.Clone(values), func(text string) bool { return !isShortName(text) || o.isProgress(text) })
		if 5*len(names) < 4*len(values) {
			return -1
		}
		return column
	}
	return -1
}

func hasLetter(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }

// isShortName leaves out a gloss or a remark in brackets, and tells what remains from a sentence.
func isShortName(text string) bool {
	const mostWords = 5
	name, _, _ := cutGloss(table.Cell{Text: text})
	name, _, _ = strings.Cut(name, " (")
	return hasLetter(name) && len(strings.Fields(name)) <= mostWords && !strings.ContainsAny(name[len(name)-1:], ".?!:")
}

// isProgress reports whether a cell says how far something has come, or how large it is, and so names nothing.
func (o *Options) isProgress(text string) bool {
	if _, notNumber := number(text); notNumber == nil {
		return false
	}
	_, isStatus := statusWords[wordKey(text)]
	_, _, isSize := parseSize(text, maxCanvas)
	return isStatus || isSize || strings.HasSuffix(text, "%") || o.Statuses[text] != ""
}

// underGuidance looks at the nearest heading or, if there is none, at the file's name.
func (s *section) underGuidance() bool {
	title := strings.ReplaceAll(path.Base(s.file.Name), "_", " ")
	if headings := s.table.Headings; len(headings) > 0 && !strings.HasPrefix(strings.ToLower(title), "readme") {
		title = headings[len(headings)-1].Text
	}
	return guidance().MatchString(title)
}

// withoutHeader returns the section of a grid that lists pictures' file names from its first row on, or nil.
func withoutHeader(f *table.File, t *table.Table) *section {
	first := slices.IndexFunc(t.Rows, func(row table.Row) bool { return len(row.Filled()) > 0 })
	s := &section{file: f, table: t, header: first - 1, end: len(t.Rows), certainty: likely}
	column := t.Rows[first].Filled()[0]
	if slices.ContainsFunc(s.values(column), isNoFileName) {
		return nil
	}
	s.lent = make([]table.Cell, column+1)
	s.lent[column] = table.Cell{Text: "File", Pos: t.Rows[first].Cells[column].Pos}
	return s
}

// settleGuesses takes out the guessed sections that would repeat an id, and the merely possible ones if there are others.
func (r *reader) settleGuesses(files []*orderFile) {
	var all []*section
	for _, f := range files {
		all = append(all, f.sections...)
	}
	if !slices.ContainsFunc(all, func(s *section) bool { return s.certainty != certain || s.wordy != nil }) {
		return
	}
	taken := map[string]bool{}
	for _, level := range []certainty{certain, likely, possible} {
		needed := level != possible || len(taken) == 0
		for _, s := range all {
			switch {
			case s.certainty != level:
			case !needed:
				s.dropped = "the order has its props elsewhere"
			default:
				s.dropped = r.claimIDs(s, taken)
			}
		}
	}
	for _, f := range files {
		f.dropPartialGuess()
	}
	for _, s := range all {
		s.wordy = slices.DeleteFunc(s.wordy, func(i int) bool {
			names, err := ids.Read(s.idText(i))
			clashes := err != nil || len(names) != 1 || taken[Fold(names[0])]
			if !clashes {
				taken[Fold(names[0])] = true
			}
			return clashes
		})
	}
}

// dropPartialGuess skips all of a file's merely possible lists if it has another that may hold props and is not read.
// Such a file is a document, in which a person would hesitate too.
func (f *orderFile) dropPartialGuess() {
	if !f.hasUnclearList && !slices.ContainsFunc(f.sections, func(s *section) bool { return s.dropped != "" }) {
		return
	}
	for _, s := range f.sections {
		if s.certainty == possible && s.dropped == "" {
			s.dropped = "not all lists in the file are clearly of props"
		}
	}
}

// claimIDs adds a section's ids to those that are taken. If a guessed section has one that is taken already, it adds none, and says why.
func (r *reader) claimIDs(s *section, taken map[string]bool) (clash string) {
	own := map[string]bool{}
	for i := s.header + 1; i < s.end && len(taken)+len(own) <= maxProps; i++ {
		if s.skipsItem(i) {
			continue
		}
		names, _ := ids.Read(s.idText(i)) // a fault is reported when the row is read
		for _, name := range names {
			id, err := s.idOf(name, i, r.PathIDs)
			if err != nil || isBlank(id) {
				continue
			}
			if s.certainty != certain && (taken[Fold(id)] || own[Fold(id)]) {
				return fmt.Sprintf("%q would be ordered twice", id)
			}
			own[Fold(id)] = true
		}
	}
	maps.Copy(taken, own)
	return ""
}
