package main

import (
	"strings"
	"testing"
)

func TestFindsPackedStatements(t *testing.T) {
	for body, want := range map[string]string{
		"if n = f(); n > 0 {\n}":                 "header",
		"if stop(); ok {\n}":                     "header",
		"if a {\n} else if n++; n > 0 {\n}":      "header",
		"switch n = f(); n {\n}":                 "header",
		"a, b := f(), g()":                       "several assignments",
		"if a, b := f(), g(); a < b {\n}":        "several assignments",
		"switch {\ncase ok:\np.x, p.y = 1, 2\n}": "several assignments",
		"go func() { f(); g() }()":               "several statements",

		"if n := f(); n > 0 {\n}":                       "",
		"a, err := f()":                                 "",
		"a[i], a[j] = a[j], a[i]":                       "",
		"for i, j := 0, n; i < j; i, j = i+1, j-1 {\n}": "",
	} {
		findings, err := checkFile("a.go", "package a\nfunc _() {\n"+body+"\n}")
		if err != nil {
			t.Fatal(err)
		}
		got := strings.Join(findings, "\n")
		if len(findings) != min(len(want), 1) || !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", body, got, want)
		}
	}
}
