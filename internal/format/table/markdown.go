package table

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension"
	gfmast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/lazy"
)

// markdownReader walks a document's blocks. Goldmark says what is a table; the cells are cut from the lines
// here, because it drops those past the header's width, and gives empty ones no place.
type markdownReader struct {
	*File
	diags    *diag.List
	headings []*Heading
	levels   []int
	// open is the table that further rows would continue.
	open *Table
}

var frontMatter = lazy.Regexp(`^---\r?\n(?:[\w-]+:.*\n(?:[ \t-].*\n)*)+---\r?\n`)

func readMarkdown(f *File, diags *diag.List) {
	if line, err := checkMarkdown(f.text.text); err != nil {
		diags.Errorf(diag.Pos{File: f.Name, Line: line}, "%v", err)
		return
	}
	blocks := parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...),
		parser.WithParagraphTransformers(util.Prioritized(gfm.NewTableParagraphTransformer(), 200)))
	reader := text.NewReader([]byte(f.text.text))
	reader.Advance(len(frontMatter().FindString(f.text.text)))
	r := markdownReader{File: f, diags: diags}
	_ = ast.Walk(blocks.Parse(reader), func(n ast.Node, entering bool) (ast.WalkStatus, error) { // no error is returned
		if entering && r.block(n) {
			return ast.WalkSkipChildren, nil
		}
		return ast.WalkContinue, nil
	})
}

// block reads a node, and reports whether that took in its children too.
func (r *markdownReader) block(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.Heading:
		r.heading(n)
	case *gfmast.Table:
		r.table(n)
	case *ast.Paragraph, *ast.TextBlock:
		r.paragraph(n)
	case *ast.CodeBlock:
		if line := r.firstLine(n); strings.HasPrefix(strings.TrimSpace(r.text.slice(line)), "|") {
			r.diags.Warnf(r.text.pos(line.start), "these rows are skipped: indented so far, they are a code block").Hintf("remove the indent")
		}
	default:
		return false
	}
	return true
}

func (r *markdownReader) firstLine(n ast.Node) span {
	if n.Lines().Len() == 0 {
		return span{}
	}
	start := n.Lines().At(0).Start
	return span{start, max(start, r.text.lineAt(start).end)}
}

func (r *markdownReader) heading(n *ast.Heading) {
	r.open = nil
	if n.Lines().Len() == 0 {
		return
	}
	line := n.Lines().At(0)
	depth, _ := slices.BinarySearch(r.levels, n.Level)
	r.levels = append(r.levels[:depth], n.Level)
	r.headings = append(r.headings[:depth:depth], &Heading{r.cell(span{line.Start, line.Stop}).Text, r.text.pos(line.Start)})
}

func (r *markdownReader) start(kind Kind) {
	r.open = &Table{Kind: kind, Headings: r.headings}
	r.Tables = append(r.Tables, r.open)
}

func (r *markdownReader) table(n *gfmast.Table) {
	r.start(Markdown)
	for row := n.FirstChild(); row != nil; row = row.NextSibling() {
		if first := row.FirstChild(); first != nil && first.Lines().Len() > 0 {
			r.row(first.Lines().At(0).Start)
		}
	}
}

// row reads the line that holds the offset.
func (r *markdownReader) row(offset int) {
	row := Row{span: r.text.lineAt(offset)}
	row.Pos = r.text.pos(row.start)
	line := r.text.slice(row.span)
	at := len(line) - len(strings.TrimPrefix(strings.TrimLeft(line, " \t>"), "|"))
	for strings.TrimSpace(line[at:]) != "" {
		end := at
		for end < len(line) && (line[end] != '|' || end > 0 && line[end-1] == '\\') {
			end++
		}
		row.Cells = append(row.Cells, r.cell(span{row.start + at, row.start + end}))
		at = min(end+1, len(line))
	}
	r.open.Rows = append(r.open.Rows, row)
}

func (r *markdownReader) cell(at span) Cell {
	at = r.text.trim(at)
	cell := inline(r.text.slice(at))
	cell.span = at
	cell.Pos = r.text.pos(at.start)
	return cell
}

var (
	checkbox = lazy.Regexp(`^\[([ xX~/-]?)\][ \t]+`)
	// itemBreak finds where a checklist item's description starts. Code spans are matched only to be passed over.
	itemBreak = lazy.Regexp("`[^`]*`|(\\s+[-–—]+\\s+|:\\s+|\\s*—\\s*)|(\\s+)\\(")
	ruleLine  = lazy.Regexp(`^[\s|:-]*-[\s|:-]*$`)
)

func (r *markdownReader) paragraph(n ast.Node) {
	line := r.firstLine(n)
	first := r.text.slice(line)
	_, inList := n.Parent().(*ast.ListItem)
	switch {
	case inList && n.PreviousSibling() == nil && checkbox().MatchString(first):
		r.item(n, line)
	case inList && strings.HasPrefix(first, "`"):
		r.diags.Addf(diag.Note, r.text.pos(line.start), "skipped a list item with no checkbox").Hintf("to order it, start it with [ ]")
	case strings.HasPrefix(first, "|") && r.open != nil && r.open.Kind == Markdown && !r.hasRule(n):
		// An empty line ends a table for Markdown, but not for the person who left it there.
		for _, line := range n.Lines().Sliced(0, n.Lines().Len()) {
			if r.text.text[line.Start] == '|' {
				r.row(line.Start)
			}
		}
	case r.hasRule(n) || strings.HasPrefix(first, "|") && strings.Count(first, "|") > 1:
		r.diags.Errorf(r.text.pos(line.start), "this looks like a table, but Markdown does not read it as one").
			Hintf("the header needs a line such as |---|---| under it, with as many cells")
	}
}

func (r *markdownReader) hasRule(n ast.Node) bool {
	return slices.ContainsFunc(n.Lines().Sliced(0, n.Lines().Len()), func(s text.Segment) bool {
		line := r.text.text[s.Start:s.Stop]
		return strings.Contains(line, "|") && ruleLine().MatchString(line)
	})
}

// item reads a checklist item, whose description may run over several lines.
func (r *markdownReader) item(n ast.Node, first span) {
	if r.open == nil || r.open.Kind != Checklist {
		r.start(Checklist)
		r.open.Rows = []Row{{Pos: r.text.pos(first.start), Cells: []Cell{{Text: "ID"}, {Text: "Done"}, {Text: "Description"}}}}
	}
	box := checkbox().FindStringSubmatchIndex(r.text.slice(first))
	end := r.text.lineAt(n.Lines().At(n.Lines().Len() - 1).Start).end
	id := r.text.trim(span{first.start + box[1], first.end})
	description := span{id.end, end}
	for _, m := range itemBreak().FindAllStringSubmatchIndex(r.text.slice(id), -1) {
		if cut := max(m[3], m[5]); cut >= 0 {
			id.end = id.start + m[0]
			description.start = id.start + cut
			break
		}
	}
	row := Row{Cells: []Cell{r.cell(id), r.cell(span{first.start + box[2], first.start + box[3]}), r.cell(description)}}
	row.span = span{r.text.lineAt(first.start).start, end}
	row.Cells[1].span = span{first.start + box[2], first.start + box[3]}
	row.Pos = r.text.pos(row.start)
	r.open.Rows = append(r.open.Rows, row)
}
