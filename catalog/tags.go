package catalog

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/catalog/internal/foreign"
	"github.com/propmaster/propmaster/catalog/internal/record"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/ids"
	"github.com/propmaster/propmaster/requests"
)

// tag is an animation that lists its frames: one of an atlas, or one of the settings with the key sprites.
type tag struct {
	foreign.Animation
	at     diag.Pos
	frames []*delivery
	// of is the name that its frames share, or "" if that is its own name.
	of string
}

// addListed makes a tag of each animation in the settings that lists its sprites.
func (r *batchReader) addListed() {
	var byID map[string]*delivery
	for _, name := range slices.Sorted(maps.Keys(r.Animations)) {
		f := r.Animations[name]
		if f.Sprites == nil {
			continue
		}
		if byID == nil {
			byID = map[string]*delivery{}
			for _, d := range r.deliveries {
				byID[requests.Fold(strings.TrimPrefix(d.ID, r.Prefix))] = d
			}
		}
		t := &tag{Animation: foreign.Animation{Name: name}, at: f.at}
		for _, id := range *f.Sprites {
			t.frames = append(t.frames, byID[requests.Fold(trimPicture(id))])
		}
		if i := slices.Index(t.frames, nil); i >= 0 {
			r.animations.find(name)
			r.diags.Warnf(f.at, "the animation %q is left out: the batch has no sprite %q", name, (*f.Sprites)[i])
			continue
		}
		r.tags = slices.DeleteFunc(r.tags, func(other *tag) bool { return requests.Fold(other.Name) == requests.Fold(name) })
		r.tags = append(r.tags, t)
	}
}

// sharedName returns what is left of a frame's id without its number.
func sharedName(id string) string {
	id = trimAseprite(id)
	if name, _, ok := ids.SplitNumber(id); ok && record.BadID(name) == "" {
		return name
	}
	return id
}

// markTags gives the frames of each tag their parts.
func (r *batchReader) markTags() {
	for _, t := range r.joinedTags() {
		f, given := r.animations.find(t.Name, strings.TrimPrefix(t.Name, r.Prefix))
		timing := newTiming(len(t.frames), t.Millis, t.FPS, t.Once)
		timing.stack = min(max(t.Stack, 0), mostStack)
		timing = r.retime(t.Name, len(t.frames), timing, f)
		for i, d := range t.frames {
			cel := timing.cel(t.Name, i, len(t.frames))
			cel.Of = t.of
			d.Animations = append(d.Animations, cel)
			d.timedByFile = !given
		}
	}
}

// joinedTags names the tags, and makes one of the parts that the pages of an atlas list.
func (r *batchReader) joinedTags() (joined []*tag) {
	type identity struct{ name, of string }
	first := map[identity]*tag{}
	for _, t := range r.tags {
		if len(t.frames) == 0 || !r.nameTag(t) {
			continue
		}
		id := identity{requests.Fold(t.Name), requests.Fold(t.of)}
		if whole := first[id]; whole != nil {
			whole.join(t)
		} else {
			first[id] = t
			joined = append(joined, t)
		}
	}
	return joined
}

// nameTag gives a tag its name and that of its frames, and reports whether it is an animation.
func (r *batchReader) nameTag(t *tag) bool {
	shared := sharedName(t.frames[0].ID)
	if t.Guessed && t.Name == "" || requests.Fold(r.Prefix+t.Name) == requests.Fold(sharedName(t.frames[0].naming.Name)) {
		t.Name = shared
	} else {
		t.Name = cleanText(r.Prefix + t.Name)
	}
	if requests.Fold(shared) != requests.Fold(t.Name) {
		t.of = shared
	}
	if problem := record.BadID(t.Name); problem != "" {
		r.diags.Errorf(t.at, "%q cannot be an animation's name: %s", t.Name, problem)
		return false
	}
	return !t.Guessed || !slices.ContainsFunc(t.frames, r.isStill)
}

