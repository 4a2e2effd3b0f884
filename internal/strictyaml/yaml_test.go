package yaml

import (
	"reflect"
	"strings"
	"testing"

	"github.com/propmaster/propmaster/internal/diag"
)

type Shared struct {
	Colour string `yaml:"colour"`
}

type sample struct {
	Shared `yaml:",inline"`
	Count  int            `yaml:"count"`
	On     bool           `yaml:"on"`
	Size   [2]int         `yaml:"size"`
	Names  []string       `yaml:"names"`
	By     map[string]int `yaml:"by"`
	Inner  *struct {
		Kind string `yaml:"kind,required"`
	} `yaml:"inner"`
}

func decode(text string) (sample, diag.List) {
	var s sample
	var diags diag.List
	if n := Parse("f", []byte(text), &diags); n != nil {
		n.Decode(&s)
	}
	return s, diags
}

func TestValuesAreReadAsWritten(t *testing.T) {
	got, diags := decode("\ufeffcount: 010\r\non: Yes\r\ncolour: no\r\nsize: [1, 2]\r\nnames: 007\r\nby: {<<: {a: 1, b: 2}, b: 3}\r\n---\r\n")
	want := sample{Shared: Shared{"no"}, Count: 10, On: true, Size: [2]int{1, 2}, Names: []string{"007"}, By: map[string]int{"a": 1, "b": 3}}
	if len(diags) > 0 || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, diags)
	}
}

func TestEachFaultGivesOneDiagnostic(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n"
	for _, level := range "1234567" {
		bomb += "a" + string(level) + ": &a" + string(level) + " [" + strings.Repeat("*a"+string(level-1)+", ", 10) + "]\n"
	}
	for text, want := range map[string]string{
		"count: 2.9":                `f:1:8: error: expected a whole number, not "2.9"`,
		"cuont: 2":                  `f:1:1: error: unknown key "cuont"; did you mean "count"?`,
		"count: 1\ncount: 2":        `f:2:1: error: "count" is given twice; it is also on line 1`,
		"colour: #ff0000":           "a value that starts with # must be quoted",
		"names:\n- a\n-\n":          "f:3:2: error: an empty list item",
		"count: 1\n---\ncount: 2":   "f:2: error: a second YAML document",
		"by:\n\ta: 1":               "f:2: error: not valid YAML: found character that cannot start any token; indent with spaces",
		"count:\u00a01\non: no":     "f:1: error: not valid YAML: mapping values are not allowed in this context; this line has a no-break space",
		"```yaml\ncount: 1\n```":    "take out the ``` lines",
		"size: [1]":                 "expected a list of 2 values",
		"inner: {}":                 `"kind" is missing here`,
		"inner: {knid: a}":          `did you mean "kind"?`,
		"names: &a [*a]":            "limit of 64 levels",
		"colour: caf\xe9 au lait\n": "save the file as UTF-8",
		bomb:                        "limit of 1,000,000 YAML nodes",
	} {
		if _, diags := decode(text); len(diags) != 1 || !strings.Contains(diags.Error(), want) {
			t.Errorf("%.40q gave\n%v\nwant one with %s", text, diags, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add("count: 1\nby: &x {a: 1}\nnames: [a, *x]\n<<: *x")
	f.Fuzz(func(t *testing.T, text string) {
		_, diags := decode(text)
		for _, d := range diags {
			if d.File != "f" || d.Message == "" {
				t.Errorf("a diagnostic without a place or message: %+v", d)
			}
		}
	})
}
