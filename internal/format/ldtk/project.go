package ldtk

import (
	"path"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/tilemap"
)

// ourMark starts the documentation of each definition that an export adds. LDtk drops keys that it does not know, but keeps that.
const ourMark = "propmaster"

// project is an LDtk project.
type project struct {
	object
	open tilemap.Opener
	defs object
	// levels are as the project has them. One with a file of its own has no layers here.
	levels []object
}

func openProject(open tilemap.Opener, name string) (*project, error) {
	if !isProject(name) {
		return nil, tilemap.Fault(diag.Pos{File: name}, "this is one level of a project: give the .ldtk file")
	}
	text, err := open(name)
	if err != nil {
		return nil, err
	}
	root, err := parse(name, text)
	if err != nil {
		return nil, err
	}
	p := &project{object: root.object(), open: open}
	p.defs = p.get("defs").object()
	p.levels = p.get("levels").objects()
	for _, world := range p.get("worlds").objects() {
		p.levels = append(p.levels, world.get("levels").objects()...)
	}
	switch version := p.get("jsonVersion").string(); {
	case strings.HasPrefix(version, "0."):
		return nil, tilemap.Fault(diag.Pos{File: name}, "this project is from LDtk %s: save it with LDtk 1.0 or later", version)
	case slices.ContainsFunc([]string{"layers", "entities", "tilesets", "levelFields"}, func(key string) bool { return !p.defs.get(key).isList() }):
		return nil, tilemap.Fault(diag.Pos{File: name}, "this is not an LDtk project, or it has lost its definitions")
	case len(p.levels) == 0:
		return nil, tilemap.Fault(diag.Pos{File: name}, "the project has no levels")
	}
	return p, nil
}

func levelOf(level object) tilemap.Level {
	return tilemap.Level{ID: level.get("iid").string(), Name: level.get("identifier").string()}
}

// find returns the place of a level among the project's, by its iid or its name. With neither, it must be the only one.
func (p *project) find(wanted string) (int, error) {
	var names []string
	for i, level := range p.levels {
		l := levelOf(level)
		if wanted == l.ID || strings.EqualFold(wanted, l.Name) || wanted == "" && len(p.levels) == 1 {
			return i, nil
		}
		names = append(names, l.Name)
	}
	var diags diag.List
	diags.Errorf(diag.Pos{File: p.name}, "the project has no level %q", wanted).Hintf("set level in world.yaml to one of %s", diag.Some(names))
	return 0, diags
}

// resolve returns the name of a file that the project refers to. A level's own file counts from the project's folder too.
func (p *project) resolve(source string) string {
	source = strings.ReplaceAll(source, `\`, "/")
	if source == "" || path.IsAbs(source) || strings.Contains(source, ":") {
		return source
	}
	return path.Join(path.Dir(p.name), source)
}

// whole returns a level with its layers, from its own file if it has one.
func (p *project) whole(level object) (object, error) {
	if name := p.resolve(level.get("externalRelPath").string()); name != "" && !level.get("layerInstances").isList() {
		text, err := p.open(name)
		if err != nil {
			return object{}, tilemap.Fault(level.place(), "it needs %s: %s", name, diag.Cause(err))
		}
		root, err := parse(name, text)
		if err != nil {
			return object{}, err
		}
		level = root.object()
	}
	if !level.get("layerInstances").isList() || !level.get("fieldInstances").isList() {
		return object{}, tilemap.Fault(level.place(), "the level has no list of layers, or of fields")
	}
	return level, nil
}

// ours returns the words that follow our mark in a definition's documentation, up to the end of its first line.
func ours(def object) string {
	first, _, _ := strings.Cut(def.get("doc").string(), "\n")
	if words, marked := strings.CutPrefix(first, ourMark+": "); marked {
		return strings.TrimSpace(words)
	}
	return ""
}

func isOurTileset(def object) bool {
	return slices.ContainsFunc(def.get("tags").items(), func(tag value) bool { return tag.string() == ourMark })
}

func byUID(defs []object) map[int]object {
	all := map[int]object{}
	for _, def := range defs {
		all[def.uid()] = def
	}
	return all
}
