package art

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/ids"
	"github.com/propmaster/propmaster/requests"
)

// draftRow orders one still sprite, or an animation of some frames.
type draftRow struct {
	id     string
	frames int
}

// OrderDraft returns an order, in Markdown, for which the sprites are the deliveries. An animation is one row.
func OrderDraft(p *project.Project, c *catalog.Catalog, sprites []*catalog.Sprite) (string, diag.List, error) {
	if len(c.Sprites) == 0 {
		return "", nil, errors.New("the catalog has no sprites to make an order from; run propmaster catalog merge FOLDER first")
	}
	var diags diag.List
	rows := draftRows(p, c, sprites, &diags)
	stems := map[string]int{}
	for _, r := range rows {
		stems[requests.Fold(path.Base(r.id))]++
	}
	var text strings.Builder
	text.WriteString("| Prop | Frames |\n|---|---|\n")
	for _, r := range rows {
		// Without ids: path, the order reads only the last part of a path.
		switch {
		case p.IDs == catalog.PathIDs:
		case stems[requests.Fold(path.Base(r.id))] > 1:
			r.id = strings.ReplaceAll(r.id, "/", "_")
		default:
			r.id = path.Base(r.id)
		}
		cell := "`" + r.id + "`"
		if read, err := ids.Read(cell); err != nil || !slices.Equal(read, []string{r.id}) {
			diags.Warnf(diag.Pos{}, "%q is left out, since an order would not read that name as one id", r.id).Hintf("rename its file, and merge it again")
			continue
		}
		frames := ""
		if r.frames > 0 {
			frames = fmt.Sprint(r.frames)
		}
		fmt.Fprintf(&text, "| %s | %s |\n", strings.ReplaceAll(cell, "|", `\|`), frames)
	}
	return text.String(), diags, nil
}

func draftRows(p *project.Project, c *catalog.Catalog, sprites []*catalog.Sprite, diags *diag.List) (rows []draftRow) {
	covered := map[*catalog.Sprite]bool{}
	for _, a := range Animations(p, c, sprites) {
		rows = append(rows, draftRow{a.Name, len(a.Frames)})
		for _, s := range append(a.Frames, c.Find(a.Name)) {
			covered[s] = true
		}
	}
	for _, s := range c.Sprites {
		for _, suffix := range p.Companions {
			covered[c.Find(s.ID+suffix)] = true
		}
	}
	stills := slices.DeleteFunc(slices.Clone(sprites), func(s *catalog.Sprite) bool { return covered[s] })
	runs := numberedRuns(stills)
	var guessed []string
	for _, s := range stills {
		name, number, _ := ids.SplitNumber(s.ID)
		switch run := runs[name]; {
		case c.Find(name) != nil || !looksAnimated(run) || !slices.Contains(run, s):
			rows = append(rows, draftRow{id: s.ID})
		case number == 0:
			rows = append(rows, draftRow{name, len(run)})
			guessed = append(guessed, name)
		}
	}
	if len(guessed) > 0 {
		diags.Addf(diag.Note, diag.Pos{}, "sprites of one size that are numbered from 0 are taken for the frames of %s: %s", diag.Count(len(guessed), "animation"), diag.Some(guessed)).
			Hintf("if some are separate props, list them as NAME_{0..N} and clear their Frames")
	}
	return rows
}

// numberedRuns groups the sprites whose ids end in a number by what comes before it.
func numberedRuns(sprites []*catalog.Sprite) map[string][]*catalog.Sprite {
	runs := map[string][]*catalog.Sprite{}
	for _, s := range sprites {
		if name, _, ok := ids.SplitNumber(s.ID); ok {
			runs[name] = append(runs[name], s)
		}
	}
	return runs
}

// looksAnimated reports whether three or more sprites have one canvas, and are numbered from 0 with no gap. Variants of a prop mostly count from 1.
func looksAnimated(run []*catalog.Sprite) bool {
	const fewestFrames = 3
	seen := make([]bool, len(run))
	for _, s := range run {
		_, number, _ := ids.SplitNumber(s.ID)
		if number >= len(run) || seen[number] || s.Source != run[0].Source {
			return false
		}
		seen[number] = true
	}
	return len(run) >= fewestFrames
}
