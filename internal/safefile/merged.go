package safefile

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"

	"github.com/propmaster/propmaster/internal/git"
	"github.com/propmaster/propmaster/internal/lazy"
)

var (
	conflictMarks = lazy.Regexp(`(?ms)^<{7} .*^={7}\r?$.*^>{7} `)
	listedHash    = lazy.Regexp(`(?m)^\s*("(?:[^"\\\n]|\\.)*"): "([0-9a-f]{64})"`)
)

// InConflict reports whether a text has the marks of a conflict in git.
func InConflict(data []byte) bool {
	return bytes.Contains(data, []byte("<<<<<<< ")) && conflictMarks().Match(data)
}

// Listed tells our outputs from edited ones by a list of their hashes, also after git has merged two branches that both wrote them.
type Listed struct {
	dir, listName string
	hashes        map[string][]string
	merge         *git.Merge
	askedGit      bool
}

// NewListed takes the text of a folder's list. If that is in conflict, the hashes of both sides count.
func NewListed(dir, listName string, list []byte) *Listed {
	l := &Listed{dir: dir, listName: listName, hashes: map[string][]string{}}
	var whole fileList
	if json.Unmarshal(list, &whole) == nil {
		for name, hash := range whole.Files {
			l.hashes[name] = []string{hash}
		}
	} else if InConflict(list) {
		l.addLines(list)
	}
	return l
}

func (l *Listed) addLines(list []byte) {
	for _, m := range listedHash().FindAllSubmatch(list, -1) {
		var name string
		if json.Unmarshal(m[1], &name) == nil {
			l.hashes[name] = append(l.hashes[name], string(m[2]))
		}
	}
}

// Files returns a hash for each listed file.
func (l *Listed) Files() map[string]string {
	files := make(map[string]string, len(l.hashes))
	for name, hashes := range l.hashes {
		files[name] = hashes[0]
	}
	return files
}

func (l *Listed) has(name string, data []byte) bool {
	return slices.Contains(l.hashes[name], Hash(data))
}

// Examine judges a file of the folder. It is ours if we wrote it on either branch, or if git made it of two that we wrote.
func (l *Listed) Examine(name string) func(old []byte) Finding {
	return func(old []byte) Finding {
		switch {
		case l.has(name, old), l.isMerged(name, old):
			return Finding{Origin: Ours}
		case l.hashes[name] == nil:
			return Finding{Origin: Foreign}
		}
		return Finding{Origin: Edited}
	}
}

func (l *Listed) isMerged(name string, data []byte) bool {
	ctx := context.Background() // these few questions to git take no time
	if !l.askedGit {
		l.askedGit = true
		l.merge = git.LastMerge(ctx, l.dir)
		if l.merge != nil {
			ours, theirs := l.merge.Sides(ctx, l.listName)
			l.addLines(ours)
			l.addLines(theirs)
		}
	}
	if l.hashes[name] == nil || l.has(name, data) {
		return l.has(name, data)
	}
	var ours, theirs []byte
	if l.merge != nil {
		ours, theirs = l.merge.Sides(ctx, name)
	}
	if len(ours) == 0 || len(theirs) == 0 || bytes.Equal(ours, theirs) { // git knows of no merge of this file
		return InConflict(data)
	}
	unedited := l.has(name, ours) && l.has(name, theirs)
	return unedited && (InConflict(data) || Hash(l.merge.Result(ctx, name)) == Hash(data))
}
