package exporter

import (
	"encoding/json"
	"maps"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/mapping"
	"github.com/propmaster/propmaster/internal/tilemap"
)

// facts are what every export tells a game about one static, besides its prop and its place.
type facts struct {
	ID    string          `json:"id"`
	Rule  string          `json:"rule"`
	Group string          `json:"group,omitempty"`
	Tags  []string        `json:"tags,omitempty"`
	Data  json.RawMessage `json:"data,omitempty"`
}

func (j *Job) factsOf(s *statics.Static) facts {
	f := facts{ID: s.ID.String(), Rule: j.Bake.Rules[s.Rule].Name, Tags: j.tagsOf(s.Prop), Data: j.Bake.DataOf(s)}
	if s.Group != 0 {
		f.Group = "g" + strconv.FormatUint(s.Group, 36) // as in the dump
	}
	return f
}

func (j *Job) tagsOf(prop uint32) []string {
	if j.tags == nil {
		j.tags = make([][]string, len(j.Bake.Props))
		for i, p := range j.Bake.Props {
			if ordered := j.Order.Find(p.ID); ordered != nil {
				j.tags[i] = ordered.Tags
			}
		}
	}
	return j.tags[prop]
}

// lookOf gives a static's look in the terms of an edit by hand, so that a game handles both in one way.
func lookOf(s *statics.Static) mapping.Edits {
	edits := mapping.Edits{FlipX: s.Flip, Tint: s.TintHex()}
	if size := s.Size(); size != 1 {
		edits.Scale = &[2]float64{size, size}
	}
	return edits
}

// notesOf returns the properties that tell a game about a static in a map.
func (j *Job) notesOf(s *statics.Static, tint string) tilemap.Properties {
	f := j.factsOf(s)
	notes := tilemap.Properties{
		tilemap.IDNote:    f.ID,
		tilemap.GroupNote: f.Group,
		tilemap.TagsNote:  strings.Join(f.Tags, ","),
		tilemap.DataNote:  string(f.Data),
		tilemap.TintNote:  tint,
	}
	if s.Size() != 1 {
		notes[tilemap.ScaleNote] = strconv.FormatFloat(s.Size(), 'f', -1, 64)
	}
	maps.DeleteFunc(notes, func(_, value string) bool { return value == "" })
	return notes
}

// sayWhatIsNotShown tells of the looks and the data that the map cannot show or hold.
func (d *dresser) sayWhatIsNotShown(list []statics.Static) {
	at := diag.Pos{File: d.out}
	count := func(has func(s statics.Static) bool) (n int) {
		for _, s := range list {
			if has(s) {
				n++
			}
		}
		return n
	}
	if d.Tiles {
		if n := count(func(s statics.Static) bool { return s.Look != statics.Look{} || d.Bake.DataOf(&s) != nil }); n > 0 {
			d.Diags.Warnf(at, "a tile has no flip, scale, tint or data of its own, so --tiles leaves out those of %s", diag.Count(n, "static")).
				Hintf("export objects, without --tiles, to keep them")
		}
		return
	}
	if n := count(func(s statics.Static) bool { return s.Tint.A != 0 }); n > 0 {
		d.Diags.Addf(diag.Note, at, "the editor cannot show the tint of %s, so it is kept as the property %s", diag.Count(n, "static"), tilemap.TintNote)
	}
	if n := count(func(s statics.Static) bool { return s.Flip && d.looks[s.Prop].gid != 0 }); n > 0 && !d.edit.Can().ShowsFlips {
		d.Diags.Addf(diag.Note, at, "the editor cannot show the flip of %s, so it is kept as the property flip_x", diag.Count(n, "static"))
	}
}

// sayWhatIsLeftOut tells of the bake's life, which a map or a scene cannot hold.
func (j *Job) sayWhatIsLeftOut(file, holder string) {
	var parts []string
	if j.Bake.Creatures > 0 {
		parts = append(parts, "the bake's "+diag.Count(j.Bake.Creatures, "creature"))
	}
	if len(j.Bake.Ecotypes) > 0 {
		parts = append(parts, "the small flora of "+diag.Count(len(j.Bake.Ecotypes), "detail rule"))
	}
	if len(parts) > 0 {
		j.Diags.Addf(diag.Note, diag.Pos{File: file}, "%s holds only statics, so it leaves out %s", holder, strings.Join(parts, " and ")).Hintf("--format json has them")
	}
}
