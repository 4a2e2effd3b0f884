package statics

import (
	"encoding/json"
	"fmt"

	"github.com/propmaster/propmaster/dress/internal/staticid"
)

// ID names a static. No two statics of one world have the same. It stays the same in every bake in which
// that prop stands on that tile by that rule, so a game can store it in a saved game.
type ID uint64

// String returns the id as the dump and the exports write it: x, y and eight hex digits, such as 120_45_9f3a01c2.
func (id ID) String() string {
	x, y, mark := staticid.Split(uint64(id))
	return fmt.Sprintf("%d_%d_%08x", x, y, mark)
}

// DataOf returns the `data` of a static's rule or pin as a JSON object, or nil if there is none.
func (m *Manifest) DataOf(s *Static) json.RawMessage {
	if len(m.PinData) > 0 && m.Rules[s.Rule].Verb == "pinned" {
		return m.PinData[s.ID.String()]
	}
	return m.Rules[s.Rule].Data
}

// separate gives the statics of one tile ids that differ. It is needed when a rule puts one prop there twice.
func (s *scratch) separate(tile []Static) {
	if s.taken == nil {
		s.taken = map[ID]ID{}
	}
	clear(s.taken)
	for i := range tile {
		first := tile[i].ID
		id := first
		// An entry leads past the ids that are known to be taken, so a long run of one prop costs little.
		for next, taken := s.taken[id]; taken; next, taken = s.taken[id] {
			id = next
		}
		s.taken[id] = ID(staticid.Next(uint64(id)))
		s.taken[first] = s.taken[id]
		tile[i].ID = id
	}
}

// identify completes the ids of a region's statics, each of which holds only its kind's mark so far.
func (s *scratch) identify(list []Static) {
	start := 0
	for i := range list {
		st := &list[i]
		st.ID = ID(staticid.Join(st.X, st.Y, uint32(st.ID)))
		if i+1 < len(list) && list[i+1].X == st.X && list[i+1].Y == st.Y {
			continue
		}
		if i > start+1 || i > start && list[start].ID == st.ID {
			s.separate(list[start : i+1])
		}
		start = i + 1
	}
}
