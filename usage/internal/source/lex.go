package source

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// language is as much of a syntax as it takes to tell strings from comments.
type language struct {
	// line starts a comment. block opens and closes one.
	line   []string
	block  [2]string
	nests  bool
	quotes string
	// triples may be tripled to span lines, and long quotes span them as they are.
	triples, long string
	// special reads what is peculiar to the language, if it is next, and reports whether it did.
	special func(*lexer) bool
	// joiner is the operator that joins strings. If abuts is set, strings side by side join too.
	joiner string
	abuts  bool
	// unquoted says that a word without quotes is a value too, as in TOML.
	unquoted bool
	// hole opens and closes what a string fills in, as \( and ) do in Swift. If dollars is set, $name is filled in too.
	hole    [2]string
	dollars bool
	// inlineDirectives is set if #if may stand within a line, as in Haxe.
	inlineDirectives bool
	// symbol returns the sprite that a word stands for, as oak does in R.drawable.oak, or "".
	symbol func(ts tokens, i int) string
}

var (
	slashes      = []string{"//"}
	stars        = [2]string{"/*", "*/"}
	dollarBraces = [2]string{"${", "}"}

	rust         = &language{line: slashes, block: stars, nests: true, quotes: `"`, long: `"`, special: (*lexer).rust, joiner: "+"}
	golang       = &language{line: slashes, block: stars, quotes: `"`, special: (*lexer).golang, joiner: "+"}
	cSharp       = &language{line: slashes, block: stars, quotes: `"`, triples: `"`, special: (*lexer).cSharp, joiner: "+"}
	cPlusPlus    = &language{block: stars, quotes: `"`, special: (*lexer).cPlusPlus, joiner: "+", abuts: true}
	python       = &language{line: []string{"#"}, quotes: `"'`, triples: `"'`, special: (*lexer).python, joiner: "+", abuts: true}
	javaScript   = &language{line: slashes, block: stars, quotes: `"'`, special: (*lexer).javaScript, joiner: "+"}
	lua          = &language{line: []string{"--"}, quotes: `"'`, special: (*lexer).lua, joiner: ".."}
	java         = &language{line: slashes, block: stars, quotes: `"`, triples: `"`, special: (*lexer).char, joiner: "+", symbol: androidResource}
	kotlin       = &language{line: slashes, block: stars, nests: true, quotes: `"`, triples: `"`, special: (*lexer).char, joiner: "+", hole: dollarBraces, dollars: true, symbol: androidResource}
	haxe         = &language{line: slashes, block: stars, quotes: `"'`, long: `"'`, special: (*lexer).haxe, joiner: "+", hole: dollarBraces, dollars: true, symbol: haxeResource, inlineDirectives: true}
	swift        = &language{line: slashes, block: stars, nests: true, quotes: `"`, triples: `"`, special: (*lexer).swift, joiner: "+", hole: [2]string{`\(`, ")"}, symbol: swiftResource}
	gameMaker    = &language{line: slashes, block: stars, quotes: `"'`, special: (*lexer).gameMaker, joiner: "+", symbol: gameMakerAsset}
	ruby         = &language{line: []string{"#"}, quotes: `"'`, joiner: "+", hole: [2]string{"#{", "}"}}
	likeC        = &language{line: slashes, block: stars, quotes: `"`, special: (*lexer).char, joiner: "+"}
	sql          = &language{line: []string{"--"}, block: stars, quotes: `"'`, long: `'`, special: (*lexer).sql, joiner: "||"}
	css          = &language{block: stars, quotes: `"'`, special: (*lexer).css}
	jsonish      = &language{line: slashes, block: stars, quotes: `"'`, unquoted: true}
	toml         = &language{line: []string{"#"}, quotes: `"`, triples: `"`, special: (*lexer).toml, unquoted: true}
	godot        = &language{line: []string{";", "#"}, quotes: `"`, long: `"`}
	yamlComments = &language{special: (*lexer).yaml}
)

type tokenKind uint8

const (
	mark tokenKind = iota
	word
	literal
)

