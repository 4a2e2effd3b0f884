// Package ship decides which art an export holds, and says what it leaves out.
package ship

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/catalog/export"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/requests"
)

// Omission is a prop, or a sprite that answers none, which an export does not hold.
type Omission struct {
	ID string `json:"id"`
	// Reason is one of [Reasons].
	Reason string `json:"reason"`
}

// The reasons for leaving art out.
const (
	cut        = "cut"
	unordered  = "unordered"
	blockout   = "blockout"
	unapproved = "unapproved"
	gone       = "gone"
	unplaced   = "unplaced"
)

// Reasons has each reason for leaving art out, with its words.
var Reasons = []struct{ Name, Words string }{
	{cut, "cut"},
	{unordered, "not ordered"},
	{blockout, "only a blockout"},
	{unapproved, "never approved"},
	{gone, "the approved pixels are gone"},
	{unplaced, "not placed"},
}

// Held is a prop that ships in an older version than the catalog's.
type Held struct {
	ID string `json:"id"`
	// Ships and Newest are hashes, as review history gives them.
	Ships  string `json:"ships"`
	Newest string `json:"newest"`
}

// Report is what an export does not take from the catalog.
type Report struct {
	LeftOut  []Omission `json:"left_out,omitempty"`
	HeldBack []Held     `json:"held_back,omitempty"`
}

// Cargo is the art of one export.
type Cargo struct {
	// Catalog has only the art that ships.
	Catalog *catalog.Catalog
	Report
	Diags diag.List

	// picked has the sprites of the whole catalog that the export's selection picks.
	picked map[*catalog.Sprite]bool
}

// Shipper makes the cargo of a project's exports. It runs the gate at most once.
type Shipper struct {
	Project *project.Project
	Catalog *catalog.Catalog
	Spec    catalog.Spec

	answers map[*requests.Prop][]*catalog.Sprite
	placing *placing
}

// Load picks the art that ships, among that of a selection.
func (s *Shipper) Load(ctx context.Context, o project.Shipping, selection catalog.Selection) (*Cargo, error) {
	cargo := &Cargo{Catalog: s.Catalog, picked: map[*catalog.Sprite]bool{}}
	if s.Spec.Order == nil {
		if o.Approved || o.Used || o.Strict {
			return nil, fmt.Errorf("%w, so nothing says what is approved or placed", project.ErrNoOrder)
		}
		return cargo, nil
	}
	s.answers = s.Catalog.Answers(s.Spec.Order)
	chosen, _ := s.Catalog.Select(selection, s.Spec) // the export reports a faulty selection
	for _, c := range chosen {
		cargo.picked[c.Sprite] = true
	}
	if !o.Approved && !o.Used {
		return cargo, nil
	}
	if o.Used {
		if err := s.runGate(ctx); err != nil {
			return nil, err
		}
	}
	sprites := s.loadProps(cargo, o)
	sprites = append(sprites, s.loadSpares(cargo, o, chosen)...)
	cargo.Catalog = s.Catalog.With(sprites)
	return cargo, nil
}

// Options returns an export's options as its cargo needs them.
func (s *Shipper) Options(cargo *Cargo, o export.Options) export.Options {
	// The catalog's layout would have holes where art is left out.
	o.Tight = o.Tight || cargo.Catalog != s.Catalog && o.HasPages()
	return o
}

func (c *Cargo) picks(sprites []*catalog.Sprite) bool {
	return slices.ContainsFunc(sprites, func(s *catalog.Sprite) bool { return c.picked[s] })
}

func (s *Shipper) loadProps(cargo *Cargo, o project.Shipping) (all []*catalog.Sprite) {
	var histories map[*requests.Prop]catalog.History
	if o.Approved {
		histories = s.Catalog.Histories(s.Spec.Order)
	}
	for _, prop := range s.Spec.Order.Props {
		live := s.answers[prop]
		if !cargo.picks(live) { // art that was removed from the catalog stays removed
			continue
		}
		sprites := s.withCompanions(live)
		reason := ""
		switch {
		case prop.Cut:
			reason = cut
		case o.Used && s.placing.unplaced[prop.ID]:
			reason = unplaced
		case o.Approved:
			sprites, reason = s.approved(cargo, prop, histories[prop])
		}
		if reason != "" {
			cargo.LeftOut = append(cargo.LeftOut, Omission{prop.ID, reason})
			continue
		}
		all = append(all, sprites...)
	}
	return all
}

// approved returns a prop's last approved sprites, or else the reason why it has none.
func (s *Shipper) approved(cargo *Cargo, prop *requests.Prop, h catalog.History) (sprites []*catalog.Sprite, reason string) {
	live := s.answers[prop]
	version := h.LastApproved()
	if version == nil && live[0].Blockout {
		return nil, blockout
	} else if version == nil {
		return nil, unapproved
	}
	newest := catalog.ArtHash(live)
	if version.Hash == newest {
		return s.withCompanions(live), ""
	}
	sprites, lost := s.Catalog.Restore(prop, h, version, s.Spec.Companions)
	const remedy = "merge that art again, or approve the newest"
	if len(sprites) == 0 || slices.ContainsFunc(version.Sprites, func(old *catalog.Sprite) bool { return slices.Contains(lost, old.ID) }) {
		cargo.Diags.Warnf(prop.Pos, "%s is left out: the catalog no longer has the pixels that were approved", prop.ID).Hintf(remedy)
		return nil, gone
	}
	if len(lost) > 0 {
		cargo.Diags.Warnf(prop.Pos, "%s ships without %s: the catalog no longer has the maps of the approved art", prop.ID, diag.Some(lost)).Hintf(remedy)
	}
	cargo.HeldBack = append(cargo.HeldBack, Held{prop.ID, version.Hash, newest})
	return sprites, ""
}

