package requests

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/table"
	"github.com/propmaster/propmaster/internal/ids"
	"github.com/propmaster/propmaster/internal/lazy"
)

// mostFacings is enough for a sprite every ten degrees.
const mostFacings = 36

// facingsOf returns the suffixes that a row orders for each of its names: those of its Facings cell, or else those of its group.
// The column stays one of the team's own, so it is shown and edited as they wrote it.
func (r *rowReader) facingsOf(row *table.Row, group string) []string {
	text := r.Facings["*"]
	for name, usual := range r.Facings {
		if Fold(name) == Fold(group) {
			text = usual
		}
	}
	usual, _ := r.suffixes(text, nil) // a fault is reported below, if this row depends on it
	at := row.Pos
	header := cmp.Or(r.Columns["facings"], "Facings")
	for _, name := range r.names {
		if r.column(name) >= len(row.Cells) {
			break
		}
		cell := row.Cells[r.column(name)]
		if !isBlank(cell.Text) && sameHeader(header, name) && !r.hasNone("facings") {
			text = cell.Text
			at = cell.Pos
		}
	}
	suffixes, err := r.suffixes(text, usual)
	if err != nil && !r.said[err.Error()] {
		r.said[err.Error()] = true
		r.diags.Addf(diag.Warning, at, "%v, so the row orders one sprite", err).
			Hintf("list the facings, as in NE, NW, SE, SW, or set that many suffixes under twins in propmaster.yaml")
	}
	return suffixes
}

// suffixes reads a list of facings, or how many there are. A number stands for the usual ones, or for a set of twins.
func (o *Options) suffixes(text string, usual []string) ([]string, error) {
	sets := o.Twins
	if sets == nil {
		sets = sets.folded()
	}
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;/|{}+", r) })
	if len(words) == 0 || len(words) == 1 && slices.Contains([]string{"0", "1", "no", "none", "false"}, Fold(text)) {
		return nil, nil
	}
	if usual != nil {
		sets = append(Twins{usual}, sets...)
	}
	if slices.Contains([]string{"all", "yes", "true"}, Fold(text)) && len(sets) > 0 {
		return sets[0], nil
	}
	if count, isCount := countOfFacings(words); isCount {
		for _, set := range sets {
			if len(set) == count {
				return set, nil
			}
		}
		return nil, fmt.Errorf("nothing says what %d facings are called", count)
	}
	// Any names will do in a list with commas. Without them, a remark such as "front only" must not pass for two facings.
	isList := len(words) > 1 && strings.Count(text, ",") == len(words)-1
	var suffixes []string
	for _, word := range words {
		suffix := spellSuffix(word, sets)
		isKnown := isList || facingWord().MatchString(word) || slices.Contains(slices.Concat(sets.folded()...), Fold(suffix))
		if suffix == "" || !isKnown || len(words) > mostFacings || slices.Contains(suffixes, suffix) {
			return nil, fmt.Errorf("%.40q is not a list of facings", text)
		}
		suffixes = append(suffixes, suffix)
	}
	return suffixes, nil
}

// countOfFacings reads "4", "x4", "4-way" or "4 directions".
func countOfFacings(words []string) (count int, ok bool) {
	digits := strings.TrimSuffix(strings.Trim(Fold(words[0]), "x×"), "-way")
	count, err := strconv.Atoi(digits)
	return count, err == nil && (len(words) == 1 || len(words) == 2 && isWords(words[1]))
}

var facingWord = lazy.Regexp(`(?i)^(?:[_-].+|[nsew]{1,3}|[xylr]|\d+|(?:north|south)?_?(?:east|west)?|front|back|side|left|right|up|down)$`)

// spellSuffix gives a facing its underscore, or the mark that the twins have before it. It returns "" for a word that cannot be one.
func spellSuffix(word string, sets Twins) string {
	name := strings.TrimLeft(word, "_-")
	if name == "" || strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' }) {
		return ""
	}
	if name != word {
		return word
	}
	for _, suffix := range slices.Concat(sets...) {
		if rest := strings.TrimLeft(suffix, "_-."); Fold(rest) == Fold(name) {
			return strings.TrimSuffix(suffix, rest) + name
		}
	}
	return "_" + name
}

// cutFacing returns an id without the facing that it ends in.
func cutFacing(id string, suffixes []string) (model string, ok bool) {
	for _, suffix := range suffixes {
		if stem := len(id) - len(suffix); stem > 0 && Fold(id[stem:]) == Fold(suffix) && (!ok || stem < len(model)) {
			model = id[:stem]
			ok = true
		}
	}
	return model, ok
}

// addFacings orders a prop once for each of its row's facings. A name that ends in one of them orders only that one.
func (r *rowReader) addFacings(p Prop, under []*heading) {
	model, isFacing := cutFacing(p.ID, p.origin.facings)
	if isFacing || len(p.origin.facings) == 0 || r.Twins.isTwin(p.ID) {
		p.Model = model
		r.add(&p, under)
		return
	}
	for i, suffix := range p.origin.facings {
		facing := p
		facing.ID = p.ID + suffix
		facing.Model = p.ID
		facing.origin.name = ids.Rename(p.origin.name, facing.ID, r.PathIDs || p.origin.slashInName)
		if i > 0 {
			under = nil // a heading that counts its props counts the rows' own names
		}
		if !r.full() {
			r.add(&facing, under)
		}
	}
}

// withoutFacings writes each model that has all of a row's facings as its own name again.
func withoutFacings(names, suffixes []string, pathIDs bool) (short []string) {
	for len(names) > 0 {
		id, _ := ids.ID(names[0], pathIDs) // the name has been read as an id
		model, whole := cutFacing(id, suffixes[:min(len(suffixes), 1)])
		for i, suffix := range suffixes {
			whole = whole && i < len(names) && names[i] == ids.Rename(names[0], model+suffix, pathIDs)
		}
		if whole {
			short = append(short, ids.Rename(names[0], model, pathIDs))
			names = names[len(suffixes):]
		} else {
			short = append(short, names[0])
			names = names[1:]
		}
	}
	return short
}

// shareModelEntries gives the facings of a model what was tracked under the model's own name, before its row had facings.
// A facing's own entry comes first.
func (r *reader) shareModelEntries() {
	t := r.tracking
	t.shared = map[string][]string{}
	for _, p := range r.props {
		key := Fold(p.Model)
		ofModel := t.entries[key]
		if p.Model == "" || ofModel == nil || r.byKey[key] != nil {
			continue
		}
		own := t.entries[Fold(p.ID)]
		if own == nil {
			own = &entry{id: p.ID, at: ofModel.at, values: map[string]string{}, places: map[string]Pos{}}
		}
		own = new(*own) // the stored entry stays as it is
		own.values = maps.Clone(own.values)
		t.entries[Fold(p.ID)] = own
		for name, text := range ofModel.values {
			if own.values[name] == "" {
				own.values[name] = text
				own.places[name] = ofModel.places[name]
			}
		}
		t.shared[key] = append(t.shared[key], Fold(p.ID))
	}
}

// unshare moves what a model's entry holds to its facings, once one of them is edited.
func (e *editor) unshare(d *draft) {
	t := e.source.tracking
	key := Fold(d.Model)
	if _, done := e.entries[key]; done || t.shared[key] == nil {
		return
	}
	left := *t.entries[key]
	left.values = nil
	e.entries[key] = &left
	if left.review == (Review{}) && left.aliases == nil {
		e.entries[key] = nil
	}
	for _, facing := range t.shared[key] {
		e.entries[facing] = t.entries[facing]
	}
}
