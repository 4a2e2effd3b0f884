package source

import (
	"strings"

	"golang.org/x/net/html"
)

// labels are the attributes that name or describe an element, and load nothing.
var labels = wordSet("id class name for alt title placeholder aria-label type rel role")

// readHTML reads a page's scripts, styles and attributes. Its text is prose.
func readHTML(f *file) error {
	page := html.NewTokenizer(strings.NewReader(f.text))
	offset := 0
	element := ""
	for kind := page.Next(); kind != html.ErrorToken; kind = page.Next() {
		start := offset
		offset += len(page.Raw())
		switch {
		case kind == html.StartTagToken, kind == html.SelfClosingTagToken:
			tag := page.Token()
			element = tag.Data
			f.addAttributes(tag, start)
		case kind == html.EndTagToken:
			element = ""
		case kind == html.CommentToken:
			f.addComment(start, offset)
		case element == "script":
			javaScript.readPart(f, start, offset)
		case element == "style":
			css.readPart(f, start, offset)
		default:
			f.add(strings.TrimSpace(f.text[start:offset]), start, inProse)
		}
	}
	return nil
}

func (f *file) addAttributes(tag html.Token, offset int) {
	for _, a := range tag.Attr {
		if !labels[a.Key] {
			f.addTo(Slot{Key: a.Key}, a.Val, offset, "")
		}
	}
}