// loadSpares returns the sprites that answer no prop and ship even so, because the game names them or another frame of their animation.
func (s *Shipper) loadSpares(cargo *Cargo, o project.Shipping, chosen []catalog.Chosen) (all []*catalog.Sprite) {
	answering := map[*catalog.Sprite]bool{}
	for _, sprites := range s.answers {
		for _, sprite := range sprites {
			answering[sprite] = true
		}
	}
	isNamed := func(sprite *catalog.Sprite) bool {
		return !o.Approved && !answering[sprite] && !s.placing.spare[sprite.ID]
	}
	played := map[*catalog.Sprite]bool{}
	for _, a := range s.Catalog.Animations(nil) {
		if slices.ContainsFunc(a.Frames, isNamed) {
			for _, frame := range a.Frames {
				played[frame] = true
			}
		}
	}
	for _, c := range chosen {
		switch {
		case answering[c.Sprite]:
		case isNamed(c.Sprite) || played[c.Sprite]:
			all = append(all, s.withCompanions([]*catalog.Sprite{c.Sprite})...)
		case c.Blockout:
			cargo.LeftOut = append(cargo.LeftOut, Omission{c.ID, blockout})
		default:
			cargo.LeftOut = append(cargo.LeftOut, Omission{c.ID, unordered})
		}
	}
	return all
}

func (s *Shipper) withCompanions(sprites []*catalog.Sprite) []*catalog.Sprite {
	all := slices.Clone(sprites)
	for _, sprite := range sprites {
		for _, suffix := range s.Spec.Companions {
			if companion := s.Catalog.Find(sprite.ID + suffix); companion != nil {
				all = append(all, companion)
			}
		}
	}
	return all
}

// WarnOfCutArt is for an export that takes all that the catalog has.
func (s *Shipper) WarnOfCutArt(cargo *Cargo) {
	if s.Spec.Order == nil || cargo.Catalog != s.Catalog {
		return
	}
	var ids []string
	for _, prop := range s.Spec.Order.Props {
		if prop.Cut && cargo.picks(s.answers[prop]) {
			ids = append(ids, prop.ID)
		}
	}
	if len(ids) > 0 {
		cargo.Diags.Warnf(diag.Pos{}, "the export holds the art of %s: %s", diag.Count(len(ids), "cut prop"), diag.Some(ids)).
			Hintf("leave it out with --approved or --used, or take it out with catalog remove")
	}
}

// CheckPlaced reports what the game places and the cargo lacks. That is an error if the export is strict.
func (s *Shipper) CheckPlaced(ctx context.Context, cargo *Cargo, o project.Shipping, selection catalog.Selection) error {
	if !o.Approved && !o.Used && !o.Strict {
		return nil
	}
	if err := s.runGate(ctx); err != nil {
		if o.Strict || ctx.Err() != nil {
			return err
		}
		if !errors.Is(err, errNothingPlaces) {
			cargo.Diags.Warnf(diag.Pos{}, "the gate cannot run, so the export may lack a placed prop").Hintf("propmaster usage says why")
		}
		return nil
	}
	shipped := cargo.Catalog.Answers(s.Spec.Order)
	var lacking []string
	for _, prop := range s.Spec.Order.Props {
		wanted := Selects(selection, prop) || cargo.picks(s.answers[prop])
		if wanted && s.placing.used[prop.ID] && shipped[prop] == nil {
			lacking = append(lacking, prop.ID)
		}
	}
	for _, left := range cargo.LeftOut {
		if left.Reason == unordered && !s.placing.spare[left.ID] {
			lacking = append(lacking, left.ID)
		}
	}
	if len(lacking) == 0 {
		return nil
	}
	severity := diag.Warning
	if o.Strict {
		severity = diag.Error
	}
	cargo.Diags.Addf(severity, diag.Pos{}, "the export lacks %s: %s", diag.Count(len(lacking), "placed prop"), diag.Some(lacking)).
		Hintf("deliver and approve that art, or take it out of the game")
	return nil
}

// Selects reports whether a selection picks a prop by its group or a tag, whether it has art or not.
func Selects(selection catalog.Selection, prop *requests.Prop) bool {
	among := func(names []string, name string) bool {
		return slices.ContainsFunc(names, func(n string) bool { return requests.Fold(n) == requests.Fold(name) })
	}
	hasTag := slices.ContainsFunc(prop.Tags, func(tag string) bool { return among(selection.Tags, tag) })
	return selection.All() || hasTag || among(selection.Groups, prop.Group)
}
