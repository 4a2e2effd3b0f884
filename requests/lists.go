package requests

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/table"
	"github.com/propmaster/propmaster/internal/ids"
	"github.com/propmaster/propmaster/internal/lazy"
)

// A Markdown file has lists of props, and also lists of tasks and of advice. This file tells them apart.

var (
	// taskStart matches the verbs that start a task and seldom a prop's name.
	taskStart = lazy.Regexp(`(?i)^(?:add|adjust|agree|approve|ask|avoid|buy|call|check|choose|commit|confirm|convert|create|decide|define|delete|` +
		`discuss|document|don't|email|ensure|export|finalise|finalize|find|finish|fix|gather|get|hire|implement|import|integrate|invite|keep|make|meet|` +
		`optimise|optimize|order|pay|prepare|publish|re-?do|re-?draw|re-?export|remove|rename|replace|review|schedule|send|share|submit|` +
		`tell|tidy|try|tweak|update|upload|use|verify|write|set up|sign off|clean up|hook up|follow up)\s`)
	// maybeTask matches other signs of a task. Some names have them too: "Paint bucket", "Mountain pass".
	maybeTask = lazy.Regexp(`(?i)^(?:animate|build|clean|colou?r|design|draw|paint|plan|polish|print|record|render|save|sketch|test)\s|` +
		`\b(?:the|all|our|my|is|are|be|should|must|needs?|has|have|no|not|before|after|if|when|works?|matches)\b|` +
		`\s(?:\w+[^e]ed|agreed|done|ready|sent|paid|ok|review|pass|meeting|feedback|approval|sign-?off|check|test|testing|polish|cleanup|export|delivery)$|[.?!]$`)
	toDoTitle = lazy.Regexp(`(?i)^(?:to[ -]?do|checklist|next|admin|misc|other)\b`)
	// betweenNames matches what may stand around the names in a list's item.
	betweenNames = lazy.Regexp(`(?i)\b(?:through|thru|to|and)\b|[^\pL\pN]+`)
)

func readsAsTask(text string) bool {
	return strings.Contains(text, " ") && (taskStart().MatchString(text) || maybeTask().MatchString(text))
}

const longestName = 4 // words

// isWordyName reports whether an item is a few words that are not surely a task.
func isWordyName(text string) bool {
	return isShortName(text) && len(strings.Fields(text)) <= longestName && !taskStart().MatchString(text)
}

// isItem tells a checklist's props from its other tasks. It is strict if the file has a better list.
func isItem(text string, strict bool) bool {
	if first, _, isCode := strings.Cut(text, "`"); isCode {
		// "Ask about `oak`" is a task; "Ladder `ladder.png`" is a prop.
		return first == "" || strings.Contains(strings.ToLower(text), ".png")
	}
	words := len(strings.Fields(text))
	return ids.LooksLikeID(text) || words == 1 || !strict && words <= longestName
}

// chooseItems marks the items of a checklist that are props. Beside a better list, names of several words count only
// in a list that has few tasks.
func (s *section) chooseItems(strict bool) {
	s.items = map[int]bool{}
	var wordy []int
	tasks := 0
	for i := s.header + 1; i < s.end; i++ {
		text := s.idText(i)
		s.items[i] = isItem(text, strict)
		if !s.items[i] && (readsAsTask(text) || !isWordyName(text)) {
			tasks++
		}
		if !s.items[i] && isWordyName(text) && !s.table.Rows[i].Nested {
			wordy = append(wordy, i)
		}
	}
	headings := s.table.Headings
	toDo := len(headings) == 0 || toDoTitle().MatchString(headings[len(headings)-1].Text)
	if 3*tasks <= len(wordy)-tasks+1 && !toDo && !s.underGuidance() {
		s.wordy = wordy
	}
}

