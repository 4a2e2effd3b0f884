package catalog

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/catalog/internal/record"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/ids"
	"github.com/propmaster/propmaster/requests"
)

// Remove takes out the sprites that [Catalog.Match] finds, and returns their ids. Their pixels stay on the
// pages until a repack.
func (s Store) Remove(ctx context.Context, patterns []string, dryRun bool) (ids []string, diags Diagnostics, err error) {
	if len(patterns) == 0 {
		return nil, nil, nil
	}
	diags, err = s.change(ctx, func(c *Catalog) (*draft, Diagnostics, error) {
		sprites, diags := c.Match(patterns...)
		d := &draft{label: "remove", packing: c.Packing}
		ids = nil
		for _, sprite := range sprites {
			d.Removed = append(d.Removed, c.removal(sprite))
			ids = append(ids, sprite.ID)
		}
		diags = append(diags, c.with(&d.Record).conflicts(diag.Warning)...)
		if dryRun {
			return nil, diags, nil
		}
		return d, diags, nil
	})
	return ids, diags, err
}

func (c *Catalog) removal(s *Sprite) record.Removal {
	return record.Removal{ID: s.ID, Supersedes: c.state.Of(s.ID).Known}
}

// Rename carries sprites, with their pixels, anchors and batches, from old ids to new ones.
// A new id may be a blockout's, but not that of real art.
func (s Store) Rename(ctx context.Context, ids map[string]string) (Diagnostics, error) {
	return s.change(ctx, func(c *Catalog) (*draft, Diagnostics, error) {
		var diags diag.List
		d := &draft{label: "rename", packing: c.Packing}
		var moving []*record.Version
		var moved []record.Sprite
		targets := map[string]bool{}
		for _, from := range slices.Sorted(maps.Keys(ids)) {
			old := c.Find(from)
			to := cleanText(ids[from])
			if !c.mayRename(from, to, targets, &diags) {
				continue
			}
			if requests.Fold(to) != requests.Fold(from) {
				d.Removed = append(d.Removed, c.removal(old))
			}
			if there := c.Find(to); there == nil || there.Blockout || there == old {
				moving = append(moving, old.version)
				moved = append(moved, renamed(*old.version.Sprite, to))
			}
		}
		return c.restate(ctx, d, moving, moved, diags)
	})
}

func (c *Catalog) mayRename(from, to string, targets map[string]bool, diags *diag.List) bool {
	old := c.Find(from)
	there := c.Find(to)
	key := requests.Fold(to)
	switch {
	case old == nil:
		diags.Errorf(c.at(), "the catalog has no sprite %q", from).Suggest(from, c.ids())
	case record.BadID(to) != "":
		diags.Errorf(c.at(), "%q cannot be an id: %s", to, record.BadID(to))
	case len(c.state.Of(from).Rivals()) > 1:
		diags.Errorf(c.at(), "%q was delivered on two branches", from).Hintf("settle it first with propmaster catalog resolve")
	case targets[key] || there != nil && there != old && !there.Blockout && !old.Blockout:
		diags.Errorf(c.at(), "%q cannot become %q: the catalog has art of that name", from, to).Hintf("take one out with propmaster catalog remove")
	default:
		targets[key] = true
		return true
	}
	return false
}

// renamed gives a sprite a new id. If it is a numbered frame, its animation's name follows.
func renamed(s record.Sprite, to string) record.Sprite {
	oldName, _, wasFrame := ids.SplitNumber(s.ID)
	if newName, _, isFrame := ids.SplitNumber(to); wasFrame && isFrame {
		s.Delivery = carry(s.Delivery, oldName, newName)
	}
	s.Was = s.ID
	s.ID = to
	return s
}

// restate finishes a draft whose sprites have the pixels of existing versions. They are copied to new
// pages, because a repack on another branch may delete the old ones.
func (c *Catalog) restate(ctx context.Context, d *draft, from []*record.Version, sprites []record.Sprite, diags diag.List) (*draft, Diagnostics, error) {
	pictures, faults, err := c.arts(ctx, from)
	diags = append(diags, faults...)
	if err != nil || diags.HasErrors() {
		return nil, diags, err
	}
	for i, s := range sprites {
		s.Supersedes = c.state.Of(s.ID).Known
		d.packing.MaxSize = max(d.packing.MaxSize, s.Frame[2], s.Frame[3])
		d.add(s, pictures[i], c.at(), &diags)
	}
	if d.empty() {
		return nil, diags, nil
	}
	return d, diags, d.pack()
}

// Resolve settles what two branches did to the ids that the patterns name, or to all if there are none, and
// returns the ids that it settled. Keep names the version that stays by its batch, its author or its record.
// It may be empty where art was only delivered on one branch and removed on the other.
func (s Store) Resolve(ctx context.Context, patterns []string, keep string) (ids []string, diags Diagnostics, err error) {
	diags, err = s.change(ctx, func(c *Catalog) (*draft, Diagnostics, error) {
		sprites, diags := c.Match(patterns...)
		var kept []*record.Version
		var stated []record.Sprite
		ids = []string{}
		for _, sprite := range sprites {
			h := c.state.Of(sprite.ID)
			if len(h.Rivals()) == 1 && !h.Removed {
				continue
			}
			if v := c.choose(h, keep, &diags); v != nil {
				kept = append(kept, v)
				settled := *v.Sprite
				settled.Review = c.state.Review(&v.Delivery) // a rival's verdict may name the same pixels
				stated = append(stated, settled)
				ids = append(ids, v.ID)
			}
		}
		return c.restate(ctx, &draft{label: "resolve", packing: c.Packing}, kept, stated, diags)
	})
	return ids, diags, err
}

func (c *Catalog) choose(h *record.History, keep string, diags *diag.List) *record.Version {
	rivals := h.Rivals()
	if len(rivals) == 1 {
		return rivals[0]
	}
	key := requests.Fold(keep)
	named := &record.History{Live: slices.DeleteFunc(slices.Clone(h.Live), func(v *record.Version) bool {
		byRecord := len(key) >= 4 && strings.HasPrefix(v.Record.Hash, key) || strings.HasSuffix(key, v.Record.Name)
		return key == "" || !byRecord && key != requests.Fold(v.Batch) && key != requests.Fold(v.Author)
	})}
	if len(named.Rivals()) == 1 {
		return named.Live[0]
	}
	diags.Errorf(c.at(), "%q was delivered %s", rivals[0].ID, describe(rivals)).Hintf("give --keep a batch, an author or a record that only one of them has")
	return nil
}
