package dress

import (
	"bytes"
	"cmp"
	"hash/crc32"
	"image"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/audit"
	"github.com/propmaster/propmaster/dress/internal/bakefile"
	"github.com/propmaster/propmaster/dress/internal/fill"
	"github.com/propmaster/propmaster/dress/internal/fingerprint"
	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/internal/grammar"
)

// baked is what a whole bake leaves for the next, besides its plan.
type baked struct {
	// Settings covers what all regions depend on.
	Settings uint64
	Rules    []bakedRule
	Reach    int
	// Digests and Tries are by region.
	Digests []bakefile.Digests
	Tries   [][]fill.Count
	Totals  totals
	Audit   *audit.Memory
	// FileSum is the checksum of the bake's file.
	FileSum uint32

	file []byte
	bake *statics.Bake
	// filled counts the regions that the bake did not keep from the one before.
	filled int
}

type bakedRule struct {
	Name string
	Sum  uint64
	// Fills is set if the rule scatters props in the fill.
	Fills bool
}

// open takes the bake's file, and reports whether it is the right one.
func (b *baked) open(file []byte) bool {
	if crc32.Checksum(file, castagnoli) != b.FileSum {
		return false
	}
	var err error
	b.file = file
	b.bake, err = statics.Read(bytes.NewReader(file), int64(len(file)))
	return err == nil
}

// remember returns what the next bake needs of this one.
func (f *filling) remember(result *Result, found *audit.Memory) *baked {
	b := &baked{Settings: f.settingsSum(), Tries: f.tries, Totals: f.sum(), Audit: found, file: result.File, bake: result.Bake}
	b.FileSum = crc32.Checksum(result.File, castagnoli)
	b.Reach = fill.Reach(f.input.Rules)
	b.filled = len(f.chunks)
	if f.last != nil {
		b.filled = len(f.last.stale.List())
	}
	b.Digests = make([]bakefile.Digests, len(f.chunks))
	for i := range f.chunks {
		b.Digests[i] = f.chunks[i].Digests
	}
	for i, r := range f.input.Rules {
		b.Rules = append(b.Rules, bakedRule{r.Name, f.plan.Prints[i].Sum, r.Fills()})
	}
	return b
}

// lastBake is the last bake, as this one sees it.
type lastBake struct {
	*baked
	// rules has this bake's index for each of the last one's rules, or gone.
	rules      []int
	renumbered bool
	// stale has the regions that must be filled again.
	stale *land.RegionSet
}

const gone = -1

// keep lets the filling use the chunks of the bake that the last plan was made for.
func (f *filling) keep(b *baked) {
	if b == nil || b.Settings != f.settingsSum() {
		return
	}
	last := &lastBake{baked: b}
	for i, old := range b.Rules {
		index := slices.IndexFunc(f.input.Rules, func(r *lang.Rule) bool { return r.Name == old.Name })
		last.rules = append(last.rules, index)
		last.renumbered = last.renumbered || index != i
	}
	last.stale = f.staleRegions(last)
	f.chunks = bakefile.Split(b.file, b.Digests)
	copy(f.tries, b.Tries)
	f.last = last
}

func (last *lastBake) addTotals(sum *totals) {
	copy(sum.Props, last.Totals.Props)
	sum.Creatures = last.Totals.Creatures
	for i, n := range last.Totals.Rules {
		if last.rules[i] != gone {
			sum.Rules[last.rules[i]] = n
		}
	}
}

// refill fills again the stale regions of a quadrant, and brings the rules' numbers up to date in the others.
func (f *filling) refill(w *worker, quadrant image.Rectangle) (err error) {
	for _, area := range f.last.stale.Rectangles(quadrant) {
		w.filler.Fill(area, func(r *fill.Region) {
			err = cmp.Or(err, f.replace(w, r))
		})
	}
	if !f.last.renumbered {
		return err
	}
	for region := range land.Points(statics.RegionsOf(quadrant)) {
		if i := region.Y*f.regions.Dx() + region.X; !f.last.stale.Has(i) {
			err = cmp.Or(err, f.renumber(w, region, i))
		}
	}
	return err
}

