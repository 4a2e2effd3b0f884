package record

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
)

// Lineage returns every version of an id, oldest first, with those that it had under former ids.
func (s *State) Lineage(id string) []*Version {
	var versions []*Version
	visited := map[*History]bool{}
	for ids := []string{id}; len(ids) > 0; ids = ids[1:] {
		h := s.Of(ids[0])
		if visited[h] {
			continue
		}
		visited[h] = true
		for _, v := range h.All {
			versions = append(versions, v)
			if v.Was != "" {
				ids = append(ids, v.Was)
			}
		}
	}
	slices.SortStableFunc(versions, func(a, b *Version) int { return s.Compare(a.Record, b.Record) })
	return versions
}

// Compare orders records so that each comes after those that it supersedes or names in After.
// Records that do not know of each other are in an order that is the same on every machine.
func (s *State) Compare(a, b *Record) int {
	s.depthsOnce.Do(s.measureDepths)
	return cmp.Or(s.depths[a.Hash]-s.depths[b.Hash], cmp.Compare(a.Hash, b.Hash))
}

// measureDepths gives each record the length of the longest chain of records that it follows.
func (s *State) measureDepths() {
	s.depths = make(map[string]int, len(s.Records))
	byHash := make(map[string]*Record, len(s.Records))
	for _, r := range s.Records {
		byHash[r.Hash] = r
	}
	var depth func(hash string) int
	depth = func(hash string) int {
		r := byHash[hash]
		if r == nil || s.depths[hash] > 0 {
			return s.depths[hash]
		}
		s.depths[hash] = 1
		for _, earlier := range r.follows() {
			s.depths[hash] = max(s.depths[hash], depth(earlier)+1)
		}
		return s.depths[hash]
	}
	for _, r := range s.Records {
		depth(r.Hash)
	}
}

func (r *Record) follows() []string {
	hashes := slices.Clone(r.After)
	for i := range r.Sprites {
		hashes = append(hashes, r.Sprites[i].Supersedes...)
	}
	for _, removal := range r.Removed {
		hashes = append(hashes, removal.Supersedes...)
	}
	return hashes
}

// Review returns what a new version must store as its Review, so that no verdict on the same pixels with another
// anchor or timing counts for it. The first version with some pixels gets "", and its verdicts name its Hash.
// A version that goes back to an earlier anchor and timing gets that earlier value, and so its verdict.
func (s *State) Review(d *Delivery) string {
	if len(s.Of(d.ID).All) == 0 {
		return ""
	}
	pose := d.pose()
	var same []string
	taken := map[string]bool{}
	for _, v := range s.Lineage(d.ID) {
		switch {
		case v.Hash != d.Hash || v.Blockout:
		case v.pose() == pose:
			same = append(same, v.Review)
		default:
			taken[v.Review] = true
		}
	}
	for _, review := range append(same, "") {
		if !taken[review] {
			return review
		}
	}
	sum := sha256.Sum256([]byte(d.Hash + pose))
	return hex.EncodeToString(sum[:16])
}

// DefaultFPS is the speed of an animation that states none.
const DefaultFPS = 10

// pose describes the anchor and the timing, without the animations' names.
func (d *Delivery) pose() string {
	cels := d.Animations
	if len(cels) == 0 {
		cels = []Cel{{FPS: DefaultFPS, Loop: true}}
	}
	text := fmt.Sprintln(d.Anchor)
	for _, c := range cels {
		text += fmt.Sprintln(c.Duration(), c.Loop, c.Stack)
	}
	return text
}
