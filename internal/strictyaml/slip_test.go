package yaml

import (
	"slices"
	"strings"
	"testing"

	"github.com/propmaster/propmaster/internal/diag"
)

const typed = `# Rules as people type them.
sets:
  trees: {oak: 3, elm: 1}
  rocks: [flint, "slate, grey"]

rules:
  wood:
    scatter: $trees
    density: 0.1   # thin
    where: {terrain: [grass, moor], slope: [0, 20]}
    tags:
      - one
      - two
      - three
  quarry:
    scatter: {
      flint: 2,
      slate: 1,
      chalk: 1
    }
    density: 0.2
    name: "the quarry"

  a: {scatter: oak, density: 0.1}
  b: {scatter: oak, density: 0.1}
  c: {scatter: oak, density: 0.1}
  d: {scatter: oak, density: 0.1}
`

func lastRemoved(marks string) func(string) string {
	return func(line string) string {
		if i := strings.LastIndexAny(line, marks); i >= 0 {
			return line[:i] + line[i+1:]
		}
		return line
	}
}

var slips = map[string]func(line string) string{
	"a stray }":         func(line string) string { return line + "}" },
	"a stray ]":         func(line string) string { return line + "]" },
	"one space more":    func(line string) string { return " " + line },
	"two spaces more":   func(line string) string { return "  " + line },
	"one space fewer":   func(line string) string { return strings.TrimPrefix(line, " ") },
	"a lost ]":          lastRemoved("]"),
	"a lost quote":      lastRemoved(`"`),
	"a lost {":          lastRemoved("{"),
	"a lost colon":      func(line string) string { return strings.Replace(line, ":", "", 1) },
	"no space after it": func(line string) string { return strings.Replace(line, ": ", ":", 1) },
	"a lost }":          lastRemoved("}"),
}

func TestASlipIsReportedOnItsLine(t *testing.T) {
	lines := strings.Split(typed, "\n")
	invalid := 0
	for name, slip := range slips {
		for i, line := range lines {
			// In the bracket of several lines, another line could as well be the wrong one.
			if !hasContent(line) || i >= 15 && i <= 19 {
				continue
			}
			changed := slices.Clone(lines)
			changed[i] = slip(line)
			for _, ending := range []string{"\n", "\r\n"} {
				var diags diag.List
				Parse("f", []byte(strings.Join(changed, ending)), &diags)
				if !strings.Contains(diags.Error(), "not valid YAML") {
					continue
				}
				invalid++
				if diags[0].Line != i+1 {
					t.Errorf("%s on line %d: %v", name, i+1, diags)
				}
			}
		}
	}
	if invalid < 150 {
		t.Errorf("only %d slips made the text invalid", invalid)
	}
}

func TestASlipHasItsRemedy(t *testing.T) {
	for _, c := range []struct{ from, to, want string }{
		{"  c: {", "   c: {", "f:26: error: not valid YAML: did not find expected key; this line is indented by 3: try 2"},
		{"elm: 1}", "elm: 1", "f:3: error: not valid YAML: did not find expected ',' or '}'; a closing } is missing on this line"},
		{"slate: 1,", "slate: 1", "f:18: error: not valid YAML: did not find expected ',' or '}'; a comma is missing at the end of this line"},
		{"0, 20]}", "0, 20]}}", "f:10: error: not valid YAML: did not find expected key; this line has a } that closes nothing"},
		{"scatter: $trees", "scatter: *trees", "f:8: error: not valid YAML: unknown anchor"},
	} {
		var diags diag.List
		Parse("f", []byte(strings.Replace(typed, c.from, c.to, 1)), &diags)
		if !strings.HasPrefix(diags.Error(), c.want) {
			t.Errorf("got %v, want %s", diags, c.want)
		}
	}
}

func TestOfTwoSlipsTheFirstIsReported(t *testing.T) {
	var diags diag.List
	Parse("f", []byte(strings.NewReplacer("  b: {", " b: {", "  d: {", "  d: {{").Replace(typed)), &diags)
	if diags[0].Line != 25 {
		t.Errorf("got %v, want line 25", diags)
	}
}
