package catalog

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/catalog/internal/record"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/requests"
)

// Unmerged reports, as errors, what the batches hold and the catalog does not: deliveries that it has never seen,
// and files that have gone back to an older delivery. Of the options it reads IDs and Spec. It writes nothing.
func (s Store) Unmerged(ctx context.Context, batches []Batch, o MergeOptions) (Diagnostics, error) {
	c, _, err := s.Read()
	if err != nil {
		return nil, err
	}
	o.OnlyNew = true
	readers, err := s.readBatches(ctx, c, batches, o)
	if err != nil {
		return nil, err
	}
	m := newMerge(c, o)
	ids := map[*batchReader][]string{}
	for _, d := range m.candidates(readers) {
		if old := c.Find(d.ID); !d.isIn(c) && (old == nil || old.Blockout || !d.Blockout) {
			ids[d.from] = append(ids[d.from], d.ID)
		}
	}
	for r, names := range ids {
		m.diags.Errorf(r.at(""), "%s not merged yet: %s", diag.Count(len(names), "sprite"), diag.Some(names)).Hintf("run propmaster build, and commit the catalog")
	}
	m.sortSeen(c, diag.Error)
	return m.diags, nil
}

// isIn reports whether a catalog shows this very art.
func (d *delivery) isIn(c *Catalog) bool {
	s := c.Find(d.ID)
	return s != nil && d.repeats(&s.version.Delivery, s.version.Record.Format)
}

// repeats reports whether a delivery brings nothing that a stored one, of some format, lacks. What it says nothing of matches anything.
func (d *delivery) repeats(stored *record.Delivery, format int) bool {
	if format == 1 && d.repeatsFormat1(stored) {
		return true
	}
	return stored.Hash == d.Hash && stored.Anchor == d.Anchor &&
		(d.Animations == nil || slices.Equal(d.Animations, stored.Animations)) &&
		(d.Borders == nil && d.Slices == nil || d.SameGuides(stored))
}

// repeatsFormat1 does not count what the files held all along, and the release with format 1 did not read.
// So an upgrade alone makes build replace nothing, and ends no approval.
func (d *delivery) repeatsFormat1(stored *record.Delivery) bool {
	if stored.Hash == d.unscaledHash && d.from.Scale == 0 {
		return true
	}
	sameSpeed := func(now, old record.Cel) bool {
		// Format 1 averaged the durations of a ping-pong without its way back, and had none from Phaser.
		return now.Count == old.Count && (now.FPS == old.FPS || now.Millis > 0)
	}
	sameFrames := stored.Animations == nil || slices.EqualFunc(d.Animations, stored.Animations, sameSpeed)
	return stored.Hash == d.Hash && (stored.Anchor == d.Anchor || d.pivoted) && !d.guidesGiven &&
		(d.Animations == nil || d.timedByFile && sameFrames)
}

// sawBefore reports whether the catalog has seen a delivery, under its id or under a former one. Once its pixels are
// replaced or removed, a new anchor or timing does not make them a new delivery.
func (m *merge) sawBefore(d *delivery, formerID string) bool {
	live := m.before.Find(d.ID)
	overtaken := live == nil || live.Hash != d.Hash
	same := func(stored *record.Delivery, format int) bool {
		return overtaken && stored.Hash == d.Hash || d.repeats(stored, format)
	}
	return m.before.state.Of(d.ID).Saw(d.Batch, same) || m.before.state.Of(formerID).Saw(d.Batch, same)
}

// sortSeen counts the deliveries that were seen before as unchanged or skipped, and names the skipped ones.
// If another batch replaced one, or it was removed, that gets a note. If its own batch delivered the newer art,
// then someone put the old file back and expects to see it, so that gets the severity putBack.
func (m *merge) sortSeen(after *Catalog, putBack diag.Severity) {
	type kind struct {
		from     *batchReader
		severity diag.Severity
	}
	held := map[*Sprite]bool{}
	older := map[kind][]string{}
	for _, d := range m.current {
		held[after.Find(d.ID)] = true
	}
	for _, d := range m.seen {
		if s := after.Find(d.ID); d.isIn(after) && !held[s] {
			held[s] = true
			m.summary.Unchanged = append(m.summary.Unchanged, d.ID)
		}
	}
	for _, d := range m.seen {
		if d.isIn(after) {
			continue
		}
		m.summary.Skipped = append(m.summary.Skipped, d.ID)
		s := after.Find(d.ID)
		k := kind{d.from, diag.Note}
		if s != nil && d.Blockout && !s.Blockout {
			continue
		}
		if s != nil && !held[s] && requests.Fold(s.Batch) == requests.Fold(d.Batch) {
			k.severity = putBack
		}
		older[k] = append(older[k], d.ID)
	}
	for k, ids := range older {
		if sprites := diag.Count(len(ids), "sprite"); k.severity == diag.Note {
			m.diags.Addf(diag.Note, k.from.at(""), "skipped %s that the catalog has since replaced or removed: %s", sprites, diag.Some(ids)).
				Hintf("to bring this batch's art back: propmaster catalog merge --replace %s", k.from.argument())
		} else {
			m.diags.Addf(k.severity, k.from.at(""), "skipped %s as an older delivery, so the catalog keeps other art than the batch has: %s", sprites, diag.Some(ids)).
				Hintf("to take the batch as it is now: propmaster catalog merge %s", k.from.argument())
		}
	}
}

// argument returns the batch as a command line would name it.
func (s *source) argument() string { return shellWord(s.given) }

func shellWord(s string) string {
	if strings.ContainsAny(s, " '&;()") {
		return strconv.Quote(s)
	}
	return s
}
