package source

import (
	"iter"
	"path"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/propmaster/propmaster/requests"
)

// Extensions of files that stand for a prop, and of files that never do, although they may share its name.
var (
	pictureExtensions  = wordSet(".png .webp .jpg .jpeg .gif .svg .bmp .avif .tga .dds .ktx .ktx2 .basis .ase .aseprite .psd")
	resourceExtensions = wordSet(".tres .res .tscn .scn .prefab .asset .tx .tj .glb .gltf")
	otherExtensions    = wordSet(".wav .ogg .mp3 .flac .opus .m4a .md .txt .html .css .log .import .meta .uid .shader .gdshader .glsl .wgsl .ttf .po")
	dataExtensions     = wordSet(".json .yaml .yml .toml .ron .xml")
)

func isArt(name string) bool { return IsPicture(name) || resourceExtensions[extension(name)] }

// IsPicture reports whether a file's name is that of a picture.
func IsPicture(name string) bool { return pictureExtensions[extension(name)] }

// In a name, these stand for what a format fills in.
const (
	anyText   = "\x00"
	anyNumber = "\x01"
)

// Ref is a string, taken as the name or the path of a sprite.
type Ref struct {
	// Stem is the path, folded, without its extension and without a start such as res:// or ./. It may be a pattern.
	Stem string
	// Ext is the extension, in lower case, or "".
	Ext string
	// Rooted is set if the path starts at the game's root. Joined is set if its first folder is filled in at run time.
	Rooted, Joined bool
}

// Base returns the last part of the stem.
func (r Ref) Base() string { return r.Stem[strings.LastIndexByte(r.Stem, '/')+1:] }

// Folder returns the stem without its last part, or "".
func (r Ref) Folder() string { return r.Stem[:max(strings.LastIndexByte(r.Stem, '/'), 0)] }

// IsArt reports whether the extension is that of a picture, or of a resource that shows one.
func (r Ref) IsArt() bool { return r.Ext != "" && isArt(r.Ext) }

// IsPicture reports whether the extension is that of a picture.
func (r Ref) IsPicture() bool { return r.Ext != "" && IsPicture(r.Ext) }

