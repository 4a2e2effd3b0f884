package catalog

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/catalog/internal/record"
	"github.com/propmaster/propmaster/internal/ids"
	"github.com/propmaster/propmaster/internal/tracklog"
	"github.com/propmaster/propmaster/requests"
)

// Version is a prop's art as one delivery left it.
type Version struct {
	// Hash is the [ArtHash] that a verdict names.
	Hash     string `json:"hash"`
	Batch    string `json:"batch"`
	Author   string `json:"author"`
	Blockout bool   `json:"blockout,omitempty"`
	// Verdicts are oldest first.
	Verdicts []requests.Verdict `json:"verdicts"`
	// Sprites holds the sprite or its frames, with the ids, anchors and guides that they had then. [Catalog.Pixels] and
	// [Catalog.Canvas] read them if [Catalog.Holds] them. Their Page is not set. There are none if only a verdict tells of the version.
	Sprites []*Sprite `json:"-"`
	// Animations has the timing of the frames. It is empty for a still prop.
	Animations []Animation `json:"-"`
	// Facings has a version, or nil, for each facing of a model. The model has no Sprites of its own.
	Facings []*Version `json:"-"`

	record *record.Record
}

// History is the versions of one prop. The same art is there twice if it came back after another.
type History struct {
	// Versions are oldest first.
	Versions []*Version

	verdicts []requests.Verdict
}

// LastApproved returns the version that was approved last, whatever has been delivered since, or nil.
// An approval does not count if the same art was sent back later, or if the approval was taken back.
func (h History) LastApproved() *Version { return h.last(requests.Approved) }

// LastRejected returns the version that was sent back last and not approved after all, or nil.
func (h History) LastRejected() *Version { return h.last(requests.Retake) }

func (h History) last(wanted requests.State) *Version {
	overruled := map[string]bool{}
	for _, verdict := range slices.Backward(h.verdicts) {
		if verdict.Verdict == wanted && !overruled[verdict.Hash] {
			for _, v := range slices.Backward(h.Versions) {
				if v.is(verdict.Hash) {
					return v
				}
			}
		}
		overruled[verdict.Hash] = true
	}
	return nil
}

// is reports whether a verdict's hash names the version. A model's verdict may have no hash for some facings.
func (v *Version) is(hash string) bool {
	if v.Facings == nil || v.Blockout {
		return v.Hash == hash && !v.Blockout
	}
	same := func(own, judged string) bool { return judged == "" || own == judged }
	return slices.EqualFunc(tracklog.SplitHash(v.Hash), tracklog.SplitHash(hash), same)
}

// Holds reports whether the catalog still has a sprite's pixels. A repack drops those of most old versions.
func (c *Catalog) Holds(s *Sprite) bool {
	file := s.version.Home.PageFile(s.version.At.Page)
	_, err := once(&c.cache, "has "+file, func() (fs.FileInfo, error) { return fs.Stat(c.fsys, file) })
	return err == nil
}

// Histories returns every version of each prop, with its verdicts. It reads no pixels.
// In a view by model it has the models, and their facings too.
func (c *Catalog) Histories(order *requests.Order) map[*requests.Prop]History {
	histories := make(map[*requests.Prop]History, len(order.Props))
	byFacing := order.ByFacing()
	candidates := c.candidatesOf(byFacing)
	records := make(map[string]*record.Record, len(c.state.Records))
	for _, r := range c.state.Records {
		records[r.Hash] = r
	}
	for _, p := range byFacing.Props {
		histories[p] = newHistory(c.replay(byFacing, p, candidates[p], records), p.Verdicts())
	}
	for _, p := range order.Props {
		var facings []History
		for _, facing := range order.Facings(p) {
			facings = append(facings, histories[facing])
		}
		if facings != nil {
			histories[p] = newHistory(c.modelVersions(facings), p.Verdicts())
		}
	}
	return histories
}

// candidatesOf returns, for each prop, the folded ids of the sprites that may ever have answered it.
func (c *Catalog) candidatesOf(order *requests.Order) map[*requests.Prop][]string {
	candidates := map[*requests.Prop][]string{}
	for key, h := range c.state.IDs {
		names := []string{key}
		if name, _, ok := ids.SplitNumber(key); ok {
			names = append(names, name)
		}
		for _, v := range h.All {
			for _, cel := range v.Animations {
				names = append(names, cel.Name)
			}
		}
		props := map[*requests.Prop]bool{}
		for _, name := range names {
			props[order.Find(name)] = true
			if strings.Contains(name, "/") {
				props[order.Find(path.Base(name))] = true
				props[findFlat(order, name)] = true
			}
		}
		delete(props, nil)
		for p := range props {
			candidates[p] = append(candidates[p], key)
		}
	}
	return candidates
}

