package catalog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/propmaster/propmaster/catalog/internal/record"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/ids"
	"github.com/propmaster/propmaster/requests"
)

// MergeOptions steer a merge. The zero value is a plain atlas packer.
type MergeOptions struct {
	Packing
	// IDs is for the batches that set no style of their own: stems, unless it is set.
	IDs IDStyle
	// DryRun checks and packs, and writes nothing.
	DryRun bool
	// Replace lets a batch replace anyone's sprites.
	Replace bool
	// OnlyNew skips deliveries that the catalog has seen before, so that a stale folder cannot bring
	// old or removed art back.
	OnlyNew bool

	// Spec is what the sprites are checked against. Strict makes errors of the warnings about the order and about [Flaws].
	// A prop's owner may always deliver it.
	Spec
	Strict bool
}

// Summary is what a merge did, or would do.
type Summary struct {
	Batches []BatchSummary `json:"batches"`
	// The lists hold ids. Skipped are older deliveries, and blockouts for props that have real art.
	Added     []string      `json:"added"`
	Replaced  []Replacement `json:"replaced"`
	Unchanged []string      `json:"unchanged"`
	Skipped   []string      `json:"skipped"`
	// Matched lists the files that were matched to the order by a version mark, and those that they won against.
	Matched []Match `json:"matched"`
	// Animations names those that have a frame among the sprites that were added or replaced.
	Animations []string `json:"animations"`
	// NewCatalog says that there was no catalog before.
	NewCatalog bool `json:"new_catalog"`
	// Pages are the new pages, and Occupancy the share of them that sprites cover.
	Pages     []Page  `json:"pages"`
	Occupancy float64 `json:"occupancy"`
	// Sprites counts those in the catalog afterwards.
	Sprites int `json:"sprites"`
	// RepackPays says that the catalog's pages have become many or wasteful.
	RepackPays bool `json:"repack_pays"`
}

// BatchSummary counts a batch's sprites, and its files that are neither sprites nor settings.
type BatchSummary struct {
	Name       string `json:"name"`
	Sprites    int    `json:"sprites"`
	OtherFiles int    `json:"other_files"`
	// Ignored counts the files that [Intake] leaves out.
	Ignored int `json:"ignored"`
}

// Replacement is a sprite that was delivered again.
type Replacement struct {
	ID string `json:"id"`
	// Batch delivered the old sprite. Blockout and Approved tell what that was.
	Batch    string `json:"batch"`
	Blockout bool   `json:"blockout"`
	Approved bool   `json:"approved"`
	// AnchorOnly says that nothing but the anchor differs.
	AnchorOnly bool `json:"anchor_only"`
}

// Merge packs batches into the catalog as one change, on new pages: no sprite moves, and no file is rewritten.
// The summary is nil unless the merge was done or, in a dry run, could be.
func (s Store) Merge(ctx context.Context, batches []Batch, o MergeOptions) (*Summary, Diagnostics, error) {
	if err := o.Validate(); err != nil {
		return nil, nil, err
	}
	known, _, err := s.Read()
	if err != nil {
		return nil, nil, err
	}
	readers, err := s.readBatches(ctx, known, batches, o)
	if err != nil {
		return nil, nil, err
	}
	var m *merge
	diags, err := s.changeFrom(ctx, known, func(c *Catalog) (*draft, Diagnostics, error) {
		m = newMerge(c, o)
		err := m.plan(ctx, readers)
		if o.DryRun || m.draft.empty() {
			return nil, m.diags, err
		}
		return m.draft, m.diags, err
	})
	if err != nil || diags.HasErrors() {
		return nil, diags, err
	}
	m.summary.Pages = m.draft.sealedPages()
	return &m.summary, diags, nil
}

// merge plans one merge against one state of the catalog.
type merge struct {
	MergeOptions
	before  *scope
	diags   diag.List
	draft   *draft
	summary Summary
	// current are the deliveries that the draft holds, and the unchanged ones.
	current []*delivery
	// seen are those that OnlyNew skips.
	seen     []*delivery
	pageLost map[string]bool
}

