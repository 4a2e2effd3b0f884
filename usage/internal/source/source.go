// Package source finds the strings in a game's code, data, scenes and maps, and tells those that could
// place a prop from those that only mention one.
package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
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
	// Link is set if the text points at a file by an engine's own id, which [Links] explains. Value is then the best guess, or empty.
	Link string
}

// IsRemark reports whether a text is words for people, each of which may mention a prop. Other texts are taken whole.
func (t Text) IsRemark() bool { return t.Inert == InComment || t.Inert == inProse }

// Slot is what a string is given to: the key that it is a value of, or the function that it is an argument of.
type Slot struct {
	// Key is the key, or the last word of the function's name. It is empty if that is not known.
	Key string
	// Arg counts a function's arguments from 1. It is 0 for a key.
	Arg int
}

// Detached returns a copy that does not keep its whole file in memory.
func (s Slot) Detached() Slot { return Slot{strings.Clone(s.Key), s.Arg} }

// Where a text is, if it can place nothing.
const (
	InComment  = "a comment"
	InTest     = "a test"
	inProse    = "a sentence"
	inImport   = "an import"
	inType     = "a type"
	inDeadCode = "code that can never run"
)

// Scanner reads one file after another, and keeps its buffers from each to the next. Its zero value is ready to use.
type Scanner struct {
	data       bytes.Buffer
	lineStarts []int
	// lastLine is the line of the latest place that was asked for, counted from 0.
	lastLine int
	found    []Text
	// tokenRoom and closerRoom are for the program that is being read.
	tokenRoom  []token
	closerRoom []int
}

// file is a source being scanned.
type file struct {
	fsys       fs.FS
	name, text string
	*Scanner
	// lost says what part of it could not be read.
	lost error
}

// Scan returns a file's texts, which are valid until the next call. An error that is a [Skip] says why the file, or the part that is not in the texts, does not count.
// Any other says that the file is damaged.
func (s *Scanner) Scan(fsys fs.FS, name string) ([]Text, error) {
	if skip := SkipByName(name); skip != "" {
		return nil, skip
	}
	texts, err := s.scan(fsys, name)
	if _, isSkip := errors.AsType[Skip](err); err == nil || isSkip || mustBeRead(name) {
		return texts, err
	}
	if errors.Is(err, errBinary) {
		return nil, Binary
	}
	return nil, fmt.Errorf("%w: %w", Unreadable, err)
}

func (s *Scanner) scan(fsys fs.FS, name string) ([]Text, error) {
	data, err := s.readBytes(fsys, name)
	if err != nil {
		return nil, err
	}
	if isGodotBinary(data) {
		return readGodotBinary(name, data)
	}
	f, err := s.newFile(fsys, name, data)
	if err != nil {
		return nil, err
	}
	if madeByUs(f.text) {
		return nil, Listing
	}
	if strings.TrimSpace(f.text) == "" { // such as the file that this very run's report is bound for
		return nil, nil
	}
	if isAboutTheGame(name) && !looksLikeSettings(f.text) {
		return nil, Prose
	}
	if err := readerFor(name)(f); err != nil {
		return nil, err
	}
	linkGodotIDs(f.found)
	return f.found, f.lost
}

// Comments returns the comments of a YAML file.
func Comments(fsys fs.FS, name string) ([]Text, error) {
	f, err := open(fsys, name)
	if err != nil {
		return nil, err
	}
	f.addYAMLComments()
	return f.found, nil
}

var errBinary = errors.New("it is not text, or is UTF-16 with no byte order mark")

func open(fsys fs.FS, name string) (*file, error) {
	s := &Scanner{}
	data, err := s.readBytes(fsys, name)
	if err != nil {
		return nil, err
	}
	return s.newFile(fsys, name, data)
}

func (s *Scanner) newFile(fsys fs.FS, name string, data []byte) (*file, error) {
	if bytes.HasPrefix(data, []byte("version https://git-lfs.github.com/spec/")) {
		return nil, Pointer
	}
	data, err := decode(data)
	if err != nil {
		return nil, err
	}
	f := &file{fsys: fsys, name: name, text: string(data), Scanner: s}
	s.found = s.found[:0]
	s.lineStarts = s.lineStarts[:0]
	s.lastLine = 0
	if strings.Contains(f.text, "\r") {
		f.text = strings.ReplaceAll(strings.ReplaceAll(f.text, "\r\n", "\n"), "\r", "\n")
	}
	for start := 0; start <= len(f.text); start = f.lineEnd(start) + 1 {
		s.lineStarts = append(s.lineStarts, start)
	}
	return f, nil
}

// readBytes stops early in a file that is not text, since such files can be large.
func (s *Scanner) readBytes(fsys fs.FS, name string) ([]byte, error) {
	const first = 16 << 10
	r, err := fsys.Open(name)
	if err != nil {
		return nil, errors.New(diag.Cause(err))
	}
	defer r.Close()
	data := &s.data
	data.Reset()
	n, err := data.ReadFrom(io.LimitReader(r, first))
	start := data.Bytes()
	if err == nil && n == first && (hasByteOrderMark(start) || isGodotBinary(start) || bytes.IndexByte(start, 0) < 0) {
		_, err = data.ReadFrom(io.LimitReader(r, maxBytes+1-first))
	}
	if err != nil {
		return nil, errors.New(diag.Cause(err))
	}
	if data.Len() > maxBytes {
		return nil, errors.New("it is over the limit of 64 MiB for a source")
	}
	return data.Bytes(), nil
}

func hasByteOrderMark(data []byte) bool { return len(data) > 0 && data[0] >= 0xef }

// decode returns a text as UTF-8. Visual Studio saves UTF-16, with a byte order mark.
func decode(data []byte) (text []byte, err error) {
	text = data
	if hasByteOrderMark(data) {
		text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	if err != nil {
		return nil, fmt.Errorf("its text cannot be decoded: %w", err)
	}
	if bytes.IndexByte(text, 0) >= 0 {
		return nil, errBinary
	}
	return text, nil
}

// lineAt returns the line that an offset is on, counted from 0. It is quick for offsets that come in order.
func (s *Scanner) lineAt(offset int) int {
	if offset < s.lineStarts[s.lastLine] {
		next, _ := slices.BinarySearch(s.lineStarts, offset+1)
		return next - 1
	}
	for s.lastLine+1 < len(s.lineStarts) && s.lineStarts[s.lastLine+1] <= offset {
		s.lastLine++
	}
	return s.lastLine
}

func (f *file) pos(offset int) diag.Pos {
	const longLine = 1000 // in minified text, counting characters for each string would take quadratic time
	line := f.lineAt(offset) + 1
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

// lineEnd returns the end of the line that an offset is on.
func (f *file) lineEnd(offset int) int { return f.find("\n", offset) }

// find returns where some text next starts, at or after an offset, or else the end of the file.
func (f *file) find(text string, from int) int {
	if i := strings.Index(f.text[from:], text); i >= 0 {
		return from + i
	}
	return len(f.text)
}

// endOf returns where some text next ends, or else the end of the file.
func (f *file) endOf(text string, from int) int {
	return min(f.find(text, from)+len(text), len(f.text))
}

// isRemark reports whether a key in a data file holds words for people.
func isRemark(key string) bool {
	switch strings.ToLower(strings.Trim(key, "_$")) {
	case "//", "comment", "comments", "description", "editor_description", "doc", "note", "notes", "todo":
		return true
	}
	return false
}