// read puts what a region held in the last bake into the worker, with this bake's numbers for the rules.
// It drops what is of a rule that is gone, and takes that off the count.
func (last *lastBake) read(w *worker, region image.Point) (err error) {
	w.statics, err = last.bake.AppendRegion(w.statics[:0], region.X, region.Y)
	if err != nil {
		return err
	}
	w.creatures, err = last.bake.AppendCreatures(w.creatures[:0], region.X, region.Y)
	list := w.statics[:0]
	for _, s := range w.statics {
		if last.rules[s.Rule] == gone {
			w.Props[s.Prop]--
			w.changed = append(w.changed, s.Bounds())
			continue
		}
		s.Rule = uint16(last.rules[s.Rule])
		s.ID = 0 // only a reader sets it
		list = append(list, s)
	}
	creatures := w.creatures[:0]
	for _, c := range w.creatures {
		if last.rules[c.Rule] == gone {
			w.Props[c.Props[0]]--
			w.Creatures--
			continue
		}
		c.Rule = uint16(last.rules[c.Rule])
		creatures = append(creatures, c)
	}
	w.statics = list
	w.creatures = creatures
	return err
}

// replace stores a region in place of the last bake's.
func (f *filling) replace(w *worker, r *fill.Region) error {
	chunk := &f.chunks[f.indexOf(r)]
	before := chunk.Digests
	if f.last.renumbered {
		*chunk = bakefile.Chunk{}
	}
	f.store(w, r)
	if chunk.Digests == before && !f.last.renumbered {
		w.count(r.Statics, r.Creatures, -1)
		return nil
	}
	err := f.last.read(w, r.Corner.Div(statics.RegionSize))
	w.count(w.statics, w.creatures, -1)
	w.changed = appendChanged(w.changed, w.statics, r.Statics)
	return err
}

// appendChanged appends the footprints of the statics that differ between two lists, each sorted by tile.
func appendChanged(changed []image.Rectangle, before, after []statics.Static) []image.Rectangle {
	for len(before) > 0 || len(after) > 0 {
		switch {
		case len(before) > 0 && len(after) > 0 && before[0] == after[0]:
			before = before[1:]
			after = after[1:]
		case len(after) == 0 || len(before) > 0 && land.ByRows(before[0].Bounds().Min, after[0].Bounds().Min) < 0:
			changed = append(changed, before[0].Bounds())
			before = before[1:]
		default:
			changed = append(changed, after[0].Bounds())
			after = after[1:]
		}
	}
	return changed
}

// renumber encodes a region's chunk again, since a rule has come, gone or moved in the list that the chunk refers to.
func (f *filling) renumber(w *worker, region image.Point, i int) error {
	f.tries[i] = slices.Clone(f.tries[i])
	for k := range f.tries[i] {
		f.tries[i][k].Rule = uint16(f.last.rules[f.tries[i][k].Rule])
	}
	if err := f.last.read(w, region); err != nil {
		return err
	}
	return w.encoder.Renumber(&f.chunks[i], w.statics, w.creatures)
}

// auditEdits tells the audit what it need not check again.
func (f *filling) auditEdits() audit.Edits {
	if f.last == nil {
		return audit.Edits{}
	}
	e := audit.Edits{Last: f.last.Audit, Tiles: slices.Clone(f.edits.pixels)}
	for i := range f.workers {
		e.Tiles = append(e.Tiles, f.workers[i].changed...)
	}
	return e
}

// settingsSum covers the options and the detail rules, since each chunk numbers those.
func (p *Plan) settingsSum() uint64 {
	values := []any{p.options.Budget, p.options.life()}
	for i, r := range p.input.Rules {
		if r.Verb == grammar.Detail {
			values = append(values, p.plan.Prints[i].Sum)
		}
	}
	return fingerprint.Of(values)
}
