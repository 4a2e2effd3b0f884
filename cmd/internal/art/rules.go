package art

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	yamlv3 "gopkg.in/yaml.v3"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/requests"
)

// ReadSpec returns what the project asks of its sprites, and the order's diagnostics. Its Order is nil if there is none.
func ReadSpec(p *project.Project) (catalog.Spec, diag.List, error) {
	order, diags, err := p.Order()
	if err != nil && !errors.Is(err, project.ErrNoOrder) {
		return catalog.Spec{}, nil, err
	}
	spec := p.SpecOf(order)
	spec.Art, err = readRules(p)
	return spec, diags, err
}

// Check reads every page, and holds the sprites against the art rules.
func Check(ctx context.Context, p *project.Project) (*catalog.Catalog, diag.List, error) {
	c, diags, err := p.OpenCatalog()
	if err != nil {
		return nil, nil, err
	}
	found, err := c.Check(ctx)
	diags = append(diags, found...)
	if err != nil || len(p.Art) == 0 {
		return c, diags, err
	}
	spec, orderDiags, err := ReadSpec(p)
	if err != nil || orderDiags.HasErrors() {
		return c, append(diags, orderDiags...), err
	}
	found, err = c.CheckArt(ctx, spec)
	return c, slices.Concat(diags, found, checkRulePatterns(c, spec, diag.Error)), err
}

// readRules returns the art rules, with their palette files read.
func readRules(p *project.Project) ([]catalog.ArtRule, error) {
	var diags diag.List
	rules := make([]catalog.ArtRule, len(p.Art))
	for i, r := range p.Art {
		rules[i] = r.ArtRule
		if r.PaletteFile == "" {
			continue
		}
		data, err := fs.ReadFile(p.FS(), string(r.PaletteFile))
		if err == nil {
			rules[i].Palette, err = parsePalette(string(r.PaletteFile), data)
		}
		if err != nil {
			diags.Errorf(r.Pos, "cannot read the palette %s: %s", r.PaletteFile, diag.Cause(err))
		}
	}
	return rules, diags.Err()
}

// SettingsYAML returns the art rules, companion suffixes and intake as text for another project's propmaster.yaml.
// Palettes are written out, so it needs no other file. If props are given, rules for other groups and tags are left out.
func SettingsYAML(p *project.Project, props ...*requests.Prop) (string, error) {
	rules, err := readRules(p)
	if err != nil {
		return "", err
	}
	type rule struct {
		catalog.Selection `yaml:",inline"`
		Palette           []string `yaml:"palette,omitempty,flow"`
		MaxColors         int      `yaml:"max_colors,omitempty"`
		NeverBrightest    string   `yaml:"never_brightest,omitempty"`
		Tolerance         int      `yaml:"tolerance,omitempty"`
		MaxMemory         string   `yaml:"max_memory,omitempty"`
		Allow             []string `yaml:"allow,omitempty,flow"`
	}
	file := struct {
		Art        []rule         `yaml:"art,omitempty"`
		Companions []string       `yaml:"companions,omitempty,flow"`
		Intake     catalog.Intake `yaml:"intake,omitempty"`
	}{Companions: p.Companions, Intake: p.Intake}
	for _, r := range rules {
		out := rule{Selection: narrow(r.Selection, props), MaxColors: r.MaxColors, NeverBrightest: r.NeverBrightest, Tolerance: r.Tolerance, Allow: r.Allow}
		for _, c := range r.Palette {
			out.Palette = append(out.Palette, fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B))
		}
		if r.MaxMemory > 0 {
			out.MaxMemory = fmt.Sprintf("%d B", r.MaxMemory)
		}
		if out.All() == r.All() {
			file.Art = append(file.Art, out)
		}
	}
	if len(file.Art)+len(file.Companions)+len(p.Intake.Suffixes)+len(p.Intake.Ignore) == 0 {
		return "", nil
	}
	text, err := yamlv3.Marshal(file)
	return string(text), err
}

// narrow drops the groups and tags that none of the props has.
func narrow(s catalog.Selection, props []*requests.Prop) catalog.Selection {
	if len(props) == 0 {
		return s
	}
	groups := map[string]bool{}
	tags := map[string]bool{}
	for _, p := range props {
		groups[requests.Fold(p.Group)] = true
		for _, tag := range p.Tags {
			tags[requests.Fold(tag)] = true
		}
	}
	s.Groups = slices.DeleteFunc(slices.Clone(s.Groups), func(name string) bool { return !groups[requests.Fold(name)] })
	s.Tags = slices.DeleteFunc(slices.Clone(s.Tags), func(name string) bool { return !tags[requests.Fold(name)] })
	return s
}

// Remarks returns what the checks of a merge say about the art in a catalog.
func Remarks(ctx context.Context, p *project.Project, c *catalog.Catalog, order *requests.Order) (diag.List, error) {
	spec := p.SpecOf(order)
	var err error
	spec.Art, err = readRules(p)
	if err != nil {
		return nil, err
	}
	flaws, err := c.CheckFlaws(ctx, spec)
	if err != nil {
		return nil, err
	}
	broken, err := c.CheckArt(ctx, spec)
	return append(flaws, broken...), err
}
