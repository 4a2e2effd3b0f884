// Package tracker works out how far an order has come, from the order, the catalog and the rules.
package tracker

import (
	"cmp"
	"encoding/json"
	"image"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/requests"
)

// States lists the states from the furthest along to the least, and then Cut.
var States = []requests.State{
	requests.Approved, requests.Delivered, requests.Retake, requests.InProgress,
	requests.Blockout, requests.Ordered, requests.OnHold, requests.Cut,
}

// Live is the States that count in the totals.
var Live = States[:len(States)-1]

// Colours gives each state a strong colour for bars, and a pale one to go under text.
var Colours = map[requests.State]struct{ Strong, Pale string }{
	requests.Approved: {"2E8B57", "C9EAD5"}, requests.Delivered: {"3B82C4", "CFE3F6"},
	requests.Retake: {"D1493F", "F8D2CE"}, requests.InProgress: {"E3A423", "FCEBC0"},
	requests.Blockout: {"9C8CC2", "E6E0F3"}, requests.Ordered: {"C3C8CF", "F1F2F4"},
	requests.OnHold: {"8A6F56", "E6DBD0"}, requests.Cut: {"6B7078", "D9DADC"},
}

// Label words a state for reading.
func Label(s requests.State) string { return strings.ReplaceAll(string(s), "_", " ") }

// Input is what a status is worked out from. Only the order is needed.
type Input struct {
	// Title names the project.
	Title string
	// Order lists the props. If it is a view by model, the status has one item for each model.
	Order *requests.Order
	// Catalog holds their sprites. It may be nil.
	Catalog *catalog.Catalog
	// Mismatches are the ways in which the catalog differs from the order. They are listed among the problems.
	Mismatches []catalog.Mismatch
	// Rules gives the rules that place each prop, by id. If it is nil, nothing is said of placement.
	Rules map[string][]string
	// Remarks are about the order's files. They are listed among the problems.
	Remarks requests.Diagnostics
	// Today and Due, the day by which the whole order is wanted, are dates such as 2027-03-04.
	Today, Due string
	// PixelsPerMetre is how tall a metre stands in a sprite.
	PixelsPerMetre float64
	// Tile is a tile's size in pixels, as a diamond if Isometric is set.
	Tile      image.Point
	Isometric bool
	// Placed counts, by id, how often each prop stands in the baked worlds. It may be nil.
	Placed map[string]int
	// PlacedByCode says that only the game's own code and maps place props. One that has no art yet is then not expected to be placed.
	PlacedByCode bool
	// By names the columns to make [Status.Breakdowns] by, and Sum those to add up in them.
	By, Sum []string
	// ForVendor marks a workbook as a vendor's, so that an import takes only their progress and notes.
	ForVendor bool
}

// Status is the state of an order's props, or of some of them.
type Status struct {
	Input
	// Items has an item for each prop, in the sequence of the order.
	Items []*Item
	// Scope says which props these are, or is "" for all.
	Scope string

	byProp map[*requests.Prop]*Item
	// weighed says that the items have shares.
	weighed bool
}

// Item is a prop and what is known of it.
type Item struct {
	*requests.Prop
	// State follows from the prop's sprites, its review, and the status that the team gave it.
	State requests.State
	// Sprites holds the prop's sprite or its frames. It is empty if the catalog has none.
	Sprites []*catalog.Sprite
	// Hash identifies the art in Sprites. It is "" if there is none, or only a blockout.
	Hash string
	// Facings has an item for each facing, if the prop is a model. Its own Sprites are then those of the first that has any.
	Facings []*Item
	// Rules names the rules that place the prop.
	Rules []string
	// Share is the prop's part of all the sprite area in the baked worlds, from 0 to 1.
	Share float64
	// Overdue reports whether the prop is open and its due date has passed.
	Overdue bool
	// Problems has at most one problem of each kind.
	Problems []Problem
}

// New works out each prop's state and problems. It reads no pixels.
func New(in Input) *Status {
	s := &Status{Input: in, byProp: make(map[*requests.Prop]*Item, len(in.Order.Props))}
	var answers map[*requests.Prop][]*catalog.Sprite
	if in.Catalog != nil {
		answers = in.Catalog.Answers(in.Order.ByFacing())
	}
	newItem := func(p *requests.Prop) *Item {
		item := &Item{Prop: p, Sprites: answers[p], Rules: in.Rules[p.ID]}
		blockout := slices.ContainsFunc(item.Sprites, func(s *catalog.Sprite) bool { return s.Blockout })
		if !blockout {
			item.Hash = catalog.ArtHash(item.Sprites)
		}
		item.State = p.State(item.Hash, blockout)
		return item
	}
	for _, p := range in.Order.Props {
		item := newItem(p)
		var facings []*Item
		for _, facing := range in.Order.Facings(p) {
			facings = append(facings, newItem(facing))
		}
		if facings != nil {
			item = newModel(p, facings)
		}
		item.Overdue = item.Open() && p.Due != "" && p.Due < in.Today
		s.Items = append(s.Items, item)
		s.byProp[p] = item
	}
	s.findProblems()
	s.weigh()
	return s
}

// Find returns the item that has an id or alias, or nil. It also finds items that are outside the scope.
func (s *Status) Find(id string) *Item { return s.byProp[s.Order.Find(id)] }

// Only returns the status of the items that keep chooses. Scope says in words which those are.
func (s *Status) Only(scope string, keep func(*Item) bool) *Status {
	some := *s
	some.Items = slices.DeleteFunc(slices.Clone(s.Items), func(item *Item) bool { return !keep(item) })
	some.Scope = strings.TrimPrefix(s.Scope+", "+scope, ", ")
	return &some
}

