package catalog

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/catalog/internal/record"
	"github.com/propmaster/propmaster/internal/ids"
	"github.com/propmaster/propmaster/requests"
)

// candidates returns one delivery for each id, in order of id.
func (m *merge) candidates(readers []*batchReader) []*delivery {
	byKey := map[string]*delivery{}
	var keys []string
	for _, r := range readers {
		m.diags = append(m.diags, r.diags...)
		m.summary.Batches = append(m.summary.Batches, BatchSummary{r.Name, len(r.deliveries), r.others, r.ignored})
		if len(r.deliveries) == 0 && !r.diags.HasErrors() && !m.OnlyNew {
			m.diags.Errorf(r.at(""), "the batch holds no PNG and no atlas")
		}
		for _, original := range r.deliveries {
			d := m.underOrderedID(original)
			if m.OnlyNew && m.sawBefore(d, original.ID) {
				m.seen = append(m.seen, d)
			} else if key := requests.Fold(d.ID); byKey[key] == nil {
				byKey[key] = d
				keys = append(keys, key)
			} else {
				byKey[key] = m.choose(byKey[key], d)
			}
		}
	}
	slices.Sort(keys)
	all := make([]*delivery, len(keys))
	for i, key := range keys {
		all[i] = byKey[key]
	}
	return all
}

// underOrderedID returns a copy of a delivery, renamed if its id is the former name of a prop.
func (m *merge) underOrderedID(original *delivery) *delivery {
	d := *original
	if m.Order == nil {
		return &d
	}
	renamed := func(id string) (string, bool) {
		if prop := m.Order.Find(id); prop != nil && requests.Fold(prop.ID) != requests.Fold(id) && !strings.Contains(id, "/") && record.BadID(prop.ID) == "" {
			return prop.ID, true
		}
		return id, false
	}
	if id, ok := renamed(d.ID); ok {
		d.ID = id
	} else if name, _, numbered := ids.SplitNumber(d.ID); numbered && m.Order.Find(d.ID) == nil {
		if id, ok := renamed(name); ok && (d.Animations != nil || m.Order.Find(id).Frames > 0) {
			d.Delivery = carry(d.Delivery, name, id)
		}
	}
	if m.before.Find(original.ID) != nil && m.before.Find(d.ID) == nil { // the catalog still has the art under its former name
		d = *original
	}
	return &d
}

// carry renames a delivery: it replaces the start of its id, which is from, with to. So carrying torch_2 from
// torch to lamp gives lamp_2. An animation that is called from is renamed too.
func carry(d record.Delivery, from, to string) record.Delivery {
	d.ID = to + d.ID[len(from):]
	d.Animations = slices.Clone(d.Animations)
	for i, cel := range d.Animations {
		if requests.Fold(cel.Name) == requests.Fold(from) {
			d.Animations[i].Name = to
		}
		if requests.Fold(cel.Of) == requests.Fold(from) {
			d.Animations[i].Of = to
		}
	}
	return d
}

// choose settles, or reports, two deliveries of one id in one merge.
func (m *merge) choose(first, second *delivery) *delivery {
	switch apart := first.from != second.from; {
	case apart && (first.Blockout || second.Blockout):
		if first.Blockout && !second.Blockout {
			first, second = second, first
		}
		m.skip(second)
	case apart && m.OnlyNew && first.SameArt(&second.Delivery):
		m.skip(second)
	case first.ID == second.ID && first.at != second.at && !first.loose && !second.loose && first.SameArt(&second.Delivery):
		// A game's atlases often share a picture, and nothing is lost by keeping one.
	case apart && (first.beats(second) || second.beats(first)):
		if !first.beats(second) {
			first, second = second, first
		}
		first.naming.beat(second.naming)
		m.remember(second)
	case first.naming.Name != second.naming.Name && (first.naming.marked() || second.naming.marked()):
		m.diags.Errorf(second.at, "%q and %q, from %s, both deliver %q, and their names do not say which is newer", second.naming.Name, first.naming.Name, first.at, first.ID).
			Hintf("delete one, or give one a higher version")
	case first.ID != second.ID:
		m.diags.Errorf(second.at, "%q and %q, from %s, are one id: letter case, Unicode form and spaces make no difference", second.ID, first.ID, first.at).Hintf("rename one")
	case apart:
		m.diags.Errorf(second.at, "%q is delivered twice: also by %s", second.ID, first.at).Hintf("rename one, give a batch a prefix, or merge one batch at a time")
	case first.at == second.at:
		m.diags.Errorf(second.at, "this atlas has two frames named %q", second.ID).Hintf("rename one, and pack it again")
	case first.path == second.path || !first.loose || !second.loose:
		m.diags.Errorf(second.at, "%q is delivered twice: also by %s", second.ID, first.at).
			Hintf("rename one, or leave one file out with a setting such as intake: {ignore: [%q]}", path.Base(second.at.File))
	default:
		m.diags.Errorf(second.at, "%q is delivered twice: also by %s", second.ID, first.at).Hintf("rename one, or merge with --ids path")
	}
	return first
}

func (m *merge) skip(d *delivery) {
	m.summary.Skipped = append(m.summary.Skipped, d.ID)
	m.remember(d)
}

// remember records a delivery that changes nothing today. Otherwise a later build would take it for new art,
// and put it back over a newer version.
func (m *merge) remember(d *delivery) {
	if m.OnlyNew && !d.Blockout {
		m.draft.Seen = append(m.draft.Seen, d.Delivery)
		m.draft.label = cmp.Or(m.draft.label, d.Batch)
	}
}
