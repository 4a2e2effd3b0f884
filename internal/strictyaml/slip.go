package yaml

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"sort"
	"strings"

	yamlv3 "gopkg.in/yaml.v3"
)

// yaml.v3 reports a syntax error at the start of the block that it was reading, which may be far from the slip.
// So the slip is found by trial: first the line at which the text goes wrong, and then a small change to that line,
// or to one near it, that makes the whole text valid.

// slip is a line, counted from 1, and the change that fixes it. The remedy is "" if none was found.
type slip struct {
	line   int
	remedy string
}

const (
	// nearLines is how far from the line where the text goes wrong a slip is looked for.
	nearLines = 60
	// maxTried bounds the bytes that are parsed to try changes. It is about half a second's work.
	maxTried = 4 << 20
)

func findSlip(text string) slip {
	lines := slices.Collect(strings.Lines(text))
	wrong := firstWrongLine(lines)
	tried := 0
	for _, i := range suspects(lines, wrong) {
		line := lines[i]
		for _, f := range fixes(lines, i) {
			tried += len(text)
			if tried > maxTried {
				return slip{line: wrong + 1}
			}
			lines[i] = f.line + "\n"
			if _, err := parseLines(lines); err == nil {
				return slip{i + 1, f.remedy}
			}
		}
		lines[i] = line
	}
	return slip{line: wrong + 1}
}

// lineReader gives the parser one line at a time, and so knows how far it has read.
type lineReader struct {
	lines []string
	given int
	rest  string
}

func (r *lineReader) Read(to []byte) (int, error) {
	if r.rest == "" {
		if r.given == len(r.lines) {
			return 0, io.EOF
		}
		r.rest = r.lines[r.given]
		r.given++
	}
	n := copy(to, r.rest)
	r.rest = r.rest[n:]
	return n, nil
}

// parseLines returns how many lines the parser read.
func parseLines(lines []string) (int, error) {
	r := &lineReader{lines: lines}
	for decoder := yamlv3.NewDecoder(r); ; {
		var doc yamlv3.Node
		if err := decoder.Decode(&doc); errors.Is(err, io.EOF) {
			return r.given, nil
		} else if err != nil {
			return r.given, err
		}
	}
}

