package catalog

import (
	"path"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/catalog/internal/record"
	"github.com/propmaster/propmaster/requests"
)

// inFrameFolder reports whether a file lies in a folder and is named by a number alone, as mill/work/45/003.png is.
func (d *delivery) inFrameFolder() bool {
	folder, name := path.Split(d.path)
	return d.loose && folder != "" && isNumber(name)
}

func isNumber(name string) bool { return name != "" && strings.Trim(name, "0123456789") == "" }

// nameFrameFolders gives such files their paths as ids, where a number alone would not do as one.
func (r *batchReader) nameFrameFolders() {
	if r.IDs == PathIDs {
		return
	}
	files := slices.DeleteFunc(slices.Clone(r.deliveries), func(d *delivery) bool { return !d.inFrameFolder() })
	taken := map[string]bool{}
	folders := map[string]bool{}
	for _, d := range files {
		taken[d.ID] = true
		folders[path.Dir(d.path)] = true
	}
	clash := len(taken) < len(files) && len(folders) < len(files)
	for _, d := range files {
		id := cleanText(r.Prefix + d.path)
		folder := path.Dir(id)
		inUse := r.known.Find(d.ID) != nil || r.spec.prop(d.ID) != nil
		meant := strings.Contains(path.Dir(d.path), "/") || r.spec.prop(folder) != nil || r.declares(folder) || r.known.Find(id) != nil
		if (clash || meant && !inUse) && record.BadID(id) == "" {
			d.ID = id
		}
	}
}

// animateFolders makes an animation of each folder of two or more such files.
func (r *batchReader) animateFolders() {
	folders := map[string][]*delivery{}
	for _, d := range r.deliveries {
		if d.inFrameFolder() && strings.Contains(d.ID, "/") && len(d.Animations) == 0 {
			folders[path.Dir(d.ID)] = append(folders[path.Dir(d.ID)], d)
		}
	}
	if len(folders) == 0 {
		return
	}
	stored := declaredRoles(r.known.Sprites)
	for name, frames := range folders {
		cel := timing{fps: record.DefaultFPS}.cel(name, 0, 0)
		if roles := stored[requests.Fold(name)]; roles != nil {
			cel.FPS = roles[0].FPS
			cel.Loop = roles[0].Loop
			cel.Stack = roles[0].Stack
		} else if !r.lookLikeFrames(frames) {
			continue
		}
		// A frame that the catalog has keeps its part, with its timing.
		for _, d := range frames {
			if r.known.Find(d.ID) == nil {
				cel.Index = numberOf(d.ID)
				d.Animations = []record.Cel{cel}
				d.timedByFile = true
			}
		}
	}
}

func (r *batchReader) lookLikeFrames(files []*delivery) bool {
	return len(files) > 1 && !slices.ContainsFunc(files, func(d *delivery) bool { return r.isStill(d) || r.known.Find(d.ID) != nil })
}
