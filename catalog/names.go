package catalog

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/propmaster/propmaster/catalog/internal/marks"
	"github.com/propmaster/propmaster/catalog/internal/record"
	"github.com/propmaster/propmaster/internal/ids"
	"github.com/propmaster/propmaster/requests"
)

// Match is a file that was taken for an ordered prop, though its name has a version mark, or that lost to such a file.
type Match struct {
	// File is where it came from, and Name the id that it would have had.
	File string `json:"file"`
	Name string `json:"name"`
	ID   string `json:"id"`
	// Used is false if a newer version won.
	Used bool `json:"used"`
}

// naming is how a picture got its id. The frames that are cut from a picture share it.
type naming struct {
	Match
	version marks.Version
	// beaten are the older versions in the same merge.
	beaten []*naming
}

func (n *naming) marked() bool { return n.Name != n.ID }

// prop returns the ordered prop that a name stands for, as an id or as a path, or nil.
func (s Spec) prop(name string) *requests.Prop {
	if s.Order == nil {
		return nil
	}
	return cmp.Or(s.Order.Find(name), findFlat(s.Order, name), s.Order.Find(path.Base(name)))
}

// propFor returns the prop that a delivery would go to under an id: as its sprite, its frame or a companion map.
func (r *batchReader) propFor(d *delivery, id string) *requests.Prop {
	names := []string{id}
	for _, suffix := range r.spec.Companions {
		if base, ok := strings.CutSuffix(requests.Fold(id), requests.Fold(suffix)); ok {
			names = append(names, base)
		}
	}
	for _, id := range names {
		if p := r.spec.prop(id); p != nil {
			return p
		}
		if name, _, numbered := ids.SplitNumber(id); numbered {
			if p := r.spec.prop(name); p != nil && (p.Frames > 0 || d.tagged || len(d.Animations) > 0 || r.declares(name)) {
				return p
			}
		}
	}
	return nil
}

// declares reports whether the batch's settings name an animation.
func (r *batchReader) declares(name string) bool {
	_, ok := r.animations.find(name, strings.TrimPrefix(name, r.Prefix), path.Base(name))
	return ok
}

// unmark gives each picture whose name is ordered only without a version mark the ordered id, and drops older versions.
func (r *batchReader) unmark() {
	reader := sync.OnceValue(func() marks.Reader { return marks.NewReader(r.Intake.Suffixes) })
	anyMarked := false
	for _, d := range r.deliveries {
		d.naming = &naming{Match: Match{File: d.at.File, Name: d.ID, ID: d.ID, Used: true}}
		if r.spec.Order == nil || d.Blockout || r.known.has(d.ID) {
			continue
		}
		// A former id such as oak_v2 is still a version of oak.
		own := r.propFor(d, d.ID)
		if own != nil && len(own.Aliases) == 0 {
			continue
		}
		plain, version, ok := reader().Strip(d.ID, func(plain string) bool {
			p := r.propFor(d, plain)
			return p != nil && (own == nil || p == own) && record.BadID(plain) == ""
		})
		if ok && !r.wasTakenOut(d, plain) {
			d.ID = plain
			d.naming.ID = plain
			d.naming.version = version
			anyMarked = true
		}
	}
	if anyMarked {
		r.keepNewest()
	}
}

// wasTakenOut reports whether a build meets a file that was merged under its marked name, and removed since.
func (r *batchReader) wasTakenOut(d *delivery, plain string) bool {
	samePixels := func(v *record.Version) bool { return v.Hash == d.Hash }
	state := r.known.state
	return r.onlyNew && slices.ContainsFunc(state.Of(d.ID).All, samePixels) && !slices.ContainsFunc(state.Of(plain).All, samePixels)
}

// has reports whether a sprite has an id, or a strip with that id was cut into frames.
func (c *Catalog) has(id string) bool { return c.Find(id) != nil || c.Find(id+"_0") != nil }

// keepNewest keeps one version of each id. It leaves plain duplicates to the merge, which reports them.
func (r *batchReader) keepNewest() {
	versions := map[string][]*delivery{}
	for _, d := range r.deliveries {
		key := requests.Fold(d.ID)
		versions[key] = append(versions[key], d)
	}
	for _, rivals := range versions {
		newest := slices.MaxFunc(rivals, func(a, b *delivery) int { return a.naming.version.Compare(b.naming.version) })
		for _, d := range rivals {
			if d != newest && newest.beats(d) {
				d.newer = newest
				newest.naming.beat(d.naming)
			}
		}
	}
	outdated := r.updateTags()
	r.deliveries = slices.DeleteFunc(r.deliveries, func(d *delivery) bool { return d.newer != nil || outdated[d] })
}

// updateTags puts newer frames in the atlases' animations. An animation that a newer atlas brings again is dropped,
// and updateTags returns its frames, since the new one may have fewer.
func (r *batchReader) updateTags() map[*delivery]bool {
	outdated := map[*delivery]bool{}
	r.tags = slices.DeleteFunc(r.tags, func(t *tag) bool {
		replaced := slices.ContainsFunc(t.frames, func(d *delivery) bool { return d.newer != nil && d.newer.tagged })
		for i, d := range t.frames {
			outdated[d] = outdated[d] || replaced
			t.frames[i] = cmp.Or(d.newer, d)
		}
		return replaced
	})
	for _, t := range r.tags {
		for _, d := range t.frames {
			outdated[d] = false
		}
	}
	return outdated
}

// beats reports whether a delivery's marks show it to be the newer. A marked copy with the same pixels is no rival.
func (d *delivery) beats(e *delivery) bool {
	order := d.naming.version.Compare(e.naming.version)
	return order > 0 || order == 0 && d.Hash == e.Hash && d.clip == nil && e.clip == nil && (d.naming.marked() || e.naming.marked())
}

func (n *naming) beat(older *naming) {
	if !slices.Contains(n.beaten, older) {
		n.beaten = append(n.beaten, older)
	}
}

// listMatches puts in the summary each version mark that decided something.
func (m *merge) listMatches(candidates []*delivery) {
	listed := map[*naming]bool{}
	var list func(n *naming, used bool)
	list = func(n *naming, used bool) {
		if listed[n] {
			return
		}
		listed[n] = true
		if n.marked() || !used {
			match := n.Match
			match.Used = used
			m.summary.Matched = append(m.summary.Matched, match)
		}
		for _, older := range n.beaten {
			list(older, false)
		}
	}
	for _, d := range candidates {
		list(d.naming, true)
	}
}