type token struct {
	kind tokenKind
	// nesting is 1 for a bracket that opens, and -1 for one that closes.
	nesting int8
	// text is a literal's value.
	text       string
	start, end int
}

func (t *token) is(text string) bool { return t.text == text && t.kind != literal }

func (t *token) isAny(texts ...string) bool {
	return t.kind != literal && slices.Contains(texts, t.text)
}

func (t *token) opens() bool { return t.nesting > 0 }

func (t *token) closes() bool { return t.nesting < 0 }

var nestings = [256]int8{'(': 1, '[': 1, '{': 1, ')': -1, ']': -1, '}': -1}

// byteSet tells at once whether it has a byte.
type byteSet [256]bool

func bytesOf(text string) *byteSet {
	var set byteSet
	for i := range len(text) {
		set[text[i]] = true
	}
	return &set
}

var (
	// plainMarks start no string and no comment in any language. A word may start one only if one of prefixEnds follows it.
	plainMarks = bytesOf("(){}],:=+*&!?%^>")
	prefixEnds = bytesOf("\"'#(")
	wordBytes  = func() (set byteSet) {
		for c := range set {
			set[c] = c >= utf8.RuneSelf || c == '_' || unicode.IsLetter(rune(c)) || unicode.IsDigit(rune(c))
		}
		return set
	}()
)

type lexer struct {
	*language
	*file
	at     int
	tokens []token
	// brackets counts those that are open.
	brackets int
	// unclosed is where the last search for a closing mark failed. Not looking again keeps the time linear.
	unclosed map[string]int
	// decided has an entry for each #if that is open. It is set once a branch has come that is always taken.
	decided []bool
	// elements counts those of JSX that are open. noJSX is set once a < has turned out to open none.
	elements int
	noJSX    bool
}

// lex reads a file from an offset on. It adds the comments to the file, and returns all else.
func (lang *language) lex(f *file, from int) []token {
	l := &lexer{language: lang, file: f, at: from, tokens: f.tokenRoom[:0]}
	for l.at < len(l.text) {
		l.step()
	}
	f.tokenRoom = l.tokens
	return l.tokens
}

// step reads the spaces that are next, and then one token or one comment.
func (l *lexer) step() {
	text := l.text
	start := l.at
	for start < len(text) && text[start] <= ' ' {
		start++
	}
	l.at = start
	if start == len(text) {
		return
	}
	end := start
	for end < len(text) && l.inWord(text[end]) {
		end++
	}
	isWord := end > start
	// Most tokens are plain words and marks, which need none of the language's own rules.
	isPlain := plainMarks[text[start]] || isWord && (end == len(text) || !prefixEnds[text[end]])
	switch {
	case !isPlain && (l.special != nil && l.special(l) || l.comment() || l.quoted(0, false)):
	case isWord:
		l.emit(word, text[start:end], end)
	case len(l.joiner) > 1 && l.next(l.joiner):
		l.emit(mark, l.joiner, start+len(l.joiner))
	default:
		l.emit(mark, text[start:start+1], start+1)
	}
}

func (l *lexer) inWord(c byte) bool { return isWordByte(c) || l.unquoted && c == '-' }

func isWordByte(c byte) bool { return wordBytes[c] }

func (l *lexer) rest() string          { return l.text[l.at:] }
func (l *lexer) next(text string) bool { return strings.HasPrefix(l.rest(), text) }

func (l *lexer) emit(kind tokenKind, text string, end int) {
	var nesting int8
	if kind == mark {
		nesting = nestings[text[0]]
	}
	l.brackets += int(nesting)
	l.tokens = append(l.tokens, token{kind, nesting, text, l.at, end})
	l.at = end
}

// skipComment skips a comment that ends at an offset.
func (l *lexer) skipComment(end int) bool {
	end = min(end, len(l.text))
	l.addComment(l.at, end)
	l.at = end
	return true
}

