package table

import (
	"math"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension"
	gfmast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/propmaster/propmaster/internal/lazy"
)

// inlineParser knows no blocks, so that a cell that starts with "1." or "#" stays text.
var inlineParser = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 1)),
		parser.WithInlineParsers(append(parser.DefaultInlineParsers(), util.Prioritized(gfm.NewStrikethroughParser(), 500))...))
})

var (
	lineBreak = lazy.Regexp(`(?i)^<br\s*/?>$`)
	escape    = lazy.Regexp(`\\[[:punct:]]|&#?\w+;`)
)

// inline gives the text that a piece of Markdown shows.
func inline(raw string) Cell {
	const mostMarks = 2000 // the parser's time grows with their square, and nobody writes so many
	if !strings.ContainsAny(raw, "`*_~[<&\\\n") || strings.Count(raw, "[")+strings.Count(raw, "*")+strings.Count(raw, "~") > mostMarks {
		return Cell{Text: Clean(raw)}
	}
	raw = strings.ReplaceAll(raw, `\|`, "|")
	if strings.Count(raw, "`") == 2 && len(raw) > 2 && raw[0] == '`' && raw[len(raw)-1] == '`' {
		return Cell{Text: Clean(raw[1 : len(raw)-1]), Marked: raw}
	}
	w := inlineWriter{source: []byte(raw)}
	paragraph := inlineParser().Parse(text.NewReader(w.source)).FirstChild()
	if paragraph == nil {
		return Cell{}
	}
	w.children(paragraph)
	cell := Cell{Text: Clean(w.plain.String()), Marked: Clean(w.marked.String()), Link: w.link}
	emphasis, ok := paragraph.FirstChild().(*ast.Emphasis)
	startsBold := ok && emphasis.Level == 2
	if paragraph.ChildCount() == 1 {
		cell.Bold = startsBold
		cell.Struck = paragraph.FirstChild().Kind() == gfmast.KindStrikethrough
	} else if startsBold {
		lead := inlineWriter{source: w.source}
		lead.node(emphasis)
		if n := lead.plain.Len(); n < min(len(cell.Text), math.MaxUint16) {
			cell.Lead = uint16(n)
		}
	}
	return cell
}

type inlineWriter struct {
	source        []byte
	plain, marked strings.Builder
	// link is the first target that is a file, and no web address.
	link string
}

func (w *inlineWriter) write(s string) {
	w.plain.WriteString(s)
	w.marked.WriteString(s)
}

func (w *inlineWriter) children(n ast.Node) {
	for child := n.FirstChild(); child != nil; child = child.NextSibling() {
		w.node(child)
	}
}

func (w *inlineWriter) node(n ast.Node) {
	switch n := n.(type) {
	case *ast.Text:
		w.text(n)
	case *ast.CodeSpan:
		w.marked.WriteByte('`')
		w.children(n)
		w.marked.WriteByte('`')
	case *ast.AutoLink:
		w.write(string(n.Label(w.source)))
	case *ast.Link:
		w.children(n)
		if strings.Contains(string(n.Destination), "://") {
			w.plain.WriteString(" (" + string(n.Destination) + ")")
		} else if w.link == "" && !strings.HasPrefix(string(n.Destination), "#") {
			w.link = string(n.Destination)
		}
	case *ast.Image:
		w.plain.Write(n.Destination)
	case *ast.RawHTML:
		// Other tags stay as typed: in an order, <name> is more often a placeholder than HTML.
		if tag := string(n.Segments.Value(w.source)); lineBreak().MatchString(tag) {
			w.write("\n")
		} else if !strings.HasPrefix(tag, "<!--") {
			w.write(tag)
		}
	default:
		w.children(n)
	}
}

func (w *inlineWriter) text(n *ast.Text) {
	value := n.Segment.Value(w.source)
	if !n.IsRaw() {
		value = escape().ReplaceAllFunc(value, func(found []byte) []byte {
			if found[0] == '\\' {
				return found[1:]
			}
			return util.ResolveEntityNames(util.ResolveNumericReferences(found))
		})
	}
	w.write(string(value))
	if n.SoftLineBreak() || n.HardLineBreak() {
		w.write(" ")
	}
}

var markdownEscaper = strings.NewReplacer(`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "~", `\~`, "[", `\[`,
	"<", `\<`, "&", `\&`, "|", `\|`, "\n", "<br>")

// EscapeMarkdown writes text so that, in a table's cell or a line, it shows as it is.
func EscapeMarkdown(text string) string {
	if !strings.ContainsAny(text, "|\n<") && inline(text).Text == text {
		return text
	}
	return markdownEscaper.Replace(text)
}
