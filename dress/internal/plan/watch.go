package plan

import (
	"fmt"
	"image"

	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/internal/diag"
)

// Watch collects what becomes of each rule's attempts on one tile.
type Watch struct {
	At      image.Point
	Reasons map[int]land.Reason

	culprits map[int]culprit
	nearest  map[int]nearestJob
	sites    map[int]nearestSite
}

// culprit is the piece for whose sake a group could not stand.
type culprit struct {
	prop *lang.Prop
	at   image.Point
}

// nearestSite is what became of a rule's marker that is nearest to the watched tile.
type nearestSite struct {
	marker, site image.Point
	reason       land.Reason
}

// nearestJob is a rule's spot that is nearest to the watched tile.
type nearestJob struct {
	at image.Point
	// passed is set if the rule's chance did not come up there.
	passed bool
}

// Note records an outcome, unless the rule already stands on the tile.
func (w *Watch) Note(r *lang.Rule, reason land.Reason) {
	if earlier, ok := w.Reasons[r.Index]; !ok || earlier != land.Placed {
		w.Reasons[r.Index] = reason
	}
}

// WhyRejected words the reason for which a rule's attempt on the watched tile failed.
func (w *Watch) WhyRejected(l *land.Land, r *lang.Rule) string {
	reason := w.Reasons[r.Index]
	why := l.Why(reason, land.RectAt(w.At, lang.MaxLocalCover, lang.MaxLocalCover))
	if c := w.culprits[r.Index]; c.prop != nil {
		why = fmt.Sprintf("its %s could not stand at %d,%d: %s", c.prop.ID, c.at.X, c.at.Y, l.Why(reason, land.RectAt(c.at, c.prop.W, c.prop.H)))
	}
	if site, ok := w.sites[r.Index]; ok {
		why += "; " + site.words(r)
	}
	return why
}

func (s nearestSite) words(r *lang.Rule) string {
	fate := "which got no site, mostly because " + s.reason.String()
	if s.reason == land.Placed {
		fate = fmt.Sprintf("whose site stands at %d,%d", s.site.X, s.site.Y)
	}
	return fmt.Sprintf("its nearest %s is at %d,%d, %s", r.Subject.List, s.marker.X, s.marker.Y, fate)
}

// WhyNoSpot says why a rule that the plan runs made no attempt on the watched tile, and whether it has a spot close by.
func (w *Watch) WhyNoSpot(r *lang.Rule) (near bool, why string) {
	const closeBy = 24
	j, found := w.nearest[r.Index]
	if site, ok := w.sites[r.Index]; ok && !j.passed {
		return land.Length(site.marker.Sub(w.At)) <= closeBy, site.words(r)
	}
	switch {
	case !found && r.Subject.List != "" && r.Where != nil:
		return false, fmt.Sprintf("it needs %s, with %s, and this world has none", r.Subject, r.Where)
	case !found && r.Subject.List != "":
		return false, fmt.Sprintf("it has no spot in this world; it needs %s", r.Subject)
	case !found:
		return false, "it has no spot in this world"
	}
	away := land.Length(j.at.Sub(w.At))
	why = fmt.Sprintf("its nearest spot is %d,%d, %s away", j.at.X, j.at.Y, diag.Count(away, "tile"))
	if j.passed {
		why += ", where its chance did not come up"
	}
	return away <= closeBy, why
}
