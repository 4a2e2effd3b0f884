package viewer

import (
	"context"
	"io"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/lazy"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
)

// excerpt is some lines of a user's file.
type excerpt struct {
	First int      `json:"first"`
	Lines []string `json:"lines"`
}

// problem is a diagnostic with the lines around it.
type problem struct {
	diag.Diagnostic
	Excerpt *excerpt `json:"excerpt,omitempty"`
}

// readText gives "" for a file that cannot be read, or is no text: there is then nothing to quote.
func readText(files fs.FS, name string) string {
	const most = 64 << 20
	f, err := files.Open(name)
	if err != nil {
		return ""
	}
	defer f.Close()
	data, err := io.ReadAll(transform.NewReader(io.LimitReader(f, most), unicode.BOMOverride(transform.Nop)))
	if err != nil || slices.Contains(data, 0) {
		return ""
	}
	return string(data)
}

var lineEnd = lazy.Regexp("\r\n?|\n")

// excerptOf takes the lines from first to last, counting from 1. It cuts very long ones short.
func excerptOf(lines []string, first, last int) *excerpt {
	const longest = 2000
	e := &excerpt{First: max(first, 1)}
	for i := e.First; i <= min(last, len(lines)); i++ {
		line := lines[i-1]
		if utf8.RuneCountInString(line) > longest {
			line = string([]rune(line)[:longest]) + "…"
		}
		e.Lines = append(e.Lines, line)
	}
	if e.Lines == nil {
		return nil
	}
	return e
}

// quote lists errors and then warnings, with their lines, and counts those that it leaves out.
func quote(files fs.FS, diags diag.List) (problems []problem, more int) {
	const most = 50
	problems = []problem{}
	lines := map[string][]string{}
	for _, severity := range []diag.Severity{diag.Error, diag.Warning} {
		for _, d := range diags.Sorted() {
			if d.Severity != severity {
				continue
			} else if len(problems) == most {
				more++
				continue
			}
			p := problem{Diagnostic: d}
			if d.Line > 0 && d.Cell == "" {
				if lines[d.File] == nil {
					lines[d.File] = lineEnd().Split(strings.TrimRight(readText(files, d.File), "\r\n"), -1)
				}
				p.Excerpt = excerptOf(lines[d.File], d.Line, d.Line)
				if d.Column == 0 { // YAML's own faults, which are often on the line before or after
					p.Excerpt = excerptOf(lines[d.File], d.Line-1, d.Line+1)
				}
			}
			problems = append(problems, p)
		}
	}
	return problems, more
}

// definitionKey tells rules from sets and vignettes, which may have the same names.
type definitionKey struct {
	name string
	rule bool
}

// definition is a rule, set or vignette as it was written.
type definition struct {
	Name string `json:"name"`
	diag.Pos
	*excerpt
}

// readDefinitions is called as the rules are read, so that a map's rules are quoted as they were for that map.
func readDefinitions(files fs.FS, names []string) map[definitionKey]definition {
	definitions := map[definitionKey]definition{}
	for _, name := range names {
		text := readText(files, name)
		root := yaml.Parse(name, []byte(text), new(diag.List)) // the rules' own reader has reported any fault
		if root == nil {
			continue
		}
		lines := lineEnd().Split(text, -1)
		for _, section := range root.Entries() {
			for _, e := range section.Value.Entries() {
				first, last := blockAt(lines, e.Key.Pos.Line)
				definitions[definitionKey{e.Name, section.Name == "rules"}] = definition{e.Name, e.Key.Pos, excerptOf(lines, first, last)}
			}
		}
	}
	return definitions
}

// blockAt returns the first and last line of the entry that starts on a line: the comments just above it, and all
// that is indented under it.
func blockAt(lines []string, line int) (first, last int) {
	if line < 1 || line > len(lines) {
		return 0, 0
	}
	split := func(n int) (indent int, text string) {
		text = strings.TrimLeft(lines[n-1], " \t")
		return len(lines[n-1]) - len(text), text
	}
	own, _ := split(line)
	for first = line; first > 1; first-- {
		if indent, text := split(first - 1); indent != own || !strings.HasPrefix(text, "#") {
			break
		}
	}
	last = line
	for n := line + 1; n <= len(lines); n++ {
		if indent, text := split(n); indent > own && text != "" || indent == own && strings.HasPrefix(text, "}") {
			last = n
		} else if text != "" && text[0] != '#' {
			break
		}
	}
	return first, last
}

var (
	reference   = lazy.Regexp(`\$((?:[\pL\pN_.-]|\{\w+\})+)`)
	placeholder = lazy.Regexp(`\\\{\w+\\\}`)
)

// source quotes a rule, and then the sets and vignettes that it leads to.
func source(_ context.Context, q *query) (any, error) {
	const most = 40
	first, ok := q.definitions[definitionKey{q.Get("rule"), true}]
	if !ok {
		return []definition{}, nil // as for pinned props
	}
	list := []definition{first}
	for i := 0; i < len(list) && len(list) < most && list[i].excerpt != nil; i++ {
		for _, m := range reference().FindAllStringSubmatch(strings.Join(list[i].Lines, "\n"), -1) {
			for _, d := range q.named(m[1]) {
				if !slices.Contains(list, d) {
					list = append(list, d)
				}
			}
		}
	}
	return list, nil
}

// named returns the sets and vignettes that a name, perhaps with placeholders, can mean.
func (v *version) named(name string) (list []definition) {
	pattern := regexp.MustCompile("(?i)^" + placeholder().ReplaceAllString(regexp.QuoteMeta(name), ".+") + "$")
	for key, d := range v.definitions {
		if !key.rule && pattern.MatchString(key.name) {
			list = append(list, d)
		}
	}
	slices.SortFunc(list, func(a, b definition) int { return a.Compare(b.Pos) })
	return list
}