func (l *lexer) comment() bool {
	for _, start := range l.line {
		if l.next(start) {
			return l.skipComment(l.find("\n", l.at))
		}
	}
	if l.block[0] == "" || !l.next(l.block[0]) {
		return false
	}
	end := l.at + 2
	for depth := 1; depth > 0 && end < len(l.text); end++ {
		if strings.HasPrefix(l.text[end:], l.block[1]) {
			depth--
			end++
		} else if l.nests && strings.HasPrefix(l.text[end:], l.block[0]) {
			depth++
			end++
		}
	}
	return l.skipComment(end)
}

// quoted reads a string that starts after a prefix. In one that interpolates, braces may hold more strings.
// A quote that is never closed, such as an apostrophe in JSX, starts no string.
func (l *lexer) quoted(prefix int, interpolates bool) bool {
	start := l.at + prefix
	if start >= len(l.text) || strings.IndexByte(l.quotes, l.text[start]) < 0 {
		return false
	}
	quote := l.text[start : start+1]
	spans := strings.Contains(l.long, quote)
	if triple := quote + quote + quote; strings.Contains(l.triples, quote) && strings.HasPrefix(l.text[start:], triple) {
		quote = triple
		spans = true
	}
	start += len(quote)
	end := max(start, l.unclosed[quote])
	depth := 0
	for searching := end == start; searching && end < len(l.text) && (spans || l.text[end] != '\n'); end++ {
		switch c := l.text[end]; {
		case isWordByte(c) || c == ' ':
		case l.holeLength(l.text[end:]) > 0:
			end += l.holeLength(l.text[end:]) - 1
		case c == '\\':
			end++
		case depth == 0 && strings.HasPrefix(l.text[end:], quote):
			l.emit(literal, unescape(l.markHoles(l.text[start:end])), end+len(quote))
			return true
		case interpolates && depth == 0 && strings.HasPrefix(l.text[end:], "{{"):
			end++
		case interpolates && c == '{':
			depth++
		case c == '}' && depth > 0:
			depth--
		}
	}
	if l.unclosed == nil {
		l.unclosed = map[string]int{}
	}
	l.unclosed[quote] = end
	return false
}

// holeLength returns the length of what a string fills in at the start of a text, or 0.
func (lang *language) holeLength(text string) int {
	opening := lang.hole[0]
	if opening == "" || text[0] != opening[0] {
		return 0
	}
	if !strings.HasPrefix(text, opening) {
		end := 1
		for lang.dollars && end < len(text) && isWordByte(text[end]) {
			end++
		}
		if end == 1 {
			return 0
		}
		return end
	}
	return bracketed(text, opening[len(opening)-1], lang.hole[1][0])
}

// markHoles writes {} for each part that a string fills in.
func (lang *language) markHoles(text string) string {
	if lang.hole[0] == "" || !strings.Contains(text, lang.hole[0][:1]) {
		return text
	}
	var marked strings.Builder
	for text != "" {
		length := lang.holeLength(text)
		if length > 0 {
			marked.WriteString("{}")
		} else {
			marked.WriteByte(text[0])
		}
		text = text[max(length, 1):]
	}
	return marked.String()
}

// raw reads a string that has no escapes, given its opening and closing marks.
func (l *lexer) raw(opening, closing string) bool {
	end := l.find(closing, l.at+len(opening))
	l.emit(literal, l.text[l.at+len(opening):end], min(end+len(closing), len(l.text)))
	return true
}

// prefix returns the length of a string's prefix here: any number of some bytes, before one of some quotes. It is -1 if there is no string.
func (l *lexer) prefix(bytes, quotes string) int {
	const longest = 256
	for end := l.at; end < min(len(l.text), l.at+longest); end++ {
		if strings.IndexByte(quotes, l.text[end]) >= 0 {
			return end - l.at
		}
		if strings.IndexByte(bytes, l.text[end]) < 0 {
			break
		}
	}
	return -1
}

// match returns the groups of a pattern that is anchored at the start, if the next byte is one that it can start with.
func (l *lexer) match(starts string, pattern func() *regexp.Regexp) []string {
	const longest = 300
	if strings.IndexByte(starts, l.text[l.at]) < 0 {
		return nil
	}
	return pattern().FindStringSubmatch(l.text[l.at:min(l.at+longest, len(l.text))])
}