// firstWrongLine returns the index of the first line after which the text, if it ended there, would have the same error.
func firstWrongLine(lines []string) int {
	read, whole := parseLines(lines)
	isWrong := func(count int) bool {
		_, err := parseLines(lines[:count])
		return err != nil && whole != nil && err.Error() == whole.Error()
	}
	// The parser reads only a little past a slip, so the search goes back from there, in growing steps.
	wrong := read
	step := 1
	for wrong > step && isWrong(wrong-step) {
		wrong -= step
		step *= 2
	}
	right := max(wrong-step, 0)
	return right + sort.Search(max(wrong-right-1, 0), func(i int) bool { return isWrong(right + 1 + i) })
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

func hasContent(line string) bool {
	text := strings.TrimSpace(line)
	return text != "" && text[0] != '#'
}

// suspects lists the lines near the wrong one: first those that look odd, and of those that look alike the nearest first.
func suspects(lines []string, wrong int) []int {
	uses := map[int]int{}
	for _, line := range lines {
		if hasContent(line) {
			uses[indentOf(line)]++
		}
	}
	// The usual step is the smallest indent that more than one line has.
	usual := 1
	for usual < 8 && uses[usual] < 2 {
		usual++
	}
	var near []int
	rank := map[int]int{}
	for i := max(wrong-nearLines, 0); i < min(wrong+nearLines, len(lines)); i++ {
		if !hasContent(lines[i]) {
			continue
		}
		near = append(near, i)
		rank[i] = max(wrong-i, 2*(i-wrong))
		indent := indentOf(lines[i])
		isOddIndent := indent > 0 && uses[indent] == 1 || indent%2 == 1 && uses[indent] < uses[indent-1] || stepsTooFar(lines, i, usual)
		if isUnbalanced(lines[i]) || isOddIndent {
			rank[i] -= 2 * nearLines
		}
	}
	slices.SortStableFunc(near, func(a, b int) int { return cmp.Compare(rank[a], rank[b]) })
	return near
}

// stepsTooFar reports whether a line is indented by more than one step from the line above it, or at all if it is the first.
func stepsTooFar(lines []string, i, step int) bool {
	for _, above := range slices.Backward(lines[:i]) {
		if hasContent(above) {
			// In an item of a list, the keys start after the dash.
			return indentOf(lines[i]) > len(above)-len(strings.TrimLeft(above, " -"))+step
		}
	}
	return indentOf(lines[i]) > 0
}

// withoutComment also drops the line's ending.
func withoutComment(line string) string {
	text, _, _ := strings.Cut(line, " # ")
	return strings.TrimRight(text, " \r\n")
}

// isUnbalanced is false for a line that plainly opens or closes a bracket of several lines.
func isUnbalanced(line string) bool {
	text := strings.TrimSpace(withoutComment(line))
	open := strings.Count(text, "{") + strings.Count(text, "[") - strings.Count(text, "}") - strings.Count(text, "]")
	spansLines := open > 0 && strings.ContainsAny(text[len(text)-1:], "{[,") || open < 0 && strings.ContainsAny(text[:1], "}]")
	return open != 0 && !spansLines || strings.Count(text, `"`)%2 == 1
}

// fix is a changed line, and the words for the change.
type fix struct{ line, remedy string }

// fixes lists the small changes that could be what a line needs.
func fixes(lines []string, i int) []fix {
	text := withoutComment(lines[i])
	all := punctuationFixes(text)
	body := strings.TrimLeft(text, " ")
	var indents []fix
	for _, indent := range indentsNear(lines, i) {
		indents = append(indents, fix{strings.Repeat(" ", indent) + body, fmt.Sprintf("this line is indented by %d: try %d", indentOf(text), indent)})
	}
	if isUnbalanced(text) {
		return append(all, indents...)
	}
	return append(indents, all...)
}

// indentsNear returns the indents of the lines around one, and one step in from the line above. The nearest to its own are first.
func indentsNear(lines []string, i int) []int {
	const around, most = 12, 4
	own := indentOf(lines[i])
	var indents []int
	for k := max(i-around, 0); k < min(i+around, len(lines)); k++ {
		if hasContent(lines[k]) {
			indents = append(indents, indentOf(lines[k]))
		}
		if k == i-1 && strings.HasSuffix(withoutComment(lines[k]), ":") {
			indents = append(indents, indentOf(lines[k])+2)
		}
	}
	slices.Sort(indents)
	indents = slices.DeleteFunc(slices.Compact(indents), func(indent int) bool { return indent == own })
	slices.SortStableFunc(indents, func(a, b int) int { return cmp.Compare(max(a-own, own-a), max(b-own, own-b)) })
	return indents[:min(len(indents), most)]
}

func punctuationFixes(text string) (all []fix) {
	for _, pair := range []string{"{}", "[]", `""`, "''"} {
		opener := pair[:1]
		closer := pair[1:]
		open := strings.Count(text, opener) - strings.Count(text, closer)
		if opener == closer {
			open = strings.Count(text, opener) % 2
		}
		if open > 0 {
			end := len(strings.TrimRight(text, "}],"))
			missing := "a closing " + closer + " is missing on this line"
			all = append(all, fix{text + closer, missing}, fix{text[:end] + closer + text[end:], missing})
			all = append(all, without(text, opener, "this line has a "+opener+" that is never closed")...)
		} else if open < 0 {
			all = append(all, without(text, closer, "this line has a "+closer+" that closes nothing")...)
		}
	}
	body := strings.TrimLeft(text, " -")
	key, value, _ := strings.Cut(body, " ")
	head := text[:len(text)-len(body)]
	if name, rest, hasColon := strings.Cut(key, ":"); !hasColon {
		all = append(all, fix{head + key + ": " + value, "a : is missing after the key"})
	} else if rest != "" {
		all = append(all, fix{head + name + ": " + rest + " " + value, "put a space after the :"})
	}
	return append(all, fix{text + ",", "a comma is missing at the end of this line"})
}

// without takes out the last or the first of some mark.
func without(text, mark, remedy string) []fix {
	last := strings.LastIndex(text, mark)
	return []fix{{text[:last] + text[last+1:], remedy}, {strings.Replace(text, mark, "", 1), remedy}}
}
