//go:build consumers

package gate_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"
)

// snippet is a job of the manual, for GitHub Actions or for GitLab.
type snippet struct {
	Jobs struct {
		Usage struct{ Steps []struct{ Run, If string } }
	}
	Props struct{ Script []string }
}

// runner is a game's checkout on a machine that has no Propmaster yet.
type runner struct {
	*testing.T
	game, temp, path string
}

func newRunner(t *testing.T) *runner {
	hasPropmaster := func(dir string) bool {
		_, err := os.Stat(filepath.Join(dir, "propmaster"))
		return err == nil
	}
	path := slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), hasPropmaster)
	r := &runner{T: t, game: t.TempDir(), temp: t.TempDir(), path: strings.Join(path, ":")}
	r.write("propmaster.yaml", "usage: {sources: [game.js]}")
	r.write("assets/requests/props.csv", "id\noak\nelm\n")
	r.write("game.js", `add("oak")`)
	return r
}

func (r *runner) write(name, text string) {
	name = filepath.Join(r.game, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(text), 0o666)); err != nil {
		r.Fatal(err)
	}
}

// run runs one step's commands, and returns what they print and their exit code.
func (r *runner) run(commands string) (output string, code int) {
	repository, err := filepath.Abs("../../..")
	if err != nil {
		r.Fatal(err)
	}
	added, _ := os.ReadFile(filepath.Join(r.temp, "path")) // no step need have added any
	cmd := exec.Command("bash", "-eo", "pipefail", "-c", commands)
	cmd.Dir = r.game
	cmd.Env = append(os.Environ(),
		"PATH="+strings.Join(append(strings.Fields(string(added)), filepath.Join(r.temp, "go-bin"), r.path), ":"),
		"PROPMASTER_GIT=file://"+repository,
		"GOBIN="+filepath.Join(r.temp, "go-bin"),
		"TMPDIR="+r.temp,
		"RUNNER_TEMP="+r.temp,
		"GITHUB_PATH="+filepath.Join(r.temp, "path"),
		"GITHUB_STEP_SUMMARY="+filepath.Join(r.game, "summary.md"),
	)
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		r.Fatal(err)
	}
	return string(out), cmd.ProcessState.ExitCode()
}

// runJob runs a job as its forge would, and returns what it prints and whether it passed.
func (r *runner) runJob(s snippet) (log string, passed bool) {
	if s.Props.Script != nil {
		log, code := r.run(strings.Join(s.Props.Script, "\n"))
		return log, code == 0
	}
	passed = true
	for _, step := range s.Jobs.Usage.Steps {
		if passed || step.If != "" {
			output, code := r.run(step.Run)
			log += output
			passed = passed && code == 0
		}
	}
	return log, passed
}

// Each job of the manual installs Propmaster from this repository's last commit, or from an archive, and then finds the unused prop.
func TestConsumerSnippetsForCI(t *testing.T) {
	page, err := os.ReadFile("../../../docs/guides/gate.md")
	if err != nil {
		t.Fatal(err)
	}
	blocks := regexp.MustCompile("(?s)```yaml\n((?:name: props|props:\n).*?)```").FindAllStringSubmatch(string(page), -1)
	if len(blocks) != 4 {
		t.Fatalf("the manual has %d jobs", len(blocks))
	}
	for _, block := range blocks {
		origin := "git"
		if strings.Contains(block[1], "PROPMASTER_ARCHIVE") {
			origin = "archive"
		}
		t.Run(origin, func(t *testing.T) {
			if origin == "archive" && os.Getenv("PROPMASTER_ARCHIVE") == "" {
				t.Skip(".ci/steps/release.sh runs this, with the archive that it builds")
			}
			checkJob(t, block[1])
		})
	}
}

func checkJob(t *testing.T, text string) {
	var s snippet
	if err := yaml.Unmarshal([]byte(text), &s); err != nil {
		t.Fatal(err)
	}
	r := newRunner(t)
	log, passed := r.runJob(s)
	if passed || !strings.Contains(log, "elm is not placed") {
		t.Fatalf("the job must fail on elm:\n%s", log)
	}
	reports := regexp.MustCompile(`> (usage\.\w+)`).FindAllStringSubmatch(text, -1)
	if strings.Contains(text, "GITHUB_STEP_SUMMARY") {
		reports = append(reports, []string{"", "summary.md"})
	}
	for _, report := range reports {
		if data, err := os.ReadFile(filepath.Join(r.game, report[1])); !strings.Contains(string(data), "elm is not placed") {
			t.Errorf("%s does not tell of elm: %v", report[1], err)
		}
	}
	r.write("game.js", `add("oak", "elm")`)
	s.Props.Script = slices.DeleteFunc(s.Props.Script, func(line string) bool {
		return strings.Contains(line, "git clone") || strings.Contains(line, "go install")
	})
	s.Jobs.Usage.Steps = slices.DeleteFunc(s.Jobs.Usage.Steps, func(step struct{ Run, If string }) bool { return !strings.HasPrefix(step.Run, "propmaster ") })
	if log, passed := r.runJob(s); !passed {
		t.Errorf("the job must pass once elm is placed:\n%s", log)
	}
}
