package order

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/cmd/internal/gate"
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
	// Props and Sprites give each new id by the old one.
	Props   map[string]string `json:"props"`
	Sprites map[string]string `json:"sprites"`
	Files   []string          `json:"files"`
}

// renaming is a rename that is being worked out.
type renaming struct {
	project *project.Project
	status  *reports.Status
	// given is the command's arguments, and pairs the ids that they stand for, spelt as the order has them.
	given pair
	pairs []pair
	// before is the order with the old ids, as the rules still know it.
	before, after *requests.Order

	files   map[string][]byte
	sprites map[string]string
	diags   diag.List
}

// Rename carries props' rows, tracking, verdicts, sprites, rules and selections to new ids, and keeps the old as aliases.
// The names are ids, families, globs or braces. If only a new id is in the order, it carries to that prop whatever goes by
// the old: a misspelt delivery, or what was left behind when the order itself was edited. The result is nil if that was refused.
func Rename(ctx context.Context, p *project.Project, from, to string, dryRun bool) (*Renamed, diag.List, error) {
	return Edit(ctx, p, func(s *reports.Status) (*Renamed, diag.List, error) {
		s = reports.NewStatus(reports.Input{Order: s.Order.ByFacing(), Catalog: s.Catalog})
		r := &renaming{project: p, status: s, given: pair{from, to}, files: map[string][]byte{}, sprites: map[string]string{}}
		if err := r.plan(); err != nil || r.diags.HasErrors() {
			return nil, r.diags, err
		}
		r.diags = append(r.diags, gate.Breaks(ctx, p, s.Order, r.after)...)
		if dryRun {
			return r.result(), r.diags, nil
		}
		err := Commit(ctx, p, Change{Command: fmt.Sprintf("order rename %q %q", from, to), Files: r.files, Sprites: r.sprites})
		if refusal, ok := errors.AsType[diag.List](err); ok {
			return nil, append(r.diags, refusal...), nil
		}
		return r.result(), r.diags, err
	})
}

// plan works out the new files and the sprites' new ids. Arguments that name nothing are an error, and a refusal is in diags.
func (r *renaming) plan() error {
	order := r.status.Order
	asked, err := pairsOf(order, r.given.from, r.given.to)
	if err != nil {
		return err
	}
	var changes []requests.Change
	for _, p := range asked {
		changes = append(changes, requests.Change{ID: p.from, Field: "Prop", Value: p.to})
	}
	files, after, diags := order.Edit(changes)
	if slices.ContainsFunc(asked, func(p pair) bool { return order.Find(p.from) == nil && order.Find(p.to) == nil }) {
		return diags
	}
	r.diags = diags
	if diags.HasErrors() {
		return nil
	}
	r.after = after
	r.findOldIDs(asked)
	if err := r.followInRules(); err != nil {
		return err
	}
	for _, p := range r.pairs {
		maps.Copy(r.sprites, renamedSprites(r.project, r.status, r.before.Find(p.from), after.Find(p.to)))
	}
	r.followInSettings()
	if len(r.files)+len(r.sprites) == 0 && !slices.ContainsFunc(asked, r.carriesSomething) {
		if slices.ContainsFunc(asked, r.deliveredWithMark) {
			r.diags.Addf(diag.Note, diag.Pos{}, "there is nothing to carry: a file such as %s delivers %s by itself", asked[0].from, asked[0].to)
			return nil
		}
		return r.nothingGoesBy(asked[0].from)
	}
	maps.Copy(r.files, files)
	return nil
}

// findOldIDs fills in before and pairs. An old id that has left the order is put back for the purpose.
func (r *renaming) findOldIDs(asked []pair) {
	order := r.status.Order
	props := slices.Clone(order.Props)
	for _, p := range asked {
		old := order.Find(p.from)
		isAlias := old != nil && old == order.Find(p.to) && requests.Fold(old.ID) != requests.Fold(p.from)
		if old == nil || isAlias {
			current := order.Find(p.to)
			old = new(*current)
			old.ID = p.from
			old.Aliases = nil
			props[slices.Index(order.Props, current)] = old
		}
		r.pairs = append(r.pairs, pair{old.ID, r.after.Find(p.to).ID})
	}
	r.before = requests.NewOrder(props, requests.Twins(r.project.Twins))
}

// carriesSomething reports whether the order or its tracking knows the old id.
func (r *renaming) carriesSomething(p pair) bool {
	order := r.status.Order
	return order.Find(p.from) != nil || differs(r.after, order.Find(p.to), r.after.Find(p.to))
}

// deliveredWithMark reports whether the old id is the new one with an ending, as oak_v2 is, and that prop has its art.
// A merge takes such a file for the prop, and scripts may still rename it afterwards.
func (r *renaming) deliveredWithMark(p pair) bool {
	return strings.HasPrefix(requests.Fold(p.from), requests.Fold(p.to)) && r.status.Find(p.to).Hash != ""
}

func (r *renaming) nothingGoesBy(id string) (diags diag.List) {
	known := slices.Concat(spriteIDs(r.status.Catalog), r.status.Order.IDs())
	slices.Sort(known)
	diags.Errorf(diag.Pos{}, "no prop, sprite, rule or tracked entry has the name %q", id).Suggest(id, slices.Compact(known))
	return diags
}

func (r *renaming) result() *Renamed {
	result := &Renamed{From: r.given.from, To: r.given.to, Props: map[string]string{}, Sprites: r.sprites, Files: project.SortedNames(r.files)}
	for _, p := range r.pairs {
		result.Props[p.from] = p.to
	}
	if len(r.pairs) == 1 {
		result.From = r.pairs[0].from
		result.To = r.pairs[0].to
	}
	return result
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