// replay applies the records that name some ids one by one, and notes each new answer to the prop.
func (c *Catalog) replay(order *requests.Order, p *requests.Prop, ids []string, records map[string]*record.Record) []*Version {
	touched := map[*record.Record][]string{}
	for _, id := range ids {
		for _, hash := range c.state.IDs[id].Known {
			touched[records[hash]] = append(touched[records[hash]], id)
		}
	}
	var versions []*Version
	present := map[string]*Sprite{}
	for _, r := range slices.SortedFunc(maps.Keys(touched), c.state.Compare) {
		for _, id := range touched[r] {
			delete(present, id)
			for _, v := range c.state.IDs[id].All {
				if v.Record == r {
					present[id] = newSprite(v)
				}
			}
		}
		var sprites []*Sprite
		for _, id := range slices.Sorted(maps.Keys(present)) {
			sprites = append(sprites, present[id])
		}
		if answer := answers(sprites, order)[p]; answer != nil {
			versions = appendVersion(versions, newVersion(p, answer, r))
		}
	}
	return versions
}

func newVersion(p *requests.Prop, sprites []*Sprite, r *record.Record) *Version {
	newest := sprites[max(slices.IndexFunc(sprites, func(s *Sprite) bool { return s.version.Record == r }), 0)]
	v := &Version{Hash: ArtHash(sprites), Batch: newest.Batch, Author: newest.Author, Sprites: sprites, record: r}
	v.Blockout = slices.ContainsFunc(sprites, func(s *Sprite) bool { return s.Blockout })
	if len(sprites) > 1 {
		v.Animations = animations(sprites, map[*requests.Prop][]*Sprite{p: sprites})
	}
	return v
}

// appendVersion adds no version for a record that leaves the art as it was, as a rename does.
func appendVersion(versions []*Version, v *Version) []*Version {
	if len(versions) == 0 {
		return []*Version{v}
	}
	last := versions[len(versions)-1]
	if last.Hash != v.Hash || last.Blockout != v.Blockout {
		return append(versions, v)
	}
	last.Sprites = v.Sprites
	last.Animations = v.Animations
	return versions
}

// modelVersions gives a model a version for each record that changed any of its facings.
func (c *Catalog) modelVersions(facings []History) []*Version {
	changed := map[*record.Record]map[int]*Version{}
	for i, h := range facings {
		for _, v := range h.Versions {
			if changed[v.record] == nil {
				changed[v.record] = map[int]*Version{}
			}
			changed[v.record][i] = v
		}
	}
	delete(changed, nil)
	var versions []*Version
	present := make([]*Version, len(facings))
	for _, r := range slices.SortedFunc(maps.Keys(changed), c.state.Compare) {
		model := &Version{record: r, Blockout: true}
		hashes := make([]string, len(facings))
		for i := range present {
			if v := changed[r][i]; v != nil {
				present[i] = v
				model.Batch = v.Batch
				model.Author = v.Author
			}
			if present[i] != nil {
				hashes[i] = present[i].Hash
				model.Blockout = model.Blockout && present[i].Blockout
			}
		}
		model.Hash = tracklog.JoinHashes(hashes)
		model.Facings = slices.Clone(present)
		versions = append(versions, model)
	}
	return versions
}

// newHistory hands each verdict to the version that it was given to. If that art came twice, verdicts keep their sequence.
func newHistory(versions []*Version, verdicts []requests.Verdict) History {
	for _, v := range versions {
		v.Verdicts = []requests.Verdict{}
	}
	reached := 0
	for _, verdict := range verdicts {
		judged := func(v *Version) bool { return v.is(verdict.Hash) }
		switch later := slices.IndexFunc(versions[reached:], judged); {
		case later >= 0:
			reached += later
		case slices.ContainsFunc(versions, judged):
			reached = slices.IndexFunc(versions, judged)
		default:
			versions = slices.Insert(versions, reached, &Version{Hash: verdict.Hash})
		}
		versions[reached].Verdicts = append(versions[reached].Verdicts, verdict)
	}
	return History{Versions: append([]*Version{}, versions...), verdicts: verdicts}
}

// keptVersions returns what a repack keeps: the live versions, and the last approved and last rejected of an order's props.
func (c *Catalog) keptVersions(order *requests.Order) []*record.Version {
	versions := c.liveVersions()
	if order == nil {
		return versions
	}
	kept := map[*record.Version]bool{}
	for _, v := range versions {
		kept[v] = true
	}
	histories := c.Histories(order.ByFacing())
	for _, p := range order.ByFacing().Props {
		for _, judged := range []*Version{histories[p].LastApproved(), histories[p].LastRejected()} {
			if judged == nil {
				continue
			}
			for _, s := range judged.Sprites {
				if !kept[s.version] && c.Holds(s) {
					kept[s.version] = true
					versions = append(versions, s.version)
				}
			}
		}
	}
	return versions
}

// PageOf returns the page that a sprite is on. For an old version that need not be one of the catalog's Pages.
func (c *Catalog) PageOf(s *Sprite) Page { return pageOf(s.version.Home, s.version.At.Page) }

// Superseded returns the sprites that were replaced or removed, and whose pixels the catalog still [Catalog.Holds].
func (c *Catalog) Superseded() []*Sprite {
	var sprites []*Sprite
	for _, key := range slices.Sorted(maps.Keys(c.state.IDs)) {
		h := c.state.IDs[key]
		for _, v := range h.All {
			if slices.Contains(h.Live, v) {
				continue
			}
			if s := newSprite(v); c.Holds(s) {
				sprites = append(sprites, s)
			}
		}
	}
	return sprites
}
