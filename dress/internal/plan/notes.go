package plan

import (
	"image"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
)

// notes say what became of each of a task's jobs and tries, so that any tile can be explained without planning again.
// They are taken only if Input.Notes is set.
type notes struct {
	// box holds the tiles of all the tries.
	box   image.Rectangle
	tries []tryNote
	jobs  []jobNote
	sites []siteNote
}

// place is a tile in half the room of an image.Point. A large world has millions of notes.
type place struct{ x, y int32 }

func placeOf(p image.Point) place  { return place{int32(p.X), int32(p.Y)} }
func (p place) point() image.Point { return image.Pt(int(p.x), int(p.y)) }

type tryNote struct {
	job, min, max, culpritAt place
	culprit                  *lang.Prop
	reason                   land.Reason
	// isTry is set if a layout was tried, so that the note replaces the culprit.
	isTry bool
}

type jobNote struct {
	at     place
	passed bool
}

type siteNote struct {
	job image.Point
	nearestSite
}

// note records why a rule places nothing on some tiles, or that it does.
func (p *planner) note(tiles image.Rectangle, reason land.Reason) {
	p.addNote(tiles, tryNote{reason: reason})
}

func (p *planner) noteTry(tiles image.Rectangle, reason land.Reason) {
	p.addNote(tiles, tryNote{reason: reason, culprit: p.culprit.prop, culpritAt: placeOf(p.culprit.at), isTry: true})
}

func (p *planner) addNote(tiles image.Rectangle, note tryNote) {
	if !p.in.Notes {
		return
	}
	note.job = placeOf(p.job)
	note.min = placeOf(tiles.Min)
	note.max = placeOf(tiles.Max)
	n := &p.task.notes
	n.box = n.box.Union(tiles)
	n.tries = append(n.tries, note)
}

func (p *planner) noteJob(passed bool) {
	if p.in.Notes {
		p.task.notes.jobs = append(p.task.notes.jobs, jobNote{placeOf(p.job), passed})
	}
}

func (p *planner) noteSite(site nearestSite) {
	if p.in.Notes {
		p.task.notes.sites = append(p.task.notes.sites, siteNote{p.job, site})
	}
}

// Watch returns what became of each rule on one tile. The plan must have been made with notes.
func (p *Plan) Watch(at image.Point) *Watch {
	w := &Watch{At: at, Reasons: map[int]land.Reason{}, culprits: map[int]culprit{}, nearest: map[int]nearestJob{}, sites: map[int]nearestSite{}}
	for _, s := range p.Memory.Steps {
		p.replayTries(w, s)
		p.replayJobs(w, s)
		p.replaySites(w, s)
	}
	return w
}

func (p *Plan) replayTries(w *Watch, s *step) {
	var tries []tryNote
	for _, t := range s.Tasks {
		if !w.At.In(t.notes.box) {
			continue
		}
		for _, note := range t.notes.tries {
			if w.At.In(image.Rectangle{note.min.point(), note.max.point()}) {
				tries = append(tries, note)
			}
		}
	}
	if s.Key.Kind == sideBySide {
		slices.SortStableFunc(tries, func(a, b tryNote) int { return p.byPlace(a.job.point(), b.job.point()) })
	}
	for _, note := range tries {
		w.Note(s.rule, note.reason)
		if note.reason == land.RemovedByHand {
			w.Reasons[s.rule.Index] = note.reason
		}
		if note.isTry {
			w.culprits[s.rule.Index] = culprit{note.culprit, note.culpritAt.point()}
		}
	}
}

// replayJobs finds the rule's nearest job. Of two that are as near, the first by place wins.
func (p *Plan) replayJobs(w *Watch, s *step) {
	best, found := w.nearest[s.rule.Index]
	least := land.LengthSquared(best.at.Sub(w.At))
	for _, t := range s.Tasks {
		for _, note := range t.notes.jobs {
			at := note.at.point()
			if away := land.LengthSquared(at.Sub(w.At)); !found || away < least || away == least && p.byPlace(at, best.at) < 0 {
				best = nearestJob{at, note.passed}
				least = away
				found = true
			}
		}
	}
	if found {
		w.nearest[s.rule.Index] = best
	}
}

func (p *Plan) replaySites(w *Watch, s *step) {
	var sites []siteNote
	for _, t := range s.Tasks {
		sites = append(sites, t.notes.sites...)
	}
	if s.Key.Kind == sideBySide {
		slices.SortStableFunc(sites, func(a, b siteNote) int { return p.byPlace(a.job, b.job) })
	}
	for _, note := range sites {
		known, found := w.sites[s.rule.Index]
		if !found || land.LengthSquared(note.marker.Sub(w.At)) < land.LengthSquared(known.marker.Sub(w.At)) {
			w.sites[s.rule.Index] = note.nearestSite
		}
	}
}
