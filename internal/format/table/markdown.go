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
	// bullets is the list that further items with no checkbox would continue.
	bullets *Table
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
	case *ast.HTMLBlock:
		if line := r.firstLine(n); strings.Contains(strings.ToLower(r.text.slice(line)), "<table") {
			r.diags.Addf(diag.Note, r.text.pos(line.start), "skipped a table in HTML").Hintf("if it lists props, write it as a Markdown table")
		}
	case *ast.List:
		if _, nested := n.Parent().(*ast.ListItem); !nested {
			r.bullets = nil
		}
		return false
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
	r.bullets = nil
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
	// itemBreak finds where a checklist item's description starts. Code spans are matched only to be skipped.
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
	case strings.HasPrefix(first, "|") && r.open != nil && r.open.Kind == Markdown && !r.hasRule(n):
		// An empty line ends a table for Markdown, but not for the person who left it there.
		r.rowsOf(n)
	case strings.HasPrefix(first, "|") && strings.Count(first, "|") > 1 && !r.hasRule(n):
		r.start(Markdown)
		r.open.Ruleless = true
		r.open.Rows = []Row{{Pos: r.text.pos(line.start)}}
		r.rowsOf(n)
	case inList && n.PreviousSibling() == nil && !r.hasRule(n):
		r.bullet(n, line)
	case r.hasRule(n):
		r.diags.Errorf(r.text.pos(line.start), "this looks like a table, but Markdown does not read it as one").
			Hintf("the header needs a line such as |---|---| under it, with as many cells")
	}
}

func (r *markdownReader) rowsOf(paragraph ast.Node) {
	for _, line := range paragraph.Lines().Sliced(0, paragraph.Lines().Len()) {
		if r.text.text[line.Start] == '|' {
			r.row(line.Start)
		}
	}
}

func (r *markdownReader) hasRule(n ast.Node) bool {
	return slices.ContainsFunc(n.Lines().Sliced(0, n.Lines().Len()), func(s text.Segment) bool {
		line := r.text.text[s.Start:s.Stop]
		return strings.Contains(line, "|") && ruleLine().MatchString(line)
	})
}

// item reads an item of a checklist.
func (r *markdownReader) item(n ast.Node, first span) {
	if r.open == nil || r.open.Kind != Checklist {
		r.start(Checklist)
		r.open.Rows = []Row{{Pos: r.text.pos(first.start), Cells: []Cell{{Text: "ID"}, {Text: "Done"}, {Text: "Description"}}}}
	}
	found := checkbox().FindStringSubmatchIndex(r.text.slice(first))
	box := span{first.start + found[2], first.start + found[3]}
	r.open.Rows = append(r.open.Rows, r.itemRow(n, box, span{first.start + found[1], first.end}))
}

// bullet reads an item that has no checkbox. Such items make a table of their own, also among those of a checklist.
func (r *markdownReader) bullet(n ast.Node, first span) {
	if r.bullets == nil {
		header := Row{Pos: r.text.pos(first.start), Cells: []Cell{{Text: "ID"}, {}, {Text: "Description"}}}
		r.bullets = &Table{Kind: Checklist, Boxless: true, Headings: r.headings, Rows: []Row{header}}
		r.Tables = append(r.Tables, r.bullets)
	}
	r.bullets.Rows = append(r.bullets.Rows, r.itemRow(n, span{first.start, first.start}, first))
}

// itemRow cuts the rest of an item's first line into an id and a description, which may run over several lines.
func (r *markdownReader) itemRow(n ast.Node, box, rest span) Row {
	end := r.text.lineAt(n.Lines().At(n.Lines().Len() - 1).Start).end
	id := r.text.trim(rest)
	description := span{id.end, end}
	for _, m := range itemBreak().FindAllStringSubmatchIndex(r.text.slice(id), -1) {
		if cut := max(m[3], m[5]); cut >= 0 {
			id.end = id.start + m[0]
			description.start = id.start + cut
			break
		}
	}
	row := Row{Cells: []Cell{r.cell(id), {}, r.cell(description)}}
	if box.end > box.start {
		row.Cells[1] = r.cell(box)
	}
	row.Cells[1].span = box
	row.span = span{r.text.lineAt(rest.start).start, end}
	row.Pos = r.text.pos(row.start)
	_, row.Nested = n.Parent().Parent().Parent().(*ast.ListItem)
	return row
}
