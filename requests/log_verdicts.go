package requests

import (
	"cmp"
	"slices"
)

// lineage returns the reviews that led to a prop's present one, each after those that it replaced. It follows renames.
func (t *tracking) lineage(prop string) []*logChange {
	var line []*logChange
	visited := map[*logChange]bool{}
	var visit func(c *logChange)
	visitReplaced := func(c *logChange) {
		for _, earlier := range t.slots[c.slot()] {
			if slices.Contains(c.Replaces, earlier.record) {
				visit(earlier)
			}
		}
	}
	visit = func(c *logChange) {
		if visited[c] || c.Vacated {
			return
		}
		visited[c] = true
		for _, left := range t.slots[slot{Fold(c.Was), reviewSlot}] {
			if left.record == c.record {
				visitReplaced(left)
			}
		}
		visitReplaced(c)
		line = append(line, c)
	}
	for _, c := range t.heads(slot{prop, reviewSlot}) {
		visit(c)
	}
	return line
}

func (c *logChange) verdict() Verdict {
	return Verdict{
		Verdict: cmp.Or(c.Review.Verdict, Withdrawn), Note: c.Review.Note, By: c.by, Date: c.date,
		Marks: c.Marks, Hash: c.Review.Hash, Record: c.record, review: *c.Review,
	}
}

// verdicts returns a prop's history of verdicts, and those of them that are rivals.
func (t *tracking) verdicts(prop string) (all, rivals []Verdict) {
	for _, c := range t.lineage(prop) {
		v := c.verdict()
		switch {
		case c.Undoes != "":
			all = slices.DeleteFunc(all, func(v Verdict) bool { return v.Record == c.Undoes })
		case c.Was != "":
		case v.Verdict != Withdrawn:
			all = append(all, v)
		case len(all) > 0 && all[len(all)-1].Verdict != Withdrawn:
			v.Hash = all[len(all)-1].Hash
			all = append(all, v)
		}
	}
	for _, c := range t.heads(slot{prop, reviewSlot}) {
		v := c.verdict()
		if i := slices.IndexFunc(all, func(given Verdict) bool { return given.Record == c.record }); i >= 0 {
			v = all[i]
		}
		agrees := func(other Verdict) bool { return other.Verdict == v.Verdict && other.Hash == v.Hash }
		if v.Hash != "" && !slices.ContainsFunc(rivals, agrees) {
			rivals = append(rivals, v)
		}
	}
	if len(rivals) < 2 {
		return all, nil
	}
	return all, rivals
}

// trackVerdicts gives each prop its history, and warns where branches disagree about the same art.
func (r *reader) trackVerdicts() {
	if len(r.tracking.slots) == 0 {
		return
	}
	for _, p := range r.props {
		key := slot{Fold(p.ID), reviewSlot}
		if r.tracking.slots[key] == nil {
			continue
		}
		p.verdicts, p.rivals = r.tracking.verdicts(key.prop)
		for i := 1; i < len(p.rivals); i++ {
			last := p.rivals[i]
			if first := slices.IndexFunc(p.rivals, func(v Verdict) bool { return v.Hash == last.Hash }); first < i {
				r.diags.Warnf(p.Pos, "%q has rival verdicts from two branches: %s, and %s", p.ID, p.rivals[first].signed(), last.signed()).
					Hintf("settle it with propmaster review approve or review retake")
				break
			}
		}
	}
}

func (v Verdict) signed() string {
	if v.By == "" {
		return string(v.Verdict)
	}
	return string(v.Verdict) + " by " + v.By
}
