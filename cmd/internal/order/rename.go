package order

import (
	"context"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/lazy"
	"github.com/propmaster/propmaster/reports"
	"github.com/propmaster/propmaster/requests"
)

// Renamed is what a rename did, or would do.
type Renamed struct {
	From string `json:"from"`
	To   string `json:"to"`
	// Sprites gives each sprite's new id by its old one.
	Sprites map[string]string `json:"sprites"`
	Files   []string          `json:"files"`
}

// Rename carries a prop's row, tracking, verdict, sprites and rules to a new id, and keeps the old as an alias.
// If only the new id is in the order, it carries to that prop whatever goes by the old: a misspelt delivery, or what
// was left behind when the order itself was edited. The result is nil if that was refused.
func Rename(ctx context.Context, p *project.Project, from, to string, dryRun bool) (*Renamed, diag.List, error) {
	return Edit(ctx, p, func(s *reports.Status) (*Renamed, diag.List, error) {
		files, after, diags := s.Order.Edit([]requests.Change{{ID: from, Field: "Prop", Value: to}})
		if s.Find(from) == nil && s.Find(to) == nil {
			return nil, nil, diags
		} else if diags.HasErrors() {
			return nil, diags, nil
		}
		prop := after.Find(to)
		before, old := orderBefore(p, s.Order, from, to)
		rules, found, err := RenameInRules(p, before, old, prop.ID)
		diags = append(diags, found...)
		if err != nil || diags.HasErrors() {
			return nil, diags, err
		}
		if files == nil {
			files = map[string][]byte{}
		}
		maps.Copy(files, rules)
		renamed := &Renamed{From: old.ID, To: prop.ID, Sprites: renamedSprites(p, s, old, prop), Files: project.SortedNames(files)}
		if s.Find(from) == nil && len(rules)+len(renamed.Sprites) == 0 && !differs(after, s.Order.Find(to), prop) {
			diags.Errorf(diag.Pos{}, "no prop, sprite, rule or tracked entry goes by %q", from).Suggest(from, slices.Compact(slices.Sorted(slices.Values(append(spriteIDs(s.Catalog), s.Order.IDs()...)))))
			return nil, nil, diags
		}
		if dryRun {
			return renamed, diags, nil
		}
		err = p.WriteFiles(ctx, files, func() error { return renameSprites(ctx, p, renamed.Sprites) })
		if refusal, ok := errors.AsType[diag.List](err); ok {
			return nil, append(diags, refusal...), nil
		}
		return renamed, diags, err
	})
}

// orderBefore returns the order in which the prop has its old id, as the rules may still know it.
func orderBefore(p *project.Project, order *requests.Order, from, to string) (*requests.Order, *requests.Prop) {
	current := order.Find(from)
	if current != nil && (current != order.Find(to) || requests.Fold(current.ID) == requests.Fold(from)) {
		return order, current
	}
	current = order.Find(to)
	old := *current
	props := slices.Clone(order.Props)
	props[slices.Index(props, current)] = &old
	old.ID = from
	old.Aliases = nil
	return requests.NewOrder(props, requests.Twins(p.Twins)), &old
}

func spriteIDs(c *catalog.Catalog) []string {
	var ids []string
	for _, sprite := range c.Sprites {
		ids = append(ids, sprite.ID)
	}
	return ids
}

var frameSuffix = lazy.Regexp(`^[-_./]?\d+$`)

// renamedSprites finds the sprites that go by the old id, with their frames and companion maps, but none that answers another prop.
func renamedSprites(p *project.Project, s *reports.Status, old, prop *requests.Prop) map[string]string {
	owners := map[*catalog.Sprite]*requests.Prop{}
	for _, item := range s.Items {
		for _, sprite := range item.Sprites {
			owners[sprite] = item.Prop
		}
	}
	ids := map[string]string{}
	for _, sprite := range s.Catalog.Sprites {
		folder := ""
		name := sprite.ID
		if !strings.Contains(old.ID, "/") {
			folder, name = path.Split(sprite.ID)
		}
		rest, ok := strings.CutPrefix(requests.Fold(name), requests.Fold(old.ID))
		frame := rest
		for _, suffix := range p.Companions {
			frame = strings.TrimSuffix(frame, requests.Fold(suffix))
		}
		ours := owners[sprite] == s.Order.Find(old.ID) && owners[sprite] != nil
		unclaimed := owners[sprite] == nil && (frame == "" || prop.Frames > 0 && frameSuffix().MatchString(frame))
		if id := folder + prop.ID + rest; ok && (ours || unclaimed) && id != sprite.ID {
			ids[sprite.ID] = id
		}
	}
	return ids
}

func renameSprites(ctx context.Context, p *project.Project, ids map[string]string) error {
	if len(ids) == 0 {
		return nil
	}
	diags, err := p.Store(nil).Rename(ctx, ids)
	if err != nil {
		return err
	}
	return diags.Err()
}

// RenameInRules returns the new text, by project name, of each rule file that names a prop outright.
// It writes nothing. The order is the one from before the rename.
func RenameInRules(p *project.Project, order *requests.Order, old *requests.Prop, newID string) (map[string][]byte, diag.List, error) {
	book, diags, err := p.Rules()
	if err != nil || diags.HasErrors() {
		return nil, diags, err
	}
	files, diags := book.Rename(p.FS(), order, old, newID)
	return files, diags, nil
}
