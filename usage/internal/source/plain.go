package source

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// piece is a part of a line, between separators.
type piece struct {
	text   string
	offset int
	quoted bool
	// key is what the piece is a value of, unless it is a key itself.
	key   string
	isKey bool
}

// plainReader reads text of which nothing is known: keys with values, lists, S-expressions, and commands with their words.
type plainReader struct {
	*file
	at     int
	pieces []piece
	// key is the one that values now belong to, and outerKeys are those that were in force where each open bracket began.
	key       string
	outerKeys []string
	// keyed is set if the line starts with a key, as in image=oak or image: oak.
	keyed bool
	// startedInside is set if the line began within brackets.
	startedInside    bool
	lines, sentences int
}

func readPlain(f *file) error {
	r := plainReader{file: f}
	for r.at < len(r.text) {
		r.cutLine()
		r.addLine()
	}
	// A file of notes is mostly sentences. Its other lines are then headings and lists.
	if ext := extension(f.name); (ext == "" || ext == ".txt") && 2*r.sentences >= r.lines && r.sentences > 0 {
		return Prose
	}
	return nil
}

// cutLine reads the next line into pieces, and adds its comments.
func (r *plainReader) cutLine() {
	r.pieces = r.pieces[:0]
	r.keyed = false
	r.startedInside = len(r.outerKeys) > 0
	if !r.startedInside {
		r.key = ""
	}
	start := r.at
	for r.at < len(r.text) && r.text[r.at] != '\n' {
		here := r.at
		if end := r.commentEnd(); end > here {
			r.cut(start, here)
			r.addComment(here, end)
			r.at = end
		} else if end := r.quoteEnd(); end > here {
			r.cut(start, here)
			r.pieces = append(r.pieces, piece{text: strings.ReplaceAll(r.text[here+1:end-1], `\\`, `\`), offset: here, quoted: true, key: r.key})
			r.at = end
		} else if r.isSeparator() {
			r.cut(start, here)
			r.separate()
		} else {
			r.at += r.wordPartLength()
			continue
		}
		start = r.at
	}
	r.cut(start, r.at)
	r.at++
}

// cut adds a piece without quotes. The first word after an opening bracket is the key of what follows, as in (image oak).
func (r *plainReader) cut(start, end int) {
	text := strings.TrimLeft(r.text[start:end], " ")
	offset := end - len(text)
	text = strings.TrimRight(text, " ")
	if text == "" {
		return
	}
	first, _, hasMore := strings.Cut(text, " ")
	isCommand := len(r.pieces) == 0 && len(r.outerKeys) == 0 && (hasMore || end < len(r.text) && r.text[end] == '"')
	isHead := start > 0 && r.text[start-1] == '(' && (hasMore || r.text[end-1] == ' ')
	if isCommand || isHead {
		r.key = first
	}
	r.pieces = append(r.pieces, piece{text: text, offset: offset, key: r.key})
}

func (r *plainReader) isSeparator() bool {
	c := r.text[r.at]
	// A colon is also part of res://art and of c:\art.
	if c == ':' {
		return !strings.HasPrefix(r.text[r.at:], "://") && !strings.HasPrefix(r.text[r.at:], `:\`)
	}
	return strings.IndexByte("=,;|\t()[]{}<>", c) >= 0 && r.wordPartLength() == 1
}

// wordPartLength returns the length of a hole such as {kind} that is part of a word here, and otherwise 1.
func (r *plainReader) wordPartLength() int {
	const longest = 40
	if r.text[r.at] != '{' || r.at == 0 || !strings.ContainsRune("_-/$", rune(r.text[r.at-1])) {
		return 1
	}
	ahead := r.text[r.at:min(r.at+longest, len(r.text))]
	if end := strings.IndexAny(ahead, "} \n"); end > 0 && ahead[end] == '}' {
		return end + 1
	}
	return 1
}

// separate takes in a separator.
func (r *plainReader) separate() {
	last := len(r.pieces) - 1
	switch c := r.text[r.at]; {
	case (c == '=' || c == ':') && last >= 0 && !isRemark(r.key):
		name := r.pieces[last].text
		r.key = name[strings.LastIndexByte(name, ' ')+1:]
		r.pieces[last].key = r.key
		r.pieces[last].isKey = r.key == name && !r.pieces[last].quoted
		r.keyed = r.keyed || last == 0 && r.key == name && (c == '=' || !isTitleWord(name))
	case c == '(':
		r.outerKeys = append(r.outerKeys, r.key)
	case c == ')' && len(r.outerKeys) > 0:
		r.key = r.outerKeys[len(r.outerKeys)-1]
		r.outerKeys = r.outerKeys[:len(r.outerKeys)-1]
	}
	r.at++
}

var (
	lineComments  = []string{"#", "//", ";", "-- "}
	blockComments = [][2]string{{"/*", "*/"}, {"<!--", "-->"}, {"#|", "|#"}}
)

// commentEnd returns the end of a comment that starts here, or 0. A comment starts a word, since its marks are also found in values.
func (r *plainReader) commentEnd() int {
	rest := r.text[r.at:]
	if strings.IndexByte("#/;-<", rest[0]) < 0 || r.at > 0 && strings.IndexByte(" \t\n)", r.text[r.at-1]) < 0 {
		return 0
	}
	for _, marks := range blockComments {
		if strings.HasPrefix(rest, marks[0]) {
			return r.endOf(marks[1], r.at+len(marks[0]))
		}
	}
	for _, start := range lineComments {
		if strings.HasPrefix(rest, start) {
			return r.lineEnd(r.at)
		}
	}
	return 0
}

// quoteEnd returns the end of a string that starts here and ends on this line, or 0. An apostrophe starts none.
func (r *plainReader) quoteEnd() int {
	const longest = 4096
	quote := r.text[r.at]
	if quote != '"' && quote != '\'' || quote == '\'' && r.at > 0 && isWordByte(r.text[r.at-1]) {
		return 0
	}
	for end := r.at + 1; end < min(len(r.text), r.at+longest) && r.text[end] != '\n'; end++ {
		switch r.text[end] {
		case '\\':
			end++
		case quote:
			// In Lisp's 'oak 'elm, each quote stands before a word.
			if quote == '\'' && end+1 < len(r.text) && (isWordByte(r.text[end+1]) || r.text[end+1] == '(') {
				return 0
			}
			return end + 1
		}
	}
	return 0
}

func (r *plainReader) addLine() {
	if len(r.pieces) == 0 {
		return
	}
	isSentence := isSentence(r.pieces)
	r.lines++
	if isSentence && !r.keyed {
		r.sentences++
	}
	if isSentence || r.keyed && !r.startedInside { // its brackets need not be closed
		r.outerKeys = r.outerKeys[:0]
	}
	for i, p := range r.pieces {
		isFile := (r.keyed || !isSentence) && IsPicture(p.text) && !strings.Contains(p.text, " ")
		switch {
		case isRemark(p.key):
			r.add(p.text, p.offset, InComment)
		case (isSentence || textKeys[strings.ToLower(p.key)]) && !isFile:
			r.add(p.text, p.offset, inProse)
		case p.isKey && !r.keyIsName(i):
			r.add(p.text, p.offset, "a key")
		default:
			r.addPiece(p)
		}
	}
}

// textKeys are those whose values are shown to the player.
var textKeys = wordSet("text title label caption tooltip message flavor flavour")

// keyIsName reports whether the key at i could be a sprite's name, and not a word of the file's format: it is a path,
// or has only a number, as a weight does. In an INI file any key counts.
func (r *plainReader) keyIsName(i int) bool {
	if ext := extension(r.name); ext == ".ini" || ext == ".cfg" || strings.Contains(r.pieces[i].text, "/") || IsPicture(r.pieces[i].text) {
		return true
	}
	values := r.pieces[i+1:]
	isAlone := len(values) == 1 || len(values) > 1 && values[1].isKey
	return isAlone && strings.Trim(values[0].text, "0123456789.%") == ""
}

// addPiece adds a piece whole, since an id may have spaces, and then its words.
func (r *plainReader) addPiece(p piece) {
	r.addValue(p.key, p.text, p.offset)
	if p.quoted || !strings.Contains(p.text, " ") || r.keyed && IsPicture(p.text) && strings.Count(p.text, ".") == 1 {
		return
	}
	offset := p.offset
	for word := range strings.SplitSeq(p.text, " ") {
		// The words of a title, such as Old Oak Inn, are no names.
		if !isTitleWord(word) {
			r.addValue(p.key, word, offset)
		}
		offset += len(word) + 1
	}
}

// addValue adds a value of a key, or the key itself.
func (r *plainReader) addValue(key, value string, offset int) {
	if value == key {
		key = ""
	}
	r.addTo(Slot{Key: key}, strings.TrimPrefix(value, "'"), offset, "")
}

// isTitleWord reports whether a word is a capital and then small letters.
func isTitleWord(word string) bool {
	first, size := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(first) && !strings.ContainsFunc(word[size:], func(r rune) bool { return !unicode.IsLower(r) })
}

// smallWords are found in English sentences, and seldom in a game's commands.
var smallWords = wordSet("the an is are was were be been has have had will would should could can may need needs " +
	"we you he she they it its our your my his her their this that these those of but because please")

// isSmallWord also takes words such as it's and don't.
func isSmallWord(word string) bool {
	return smallWords[strings.ToLower(word)] || strings.ContainsAny(strings.Trim(word, "'"), "'’")
}

// isSentence reports whether the pieces without quotes read as a sentence: they end as one does, or have its small words,
// or are many plain words after a capital.
func isSentence(pieces []piece) bool {
	var words, plainRun, longestRun int
	var last string
	hasSmallWord := false
	for _, p := range pieces {
		if p.quoted || !strings.Contains(p.text, " ") && !strings.HasSuffix(p.text, ".") {
			continue
		}
		for word := range strings.FieldsSeq(p.text) {
			isPlain := !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) })
			hasSmallWord = hasSmallWord || isSmallWord(word) || strings.EqualFold(last, "a") && isPlain && len(word) > 2
			if isPlain && (plainRun > 0 || isTitleWord(word)) {
				plainRun++
			} else {
				plainRun = 0
			}
			longestRun = max(longestRun, plainRun)
			last = word
			words++
		}
	}
	const manyWords = 5
	return words >= 2 && (hasSmallWord || endsSentence(last) || longestRun >= manyWords)
}

func endsSentence(word string) bool {
	bare := strings.TrimRight(word, ".!?")
	r, _ := utf8.DecodeLastRuneInString(bare)
	return bare != word && unicode.IsLetter(r)
}
