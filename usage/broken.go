package usage

import (
	"path"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/requests"
	"github.com/propmaster/propmaster/usage/internal/source"
)

// The reasons why a reference is broken.
const (
	wasRenamed = "renamed"
	wasCut     = "cut"
	wasRemoved = "removed"
	isMisspelt = "misspelt"
)

// suspect is a live string that names something lost, or names nothing although it looks as if it should.
type suspect struct {
	source.Text
	ref source.Ref
	match
	// meant is the target that the string is one edit from, if any.
	meant *target
	edit  edit
}

// isLost reports whether the game may use none of the names that were found.
func (m match) isLost() bool {
	return len(m.targets) > 0 && !slices.ContainsFunc(m.targets, func(t *target) bool { return t.loss == "" })
}

// suspect keeps a live string if it may be a broken reference. That is decided when all the sources have been searched.
func (s *searcher) suspect(text *source.Text, ref source.Ref, m match) {
	namesSprite := m.targets != nil
	if text.Key != "" {
		s.habits.slots.count(text.Slot, namesSprite)
	}
	isArt := ref.IsArt()
	if isArt {
		s.habits.folders.count(fileKind{ref.Folder(), ref.Ext}, namesSprite)
	}
	keep := slices.ContainsFunc(m.targets, func(t *target) bool { return t.loss != "" })
	var meant *target
	var change edit
	if !namesSprite && ref.Stem != "" && text.Link == "" {
		meant, change = s.nearest(ref)
		keep = meant != nil || isArt || s.described.has(text.Slot) || source.IsPattern(ref.Stem) && s.comesNear(ref.Base())
	}
	if keep {
		ref.Stem = strings.Clone(ref.Stem)
		ref.Ext = strings.Clone(ref.Ext)
		s.suspects = append(s.suspects, suspect{detached(*text), ref, m, meant, change})
	}
}

// comesNear reports whether a format would fit some name if it could fill in part of a word.
func (s *searcher) comesNear(format string) bool {
	isNear, known := s.nearFormats[format]
	if !known && source.IsPattern(format) {
		p := source.NewPattern(format)
		isNear = p != nil && slices.ContainsFunc(s.whole.sorted, p.Splits)
		s.nearFormats[strings.Clone(format)] = isNear
	}
	return isNear
}

// nearest returns the sprite that a path would name with one letter changed, or nil.
func (s *searcher) nearest(ref source.Ref) (*target, edit) {
	if source.IsPattern(ref.Stem) || ref.Ext != "" && !ref.IsArt() {
		return nil, tooFar
	}
	folder := strings.TrimSuffix(ref.Stem, ref.Base())
	for _, n := range s.near.find(ref.Base()) {
		ref.Stem = folder + n.name
		if m := s.follow(ref); m.targets != nil && !m.isLost() {
			return m.targets[0], n.edit
		}
	}
	return nil, tooFar
}

// checkReferences finds the game's strings that no export would answer.
func (g *gate) checkReferences() {
	g.filesWith = map[string][]string{}
	for _, s := range g.suspects {
		if files := g.filesWith[s.ref.Stem]; len(files) == 0 || files[len(files)-1] != s.File {
			g.filesWith[s.ref.Stem] = append(files, s.File)
		}
	}
	var hints hinter
	seen := map[source.Text]bool{} // a level of a map may be read by itself and as part of its project
	for _, s := range g.suspects {
		isRepeat := seen[s.Text]
		seen[s.Text] = true
		switch {
		case isRepeat:
		case s.ref.Ext == "" && g.gameKeys[requests.Fold(s.Value)]:
		case s.targets != nil:
			g.reportLosses(s)
		case g.meansSprite(s):
			f := g.addBroken(s, spelling(s), isMisspelt, "names no prop and no sprite")
			if elsewhere := g.index.endings.targets[s.ref.Base()]; elsewhere != nil {
				f.Hintf("%s is in another folder", elsewhere[0].name)
			} else if meant := hints.meant(g, s); meant != "" {
				f.Hintf("did you mean %q?", meant)
			}
		}
	}
}

func (g *gate) reportLosses(s suspect) {
	// A scene or a table of the game's own may keep the name of a sprite that it once showed.
	if s.ref.Ext != "" && !s.ref.IsPicture() && !g.inArtFolder(s) && g.onDisk(s) {
		return
	}
	var reported []*requests.Prop
	for _, t := range s.targets {
		// A format that still fits some sprite may never give this name, unless that is how the prop was placed.
		matters := s.isLost() || t.loss == wasRenamed && !g.isPlacedByID(t.verdict)
		if t.loss == "" || !matters || slices.Contains(reported, t.lost) {
			continue
		}
		reported = append(reported, t.lost)
		g.reportLoss(s, t)
	}
}

// isPlacedByID reports whether a rule reaches a prop, or a string names it by its present id.
func (g *gate) isPlacedByID(v *Verdict) bool {
	_, isNamed := g.firstNamed[requests.Fold(v.ID)]
	return isNamed || slices.ContainsFunc(v.Ways, func(w Way) bool { return w.Reason == "" && w.rule() != "" })
}

func (g *gate) reportLoss(s suspect, t *target) {
	subject := ""
	if s.Value != t.name {
		subject = "names " + t.name + ", which "
	}
	var f *Finding
	switch t.loss {
	case wasRenamed:
		f = g.addBroken(s, t.name, t.loss, subject+"was renamed to "+t.lost.ID)
		f.Hint = "no export holds the old name, so write the new one"
	case wasCut:
		f = g.addBroken(s, t.name, t.loss, subject+"is cut")
		f.Hint = "take it out of the game, or order it again"
	default:
		f = g.addBroken(s, t.name, t.loss, subject+"was removed from the catalog")
		f.Hint = "take it out of the game, or merge the sprite again"
	}
	if t.lost != nil {
		f.Cause = t.lost.Pos
	}
}