// Done reports whether the prop's art is in, and has not been sent back.
func (i *Item) Done() bool { return i.State == requests.Approved || i.State == requests.Delivered }

// Open reports whether a modeller has the prop to make.
func (i *Item) Open() bool {
	return !i.Done() && !i.DoneWithoutSprite() && i.State != requests.Cut && i.State != requests.OnHold
}

// DoneWithoutSprite reports whether the team states the prop to be done, though the catalog has no real art for it.
func (i *Item) DoneWithoutSprite() bool { return i.Hash == "" && i.Status == requests.Delivered }

// ReviewNote is the verdict's note, unless that approved a sprite which has since changed.
func (i *Item) ReviewNote() string {
	for _, v := range slices.Backward(i.Rivals()) {
		if v.Hash == i.Hash {
			return v.Note
		}
	}
	if i.Review.Verdict == requests.Approved && i.Review.Hash != i.Hash {
		return ""
	}
	return i.Review.Note
}

// AllNotes joins the team's notes and the review's.
func (i *Item) AllNotes() string { return strings.TrimSpace(i.Notes + "\n" + i.ReviewNote()) }

// Judged returns the prop's review after a verdict on the art that it has now. The verdict "" takes a verdict back.
// The note of an earlier verdict is dropped, unless the verdict and the art are both the same.
func (i *Item) Judged(verdict requests.State) requests.Review {
	review := i.Review
	if review.Verdict == verdict && review.Hash == i.Hash {
		return review
	}
	if review.Verdict != "" {
		review.Note = ""
	}
	review.Verdict = verdict
	review.Hash = i.Hash
	switch verdict {
	case "":
		review.Hash = ""
	case requests.Retake:
		review.Retakes++
	}
	return review
}

// Tally counts props by state.
type Tally struct {
	// Name is the group's or the owner's.
	Name string `json:"name"`
	// States counts the props in each state other than Cut.
	States map[requests.State]int `json:"states"`
	// Total leaves out the props that are cut. Done counts those delivered or approved.
	Total   int `json:"total"`
	Done    int `json:"done"`
	Cut     int `json:"cut"`
	Overdue int `json:"overdue"`
}

func newTally(name string) *Tally {
	t := &Tally{Name: name, States: map[requests.State]int{}}
	for _, state := range Live {
		t.States[state] = 0
	}
	return t
}

func (t *Tally) add(item *Item) {
	if item.State == requests.Cut {
		t.Cut++
		return
	}
	t.States[item.State]++
	t.Total++
	if item.Done() {
		t.Done++
	} else if item.Overdue {
		t.Overdue++
	}
}

// Percent is the share that is done, rounded down, so that only a finished order shows 100.
func (t *Tally) Percent() int { return 100 * t.Done / max(t.Total, 1) }

// Total counts all the items.
func (s *Status) Total() *Tally {
	t := newTally("")
	for _, item := range s.Items {
		t.add(item)
	}
	return t
}

// ByGroup counts each group, in the order's sequence.
func (s *Status) ByGroup() []*Tally { return s.by(func(i *Item) string { return i.Group }) }

// ByOwner counts each owner's props, by name, with those that have no owner last.
func (s *Status) ByOwner() []*Tally {
	tallies := s.by(func(i *Item) string { return i.Owner })
	key := func(t *Tally) string { return cmp.Or(requests.Fold(t.Name), "\xff") }
	slices.SortFunc(tallies, func(a, b *Tally) int { return cmp.Compare(key(a), key(b)) })
	return tallies
}

func (s *Status) by(name func(*Item) string) []*Tally {
	tallies := []*Tally{}
	index := map[string]*Tally{}
	for _, item := range s.Items {
		key := requests.Fold(name(item))
		if index[key] == nil {
			index[key] = newTally(name(item))
			tallies = append(tallies, index[key])
		}
		index[key].add(item)
	}
	return slices.DeleteFunc(tallies, func(t *Tally) bool { return t.Total == 0 })
}

// MarshalJSON gives the props, the totals by state, the tallies and the problems.
func (s *Status) MarshalJSON() ([]byte, error) {
	type prop struct {
		ID         string         `json:"id"`
		Group      string         `json:"group"`
		State      requests.State `json:"state"`
		Owner      string         `json:"owner"`
		Due        string         `json:"due"`
		Overdue    bool           `json:"overdue"`
		Priority   string         `json:"priority"`
		Notes      string         `json:"notes"`
		ReviewNote string         `json:"review_note"`
		Retakes    int            `json:"retakes"`
		Facings    []string       `json:"facings,omitempty"`
		Share      *float64       `json:"share,omitempty"`
	}
	props := make([]prop, len(s.Items))
	for n, i := range s.Items {
		props[n] = prop{i.ID, i.Group, i.State, i.Owner, i.Due, i.Overdue, i.Priority, i.AllNotes(), i.ReviewNote(), i.Review.Retakes, nil, nil}
		if s.weighed {
			props[n].Share = &i.Share
		}
		for _, facing := range i.Facings {
			props[n].Facings = append(props[n].Facings, facing.ID)
		}
	}
	total := s.Total()
	all := map[string]any{
		"props": props, "totals": total.States, "cut": total.Cut, "groups": s.ByGroup(), "owners": s.ByOwner(), "problems": s.Problems(),
	}
	if s.weighed {
		all["world"] = s.World()
	}
	if breakdowns := s.Breakdowns(); breakdowns != nil {
		all["by"] = breakdowns
	}
	return json.Marshal(all)
}