// isStill reports whether the order or the settings say that a numbered sprite is no frame.
func (r *batchReader) isStill(d *delivery) bool {
	if _, listed := r.stills.find(append(d.names(), sharedName(d.ID), path.Dir(d.path))...); listed {
		return true
	}
	p := r.spec.prop(d.ID)
	return p != nil && p.Frames == 0
}

// join adds the frames that another page lists. Each page of a Pixi atlas may repeat the whole list, or have only its own frames.
func (t *tag) join(part *tag) {
	added := slices.DeleteFunc(slices.Clone(part.frames), func(d *delivery) bool { return slices.Contains(t.frames, d) })
	if len(added) == 0 {
		return
	}
	millis := map[*delivery]float64{}
	for _, from := range []*tag{t, part} {
		for i, ms := range from.Millis[:min(len(from.Millis), len(from.frames))] {
			millis[from.frames[i]] = ms
		}
	}
	t.frames = append(t.frames, added...)
	slices.SortStableFunc(t.frames, func(a, b *delivery) int { return numberOf(trimAseprite(a.ID)) - numberOf(trimAseprite(b.ID)) })
	t.Millis = nil
	for _, d := range t.frames {
		t.Millis = append(t.Millis, millis[d])
	}
}

func trimAseprite(id string) string {
	return strings.TrimSuffix(strings.TrimSuffix(id, ".aseprite"), ".ase")
}

// incoming is one animation in a merge, by the cels that name it.
type incoming struct {
	name, of string
	frames   []*delivery
	cels     []*record.Cel
}

// keepApart gives each incoming animation the name that the catalog has for it. One whose name is another's, in the
// catalog or in the same merge, is named after its frames too: the tag idle of lamp_0 and lamp_1 becomes lamp_idle.
func keepApart(readers []*batchReader, known *Catalog) {
	byName := incomingByName(readers)
	if len(byName) == 0 {
		return
	}
	stored := declaredRoles(known.Sprites)
	for key, rivals := range byName {
		for _, a := range rivals {
			longName := a.of + "_" + a.name
			switch long := stored[requests.Fold(longName)]; {
			case a.of != "" && a.continues(long, true):
				a.rename(long[0].Name, long[0].Of)
			case a.continues(stored[key], len(rivals) == 1):
				a.rename(a.name, stored[key][0].Of)
			case a.of != "" && (stored[key] != nil || len(rivals) > 1):
				first := a.frames[0]
				first.from.diags.Addf(diag.Note, first.at, "another animation is named %q too, so this one is named %q", a.name, longName)
				a.rename(longName, a.of)
			}
		}
	}
}

func incomingByName(readers []*batchReader) map[string][]*incoming {
	byName := map[string][]*incoming{}
	for _, r := range readers {
		for _, d := range r.deliveries {
			for i := range d.Animations {
				cel := &d.Animations[i]
				key := requests.Fold(cel.Name)
				n := slices.IndexFunc(byName[key], func(a *incoming) bool { return requests.Fold(a.of) == requests.Fold(cel.Of) })
				if n < 0 {
					n = len(byName[key])
					byName[key] = append(byName[key], &incoming{name: cel.Name, of: cel.Of})
				}
				a := byName[key][n]
				a.frames = append(a.frames, d)
				a.cels = append(a.cels, cel)
			}
		}
	}
	return byName
}

// continues reports whether the animation is a stored one: by the name of their frames or, if that will do, by a frame that they share.
func (a *incoming) continues(stored []role, byFrame bool) bool {
	if stored == nil {
		return false
	}
	of := cmp.Or(stored[0].Of, sharedName(stored[0].sprite.ID))
	if requests.Fold(of) == requests.Fold(cmp.Or(a.of, a.name)) {
		return true
	}
	ids := map[string]bool{}
	for _, r := range stored {
		ids[requests.Fold(r.sprite.ID)] = true
	}
	return byFrame && slices.ContainsFunc(a.frames, func(d *delivery) bool { return ids[requests.Fold(d.ID)] })
}

func (a *incoming) rename(name, of string) {
	for _, cel := range a.cels {
		cel.Name = name
		cel.Of = of
	}
}