func newMerge(c *Catalog, o MergeOptions) *merge {
	return &merge{
		MergeOptions: o, before: newScope(c, o.Spec), draft: &draft{packing: o.Or(c.Packing)}, pageLost: map[string]bool{},
		summary: Summary{
			Batches: []BatchSummary{}, Added: []string{}, Replaced: []Replacement{}, Unchanged: []string{}, Skipped: []string{},
			Matched: []Match{}, Animations: []string{}, Pages: []Page{},
		},
	}
}

func (m *merge) plan(ctx context.Context, readers []*batchReader) error {
	candidates := m.candidates(readers)
	for _, d := range candidates {
		m.consider(d)
	}
	m.listMatches(candidates)
	m.draft.After = m.before.recordsBeside(m.draft.Sprites)
	packed := !m.diags.HasErrors()
	if packed {
		if err := m.draft.pack(); err != nil {
			return err
		}
	}
	after := m.before.with(&m.draft.Record)
	m.diags = append(m.diags, after.conflicts(diag.Warning)...)
	m.summary.Sprites = len(after.Sprites)
	m.summary.NewCatalog = len(m.before.state.Records) == 0 && len(after.Sprites) > 0
	m.sortSeen(after, diag.Warning)
	if packed {
		used, all := m.draft.area()
		m.summary.Occupancy = float64(used) / float64(max(all, 1))
		m.summary.RepackPays = after.repackPays(m.draft.packing)
	}
	scope := newScope(after, m.Spec)
	m.checkOrder(scope)
	m.checkAnchors(scope)
	m.checkOrderedAnchors(scope)
	moving := animations(after.Sprites, scope.answers)
	m.checkFlaws(scope, moving)
	m.listAnimations(scope, moving)
	return m.checkArt(ctx, scope, packed)
}

func (m *merge) listAnimations(after *scope, all []Animation) {
	fresh := make(map[*Sprite]bool, len(m.draft.Sprites))
	for i := range m.draft.Sprites {
		fresh[after.Find(m.draft.Sprites[i].ID)] = true
	}
	for _, a := range all {
		if slices.ContainsFunc(a.Frames, func(s *Sprite) bool { return fresh[s] }) {
			m.summary.Animations = append(m.summary.Animations, a.Name)
		}
	}
}

// recordsBeside returns the records that hold the other frames of some sprites' animations, in order.
func (c *Catalog) recordsBeside(sprites []record.Sprite) []string {
	delivered := make(map[*Sprite]bool, len(sprites))
	names := map[string]bool{}
	for i := range sprites {
		delivered[c.Find(sprites[i].ID)] = true
		for _, name := range animationNames(&sprites[i].Delivery) {
			names[name] = true
		}
	}
	records := map[string]bool{}
	for _, s := range c.Sprites {
		if len(names) > 0 && !delivered[s] && slices.ContainsFunc(animationNames(&s.version.Delivery), func(name string) bool { return names[name] }) {
			records[s.version.Record.Hash] = true
		}
	}
	return slices.Sorted(maps.Keys(records))
}

// animationNames returns the folded names of all that a sprite may be a frame of.
func animationNames(d *record.Delivery) (names []string) {
	if name, _, numbered := ids.SplitNumber(d.ID); numbered {
		names = append(names, requests.Fold(name))
	}
	for _, cel := range d.Animations {
		names = append(names, requests.Fold(cel.Name))
	}
	return names
}

// with returns the catalog as it would be with one more record.
func (c *Catalog) with(r *record.Record) *Catalog {
	next := &Catalog{fsys: c.fsys, name: c.name, Packing: c.Packing}
	unsealed := *r
	if len(unsealed.Pages) == 0 {
		unsealed.Pages = [][2]int{{}} // sprites that are not packed yet are all on page 0
	}
	next.state = record.Resolve(append(slices.Clone(c.state.Records), &unsealed))
	next.index()
	return next
}

