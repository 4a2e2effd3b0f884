// Package ids reads the ways in which people write prop ids in a cell: lists, braces, ranges and file names.
package ids

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/propmaster/propmaster/internal/lazy"
)

// maxName is the longest name with its braces. It bounds the work of expanding them.
const maxName = 4096

// Split returns the names that a cell lists, with their braces and ranges still to expand. If the cell has
// code spans, in backticks, only those are names.
func Split(cell string) ([]string, error) {
	if !strings.ContainsAny(cell, "` ,;\n.…") {
		return []string{cell}, nil
	}
	parts := strings.Split(cell, "`")
	if len(parts) < 3 {
		return splitPlain(cell)
	}
	var names []string
	for i := 1; i < len(parts)-1; i += 2 {
		listed, err := splitPlain(parts[i])
		if err != nil {
			return nil, err
		}
		if len(names) > 0 && len(listed) == 1 && rangeBetweenSpans().MatchString(parts[i-1]) {
			run, ok := through(names[len(names)-1], listed[0])
			if !ok {
				return nil, notARange(names[len(names)-1], listed[0])
			}
			names = names[:len(names)-1]
			listed[0] = run
		}
		names = append(names, listed...)
	}
	return names, nil
}

var (
	rangeBetweenSpans = lazy.Regexp(`(?i)^\s*(through|thru|to|\.\.\.?|…|[-–—])\s*$`)
	rangeInText       = lazy.Regexp(`(?i)^(.*\d\S*?)(\s+(?:through|thru|to|[-–—])\s+|\s*(?:\.\.\.?|…)\s*)(.*\d\S*)$`)
	remark            = lazy.Regexp(`^(\S*[_./]\S*)\s+\(.*\)$`)
	listWord          = lazy.Regexp(`\s+[/&+]\s+|\s+and\s+|\s+`)
)

func notARange(first, last string) error {
	return fmt.Errorf("cannot count from %q to %q; the ends of a range differ only in a number", first, last)
}

func splitPlain(text string) ([]string, error) {
	var names []string
	for _, item := range listItems(text) {
		// Most are one word, and need none of the patterns.
		if item != "" && !strings.Contains(item, " ") && (strings.Contains(item, "{") || !strings.ContainsAny(item, ".…")) {
			names = append(names, item)
			continue
		}
		item = remark().ReplaceAllString(item, "$1")
		if m := rangeInText().FindStringSubmatch(item); m != nil && !strings.Contains(item, "{") {
			if run, ok := through(m[1], m[3]); ok {
				item = run
			} else if strings.Contains(m[2], "thr") {
				return nil, notARange(m[1], m[3])
			}
		}
		// "a.png b.png" and "oak_s / oak_e" are lists; "Salt and Pepper" is a name.
		words := listWord().Split(item, -1)
		if len(words) > 1 && !slices.ContainsFunc(words, isPlainWord) && !strings.Contains(item, "{") {
			names = append(names, words...)
		} else if item != "" {
			names = append(names, splitSlashes(item)...)
		}
	}
	return names, nil
}

func isPlainWord(word string) bool {
	return !strings.Contains(word, "_") && dropExtension(word) == word
}

func splitSlashes(item string) []string {
	if strings.Contains(item, "{") {
		return []string{item}
	}
	if open := strings.IndexByte(item, '('); open >= 0 && !strings.Contains(item[:open], " / ") && strings.HasSuffix(item, ")") && strings.Count(item, "(") == 1 {
		return []string{item} // "Signpost (east / west)" is one name
	}
	return strings.Split(item, " / ")
}

// listItems cuts a list at its commas, but leaves "Barrel, large" whole: that is one name, turned round.
func listItems(text string) []string {
	var items []string
	for _, line := range splitOutside(text, ";\n") {
		parts := splitOutside(line, ",")
		if len(parts) > 1 && startsWith(parts[0], unicode.IsUpper) && startsWith(parts[1], unicode.IsLower) && isPlainWord(line) {
			parts = []string{line}
		}
		items = append(items, parts...)
	}
	return items
}