func (g *gate) addBroken(s suspect, id, reason, fault string) *Finding {
	severity := diag.Warning
	if g.FailBroken || g.FailMissing && (reason == wasRenamed || reason == wasCut) {
		severity = diag.Error
	}
	f := g.add(brokenReference, id, severity, s.Pos, "%q %s", s.Value, fault)
	f.Reason = reason
	return f
}

// spelling returns the name that a string asks for, without the extension.
func spelling(s suspect) string {
	if source.IsPattern(s.ref.Stem) || s.ref.Ext == "" {
		return s.Value
	}
	return withoutClimb(s.ref.Stem)
}

// meansSprite reports whether a string that names nothing is plainly meant for a sprite.
func (g *gate) meansSprite(s suspect) bool {
	isDescribed := g.described.has(s.Slot) && !meansNone(s.ref.Stem)
	switch {
	case source.IsPattern(s.ref.Stem):
		return isDescribed && source.NewPattern(s.ref.Base()) != nil
	case s.ref.Ext == "":
		return isDescribed || g.isNearMiss(s)
	case g.isExportsOwn(s.ref):
		return false
	}
	isNear := s.meant != nil && s.ref.IsPicture() && (s.edit == typo || s.edit == otherLetter && len(s.ref.Base()) >= 4)
	return (isDescribed || isNear || g.inArtFolder(s) || g.isAmongSprites(s)) && !g.onDisk(s)
}

// meansNone reports whether a value is one by which data says that there is no sprite, or a number.
func meansNone(value string) bool {
	return slices.Contains([]string{"false", "true", "null", "nil", "none", "~"}, value) || strings.Trim(value, "-0123456789") == ""
}

// isNearMiss judges a name that has no extension. Many a word is one letter from a short id, so the less the
// difference looks like a slip of the hand, the more else must speak for it.
func (g *gate) isNearMiss(s suspect) bool {
	if s.meant == nil {
		return false
	}
	typed := s.ref.Base()
	meant := requests.Fold(path.Base(s.meant.name))
	if s.Key != "" && g.habits.slots.isForSprites(s.Slot) {
		return s.edit == typo || len(meant) >= 4
	}
	// A word that many files have is no mistake, and a path may lead anywhere.
	const manyFiles = 3
	if len(g.filesWith[s.ref.Stem]) >= manyFiles || s.ref.Folder() != "" && !g.index.folders[s.ref.Folder()] {
		return false
	}
	if s.edit == typo {
		return len(typed) >= 5
	}
	isUnplaced := s.meant.verdict != nil && !s.meant.verdict.mayStand()
	return s.edit == otherLetter && isUnplaced && len(meant) >= 6 && typed[0] == meant[0]
}

// isAmongSprites reports whether a picture's path leads to a folder that ids have, or in which the game names mostly props.
func (g *gate) isAmongSprites(s suspect) bool {
	if s.ref.IsPicture() && g.leadsToArt(s) {
		return true
	}
	for folder := range source.Endings(s.ref.Folder()) {
		if s.ref.IsPicture() && g.index.idFolders[folder] {
			return true
		}
	}
	if s.ref.Folder() == "" {
		return false
	}
	isEnding := s.ref.IsPicture() && g.index.folders[s.ref.Folder()]
	return isEnding || g.habits.folders.isForSprites(fileKind{s.ref.Folder(), s.ref.Ext})
}

// leadsToArt reports whether a path, followed from its own file, ends in a folder that ids have.
func (g *gate) leadsToArt(s suspect) bool {
	return !s.ref.Rooted && !s.ref.Joined && g.index.hasArtAt(requests.Fold(path.Dir(s.File)), s.ref)
}

// inArtFolder reports whether a path leads into an export or a batch.
func (g *gate) inArtFolder(s suspect) bool {
	folder := s.ref.Folder()
	if !s.ref.IsArt() || folder == "" {
		return false
	}
	if slices.Contains([]string{".sprites", ".animations", ".tiles"}, path.Ext(folder)) {
		return true
	}
	for _, start := range slices.Concat(parents(s.File), g.Roots) {
		full := path.Join(requests.Fold(start), folder) + "/"
		if slices.ContainsFunc(g.ArtFolders, func(art string) bool { return strings.HasPrefix(full, requests.Fold(art)+"/") }) {
			return true
		}
	}
	return false
}

// isExportsOwn reports whether a file is named as a page or an index of an export, which need not have been written yet.
func (g *gate) isExportsOwn(ref source.Ref) bool {
	return slices.ContainsFunc(g.ExportNames, func(name string) bool {
		rest, ok := strings.CutPrefix(ref.Base(), requests.Fold(name))
		return ok && (rest == "" || strings.ContainsAny(rest[:1], "-@."))
	})
}

// hinter finds what a misspelt string may mean. It stops looking when that has taken too long.
type hinter struct {
	ids         []string
	comparisons int
}

func (h *hinter) meant(g *gate, s suspect) string {
	const mostComparisons = 2_000_000
	if s.meant != nil {
		return s.meant.name
	}
	if h.ids == nil {
		for _, v := range g.report.Props {
			h.ids = append(h.ids, path.Base(v.ID))
		}
	}
	h.comparisons += len(h.ids)
	if h.comparisons > mostComparisons {
		return ""
	}
	return diag.Nearest(s.ref.Base(), h.ids)
}
