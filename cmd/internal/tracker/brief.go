package tracker

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/cmd/internal/art"
	"github.com/propmaster/propmaster/cmd/internal/blockout"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/safefile"
	"github.com/propmaster/propmaster/reports"
	"github.com/propmaster/propmaster/requests"
)

// Briefs shares the selection's open props among some modellers, who see none of the team's own columns but
// those named. The briefs are nil if the order has errors, or if a part of their specs cannot be read.
func Briefs(p *project.Project, sel Selection, parts int, columns []string) ([]*reports.Brief, diag.List, error) {
	if i := slices.IndexFunc(columns, p.Ordering.IsPrivate); i >= 0 {
		return nil, nil, fmt.Errorf("the column %q goes into no brief: order.private names it", columns[i])
	}
	sel.ForOthers = true
	s, diags, err := StatusOf(p, sel)
	if s == nil {
		return nil, diags, err
	}
	columns, err = ownColumns(s.Order, columns)
	if err != nil {
		return nil, diags, err
	}
	open := s.Only("", (*reports.Item).Open).Items
	diags = withSeverity(diags, faultsOf(open), diag.Error)
	if diags.HasErrors() {
		return nil, diags, nil
	}
	diags = append(diags, leftOut(s, open, columns)...)
	anchors := art.NewAnchors(p, s.Order.ByFacing(), s.Catalog)
	view := "Top-down"
	if p.Tile.Isometric {
		view = "Isometric"
	}
	briefs := reports.Briefs(s, reports.BriefOptions{Parts: parts, Columns: columns, Frame: framer(p, s.Order.ByFacing()),
		Anchor: anchors.For,
		Camera: fmt.Sprintf("%s view. A tile is %dx%d px and %g m a side, and a metre stands %.1f px tall.",
			view, p.Tile.Width, p.Tile.Height, p.Tile.Metres, p.Tile.PixelsPerMetre())})
	if len(briefs) > 0 && len(briefs) < parts {
		diags.Addf(diag.Note, diag.Pos{}, "there is open work for only %d of the %d parts", len(briefs), parts)
	}
	return briefs, diags, nil
}

func faultsOf(items []*reports.Item) (faults diag.List) {
	for _, item := range items {
		faults = append(faults, item.Faults()...)
	}
	return faults
}

// ownColumns returns the named columns as the order spells them, and in its sequence.
func ownColumns(order *requests.Order, names []string) ([]string, error) {
	var diags diag.List
	has := func(list []string, name string) bool {
		return slices.ContainsFunc(list, func(other string) bool { return requests.Fold(other) == requests.Fold(name) })
	}
	for _, name := range names {
		if !has(order.Columns, name) {
			diags.Errorf(diag.Pos{}, "%q is not one of your own columns", name).Suggest(name, order.Columns)
		}
	}
	return slices.DeleteFunc(slices.Clone(order.Columns), func(name string) bool { return !has(names, name) }), diags.Err()
}

// leftOut tells of what the art lead might expect in a brief, and will not find.
func leftOut(s *reports.Status, open []*reports.Item, shown []string) (notes diag.List) {
	var columns, done []string
	for _, name := range s.Order.Columns {
		if !slices.Contains(shown, name) && slices.ContainsFunc(open, func(i *reports.Item) bool {
			return i.Columns[name] != "" && (i.Anchor == "" || !strings.EqualFold(name, "Anchor"))
		}) {
			columns = append(columns, strconv.Quote(name))
		}
	}
	if columns != nil {
		notes.Addf(diag.Note, diag.Pos{}, "left out your own columns: %s", strings.Join(columns, ", ")).Hintf("to send one, add --column NAME")
	}
	for _, item := range s.Only("", (*reports.Item).DoneWithoutSprite).Items {
		done = append(done, item.ID)
	}
	if done != nil {
		notes.Addf(diag.Note, diag.Pos{}, "left out %s marked done, with no sprite: %s", diag.Count(len(done), "prop"), diag.Some(done))
	}
	return notes
}

// WriteBriefs writes each brief as a project of its own: in the folder itself or, if they were split, in one inside
// it for each. The diagnostics hold the refusal to replace a file that a modeller has edited.
func WriteBriefs(ctx context.Context, p *project.Project, briefs []*reports.Brief, dir string, split, force bool) (folders []string, refusal diag.List, err error) {
	guard := safefile.Guard{Force: force, Remedy: "choose another folder with --out"}
	defer guard.Discard()
	for _, b := range briefs {
		folder := dir
		if split {
			folder = path.Join(dir, b.Name)
		}
		if safefile.RealPath(p.Abs(folder)) == safefile.RealPath(p.Root) {
			return nil, nil, fmt.Errorf("%s is this project's own folder; choose another with --out", dir)
		}
		files, err := briefFiles(p, b)
		if err != nil {
			return nil, nil, err
		}
		out := guard.Folder(p.Abs(folder), folder, "brief")
		for _, name := range project.SortedNames(files) {
			if err := cmp.Or(ctx.Err(), out.Add(name, files[name])); err != nil {
				return nil, nil, err
			}
		}
		if err := out.Finish(); err != nil {
			return nil, nil, err
		}
		folders = append(folders, folder)
	}
	if guard.Diags.HasErrors() {
		return nil, guard.Diags, nil
	}
	return folders, nil, guard.Commit()
}

func briefFiles(p *project.Project, b *reports.Brief) (map[string][]byte, error) {
	props := make([]*requests.Prop, len(b.Props))
	for i, job := range b.Props {
		props[i] = job.Prop
	}
	art, err := art.SettingsYAML(p, props...)
	if err != nil {
		return nil, err
	}
	projection := "top-down"
	if p.Tile.Isometric {
		projection = "isometric"
	}
	settings := fmt.Sprintf("version: %d\ntile: {size: [%d, %d], projection: %s, metres: %g}\nids: %s\n",
		project.ConfigVersion, p.Tile.Width, p.Tile.Height, projection, p.Tile.Metres, p.IDs)
	if p.Twins != nil {
		twins, _ := json.Marshal(p.Twins) // lists of text always encode, and JSON is YAML
		settings += fmt.Sprintf("twins: %s\n", twins)
	}
	if p.Pages.MaxSize > 0 {
		settings += fmt.Sprintf("pages: {max_size: %d}\n", p.Pages.MaxSize)
	}
	return b.Project(settings + art)
}

// framer gives a prop the canvas and anchor that its blockout would have. Without a height or a look, that would be a guess.
func framer(p *project.Project, order *requests.Order) func(*requests.Prop) (requests.Size, catalog.Point[float64]) {
	artist := blockout.Artist{Order: order, View: art.BlockoutView(p)}
	return func(prop *requests.Prop) (canvas requests.Size, anchor catalog.Point[float64]) {
		if prop.Height == nil && prop.Look == "" {
			return canvas, anchor
		}
		if size, at, err := artist.Frame(prop); err == nil { // order blockout tells of faults in a look
			canvas = requests.Size{W: size.X, H: size.Y}
			anchor = catalog.Point[float64]{X: float64(at.X), Y: float64(at.Y)}
		}
		return canvas, anchor
	}
}
