package xlsx

import (
	"bufio"
	"bytes"
	"errors"
	"html"
	"io"
)

// scanner reads XML one tag at a time, and allocates nothing for a tag. A sheet may have millions of empty cells,
// and encoding/xml allocates for each. BenchmarkRead compares the whole reader with excelize's.
type scanner struct {
	in *bufio.Reader
	// tag is what stands between the angle brackets, and name the element's name without its prefix.
	tag, name []byte
	// An empty element, such as <c/>, both opens and closes.
	opens, closes bool
	// raw is the text before the tag, with its entities.
	raw []byte

	depth, elements int
	err             error
}

// maxToken is far more than a cell can hold.
const maxToken = 1 << 20

// scan gives a part's tags to read. If that reads them all, the part must end where its root element does.
func (b *Book) scan(name string, read func(*scanner) error) error {
	r, err := b.open(name)
	if err != nil {
		return err
	}
	defer r.Close()
	s := &scanner{in: bufio.NewReaderSize(r, 32<<10)}
	if err := read(s); err != nil {
		return err
	}
	complete := errors.Is(s.err, io.EOF) && s.depth == 0 && s.elements > 0
	if s.err != nil && !complete {
		return errDamaged
	}
	return nil
}

// next moves to the next tag of an element. It skips comments and declarations.
func (s *scanner) next() bool {
	s.raw = s.raw[:0]
	for s.readTag() {
		if text, ok := bytes.CutPrefix(s.tag, []byte("![CDATA[")); ok {
			s.raw = append(s.raw, html.EscapeString(string(text[:len(text)-len("]]")]))...)
		} else if s.tag[0] != '!' && s.tag[0] != '?' {
			s.takeApart()
			return true
		}
	}
	return false
}

func (s *scanner) readTag() bool {
	s.raw = s.readUntil('<', s.raw)
	s.tag = s.readUntil('>', s.tag[:0])
	for s.err == nil && !isWholeTag(s.tag) {
		s.tag = s.readUntil('>', append(s.tag, '>'))
		// Each try looks at the whole tag again, so a tag with very many would cost their square.
		if bytes.Count(s.tag, []byte(">")) > 1000 {
			s.err = errDamaged
		}
	}
	return s.err == nil
}

// readUntil appends what comes before the next such byte.
func (s *scanner) readUntil(end byte, to []byte) []byte {
	for s.err == nil {
		chunk, err := s.in.ReadSlice(end)
		to = append(to, chunk...)
		switch {
		case len(to) > maxToken:
			s.err = errDamaged
		case err == nil:
			return to[:len(to)-1]
		case !errors.Is(err, bufio.ErrBufferFull):
			s.err = err
		}
	}
	return to
}

// isWholeTag is false if the ">" that was met stands in a comment, in literal text or between quotes.
func isWholeTag(tag []byte) bool {
	switch {
	case len(tag) == 0:
		return false
	case tag[0] == '!' && bytes.HasPrefix(tag, []byte("!--")):
		return bytes.HasSuffix(tag, []byte("--"))
	case tag[0] == '!' && bytes.HasPrefix(tag, []byte("![CDATA[")):
		return bytes.HasSuffix(tag, []byte("]]"))
	}
	var quote byte
	for _, c := range tag {
		if c == quote {
			quote = 0
		} else if quote == 0 && (c == '"' || c == '\'') {
			quote = c
		}
	}
	return quote == 0
}

func (s *scanner) takeApart() {
	s.opens = s.tag[0] != '/'
	s.closes = !s.opens || s.tag[len(s.tag)-1] == '/'
	start := 0
	if s.opens {
		s.depth++
		s.elements++
	} else {
		start = 1
	}
	if s.closes {
		s.depth--
	}
	end := start
	for ; end < len(s.tag) && s.tag[end] > ' ' && s.tag[end] != '/'; end++ {
		if s.tag[end] == ':' {
			start = end + 1
		}
	}
	s.name = s.tag[start:end]
}

// attr returns an attribute's value, with its entities, or nil. It is valid until the next tag.
func (s *scanner) attr(name string) []byte {
	for rest := s.tag; ; {
		equals := bytes.IndexByte(rest, '=')
		if equals < 0 {
			return nil
		}
		key := bytes.TrimSpace(rest[:equals])
		rest = bytes.TrimSpace(rest[equals+1:])
		if len(rest) == 0 {
			return nil
		}
		value, after, _ := bytes.Cut(rest[1:], rest[:1])
		if start := len(key) - len(name); start >= 0 && string(key[start:]) == name && (start == 0 || key[start-1] <= ' ') {
			return value
		}
		rest = after
	}
}

// text returns what stands before the tag. At a closing tag, that is the element's text.
func (s *scanner) text() string {
	if s.opens {
		return ""
	}
	return html.UnescapeString(string(s.raw))
}

// richText reads to the end of the element that has just opened, and joins the text of its runs.
func (s *scanner) richText() string {
	if s.closes {
		return ""
	}
	var text []byte
	inGuide := false // a guide to the pronunciation is not part of the text
	for depth := s.depth; s.depth >= depth && s.elements <= maxElements && s.next(); {
		switch string(s.name) {
		case "rPh":
			inGuide = !s.closes
		case "t":
			if !inGuide {
				text = append(text, s.text()...)
			}
		}
	}
	return unescapeCell(string(text))
}