// chooseBullets marks the items of a list with no checkboxes that are props, and reports whether there are any.
// File names are likely props. Ids with no extension, or names in words, are possible ones if the whole list is such.
func (s *section) chooseBullets() bool {
	s.items = map[int]bool{}
	s.certainty = possible
	allNames := true
	for i := s.header + 1; i < s.end; i++ {
		text := s.idText(i)
		isFile, isID := writtenAs(text)
		s.items[i] = isFile || isID
		if isFile {
			s.certainty = likely
		}
		isName := isWordyName(text) && !readsAsTask(text) && isWords(text) && !strings.Contains(text, "`") && !isLabel(&s.table.Rows[i])
		allNames = allNames && (s.items[i] || isName && !s.table.Rows[i].Nested)
	}
	if s.certainty == possible && allNames {
		s.items = nil
	}
	return (s.certainty == likely || allNames) && !s.underGuidance()
}

// writtenAs reports whether an item is nothing but the file names of pictures, or nothing but ids in backticks or with underscores.
func writtenAs(text string) (files, identifiers bool) {
	parts := strings.Split(text, "`")
	for i := 0; i < len(parts) && len(parts) > 1; i += 2 {
		if betweenNames().ReplaceAllString(parts[i], "") != "" {
			return false, false
		}
	}
	names, err := ids.Split(text)
	if err != nil || len(names) == 0 {
		return false, false
	}
	isWord := func(name string) bool {
		return !strings.ContainsAny(name, " =") && (len(parts) > 1 || ids.LooksLikeID(name)) && isWords(name)
	}
	files = !slices.ContainsFunc(names, func(name string) bool {
		return !ids.IsArtFile(name) || len(strings.Fields(name)) > 2 || readsAsTask(name)
	})
	return files, !slices.ContainsFunc(names, func(name string) bool { return !isWord(name) || strings.HasSuffix(name, "/") })
}

// isLabel matches an item such as "**Size:** 32x32", which describes something.
func isLabel(row *table.Row) bool {
	m := meanings[headerKey(strings.TrimSuffix(row.Cell(0).Text, ":"))]
	return m.field != "" && row.Cell(2).Text != "" || row.Cell(0).Lead > 0 && strings.HasSuffix(row.Cell(0).Text[:row.Cell(0).Lead], ":")
}

// skipsItem reports whether a row is an item of a list that is no prop.
func (s *section) skipsItem(i int) bool { return s.items != nil && !s.items[i] }

// mayBeProp reports whether someone could have meant a skipped bullet as a prop. The others are prose, and are skipped without a remark.
func (s *section) mayBeProp(i int) bool {
	text := s.idText(i)
	row := &s.table.Rows[i]
	if strings.HasPrefix(text, "`") {
		return true
	}
	return !row.Nested && !isLabel(row) && isShortName(text) && !taskStart().MatchString(text) && !s.underGuidance()
}

var artFileInText = lazy.Regexp(`(?i)(?:\]\(|src="|://)?[^\s"'(),;|\[\]=*` + "`" + `]+\.(?:png|webp|gif|jpe?g|svg|tga|aseprite|ase|psd)\b`)

// checkProse reports the pictures that a Markdown file names outside its tables and lists, if the order does not have them.
func (r *reader) checkProse(f *orderFile) {
	var at Pos
	var missed []string
	seen := map[string]bool{}
	for line, text := range f.Lines() {
		if f.usedLines[line] || !strings.Contains(text, ".") {
			continue
		}
		for _, name := range artFileInText().FindAllString(text, -1) {
			id, err := ids.ID(name, r.PathIDs)
			isLink := strings.HasPrefix(name, "](") || strings.HasPrefix(name, `src="`) || strings.Contains(name, "://")
			if err != nil || isLink || strings.ContainsAny(name, "<>{}") || r.byKey[Fold(id)] != nil || seen[id] {
				continue
			}
			seen[id] = true
			missed = append(missed, path.Base(name))
			at = cmp.Or(at, Pos{File: f.Name, Line: line})
		}
	}
	if missed != nil {
		r.skip(len(missed), diag.Note, at, "skipped the pictures that are named only in the text: %s", diag.Some(missed)).
			Hintf("to order one, start a list item with [ ] and its name")
	}
}
