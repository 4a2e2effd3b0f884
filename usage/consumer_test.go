//go:build consumers

package usage

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/propmaster/propmaster/internal/diag"
)

// validateForGitHub returns the errors and the warnings that the SARIF validator has for a log, by GitHub's rules.
func validateForGitHub(t *testing.T, log []byte) []string {
	t.Helper()
	dir := t.TempDir()
	name := filepath.Join(dir, "usage.sarif")
	if err := os.WriteFile(name, log, 0o666); err != nil {
		t.Fatal(err)
	}
	const validator = "../.ci/gate/node_modules/@microsoft/sarif-multitool-linux/Sarif.Multitool"
	cmd := exec.Command(validator, "validate", name, "--rule-kind", "Ghas", "--level", "Error;Warning")
	cmd.Env = append(os.Environ(), "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1")
	out, err := cmd.CombinedOutput()
	if err != nil || !bytes.Contains(out, []byte("1 files scanned")) {
		t.Fatalf("the validator, which .ci/steps/gate.sh installs, did not run: %v\n%s", err, out)
	}
	return regexp.MustCompile(`(?:error|warning) [A-Z]+\d+.*`).FindAllString(string(out), -1)
}

func TestConsumerGitHubTakesTheSARIF(t *testing.T) {
	places := []diag.Pos{
		{}, {File: "a b.js", Line: 2, Column: 3}, {File: "props.xlsx", Line: 7, Cell: "Trees!A7"}, {File: "../../outside.js", Line: 1}, {File: "/art/a.js"},
	}
	r := &Report{}
	for _, kind := range kinds {
		for _, at := range places {
			d := diag.Diagnostic{Pos: at, Severity: diag.Error, Message: "[oak] {0}"}
			r.Findings = append(r.Findings, Finding{Kind: kind.name, ID: "oak", Diagnostic: d, Cause: at})
		}
	}
	var log bytes.Buffer
	if err := r.Write(&log, "sarif", "game"); err != nil {
		t.Fatal(err)
	}
	for _, fault := range validateForGitHub(t, log.Bytes()) {
		t.Error(fault)
	}
	if len(validateForGitHub(t, bytes.ReplaceAll(log.Bytes(), []byte(`"fullDescription"`), []byte(`"properties"`)))) == 0 {
		t.Error("the validator also takes rules that have no description")
	}
}
