package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
)

func init() { suites["gate"] = gateSuite }

// gateSuite times the gate on the reference project, and on ten copies of its order and rules in one project.
func gateSuite(b *bench, _ []string) error {
	const target, copies = 150 * time.Millisecond, 10
	dir := filepath.Join(b.dir, "gate")
	if err := os.CopyFS(dir, os.DirFS("internal/sample/felucca")); err != nil {
		return err
	}
	if _, err := b.propmaster(dir, "world", "generate"); err != nil {
		return err
	}
	once, err := b.timeGate(dir)
	if err != nil {
		return err
	}
	if err := scatterDetail(dir); err != nil {
		return err
	}
	if err := multiplyProject(dir, copies); err != nil {
		return err
	}
	tenfold, err := b.timeGate(dir)
	if err != nil {
		return err
	}
	fmt.Printf("the reference project takes %.2f of the target of %v\n", once.wall.Seconds()/target.Seconds(), target)
	fmt.Printf("%d times the order and rules take %.1f times as long (%.1f times the processor time)\n",
		copies, tenfold.wall.Seconds()/once.wall.Seconds(), tenfold.cpu.Seconds()/once.cpu.Seconds())
	return nil
}

// scatterDetail puts one scatter rule in place of the ecotypes, since ten copies of those would pass the limit on them.
func scatterDetail(dir string) error {
	p, err := project.Open(dir)
	if err != nil {
		return err
	}
	order, _, err := p.Order(p.Paths.Requests.Join("life.md"))
	if err != nil {
		return err
	}
	rule := fmt.Sprintf("rules:\n  small_life: {scatter: [%s], density: 0.001}\n", strings.Join(order.IDs(), ", "))
	return os.WriteFile(p.Abs(p.Paths.Rules.Join("life-detail.yaml")), []byte(rule), 0o666)
}

// timeGate prints and returns the median of several runs, each of which must pass.
func (b *bench) timeGate(dir string) (measurement, error) {
	runs := make([]measurement, 9)
	for i := range runs {
		var err error
		runs[i], err = b.propmaster(dir, "usage", "--fail-unused")
		if err != nil {
			return measurement{}, err
		}
	}
	slices.SortFunc(runs, func(a, b measurement) int { return cmp.Compare(a.wall, b.wall) })
	m := runs[len(runs)/2]
	lines := strings.Split(strings.TrimSpace(string(m.stdout)), "\n")
	fmt.Printf("%s: %.3f s, %.3f s of processor time, %d MiB\n", lines[len(lines)-1], m.wall.Seconds(), m.cpu.Seconds(), m.peakMiB)
	return m, nil
}

var (
	orderedID = regexp.MustCompile("(?m)^\\| `")
	// ownName finds where the name of a rule, set or vignette starts: where it is defined, and where it is used.
	ownName = regexp.MustCompile(`(?m)(^  |\$)(\w)`)
)

// multiplyProject adds copies of the order and the rules, each with a prefix on all its names.
func multiplyProject(dir string, copies int) error {
	p, err := project.Open(dir)
	if err != nil {
		return err
	}
	orderFiles, orderErr := p.OrderFiles()
	ruleFiles, rulesErr := p.RuleFiles()
	places, placesErr := propNamesInRules(p)
	if err := errors.Join(orderErr, rulesErr, placesErr); err != nil {
		return err
	}
	for _, name := range slices.Concat(orderFiles, ruleFiles) {
		data, err := os.ReadFile(p.Abs(name))
		for i := 1; i < copies && err == nil; i++ {
			prefix := fmt.Sprintf("copy%d_", i)
			text := orderedID.ReplaceAllString(string(data), "${0}"+prefix)
			if slices.Contains(ruleFiles, name) {
				text = ownName.ReplaceAllString(prefixAt(string(data), places[name], prefix), "${1}"+prefix+"${2}")
			}
			err = os.WriteFile(filepath.Join(filepath.Dir(p.Abs(name)), prefix+filepath.Base(name)), []byte(text), 0o666)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// propNamesInRules returns, by file, where the rules name the props that they place.
func propNamesInRules(p *project.Project) (map[string]map[diag.Pos]bool, error) {
	order, _, orderErr := p.Order()
	book, _, bookErr := p.Rules()
	worlds, _, worldsErr := p.Worlds()
	if err := errors.Join(orderErr, bookErr, worldsErr); err != nil {
		return nil, err
	}
	places := map[string]map[diag.Pos]bool{}
	for _, proofs := range book.Reach(order, worlds).Proofs {
		for _, proof := range proofs {
			at := proof.Chain[len(proof.Chain)-1].Pos
			if places[at.File] == nil {
				places[at.File] = map[diag.Pos]bool{}
			}
			places[at.File][at] = true
		}
	}
	return places, nil
}

func prefixAt(text string, places map[diag.Pos]bool, prefix string) string {
	lines := strings.Split(text, "\n")
	for _, at := range slices.Backward(slices.SortedFunc(maps.Keys(places), diag.Pos.Compare)) {
		line := []rune(lines[at.Line-1])
		start := at.Column - 1
		if line[start] == '"' {
			start++
		}
		lines[at.Line-1] = string(line[:start]) + prefix + string(line[start:])
	}
	return strings.Join(lines, "\n")
}