// Parse reads a string as a name or a path. It fails for a message, a web address, and a file that cannot be a sprite.
func Parse(text string) (ref Ref, ok bool) {
	const longest = 1024
	if len(text) > longest {
		return Ref{}, false
	}
	if isPlainName(text) {
		return Ref{Stem: strings.ToLower(text)}, text != ""
	}
	isAddress := strings.HasPrefix(text, "http") && strings.Contains(text, "://")
	if strings.IndexByte(text, '\n') >= 0 || IsPattern(text) || isAddress {
		return Ref{}, false
	}
	text = strings.ReplaceAll(markHoles(text), `\`, "/")
	stem, ok := stemOf(text)
	ref.Ext = strings.ToLower(text[len(stem):])
	// Words with spaces are a message, such as "cannot load oak/elm" or "tree %s", unless they name a picture.
	if !ok || strings.Contains(text, " ") && (!ref.IsArt() || IsPattern(stem)) {
		return Ref{}, false
	}
	if _, rest, hasScheme := strings.Cut(stem, "://"); hasScheme {
		stem = "/" + rest
	}
	// What is joined to the front of a file's name is its folder.
	if rest, cut := strings.CutPrefix(stem, anyText); cut && (strings.HasPrefix(rest, "/") || ref.Ext != "" && startsWord(rest)) {
		ref.Joined = true
		stem = strings.TrimLeft(rest, "/")
	}
	ref.Rooted = strings.HasPrefix(stem, "/")
	ref.Stem = requests.Fold(strings.TrimPrefix(strings.TrimLeft(stem, "/"), "./"))
	return ref, ref.Stem != ""
}

// isPlainName reports whether a text has only the letters, digits and underscores of ASCII, as most names do.
func isPlainName(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf || !isWordByte(text[i]) {
			return false
		}
	}
	return true
}

// Pictures yields the paths of pictures that are part of a longer string, as in [img]oak.png[/img] and oak.png?v=2.
func Pictures(text string) iter.Seq[string] {
	const marks = "[]()<>\"'=,;|~?#\n"
	return func(yield func(string) bool) {
		if !strings.Contains(text, ".") || !strings.ContainsAny(text, marks) || strings.HasPrefix(text, "http") {
			return
		}
		for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(marks, r) }) {
			part = strings.TrimSpace(part)
			isWhole := !strings.Contains(part, " ") && strings.Count(part, "{") == strings.Count(part, "}")
			if IsPicture(part) && isWhole && part != path.Ext(part) && !yield(part) {
				return
			}
		}
	}
}

// Endings yields a path, and then what is left as each of its first folders is taken off.
func Endings(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		more := true
		for more && yield(name) {
			_, name, more = strings.Cut(name, "/")
		}
	}
}

// stemOf takes the extension off, unless it shows that the file is no prop's.
func stemOf(name string) (stem string, ok bool) {
	ext := extension(name)
	stem = strings.TrimSuffix(name, path.Ext(name))
	switch {
	case ext == "":
		return name, true
	case isArt(ext), ext == "."+anyText, dataExtensions[ext] && strings.Contains(name, "/"):
		return stem, true
	case readers[ext] != nil, otherExtensions[ext]:
		return "", false
	case strings.Contains(name, "/"):
		return stem, true
	}
	return name, true // such as the key oak.description
}

func startsWord(s string) bool {
	r, _ := utf8.DecodeRuneInString(s)
	return unicode.IsLetter(r)
}

// IsPattern reports whether a name has holes in it.
func IsPattern(name string) bool {
	for i := range len(name) {
		if name[i] <= anyNumber[0] {
			return true
		}
	}
	return false
}

// Pattern is a name with holes in it.
type Pattern struct {
	// Prefix starts every id that matches, and Longest is in every one.
	Prefix, Longest string

	name            string
	compiled, loose *regexp.Regexp
}

// NewPattern returns nil for a name such as "%s_%s" or "{}_x", which says too little to prove anything.
func NewPattern(name string) *Pattern {
	const fewestLetters = 3
	p := &Pattern{name: name, Prefix: name[:strings.IndexAny(name, anyText+anyNumber)]}
	letters := 0
	for part := range strings.FieldsFuncSeq(name, isHole) {
		if len(part) > len(p.Longest) {
			p.Longest = part
		}
		for run := range strings.FieldsFuncSeq(part, func(r rune) bool { return !unicode.IsLetter(r) }) {
			letters = max(letters, len(run))
		}
	}
	if letters < fewestLetters || !utf8.ValidString(name) {
		return nil
	}
	return p
}

// hump stands between the words of an id in camel case.
const hump = "\x02"

// Words returns an id folded, with a mark wherever a capital starts a word, as in pineTallA or rockXLarge.
func Words(id string) string {
	var marked strings.Builder
	runes := []rune(id)
	for i, r := range runes {
		if i > 0 && unicode.IsUpper(r) && (unicode.IsLower(runes[i-1]) || unicode.IsUpper(runes[i-1]) && i+1 < len(runes) && unicode.IsLower(runes[i+1])) {
			marked.WriteString(hump)
		}
		marked.WriteRune(r)
	}
	return requests.Fold(marked.String())
}

// Matches reports whether a folded id fits, given with its Words. A hole never splits a word, so rock{} fits
// rock_2 and rockLarge, and not rocket.
func (p *Pattern) Matches(id, words string) bool {
	if !strings.Contains(id, p.Longest) {
		return false
	}
	if p.compiled == nil {
		p.compiled = regexp.MustCompile(p.expression())
	}
	return p.compiled.MatchString(words)
}

// Splits reports whether a folded id would fit if a hole could be any part of a word.
func (p *Pattern) Splits(id string) bool {
	if !strings.Contains(id, p.Longest) {
		return false
	}
	if p.loose == nil {
		p.loose = regexp.MustCompile("^" + strings.NewReplacer(anyText, `[^/]+`, anyNumber, `\d+`).Replace(regexp.QuoteMeta(p.name)) + "$")
	}
	return p.loose.MatchString(id)
}

// Literals returns what a string spells out between its holes, less a path's folders and extension.
func Literals(text string) []string {
	stem, _ := stemOf(strings.ReplaceAll(markHoles(text), `\`, "/"))
	return strings.FieldsFunc(stem[strings.LastIndexByte(stem, '/')+1:], isHole)
}

func isHole(r rune) bool { return r == rune(anyText[0]) || r == rune(anyNumber[0]) }

func (p *Pattern) expression() string {
	const gap = `[^\pL/]`
	expression := "^"
	runes := []rune(p.name)
	for i, r := range runes {
		after := i > 0 && unicode.IsLetter(runes[i-1])
		before := i+1 < len(runes) && unicode.IsLetter(runes[i+1])
		switch {
		case string(r) == anyNumber:
			expression += `\d+`
		case string(r) != anyText && after:
			expression += hump + "?" + regexp.QuoteMeta(string(r))
		case string(r) != anyText:
			expression += regexp.QuoteMeta(string(r))
		case after && before:
			expression += `(?:` + gap + `(?:[^/]*` + gap + `)?)?`
		case after:
			expression += `(?:` + gap + `[^/]*)?`
		case before:
			expression += `(?:[^/]*` + gap + `)?`
		default:
			expression += `[^/]+`
		}
	}
	return expression + "$"
}
