package dress_test

import (
	"bytes"
	"cmp"
	"context"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/propmaster/propmaster/dress"
	"github.com/propmaster/propmaster/dress/internal/bakefile"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/requests"
)

// planted is a static to write into a bake, as the order describes its prop but for what change does.
type planted struct {
	id     string
	x, y   int32
	change func(*statics.Static)
}

func at(id string, x, y int32) planted { return planted{id: id, x: x, y: y} }

func (p planted) with(change func(*statics.Static)) planted {
	p.change = change
	return p
}

func grouped(essentials uint16) func(*statics.Static) {
	return func(s *statics.Static) {
		s.Group = 7
		s.Essentials = essentials
	}
}

func walkable(s *statics.Static) { s.Flags |= statics.Deck }

// forge writes a bake that no placer made.
func forge(t *testing.T, like *baked, m statics.Manifest, plants []planted) *statics.Bake {
	regions := statics.RegionsOf(m.Bounds())
	lists := make([][]statics.Static, regions.Dx()*regions.Dy())
	for _, p := range plants {
		prop := like.order.Find(p.id)
		size := like.order.Extent(prop)
		s := statics.Static{X: p.x, Y: p.y, W: uint8(size.W), H: uint8(size.H), Prop: uint32(slices.IndexFunc(m.Props, func(q statics.Prop) bool { return q.ID == p.id }))}
		switch {
		case prop.Blocks == requests.BlocksYes:
			s.Flags = statics.Blocks
		case prop.Blocks == requests.BlocksEdge:
			s.Edges = map[byte]uint8{'x': 1, 'y': 2, 'r': 3}[p.id[len(p.id)-1]]
		case prop.On == requests.OnDeck:
			s.Flags = statics.Deck
		}
		if p.change != nil {
			p.change(&s)
		}
		i := int(p.y)/statics.RegionSize*regions.Dx() + int(p.x)/statics.RegionSize
		lists[i] = append(lists[i], s)
	}
	encoder, _ := bakefile.NewEncoder(make([]uint64, len(m.Props)), make([]uint64, len(m.Rules)))
	var chunks []bakefile.Chunk
	for _, list := range lists {
		slices.SortStableFunc(list, func(a, b statics.Static) int { return int(cmp.Or(a.Y-b.Y, a.X-b.X)) })
		chunks = append(chunks, encoder.Encode(list))
	}
	data, _ := bakefile.Join(chunks, &m).Finish(&m)
	bake, err := statics.Read(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	return bake
}

func TestTheAuditFindsEachKindOfFault(t *testing.T) {
	// The audit cuts the world at x = 512, so several faults are planted across that line.
	empty := newProject(540, 32, `paths: [{kind: road, points: [[0, 2], [40, 2]], width: 2}]
buildings: [{role: house, at: [10, 10], size: [4, 3], door: [11, 13]}]
keep_clear: [{kind: gate, at: [30, 10]}]
clearings: [{at: [40, 20], radius: 2}]
reserved: [{at: [50, 20]}]`, `rules: {r: {scatter: fern, density: 0}}`).paint(image.Rect(60, 0, 64, 31), lake).bake(t)
	ring := []planted{at("well", 512, 9), at("well", 510, 10), at("well", 513, 10), at("well", 511, 9), at("well", 511, 11), at("well", 512, 11)}
	for i := range ring {
		ring[i] = ring[i].with(grouped(6))
	}
	for name, c := range map[string]struct {
		plants    []planted
		manifest  func(*statics.Manifest)
		guarantee int
		message   string
	}{
		"sound": {plants: []planted{
			at("giant", 510, 20), at("fern", 5, 2), at("lily", 61, 5), at("deck_x", 60, 9), at("fern", 60, 9), at("sign_s", 14, 11), at("fence_x", 5, 3),
			at("house_s", 10, 10).with(func(s *statics.Static) { s.Flags |= statics.Body }), at("well", 20, 20).with(grouped(2)), at("barrel", 21, 20).with(grouped(2)),
		}},
		"one tile":        {[]planted{at("giant", 510, 20).with(grouped(2)), at("well", 512, 22).with(grouped(2))}, nil, 1, "shares a tile"},
		"grows out":       {[]planted{at("giant", 510, 20), at("fern", 512, 21)}, nil, 1, "grows out of a blocker"},
		"one side":        {[]planted{at("fence_y", 511, 20), at("fence_y", 512, 20).with(func(s *statics.Static) { s.Edges = 8 })}, nil, 1, "shares a side"},
		"small footprint": {[]planted{at("giant", 20, 20).with(func(s *statics.Static) { s.W = 1 })}, nil, 1, "does not hold the footprint"},
		"does not block":  {[]planted{at("well", 20, 20).with(func(s *statics.Static) { s.Flags = 0 })}, nil, 1, "does not block"},
		"one cell":        {[]planted{at("well", 20, 20), at("barrel", 21, 21)}, nil, 2, "2x2 cell"},
		"ring":            {ring, nil, 3, "walled in"},
		"fenced in":       {[]planted{at("fence_corner", 20, 20), at("fence_x", 20, 19), at("fence_y", 19, 20)}, nil, 3, "walled in"},
		"isthmus":         {[]planted{at("well", 61, 31)}, nil, 3, "walled in"},
		"on a path":       {[]planted{at("well", 5, 3)}, nil, 4, "blocks a path"},
		"across a path":   {[]planted{at("fence_y", 5, 3)}, nil, 4, "crosses a path"},
		"in a building":   {[]planted{at("well", 13, 10)}, nil, 4, "in a building"},
		"by a door":       {[]planted{at("well", 12, 14)}, nil, 4, "blocks a door"},
		"by a gate":       {[]planted{at("well", 29, 9)}, nil, 4, "kept-clear"},
		"in a clearing":   {[]planted{at("fern", 42, 21)}, nil, 4, "clearing"},
		"reserved":        {[]planted{at("fern", 50, 20)}, nil, 4, "reserved"},
		"in the water":    {[]planted{at("log_x", 59, 20)}, nil, 5, "does not stand on land"},
		"on dry land":     {[]planted{at("lily", 20, 20)}, nil, 5, "does not stand on water"},
		"two decks":       {[]planted{at("span_x", 60, 9), at("deck_x", 62, 9)}, nil, 1, "another deck"},
		"deck on a bank":  {plants: []planted{at("span_x", 58, 9), at("rail_x", 60, 9).with(walkable)}},
		"deck ashore":     {[]planted{at("deck_x", 59, 9)}, nil, 5, "does not stand on deck"},
		"railing as deck": {[]planted{at("rail_x", 61, 9).with(walkable)}, nil, 5, "has no deck"},
		"on a railing":    {[]planted{at("rail_x", 61, 9), at("fern", 61, 9)}, nil, 5, "does not stand on land"},
		"no wall":         {[]planted{at("sign_s", 20, 20)}, nil, 5, "no wall"},
		"off the map":     {[]planted{at("bush", 539, 20)}, nil, 5, "off the map"},
		"half a vignette": {[]planted{at("well", 511, 20).with(grouped(3)), at("barrel", 512, 20).with(grouped(3))}, nil, 6, "2 of its 3"},
		"too few": {[]planted{at("fern", 20, 20)}, func(m *statics.Manifest) {
			m.Rules[0].AtLeast = 2
			m.Rules[0].Spots = 2
		}, 7, "1 of the 2"},
		"over budget": {[]planted{at("fern", 20, 20), at("fern", 22, 20)}, func(m *statics.Manifest) { m.Budget = 1 }, 7, "over its budget"},
	} {
		m := empty.Manifest
		m.Rules = slices.Clone(m.Rules)
		if c.manifest != nil {
			c.manifest(&m)
		}
		found, err := dress.Audit(context.Background(), forge(t, empty, m, c.plants), empty.world, empty.order)
		if err != nil || len(found) != min(c.guarantee, 1) || len(found) > 0 && (found[0].Guarantee != c.guarantee || !strings.Contains(found[0].Message, c.message)) {
			t.Errorf("%s: got %v, %v; want guarantee %d, %q", name, found, err, c.guarantee, c.message)
		}
	}
}
