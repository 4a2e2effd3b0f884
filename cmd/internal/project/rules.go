package project

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/dress/rules"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/requests"
)

// RuleFiles lists the YAML files under the rules folder, at any depth.
func (p *Project) RuleFiles() ([]string, error) { return p.yamlFiles(p.Paths.Rules) }

func (p *Project) yamlFiles(dir Path) (files []string, err error) {
	entries, err := p.list(dir)
	for _, e := range entries {
		name := dir.Join(e.Name())
		if info, statErr := fs.Stat(p.FS(), name); statErr == nil && info.IsDir() {
			inside, err := p.yamlFiles(Path(name))
			if err != nil {
				return nil, err
			}
			files = append(files, inside...)
		} else if ext := strings.ToLower(path.Ext(name)); ext == ".yaml" || ext == ".yml" {
			files = append(files, name)
		}
	}
	return files, err
}

// Rules reads the placement rules. A project with none has an empty book.
func (p *Project) Rules() (*rules.Book, diag.List, error) { return p.readRules(p.FS()) }

// ErrNoRules tells that the project has no placement rule.
var ErrNoRules = errors.New("there are no rules")

func (p *Project) noRules() error {
	return fmt.Errorf("%w: write some in a .yaml file in %s", ErrNoRules, p.Paths.Rules)
}

func (p *Project) readRules(fsys fs.FS) (*rules.Book, diag.List, error) {
	files, err := p.RuleFiles()
	if err != nil {
		return nil, nil, err
	}
	book, diags := rules.Load(fsys, files...)
	return book, diags, nil
}

// RulesByProp gives, for each prop's id, the sorted names of the rules that can place it.
// It is nil if the project has no rules, or if they or the worlds have errors.
func (p *Project) RulesByProp(order *requests.Order) (map[string][]string, diag.List, error) {
	book, diags, err := p.Rules()
	if err != nil || diags.HasErrors() || book.Len() == 0 {
		return nil, diags, err
	}
	worlds, diags, err := p.Worlds()
	if err != nil || diags.HasErrors() {
		return nil, diags, err
	}
	names := map[string][]string{}
	for prop, proofs := range book.Reach(order, worlds).Proofs {
		for _, proof := range proofs {
			if proof.Flaw == "" {
				names[prop.ID] = append(names[prop.ID], proof.Rule)
			}
		}
		slices.Sort(names[prop.ID])
	}
	return names, diags, nil
}

// RenameInRules returns the new text, by project name, of each rule file that names a prop outright.
// It writes nothing. The order is the one from before the rename.
func (p *Project) RenameInRules(order *requests.Order, old *requests.Prop, newID string) (map[string][]byte, diag.List, error) {
	book, diags, err := p.Rules()
	if err != nil || diags.HasErrors() {
		return nil, diags, err
	}
	files, diags := book.Rename(p.FS(), order, old, newID)
	return files, diags, nil
}
