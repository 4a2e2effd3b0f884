package source

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/propmaster/propmaster/internal/lazy"
	"github.com/propmaster/propmaster/requests"
)

// Extensions of files that stand for a prop, and of files that never do, although they may share its name.
var (
	artExtensions   = strings.Fields(".png .webp .jpg .jpeg .gif .svg .tga .dds .ktx .ktx2 .basis .ase .aseprite .psd .tres .res .tscn .scn .prefab .asset .tx .tj .glb .gltf")
	otherExtensions = strings.Fields(".wav .ogg .mp3 .flac .opus .m4a .md .txt .html .css .log .import .meta .uid .shader .gdshader .glsl .wgsl .ttf .po")
	dataExtensions  = strings.Fields(".json .yaml .yml .toml .ron .xml")
)

func isArt(name string) bool { return slices.Contains(artExtensions, extension(name)) }

// In a name, these stand for what a format fills in.
const (
	anyText   = "\x00"
	anyNumber = "\x01"
)

var (
	// hole finds ${kind}, {kind}, {}, {0:02}, %s, %02d and %(kind)s.
	hole       = lazy.Regexp(`\$?\{(?:[^{}]|\{[^{}]*\})*\}|%(?:\(\w+\)|\d+\$|\[\d+\])?[-+0#]*\d*(?:\.\d+)?(?:ll|l|z)?[sdiuvxX]`)
	numberHole = lazy.Regexp(`^%.*[diu]$|:0?\d*d\}$|:0\d+\}$|:D\d*\}$`)
)

// Names returns the folded ids that a string could stand for, the likeliest first: itself and, if it is a path,
// its endings less the extension. Those that come from a format are for NewPattern.
func Names(text string) []string {
	const longest = 1024
	if len(text) > longest || strings.ContainsAny(text, "\n"+anyText+anyNumber) || strings.HasPrefix(text, "http") && strings.Contains(text, "://") {
		return nil
	}
	names := []string{requests.Fold(text)}
	if strings.ContainsAny(text, "{%") {
		text = hole().ReplaceAllStringFunc(text, func(h string) string {
			if numberHole().MatchString(h) {
				return anyNumber
			}
			return anyText
		})
	}
	text = strings.ReplaceAll(text, `\`, "/")
	stem, ok := stemOf(text)
	// Words with spaces are a message, such as "cannot load oak/elm" or "tree %s", unless they name a picture.
	if !ok || strings.Contains(text, " ") && (!isArt(text) || IsPattern(stem)) {
		return names
	}
	for more := true; more; _, stem, more = strings.Cut(stem, "/") {
		if name := requests.Fold(stem); name != names[0] {
			names = append(names, name)
		}
	}
	return names
}

// stemOf takes the extension off, unless it shows that the file is no prop's.
func stemOf(name string) (stem string, ok bool) {
	ext := extension(name)
	stem = strings.TrimSuffix(name, path.Ext(name))
	switch {
	case ext == "":
		return name, true
	case isArt(name), ext == "."+anyText, slices.Contains(dataExtensions, ext) && strings.Contains(name, "/"):
		// What is joined to the front of a file's name is its folder.
		if rest, cut := strings.CutPrefix(stem, anyText); cut && startsWord(rest) {
			stem = rest
		}
		return stem, true
	case Reads(name), slices.Contains(otherExtensions, ext):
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
func IsPattern(name string) bool { return strings.ContainsAny(name, anyText+anyNumber) }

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
	for part := range strings.FieldsFuncSeq(name, func(r rune) bool { return r <= 1 }) {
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
	text = strings.ReplaceAll(hole().ReplaceAllString(text, anyText), `\`, "/")
	stem, _ := stemOf(text)
	return strings.FieldsFunc(stem[strings.LastIndexByte(stem, '/')+1:], func(r rune) bool { return string(r) == anyText })
}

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
