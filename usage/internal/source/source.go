// Package source finds the strings in a game's code, data, scenes and maps, and tells those that could
// place a prop from those that only mention one.
package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/propmaster/propmaster/internal/diag"
)

const maxBytes = 64 << 20

// Text is a string or a comment.
type Text struct {
	// Value has {} wherever code joins in something that is not a literal.
	Value string
	diag.Pos
	// Inert is empty if the text could place a prop. Otherwise it says where the text is, as in "a comment".
	Inert string
	Slot
}

// Slot is what a string is given to: the key that it is a value of, or the function that it is an argument of.
type Slot struct {
	// Key is the key, or the last word of the function's name. It is empty if that is not known.
	Key string
	// Arg counts a function's arguments from 1. It is 0 for a key.
	Arg int
}

// InComment is the Inert of a comment, whose words are mentions. Other texts are taken whole.
const InComment = "a comment"

// Reasons for Scan to pass over a file.
var (
	ErrPointer = errors.New("it is a Git LFS pointer")
	ErrListing = errors.New("it lists sprites or props, and places none")
)

// file is a source being scanned.
type file struct {
	fsys       fs.FS
	name, text string
	lineStarts []int
	found      []Text
}

// readers has the reader for each extension.
var readers = map[string]func(*file) error{}

func init() {
	for extensions, read := range map[string]func(*file) error{
		".rs .ron": rust.read, ".go": golang.read, ".cs": cSharp.read, ".c .cc .cpp .cxx .h .hh .hpp .hxx .inl": cPlusPlus.read,
		".py .pyw .gd": python.read, ".js .mjs .cjs .jsx .ts .mts .cts": javaScript.read, ".lua .luau": lua.read,
		".json .jsonc .json5 .ldtk .tmj": readJSON, ".yaml .yml": readYAML, ".toml": toml.read, ".ini .cfg": ini.read,
		".csv .tsv .txt": readCells, ".xml": readXML, ".tscn .tres .escn": readScene, ".tmx": readXML, ".tsx": readTSX,
	} {
		for _, ext := range strings.Fields(extensions) {
			readers[ext] = read
		}
	}
}

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

// Reads reports whether a file's name is that of a kind which Scan knows.
func Reads(name string) bool { return readers[extension(name)] != nil }

var codeExtensions = strings.Fields(".rs .go .cs .c .cc .cpp .cxx .h .hh .hpp .hxx .inl .py .pyw .gd .js .mjs .cjs .jsx .ts .tsx .mts .cts .lua .luau")

// IsCode reports whether a source is a program, and not data, a scene or a map.
func IsCode(name string) bool {
	return slices.Contains(codeExtensions, extension(name))
}

// Scan returns a file's texts.
func Scan(fsys fs.FS, name string) ([]Text, error) {
	f, err := open(fsys, name)
	if err != nil {
		return nil, err
	}
	if !Reads(name) {
		return nil, errors.New("this kind of file is not read")
	}
	if slices.Contains(ourNames, path.Base(name)) || madeByUs().MatchString(f.text[:min(len(f.text), 1024)]) {
		return nil, ErrListing
	}
	if strings.TrimSpace(f.text) == "" { // such as the file that this very run's report is bound for
		return nil, nil
	}
	err = readers[extension(name)](f)
	return f.found, err
}

// Comments returns the comments of a YAML file.
func Comments(fsys fs.FS, name string) ([]Text, error) {
	f, err := open(fsys, name)
	if err != nil {
		return nil, err
	}
	yamlComments.lex(f)
	return f.found, nil
}

func open(fsys fs.FS, name string) (*file, error) {
	r, err := fsys.Open(name)
	if err != nil {
		return nil, errors.New(diag.Cause(err))
	}
	defer r.Close()
	data, err := io.ReadAll(io.LimitReader(r, maxBytes+1))
	switch {
	case err != nil:
		return nil, errors.New(diag.Cause(err))
	case len(data) > maxBytes:
		return nil, errors.New("it is over the limit of 64 MiB for a source")
	case bytes.HasPrefix(data, []byte("version https://git-lfs.github.com/spec/")):
		return nil, ErrPointer
	}
	// Visual Studio saves UTF-16, with a byte order mark.
	data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, fmt.Errorf("its text cannot be decoded: %w", err)
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return nil, errors.New("it is not text, or is UTF-16 with no byte order mark")
	}
	f := &file{fsys: fsys, name: name, text: string(data), lineStarts: []int{0}}
	if strings.Contains(f.text, "\r") {
		f.text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(f.text)
	}
	for i := range len(f.text) {
		if f.text[i] == '\n' {
			f.lineStarts = append(f.lineStarts, i+1)
		}
	}
	return f, nil
}

func (f *file) pos(offset int) diag.Pos {
	const longLine = 1000 // in minified text, counting characters for each string would take quadratic time
	line, _ := slices.BinarySearch(f.lineStarts, offset+1)
	at := diag.Pos{File: f.name, Line: line}
	if before := f.text[f.lineStarts[line-1]:offset]; len(before) < longLine {
		at.Column = utf8.RuneCountInString(before) + 1
	}
	return at
}

func (f *file) add(value string, offset int, inert string) { f.addTo(Slot{}, value, offset, inert) }

func (f *file) addTo(slot Slot, value string, offset int, inert string) {
	if value != "" {
		f.found = append(f.found, Text{Value: value, Pos: f.pos(offset), Inert: inert, Slot: slot})
	}
}

// addComment adds a comment a line at a time, so that each mention has its own line.
func (f *file) addComment(start, end int) {
	for line := range strings.Lines(f.text[start:end]) {
		f.add(line, start, InComment)
		start += len(line)
	}
}

// isRemark reports whether a key in a data file holds words for people.
func isRemark(key string) bool {
	switch strings.ToLower(strings.Trim(key, "_$")) {
	case "//", "comment", "comments", "description", "editor_description", "doc", "note", "notes", "todo":
		return true
	}
	return false
}
