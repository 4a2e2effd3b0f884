package record

import (
	"cmp"
	"reflect"
	"slices"
	"sync"

	"github.com/propmaster/propmaster/requests"
)

// State is what a set of records means. The order in which they were written or listed has no part in it.
type State struct {
	// Records are in order of hash.
	Records []*Record
	// IDs holds the history of each folded id.
	IDs map[string]*History

	depthsOnce sync.Once
	depths     map[string]int
}

// Version is an id as one record gave it.
type Version struct {
	*Sprite
	Record *Record
	// Home is the record whose page holds the pixels now, and At their place there.
	Home *Record
	At   Place
}

// History is all that the records say of one id.
type History struct {
	// Known holds the hashes of the records with a version or a removal: what the next one supersedes.
	Known []string
	// All holds every version, in order of record hash.
	All []*Version
	// Live holds the versions that nothing supersedes, in order of record hash. Real art hides blockouts.
	Live []*Version
	// Removed tells of a removal that nothing supersedes.
	Removed bool

	deliveries []sighting
	removals   []string
	superseded []string
}

// Resolve works out the state of a set of records.
func Resolve(records []*Record) *State {
	records = slices.Clone(records)
	slices.SortFunc(records, func(a, b *Record) int { return cmp.Or(cmp.Compare(a.Hash, b.Hash), cmp.Compare(a.Name, b.Name)) })
	records = slices.CompactFunc(records, func(a, b *Record) bool { return a.Hash == b.Hash })
	sprites := 0
	for _, r := range records {
		sprites += len(r.Sprites)
	}
	s := &State{Records: records, IDs: make(map[string]*History, sprites)}
	for _, r := range records {
		s.add(r)
	}
	for _, h := range s.IDs {
		h.settle()
	}
	s.move()
	return s
}

func (s *State) history(id string) *History {
	key := requests.Fold(id)
	h := s.IDs[key]
	if h == nil {
		h = &History{}
		s.IDs[key] = h
	}
	return h
}

func (s *State) add(r *Record) {
	for i := range r.Sprites {
		sprite := &r.Sprites[i]
		h := s.history(sprite.ID)
		h.Known = append(h.Known, r.Hash)
		h.superseded = append(h.superseded, sprite.Supersedes...)
		h.All = append(h.All, &Version{Sprite: sprite, Record: r, Home: r, At: sprite.Place})
		h.Live = h.All
		h.deliveries = append(h.deliveries, sighting{&sprite.Delivery, r.Format})
	}
	for _, removal := range r.Removed {
		h := s.history(removal.ID)
		h.Known = append(h.Known, r.Hash)
		h.superseded = append(h.superseded, removal.Supersedes...)
		h.removals = append(h.removals, r.Hash)
	}
	for i := range r.Seen {
		h := s.history(r.Seen[i].ID)
		h.deliveries = append(h.deliveries, sighting{&r.Seen[i], r.Format})
	}
}

func (h *History) settle() {
	if h.superseded == nil && len(h.Known) == len(h.Live) && len(h.Live) < 2 { // as most ids are
		return
	}
	slices.Sort(h.superseded)
	gone := func(hash string) bool {
		_, found := slices.BinarySearch(h.superseded, hash)
		return found
	}
	h.Live = slices.DeleteFunc(slices.Clone(h.All), func(v *Version) bool { return gone(v.Record.Hash) })
	h.Removed = len(slices.DeleteFunc(h.removals, gone)) > 0
	if slices.ContainsFunc(h.Live, func(v *Version) bool { return !v.Blockout }) {
		h.Live = slices.DeleteFunc(h.Live, func(v *Version) bool { return v.Blockout })
	}
}

// move applies the repacks. Those that another supersedes go first and rivals from the highest hash down,
// so that the last word is the lowest standing repack's.
func (s *State) move() {
	superseded := map[string]bool{}
	for _, r := range s.Records {
		for _, hash := range r.Repacks {
			superseded[hash] = true
		}
	}
	for _, standing := range []bool{false, true} {
		for _, r := range slices.Backward(s.Records) {
			if superseded[r.Hash] != standing {
				s.apply(r)
			}
		}
	}
}

func (s *State) apply(repack *Record) {
	for _, m := range repack.Moved {
		for _, v := range s.Of(m.ID).All {
			if v.Record.Hash == m.Record && [2]int(m.Frame[2:]) == [2]int(v.Frame[2:]) {
				v.Home = repack
				v.At = m.Place
			}
		}
	}
}

// Of returns an id's history, which is empty if no record names it.
func (s *State) Of(id string) *History {
	if h := s.IDs[requests.Fold(id)]; h != nil {
		return h
	}
	return &History{}
}

// Rivals returns the live versions that differ. More than one is a conflict; stand-ins are never worth one.
func (h *History) Rivals() []*Version {
	if len(h.Live) < 2 || h.Live[0].Blockout {
		return h.Live[:min(len(h.Live), 1)]
	}
	var rivals []*Version
	for _, v := range h.Live {
		if !slices.ContainsFunc(rivals, func(r *Version) bool { return r.SameArt(&v.Delivery) }) {
			rivals = append(rivals, v)
		}
	}
	return rivals
}

// SameArt reports whether two deliveries have the same pixels, anchor, parts in animations, borders and slices.
func (d *Delivery) SameArt(e *Delivery) bool {
	return d.Hash == e.Hash && d.Anchor == e.Anchor && slices.Equal(d.Animations, e.Animations) && d.SameGuides(e)
}

// SameGuides reports whether two deliveries have the same borders and slices.
func (d *Delivery) SameGuides(e *Delivery) bool {
	return reflect.DeepEqual(d.Borders, e.Borders) && reflect.DeepEqual(d.Slices, e.Slices)
}

// Saw reports whether any record has a delivery of the id, by a batch, that passes a test. The test is also given that record's format.
func (h *History) Saw(batch string, matches func(d *Delivery, format int) bool) bool {
	return slices.ContainsFunc(h.deliveries, func(s sighting) bool { return s.Batch == batch && matches(s.Delivery, s.format) })
}

type sighting struct {
	*Delivery
	format int
}