func startsWith(text string, is func(rune) bool) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return is(r)
}

// splitOutside cuts text at the separators that stand outside all brackets.
func splitOutside(text, separators string) []string {
	var parts []string
	depth := 0
	start := 0
	for i, r := range text {
		switch {
		case r == '{' || r == '(':
			depth++
		case r == '}' || r == ')':
			depth--
		case depth <= 0 && strings.ContainsRune(separators, r):
			parts = append(parts, strings.TrimSpace(text[start:i]))
			start = i + 1
		}
	}
	return append(parts, strings.TrimSpace(text[start:]))
}

// Read returns every name that a cell stands for, spelt out, but still with its folder and extension.
func Read(cell string) ([]string, error) {
	listed, err := Split(cell)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, name := range listed {
		if len(name) > maxName {
			return nil, errors.New("this is too long for an id")
		}
		if strings.ContainsAny(name, "<>*?") || strings.Contains(name, "%s") || strings.Contains(name, "%d") {
			return nil, ErrTemplate
		}
		spelt, err := Expand(name)
		if err != nil {
			return nil, err
		}
		names = append(names, spelt...)
		if len(names) > MaxPerCell {
			return nil, errTooMany
		}
	}
	return names, nil
}

var (
	artExtensions = strings.Fields(`.png .apng .jpg .jpeg .gif .webp .bmp .tga .tif .tiff .svg .dds .ktx .ase .aseprite .psd .kra
		.xcf .blend .glb .gltf .fbx .obj .vox .tres .tscn .prefab`)
	otherExtensions = strings.Fields(`.md .txt .pdf .doc .docx .csv .xlsx .json .yaml .yml .toml .xml .html .js .ts .py .go .rs .cs
		.cpp .lua .gd .sh .wav .ogg .mp3 .flac .ttf .otf`)
)

func dropExtension(name string) string {
	if ext := path.Ext(name); slices.Contains(artExtensions, strings.ToLower(ext)) {
		return strings.TrimSuffix(name, ext)
	}
	return name
}

// IsArtFile reports whether a name ends in the extension of a picture or a model.
func IsArtFile(name string) bool { return dropExtension(name) != name && dropExtension(name) != "" }

// LooksLikeID reports whether text is written as a file name or an identifier, and not as words.
func LooksLikeID(text string) bool {
	return strings.Contains(text, "`") || !isPlainWord(text) && !isPlainWord(strings.Fields(text)[0])
}

// ErrNotArt says that a name is that of a document, a sound or some code.
var ErrNotArt = errors.New("it names a file that is no sprite")

// ID returns the id that a name stands for: its stem or, with keepPath, its path without the extension.
func ID(name string, keepPath bool) (string, error) {
	if slices.Contains(otherExtensions, strings.ToLower(path.Ext(name))) {
		return "", ErrNotArt
	}
	id := strings.TrimPrefix(dropExtension(strings.ReplaceAll(name, `\`, "/")), "./")
	if !keepPath {
		id = id[strings.LastIndexByte(id, '/')+1:]
	}
	id = strings.TrimSpace(id)
	const longestFileName = 250
	for part := range strings.SplitSeq(id, "/") {
		if strings.Trim(part, ".") == "" || len(part) > longestFileName || strings.ContainsFunc(part, unicode.IsControl) {
			return "", fmt.Errorf("%q cannot be the name of a sprite's file", name)
		}
	}
	return id, nil
}

// Rename returns a name, with its folder and extension, for another id.
func Rename(name, id string, keepPath bool) string {
	folder := ""
	if !keepPath {
		folder = name[:strings.LastIndexAny(name, `/\`)+1]
	}
	return folder + id + name[len(dropExtension(name)):]
}
