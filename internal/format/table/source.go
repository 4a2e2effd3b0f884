package table

import (
	"bytes"
	"errors"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	utf "golang.org/x/text/encoding/unicode"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/lazy"
)

// source is a text file in UTF-8, with what it takes to save it again as it came.
type source struct {
	name, text string
	mark       string // the byte order mark
	encoding   encoding.Encoding
	newline    string
	lineStarts []int
	// last is the latest place worked out. Going on from it keeps a very long line from costing its square.
	last struct{ line, offset, column int }
}

var conflictMarker = lazy.Regexp(`(?m)^<<<<<<< `)

func decode(name string, data []byte, diags *diag.List) *source {
	s := &source{name: name, newline: "\n"}
	s.mark, s.encoding = sniff(data)
	decoded, err := s.encoding.NewDecoder().Bytes(data[len(s.mark):])
	if err != nil || bytes.IndexByte(decoded, 0) >= 0 {
		d := diags.Errorf(diag.Pos{File: name}, "this is not a text file")
		if bytes.HasPrefix(data, []byte("PK")) {
			d.Hintf("it may be a workbook: name it .xlsx")
		}
		return nil
	}
	s.text = string(decoded)
	switch {
	case strings.Contains(s.text, "\r\n"):
		s.newline = "\r\n"
	case strings.Contains(s.text, "\r") && !strings.Contains(s.text, "\n"):
		s.newline = "\r"
		s.text = strings.ReplaceAll(s.text, "\r", "\n")
	}
	if strings.Count(s.text, "\n") > maxLines {
		diags.Errorf(diag.Pos{File: name}, "%v", errLines)
		return nil
	}
	for offset := 0; offset <= len(s.text); offset = s.nextLine(offset) {
		s.lineStarts = append(s.lineStarts, offset)
	}
	if strings.Contains(s.text, "\n>>>>>>> ") {
		if at := conflictMarker().FindStringIndex(s.text); at != nil {
			diags.Errorf(s.pos(at[0]), "the file holds git conflict markers").Hintf("finish the merge")
			return nil
		}
	}
	return s
}

func sniff(data []byte) (mark string, e encoding.Encoding) {
	little := utf.UTF16(utf.LittleEndian, utf.IgnoreBOM)
	big := utf.UTF16(utf.BigEndian, utf.IgnoreBOM)
	for mark, e := range map[string]encoding.Encoding{"\xef\xbb\xbf": utf.UTF8, "\xff\xfe": little, "\xfe\xff": big} {
		if bytes.HasPrefix(data, []byte(mark)) {
			return mark, e
		}
	}
	switch {
	case len(data) >= 4 && data[0] != 0 && data[1] == 0 && data[3] == 0:
		return "", little
	case len(data) >= 4 && data[1] != 0 && data[0] == 0 && data[2] == 0:
		return "", big
	case utf8.Valid(data):
		return "", encoding.Nop
	}
	return "", charmap.Windows1252
}

func (s *source) encode(text string) ([]byte, error) {
	if s.newline == "\r" {
		text = strings.ReplaceAll(text, "\n", "\r")
	}
	data, err := s.encoding.NewEncoder().String(text)
	if err != nil {
		return nil, errors.New("the file is in Windows-1252, which cannot hold the new text: save it as UTF-8")
	}
	return []byte(s.mark + data), nil
}

// eol is what ends a line in the decoded text.
func (s *source) eol() string {
	if s.newline == "\r" {
		return "\n"
	}
	return s.newline
}

// nextLine returns where the next line starts, or more than the text's length if there is none.
func (s *source) nextLine(offset int) int {
	if i := strings.IndexByte(s.text[offset:], '\n'); i >= 0 {
		return offset + i + 1
	}
	return len(s.text) + 1
}

// lineAt returns the line that holds the offset, without its ending.
func (s *source) lineAt(offset int) span {
	start := s.lineStarts[s.lineNumber(offset)-1]
	return span{start, start + len(strings.TrimSuffix(s.text[start:s.nextLine(start)-1], "\r"))}
}

func (s *source) lineNumber(offset int) int { return sort.SearchInts(s.lineStarts, offset+1) }

func (s *source) slice(at span) string { return s.text[at.start:at.end] }

// trim narrows a span to what lies between its outer spaces. A blank span keeps its first space outside it.
func (s *source) trim(at span) span {
	text := s.slice(at)
	inner := strings.TrimSpace(text)
	if inner == "" {
		start := min(at.start+1, at.end)
		return span{start, start}
	}
	start := at.start + strings.Index(text, inner)
	return span{start, start + len(inner)}
}

func (s *source) pos(offset int) diag.Pos {
	if line := s.lineNumber(offset); line != s.last.line || offset < s.last.offset {
		s.last.line = line
		s.last.offset = s.lineStarts[line-1]
		s.last.column = 1
	}
	s.last.column += utf8.RuneCountInString(s.text[s.last.offset:offset])
	s.last.offset = offset
	return diag.Pos{File: s.name, Line: s.last.line, Column: s.last.column}
}

// Clean gives text as every reader does: no outer spaces, and one kind of line ending.
func Clean(text string) string {
	if strings.Contains(text, "\r") {
		text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	}
	return strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' })
}
