package requests

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/table"
)

// sameHeader reports whether a header is the one that the team's settings name.
func sameHeader(mapped, header string) bool {
	return mapped != "" && strings.EqualFold(mapped, header) || headerKey(mapped) != "" && headerKey(mapped) == headerKey(header)
}

// hasNone reports whether the team says that no column is the field.
func (o *Options) hasNone(field string) bool {
	mapped, ok := o.Columns[strings.ToLower(field)]
	return ok && mapped == ""
}

func isWords(text string) bool { return strings.IndexFunc(text, unicode.IsLetter) == 0 }

// bearsOut reports whether a column's values fit the meaning of its header, where that has two:
// an Area may be a measure, and a Stage a level of the game.
func (s *section) bearsOut(o *Options, column int) bool {
	header, _, _ := strings.Cut(s.headers()[column].Text, "(")
	half := func(fits func(text string) bool) bool {
		values := s.values(column)
		all := len(values)
		return all > 0 && 2*len(slices.DeleteFunc(values, fits)) <= all
	}
	switch headerKey(strings.TrimSpace(header)) {
	case "area":
		return s.table.Kind == table.Grid && half(isWords)
	case "stage":
		return half(func(text string) bool {
			_, known := o.state(text)
			_, notNumber := number(text)
			return known && notNumber != nil
		})
	}
	return true
}

// checkColumns reports the headers that the team's settings name, but that no table has.
func (r *reader) checkColumns() {
	if len(r.sections) == 0 || len(r.ColumnPlaces) == 0 {
		return
	}
	found := map[string]bool{}
	for _, s := range r.sections {
		for _, header := range s.headers() {
			found[header.Text] = true
		}
	}
	delete(found, "")
	headers := slices.Sorted(maps.Keys(found))
	for _, field := range slices.Sorted(maps.Keys(r.ColumnPlaces)) {
		mapped := r.Columns[field]
		if mapped != "" && !slices.ContainsFunc(headers, func(header string) bool { return sameHeader(mapped, header) }) {
			r.diags.Warnf(r.ColumnPlaces[field], "the order has no column %q to read the %s from", mapped, field).Suggest(mapped, headers)
		}
	}
}

// MissingColumns returns a note if nothing gives the props' group, owner or status while the order has columns
// of the team's own, one of which may be meant for that. The order is sound all the same.
func (o *Order) MissingColumns() (notes Diagnostics) {
	if o.source == nil {
		return nil
	}
	at, own, inWords := o.ownHeaders()
	if !inWords {
		return nil
	}
	var missing []string
	for _, field := range []string{groupField, "Owner", statusField} {
		if !o.gives(field) && !o.source.hasNone(field) {
			missing = append(missing, strings.ToLower(field))
		}
	}
	if missing == nil {
		return nil
	}
	last := len(missing) - 1
	fields := strings.TrimPrefix(fmt.Sprintf("%s or %s", strings.Join(missing[:last], ", "), missing[last]), " or ")
	notes.Addf(diag.Note, at, "no column was read as the %s, and these were kept as your own: %s", fields, strings.Join(own, ", ")).
		Hintf(`name the right one under order.columns in propmaster.yaml, as in {%s: HEADER}, or write {%[1]s: ""} if there is none`, missing[0])
	return notes
}

// ownHeaders quotes the headers of the team's own columns, with the place of the first. InWords says that one holds more than figures.
func (o *Order) ownHeaders() (first Pos, quoted []string, inWords bool) {
	anchored := slices.ContainsFunc(o.Props, func(p *Prop) bool { return p.Anchor != "" })
	for _, name := range o.Columns {
		if anchored && sameHeader(o.source.anchorHeader(), name) {
			continue
		}
		seen := false
		for _, s := range o.source.sections {
			if column := s.column(name); column >= 0 {
				if quoted == nil && !seen {
					first = s.headers()[column].Pos
				}
				seen = true
				inWords = inWords || slices.ContainsFunc(s.values(column), isWords)
			}
		}
		if seen {
			quoted = append(quoted, strconv.Quote(name))
		}
	}
	return first, quoted, inWords
}

// gives reports whether a column, the headings or the tracking file tell the props apart by a field.
func (o *Order) gives(field string) bool {
	hasColumn := func(s *section) bool { return s.column(field) >= 0 || field == statusField && s.column(doneField) >= 0 }
	return slices.ContainsFunc(o.source.sections, hasColumn) || slices.ContainsFunc(o.Props, func(p *Prop) bool {
		if field == groupField {
			return p.Group != o.Props[0].Group
		}
		return p.Value(field) != ""
	})
}
