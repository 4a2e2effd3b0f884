package project

import (
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/propmaster/propmaster/internal/diag"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
	"github.com/propmaster/propmaster/usage"
)

// UsageSettings are the gate's keys in propmaster.yaml.
type UsageSettings struct {
	Usage struct {
		// Sources are globs of the game's own files that place props. One that starts with ! leaves files out.
		Sources []SourceGlob `yaml:"sources"`
		// NamedIn lists the keys and the functions whose strings always name a sprite.
		NamedIn []string `yaml:"named_in"`
		// Suffixes and Loaded tell of names that the game builds at run time.
		Suffixes []string     `yaml:"suffixes"`
		Loaded   []LoadedGlob `yaml:"loaded"`
		Allow    AllowList    `yaml:"allow"`
		// Baseline is the file of old debts, if it is not in the usual place.
		Baseline Path `yaml:"baseline"`
	} `yaml:"usage"`
}

// AllowList holds the props that may fail a check, each with its reason.
type AllowList []usage.Waiver

// UnmarshalStrict reads a list of entries, or a map from props to reasons.
func (a *AllowList) UnmarshalStrict(n *yaml.Node) {
	if n.Kind != yaml.Map || n.Get("reason") != nil {
		var entries []*yaml.Node
		n.Decode(&entries)
		for _, entry := range entries {
			*a = append(*a, readWaiver(entry))
		}
		return
	}
	for _, e := range n.Entries() {
		w := usage.Waiver{Props: e.Name, Check: usage.CheckUnused, Reason: readReason(e.Value), Pos: e.Key.Pos}
		*a = append(*a, w)
		if w.Reason == "" {
			e.Value.Errorf("an entry of the allow-list needs a reason").Hintf("write %s: WHY", e.Name)
		}
	}
}

// readWaiver reads an entry of the allow-list, which needs a reason.
func readWaiver(n *yaml.Node) usage.Waiver {
	w := usage.Waiver{Check: usage.CheckUnused, Pos: n.Pos}
	if n.Kind == yaml.Scalar {
		n.Errorf("an entry of the allow-list needs a reason").Hintf("write {prop: %s, reason: WHY}", n.Text())
		return w
	}
	checks := []string{usage.CheckUnused, usage.CheckStrict, usage.CheckBaked, usage.CheckMissing, usage.CheckUnapproved, usage.CheckBroken}
	props := func(n *yaml.Node) { w.Props = n.Text() }
	n.Read(yaml.Keys{
		"prop": props, "id": props,
		"for":    func(n *yaml.Node) { w.Check = checks[n.OneOf("check", checks...)] },
		"reason": func(n *yaml.Node) { w.Reason = readReason(n) },
	})
	if (n.Get("id") != nil || n.Require("prop")) && w.Reason == "" {
		n.Errorf("an entry of the allow-list needs a reason").Hintf("add reason: WHY")
	}
	return w
}

func readReason(n *yaml.Node) string {
	if n.Kind == yaml.Empty {
		return ""
	}
	return strings.TrimSpace(diag.Printable(n.Text()))
}

// SourceGlob is one entry of usage.sources.
type SourceGlob struct {
	Glob    string
	Exclude bool
	Pos     diag.Pos
}

// UnmarshalStrict reads a glob, which may start with !.
func (g *SourceGlob) UnmarshalStrict(n *yaml.Node) {
	if n.Kind == yaml.Scalar && strings.TrimSpace(n.Text()) == "" {
		n.Errorf("expected a glob such as \"src/**/*.gd\"").Hintf("one that starts with ! must be quoted")
	}
	g.Glob, g.Exclude = strings.CutPrefix(strings.TrimSpace(n.Text()), "!")
	g.Glob = path.Clean(strings.ReplaceAll(g.Glob, `\`, "/"))
	g.Pos = n.Pos
	if !doublestar.ValidatePattern(g.Glob) {
		n.Errorf("%q is not a glob", n.Text()).Hintf("close every [ and {")
	}
}

// Matches reports whether the glob names a file, or a folder that it is in.
func (g SourceGlob) Matches(name string) bool {
	return name == g.Glob || strings.HasPrefix(name, g.Glob+"/") || doublestar.MatchUnvalidated(g.Glob, name) || doublestar.MatchUnvalidated(path.Join(g.Glob, "**"), name)
}

// LoadedGlob is one entry of usage.loaded.
type LoadedGlob usage.Loaded

// UnmarshalStrict reads a folder or a glob, which may start with !.
func (l *LoadedGlob) UnmarshalStrict(n *yaml.Node) {
	var g SourceGlob
	g.UnmarshalStrict(n)
	*l = LoadedGlob{Glob: g.Glob, Except: g.Exclude, Pos: g.Pos}
}
