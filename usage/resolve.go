package usage

import (
	"path"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/requests"
	"github.com/propmaster/propmaster/usage/internal/source"
)

// resolver finds what the strings of one file name. It goes from file to file, on one goroutine.
type resolver struct {
	*index
	// folder is the file's own, folded.
	folder string
	// starts are the folders of sprites that the file names, each with a slash at its end, and other starts of paths.
	starts []string
	// fits keeps the answers to patterns, which are slow to find.
	fits map[fitKey][]*target
}

type fitKey struct {
	in      *table
	pattern string
}

// match is what a string names.
type match struct {
	targets []*target
	// format is set if the string stands for whatever fits it.
	format bool
}

// enter starts on a file.
func (r *resolver) enter(file string, texts []source.Text) {
	r.folder = requests.Fold(path.Dir(file))
	r.starts = r.starts[:0]
	if len(r.folders) == 0 {
		return
	}
	const most = 32
	for i := range texts {
		text := &texts[i]
		if text.Inert != "" || len(r.starts) == most {
			continue
		}
		if start := r.startIn(text); start != "" && !slices.Contains(r.starts, start) {
			r.starts = append(r.starts, start)
		}
	}
}

// startIn returns the start of sprites' paths that a string gives, as "art/trees/" and "art/trees/dead_" do, or "".
func (r *resolver) startIn(text *source.Text) string {
	if !strings.Contains(text.Value, "/") && !strings.Contains(strings.ToLower(text.Key), "path") {
		return ""
	}
	ref, ok := source.Parse(text.Value)
	if !ok || ref.Ext != "" || source.IsPattern(ref.Stem) {
		return ""
	}
	start := strings.TrimRight(ref.Stem, "/") + "/"
	if strings.HasSuffix(ref.Stem, "_") || strings.HasSuffix(ref.Stem, "-") {
		start = ref.Stem
	}
	return start
}

// resolve returns what a string names. The ref is zero if the string cannot be a path.
func (r *resolver) resolve(text string) (source.Ref, match) {
	ref, isRef := source.Parse(text)
	// An id may have a space or a dot.
	if !isRef || ref.Ext != "" {
		if found := r.whole.targets[requests.Fold(text)]; found != nil {
			return ref, match{targets: found}
		}
	}
	if !isRef {
		return ref, match{}
	}
	return ref, r.follow(ref)
}

// follow resolves a path: against its own file, the folders that the file names, and the roots, and then by its endings.
func (r *resolver) follow(ref source.Ref) match {
	m := match{format: source.IsPattern(ref.Stem)}
	if len(r.folders) > 0 && (ref.Ext == "" || ref.IsArt()) {
		m.targets = r.withinFolders(ref)
	}
	if m.targets != nil {
		return m
	}
	for ending := range source.Endings(ref.Stem) {
		if found := r.lookUp(r.whole, ending); found != nil {
			return match{found, source.IsPattern(ending)}
		}
	}
	// Any folder could be joined to this name.
	if ref.Joined && (ref.Ext == "" || ref.IsArt()) {
		return match{r.lookUp(r.endings, ref.Stem), true}
	}
	return m
}

// withinFolders finds the sprites whose ids have folders that the path leaves out.
func (r *resolver) withinFolders(ref source.Ref) (found []*target) {
	// A format such as "%s.png" would fit all of any folder.
	if source.IsPattern(ref.Stem) && source.NewPattern(ref.Stem) == nil {
		return nil
	}
	isPath := ref.Ext != "" || ref.Folder() != ""
	isRelative := isPath && !ref.Rooted && !ref.Joined
	if isRelative {
		found = r.under(r.folder+"/", ref)
	}
	if found != nil {
		return found
	}
	if !ref.Rooted {
		for _, start := range r.starts {
			found = append(found, r.under(start, ref)...)
			found = append(found, r.lookUp(r.endings, start+ref.Stem)...)
		}
	}
	if found != nil || !isPath || isRelative && r.hasArtAt(r.folder, ref) {
		return found
	}
	if found := r.fromNearerFolders(ref); found != nil {
		return found
	}
	for _, root := range r.roots {
		found = append(found, r.under(root+"/", ref)...)
	}
	if found != nil || ref.Folder() == "" || r.whole.targets[ref.Stem] != nil {
		return found
	}
	// The game has a root that the settings do not name, or several, as one with mods has.
	return r.lookUp(r.endings, ref.Stem)
}

// fromNearerFolders follows a path from the folders above the file, since a root may hold several games or packages.
// It stops short of the folders directly in a root. Those may be mods, which all share their paths.
func (r *resolver) fromNearerFolders(ref source.Ref) []*target {
	if ref.Folder() == "" || ref.Joined {
		return nil
	}
	for _, folder := range parents(r.folder) {
		if slices.Contains(r.roots, folder) || slices.Contains(r.roots, path.Dir(folder)) {
			break
		}
		if found := r.under(folder+"/", ref); found != nil {
			return found
		}
	}
	return nil
}

// under returns the sprites that a path names from a start, if their ids hold some of that start.
func (r *resolver) under(start string, ref source.Ref) []*target {
	own := len(withoutClimb(ref.Stem))
	for ending := range source.Endings(path.Clean(start + ref.Stem)) {
		if len(ending) <= own {
			break
		}
		if found := r.lookUp(r.whole, ending); found != nil {
			return found
		}
	}
	return nil
}

// hasArtAt reports whether a path leads from a folder to one that has sprites. Then that is the folder that it means.
func (x *index) hasArtAt(folder string, ref source.Ref) bool {
	own := len(withoutClimb(ref.Folder() + "/"))
	if ref.Folder() == "" {
		own = 0
	}
	for ending := range source.Endings(path.Join(folder, ref.Folder())) {
		if len(ending) >= own && x.idFolders[ending] {
			return true
		}
	}
	return false
}

// withoutClimb returns a path without the ../ at its start.
func withoutClimb(name string) string {
	for strings.HasPrefix(name, "../") {
		name = name[len("../"):]
	}
	return name
}

func (r *resolver) lookUp(in *table, name string) []*target {
	if !source.IsPattern(name) {
		return in.targets[name]
	}
	found, known := r.fits[fitKey{in, name}]
	if !known {
		found = in.fitting(name)
		r.fits[fitKey{in, strings.Clone(name)}] = found
	}
	return found
}
