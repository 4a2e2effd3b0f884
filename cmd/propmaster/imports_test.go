package main

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// mayImport is the table of docs/architecture.md: a package, and what it may import besides the top-level internal/.
// The first row that matches a package holds for it.
var mayImport = [][2]string{
	{`internal/`, `internal/`},
	{`requests`, `requests`},
	{`atlaspack`, `atlaspack`},
	{`catalog`, `catalog|atlaspack|requests`},
	{`dress/internal/audit`, `dress/(world|statics|internal/sector)$|requests`},
	{`dress/internal/sector`, `none`},
	{`dress`, `dress|requests`},
	{`usage`, `usage|dress|catalog|requests`},
	{`reports`, `reports|usage|dress|catalog|atlaspack|requests`},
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
		names := strings.Fields(line)
		allowed := "none"
		for _, row := range mayImport {
			if matches(row[0], names[0]) {
				allowed = row[1] + `|internal/`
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
