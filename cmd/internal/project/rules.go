package project

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/propmaster/propmaster/dress/rules"
	"github.com/propmaster/propmaster/internal/diag"
)

// RuleFiles lists the YAML files under the rules folder, at any depth.
func (p *Project) RuleFiles() ([]string, error) { return p.yamlFiles(p.Paths.Rules) }

func (p *Project) yamlFiles(dir Path) (files []string, err error) {
	entries, err := p.List(dir)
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
func (p *Project) Rules() (*rules.Book, diag.List, error) { return p.ReadRules(p.FS()) }

// ErrNoRules tells that the project has no placement rule.
var ErrNoRules = errors.New("there are no rules")

// NoRules returns [ErrNoRules] with its remedy.
func (p *Project) NoRules() error {
	return fmt.Errorf("%w: write some in a .yaml file in %s", ErrNoRules, p.Paths.Rules)
}

// ReadRules is [Project.Rules] through another view of the project's files.
func (p *Project) ReadRules(fsys fs.FS) (*rules.Book, diag.List, error) {
	files, err := p.RuleFiles()
	if err != nil {
		return nil, nil, err
	}
	book, diags := rules.Load(fsys, files...)
	return book, append(diags, p.misnamedRules()...), nil
}

// misnamedRules warns of files such as woods.yaml.txt, whose last extension a text editor has added.
func (p *Project) misnamedRules() (diags diag.List) {
	entries, _ := p.List(p.Paths.Rules) // the folder has just been read
	for _, e := range entries {
		name := strings.ToLower(e.Name())
		if strings.HasSuffix(name, ".yaml.txt") || strings.HasSuffix(name, ".yml.txt") {
			diags.Warnf(diag.Pos{File: p.Paths.Rules.Join(e.Name())}, "this file is not read, because its name ends in .txt").Hintf("take that ending off")
		}
	}
	return diags
}
