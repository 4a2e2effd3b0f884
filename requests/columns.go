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
// an Area may be a measure, a Stage a level of the game, and a Sprite or a Texture a step to tick.
func (s *section) bearsOut(o *Options, column int, used bool) bool {
	header, _, _ := strings.Cut(s.headers()[column].Text, "(")
	half := func(fits func(text string) bool) bool {
		if !used {
			return false
		}
		values := s.values(column)
		all := len(values)
		return all > 0 && 2*len(slices.DeleteFunc(values, fits)) <= all
	}
	switch headerKey(strings.TrimSpace(header)) {
	case "area":
		return s.table.Kind == table.Grid && half(isWords)
	case "sprite", "sprites", "texture", "image", "png":
		return !used || slices.ContainsFunc(s.values(column), func(text string) bool { return !o.isProgress(text) })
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

// checkIDColumn reports the signs that the ids were taken from the wrong column, and says when that column is a guess.
func (r *reader) checkIDColumn(s *section) {
	const remedy = "if the ids are elsewhere, name their column with --id-column or under order.columns in propmaster.yaml"
	column := s.column(idField)
	header := s.headers()[column]
	switch {
	case s.table.Boxless && s.certainty == possible:
		if key := s.file.Name + " has plain lists"; !r.said[key] {
			r.said[key] = true
			r.diags.Warnf(s.pos(), "the lists in this file are read as props only while the order has no others").Hintf("start each prop with [ ]")
		}
	case s.table.Kind > table.Markdown:
	case s.lent != nil && s.table.Kind == table.Grid:
		r.diags.Warnf(s.pos(), "this table has no header, so only its file names are read").Hintf("put a row of headers above it, with File over the names")
	case s.lent != nil:
		r.diags.Addf(diag.Note, s.pos(), "these rows have no header, and are read with the one on line %d", header.Pos.Line)
	case s.certainty == possible:
		r.diags.Warnf(header.Pos, "the column %q is read as the ids only while the order has no other props", header.Text).Hintf("head it Prop")
	case s.certainty != certain:
		r.diags.Addf(diag.Note, header.Pos, "read the column %q as the ids", header.Text).Hintf(remedy)
	case ids.IsArtFile(header.Text):
		r.diags.Warnf(header.Pos, "%q is read as a header, but looks like a prop", header.Text).Hintf("put a row of headers above it")
	}
	for _, name := range s.names {
		other := s.headers()[s.column(name)]
		if fieldNamed(name) != nil || meanings[headerKey(other.Text)].field != idField {
			continue
		}
		if strings.EqualFold(other.Text, header.Text) && s.certainty == certain {
			r.diags.Warnf(other.Pos, "a second column is headed %q, and is not read as ids", other.Text).
				Hintf("if it starts another list, put an empty column before that list")
			return
		}
		if r.Columns["id"] == "" && countsRows(s.values(column)) {
			r.diags.Warnf(header.Pos, "the ids under %q only count the rows, and %q may be meant", header.Text, other.Text).Hintf(remedy)
			return
		}
		if s.column(name) > column+maxBeside {
			return
		}
	}
}

func countsRows(values []string) bool {
	for i, text := range values {
		if text != strconv.Itoa(i+1) {
			return false
		}
	}
	return len(values) > 1
}

// MissingColumns returns a note if nothing gives the props' group, owner or status while the order has columns
// of the team's own, one of which may be meant for that. The order is valid all the same.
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
	seen := map[string]bool{}
	for _, s := range o.source.sections {
		own := map[int]bool{}
		for _, name := range s.names {
			if fieldNamed(name) != nil || name == doneField || anchored && sameHeader(o.source.anchorHeader(), name) {
				continue
			}
			own[s.column(name)] = true
			first = cmp.Or(first, s.headers()[s.column(name)].Pos)
			if !seen[name] {
				seen[name] = true
				quoted = append(quoted, strconv.Quote(name))
			}
		}
		for _, row := range s.rows() {
			for column := 0; column < len(row.Cells) && !inWords; column++ {
				inWords = own[column] && !isBlank(row.Cells[column].Text) && isWords(row.Cells[column].Text)
			}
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