// consider decides what one delivery does to the catalog.
func (m *merge) consider(d *delivery) {
	history := m.before.state.Of(d.ID)
	old := m.before.Find(d.ID)
	if old != nil {
		m.inherit(d, old)
	}
	if len(d.Animations) == 0 {
		d.Animations = nil
	}
	d.Review = m.before.state.Review(&d.Delivery)
	switch same := old != nil && len(history.Rivals()) == 1 && old.version.SameArt(&d.Delivery); {
	case old == nil:
		m.summary.Added = append(m.summary.Added, d.ID)
	case d.Blockout && !old.Blockout:
		m.skip(d)
		return
	// The blockout mark is not compared: a blockout that comes again without its batch.yaml stays a blockout.
	case same && !m.lost(old):
		m.summary.Unchanged = append(m.summary.Unchanged, d.ID)
		m.current = append(m.current, d)
		m.remember(d)
		return
	case !same && !m.mayReplace(d, history):
		return
	default:
		m.replace(d, old)
	}
	d.Supersedes = history.Known
	m.current = append(m.current, d)
	m.draft.add(d.Sprite, d.art, d.at, &m.diags)
	m.draft.label = cmp.Or(m.draft.label, d.Batch)
}

// inherit keeps what a redelivery says nothing of. So a retake of one frame stays in its animation.
func (m *merge) inherit(d *delivery, old *Sprite) {
	if d.Animations == nil {
		d.Animations = old.version.Animations
	}
	if d.Borders != nil || d.Slices != nil || old.Borders == nil && old.Slices == nil {
		return
	}
	if d.Source == old.version.Source {
		d.Borders = old.version.Borders
		d.Slices = old.version.Slices
	} else {
		m.diags.Warnf(d.at, "%q has a new canvas, so it loses its borders and slices", d.ID).Hintf("give them again in batch.yaml")
	}
}

// lost reports whether a sprite's page is missing, in which case delivering it again fixes the catalog.
func (m *merge) lost(s *Sprite) bool {
	file := m.before.Pages[s.Page].File
	if _, known := m.pageLost[file]; !known {
		_, err := fs.Stat(m.before.fsys, file)
		m.pageLost[file] = errors.Is(err, fs.ErrNotExist)
	}
	return m.pageLost[file]
}

func (m *merge) mayReplace(d *delivery, history *record.History) bool {
	samePerson := func(name string) bool { return d.Author != "" && requests.Fold(name) == requests.Fold(d.Author) }
	if prop := m.before.props[m.before.Find(d.ID)]; m.Replace || prop != nil && samePerson(prop.Owner) {
		return true
	}
	for _, v := range history.Rivals() {
		if !v.Blockout && requests.Fold(v.Batch) != requests.Fold(d.Batch) && !samePerson(v.Author) {
			m.diags.Errorf(d.at, "%q is in the catalog already, from batch %q", d.ID, v.Batch).
				Hintf("for a retake, run propmaster catalog merge --replace %s, or put %s in its batch.yaml; for another prop, rename the file", d.from.argument(), sameSource(v))
			return false
		}
	}
	return true
}

// sameSource describes the settings under which a batch may deliver a version again.
func sameSource(v *record.Version) string {
	if v.Author == "" {
		return fmt.Sprintf("%q", "name: "+v.Batch)
	}
	return fmt.Sprintf("%q or %q", "name: "+v.Batch, "author: "+v.Author)
}

func (m *merge) replace(d *delivery, old *Sprite) {
	r := Replacement{ID: d.ID, Batch: old.Batch, Blockout: old.Blockout}
	r.AnchorOnly = old.Hash == d.Hash && old.version.Anchor != d.Anchor && slices.Equal(old.version.Animations, d.Animations)
	if prop := m.before.props[old]; prop != nil && old.reviewHash() != cmp.Or(d.Review, d.Hash) {
		r.Approved = prop.Review.Verdict == requests.Approved && prop.Review.Hash == ArtHash(m.before.answers[prop])
		if r.Approved {
			m.diags.Warnf(d.at, "%q was APPROVED, and this replaces it", d.ID).Hintf("it needs a new review")
		}
	}
	m.summary.Replaced = append(m.summary.Replaced, r)
}
