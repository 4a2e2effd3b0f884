package order

import (
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/cmd/internal/art"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
	"github.com/propmaster/propmaster/requests"
)

// Open opens a file of the project as the rename has left it so far.
func (r *renaming) Open(name string) (fs.File, error) {
	if data, changed := r.files[name]; changed {
		return project.MemoryFile(data), nil
	}
	return r.project.FS().Open(name)
}

// followInRules puts the new ids into the rule files. A family or a glob follows too, if its new spelling reaches just the same props.
func (r *renaming) followInRules() error {
	missed, err := r.followIDsInRules()
	if err != nil || len(missed) == 0 || r.diags.HasErrors() {
		return err
	}
	// The first pass has moved the text, so the places of the patterns come from a second.
	missed, err = r.followIDsInRules()
	followed := map[diag.Pos]bool{}
	for _, d := range slices.Backward(missed.Sorted()) {
		if _, tried := followed[d.Pos]; !tried {
			followed[d.Pos] = r.followPatternInRules(d.Pos)
		}
		if !followed[d.Pos] {
			r.diags = append(r.diags, d)
		}
	}
	return err
}

// followIDsInRules changes the places that name a prop outright. It returns warnings of the places that it cannot change.
func (r *renaming) followIDsInRules() (missed diag.List, err error) {
	book, diags, err := r.project.ReadRules(r)
	if err != nil || diags.HasErrors() {
		r.diags = append(r.diags, diags...)
		return nil, err
	}
	for _, p := range r.pairs {
		files, found := book.Rename(r, r.before, r.before.Find(p.from), p.to)
		missed = append(missed, found...)
		maps.Copy(r.files, files)
		if len(files) == 0 {
			continue
		}
		book, _, err = r.project.ReadRules(r)
		if err != nil {
			return nil, err
		}
	}
	return missed, nil
}

func (r *renaming) followPatternInRules(at diag.Pos) bool {
	data, root := r.readYAML(at.File)
	if root == nil {
		return false
	}
	pattern := ""
	root.Walk(func(n, _ *yaml.Node) {
		if n.Pos == at && n.Kind == yaml.Scalar {
			pattern = n.Text()
		} else if n.Kind == yaml.Map {
			for _, e := range n.Entries() {
				if e.Key.Pos == at {
					pattern = e.Name
				}
			}
		}
	})
	respelt := r.respelt(pattern)
	was, _ := r.before.Match(pattern)
	now, _ := r.after.Match(respelt)
	same := func(old, renamed *requests.Prop) bool { return r.newID(old.ID) == renamed.ID }
	if len(was) == 0 || !slices.EqualFunc(was, now, same) {
		return false
	}
	edited, ok := yaml.ReplaceName(data, at, pattern, []string{respelt}, false)
	if ok {
		r.files[at.File] = edited
	}
	return ok
}

// readYAML gives no node for a file that is missing. The project has read the others without fault.
func (r *renaming) readYAML(name string) ([]byte, *yaml.Node) {
	data, err := fs.ReadFile(r, name)
	if err != nil {
		return nil, nil
	}
	return data, yaml.Parse(name, data, new(diag.List))
}

// followInSettings changes the patterns under sprites, in exports and art rules, so that they select the same art as before.
func (r *renaming) followInSettings() {
	data, root := r.readYAML(project.ConfigFile)
	if root == nil || root.Kind != yaml.Map {
		return
	}
	type place struct {
		*yaml.Node
		inList bool
	}
	var places []place
	for _, key := range []string{"exports", "art"} {
		if root.Get(key) == nil {
			continue
		}
		for _, item := range root.Get(key).OneOrMore() {
			if list := item.Get("sprites"); list != nil {
				for _, n := range list.OneOrMore() {
					places = append(places, place{n, list.Kind == yaml.List})
				}
			}
		}
	}
	// Going backward keeps the earlier places true. An alias gives one place twice.
	slices.SortFunc(places, func(a, b place) int { return b.Pos.Compare(a.Pos) })
	for _, at := range slices.CompactFunc(places, func(a, b place) bool { return a.Pos == b.Pos }) {
		patterns := r.patternsAfter(at.Text())
		if patterns == nil {
			continue
		}
		edited, ok := yaml.ReplaceName(data, at.Pos, at.Text(), patterns, at.inList)
		if !ok {
			r.diags.Errorf(at.Pos, "this selection cannot be changed to follow the rename").Hintf("add %s to it, and rename again", diag.Some(patterns))
			continue
		}
		data = edited
		r.files[project.ConfigFile] = data
	}
}

// patternsAfter returns the patterns that select after the rename what one pattern selects before it, or nil if that one still does.
func (r *renaming) patternsAfter(pattern string) []string {
	all := slices.Concat(r.before.IDs(), spriteIDs(r.status.Catalog))
	var lost []string
	stillUsed := false
	for _, id := range all {
		switch {
		case !art.Selects(pattern, id):
		case art.Selects(pattern, r.newID(id)):
			stillUsed = true
		case !slices.Contains(lost, r.newID(id)):
			lost = append(lost, r.newID(id))
		}
	}
	if lost == nil {
		return nil
	}
	if stillUsed {
		return append([]string{pattern}, lost...)
	}
	respelt := r.respelt(pattern)
	disagrees := func(id string) bool { return art.Selects(pattern, id) != art.Selects(respelt, r.newID(id)) }
	if len(lost) == 1 && !strings.ContainsAny(pattern, "*?[") || slices.ContainsFunc(all, disagrees) {
		return lost
	}
	return []string{respelt}
}
