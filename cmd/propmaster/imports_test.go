package main

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

const (
	low  = `internal/(diag|lazy|strictyaml|safefile|table|pngread|tiled|mapping)$`
	high = `internal/`
)

// mayImport is the table of docs/architecture.md. The first pattern that matches a package holds for it.
var mayImport = [][2]string{
	{low, low},
	{`requests`, `requests|` + low},
	{`atlaspack`, `atlaspack`},
	{`catalog`, `catalog|atlaspack|requests|` + low},
	{`dress/internal/audit`, `dress/(world|statics|internal/parallel)$|requests|` + low},
	{`dress`, `dress|requests|` + low},
	{`usage`, `usage|dress|catalog|requests|` + low},
	{`reports`, `reports|usage|dress|catalog|atlaspack|requests|` + low},
	{high, `[^c]|catalog`},
	{`cmd/`, ``},
}

func TestImportsRunDownward(t *testing.T) {
	const module = "github.com/propmaster/propmaster/"
	out, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	matches := func(pattern, name string) bool {
		return regexp.MustCompile(`^` + module + `(` + pattern + `)`).MatchString(name)
	}
	for line := range strings.Lines(string(out)) {
		names, allowed := strings.Fields(line), "none"
		for _, row := range mayImport {
			if matches(row[0], names[0]) {
				allowed = row[1]
				break
			}
		}
		for _, name := range names[1:] {
			if strings.HasPrefix(name, module) && !matches(allowed, name) {
				t.Errorf("%s imports %s", names[0], name)
			}
		}
	}
}
