package workbook

import (
	"context"
	"fmt"
	"image"
	_ "image/png" // excelize reads a picture's size through the registered decoders
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/propmaster/propmaster/atlaspack"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/table"
	"github.com/propmaster/propmaster/internal/format/xlsx"
	"github.com/propmaster/propmaster/internal/format/xlsx/formula"
	"github.com/propmaster/propmaster/internal/parallel"
	"github.com/propmaster/propmaster/internal/thumb"
	"github.com/propmaster/propmaster/reports/internal/sprites"
	"github.com/propmaster/propmaster/reports/internal/tracker"
	"github.com/propmaster/propmaster/requests"
)

// MaxThumbnails is the most sprites that a workbook shows. The cost of adding them grows with their square.
const MaxThumbnails = 3000

const (
	problemsSheet = "Problems"
	listSheet     = "propmaster_lists"
	// spareRows below the last prop have the dropdowns and colours too.
	spareRows = 1000
	// A picture stays well inside its cell, or a sort would leave it behind.
	// The row is 72 px high, but excelize reckons it as 64 when it anchors a picture.
	pictureWidth, pictureHeight = 72, 56
	pictureMargin               = 7
	pictureColumnWidth          = 12
	rowPoints                   = 54
)

// Export returns the workbook. History gives the moments of the burn-down, and is called while the pictures are made.
func Export(ctx context.Context, s *tracker.Status, history func() []tracker.Moment) ([]byte, diag.List, error) {
	w := &writer{File: excelize.NewFile(), used: map[string]xlsx.Area{}, shown: map[uint32]bool{}}
	defer w.Close()
	w.check(w.SetSheetName("Sheet1", propsSheet))
	w.check(w.SetDocProps(&excelize.DocProperties{Creator: "Propmaster", Title: s.Title}))
	columns := columnsOf(s)
	if len(columns) >= formula.Columns {
		return nil, nil, fmt.Errorf("the tracker would have %d columns, over a workbook's limit of 16,384; export a .csv file", len(columns)+1)
	}
	pictureColumn := column{"Picture", pictureColumnWidth * float64(picturesAcross(s)), centred, func(*tracker.Item) string { return "" }}

	var pictures []picture
	var diags diag.List
	var moments []tracker.Moment
	err := parallel.Do(
		func() (err error) {
			pictures, diags, err = thumbnails(ctx, s)
			return err
		},
		func() error {
			moments = history()
			return nil
		},
		func() error {
			w.props(s, append([]column{pictureColumn}, columns...))
			return nil
		},
	)
	if err != nil {
		return nil, nil, err
	}
	w.pictures(s, pictures)
	w.summary(s, s.BurnDown(moments), diags)
	w.problems(s)
	w.lists(s)
	b := newBase(s, columns)
	b.Shown = slices.Sorted(maps.Keys(w.shown))
	w.base(b)
	data, err := w.save()
	if err == nil {
		err = readBack(data, b)
	}
	if err != nil {
		return nil, nil, err
	}
	return data, append(diags, tooLong(s, columns)...), nil
}

func tooLong(s *tracker.Status, columns []column) (diags diag.List) {
	for _, item := range s.Items {
		for _, c := range columns {
			if c.compute == nil && !xlsx.FitsCell(c.text(item)) {
				diags.Warnf(item.Pos, "the %s of %q is too long for a cell, so the workbook shows only its start", strings.ToLower(c.name), item.ID)
			}
		}
	}
	return diags
}

type picture struct {
	png  []byte
	size image.Point
}

func thumbnails(ctx context.Context, s *tracker.Status) (pictures []picture, diags diag.List, err error) {
	shown := 0
	for _, item := range s.Items {
		shown += min(len(item.Sprites), 1)
	}
	if shown > MaxThumbnails {
		diags.Addf(diag.Note, diag.Pos{}, "thumbnails are left out: there are %d sprites, and a workbook shows up to %d", shown, MaxThumbnails).
			Hintf("export one part with --group or --owner to have them")
		return nil, diags, nil
	}
	pictures = make([]picture, len(s.Items))
	across := picturesAcross(s)
	diags, err = sprites.Each(ctx, s, func(i int, pixels *image.NRGBA) error {
		small := thumb.Fit(pixels, image.Pt(pictureWidth*across, pictureHeight), sprites.MostGrowth)
		files, err := atlaspack.EncodePNG(ctx, []atlaspack.Page{{Size: small.Rect.Size(), Stamps: []atlaspack.Stamp{{Image: small}}}}, nil)
		if err == nil {
			pictures[i] = picture{files[0], small.Rect.Size()}
		}
		return err
	})
	return pictures, diags, err
}

func (w *writer) pictures(s *tracker.Status, pictures []picture) {
	across := picturesAcross(s)
	for i, p := range pictures {
		if p.png != nil {
			w.check(w.AddPictureFromBytes(propsSheet, xlsx.CellName(0, i+1), &excelize.Picture{Extension: ".png", File: p.png, Format: &excelize.GraphicOptions{
				AltText: diag.Printable(s.Items[i].ID), LockAspectRatio: true, Positioning: "twoCell", ScaleX: 1, ScaleY: 1,
				OffsetX: pictureMargin + (pictureWidth*across-p.size.X)/2, OffsetY: pictureMargin + (pictureHeight-p.size.Y)/2,
			}}))
		}
	}
}

func (w *writer) props(s *tracker.Status, columns []column) {
	w.start(propsSheet)
	defer w.finish(headerInk)
	styles := make([]int, len(columns))
	for x, c := range columns {
		styles[x] = w.cellStyle(c)
		// Each of these calls costs a pass over the columns before it. Further ones are plain, but their cells have their style.
		const mostStyled = 256
		if x < mostStyled {
			w.check(w.SetColWidth(propsSheet, columnName(x), columnName(x), c.width))
			w.check(w.SetColStyle(propsSheet, columnName(x), styles[x]))
		}
	}
	for x, c := range columns {
		colour := headerInk
		if c.compute != nil {
			colour = autoInk
		}
		w.put(x, 0, w.headerStyle(colour, c.format.align()), c.header())
	}
	w.check(w.SetRowHeight(propsSheet, 1, 32))
	anyPicture := slices.ContainsFunc(s.Items, func(i *tracker.Item) bool { return len(i.Sprites) > 0 })
	for y, item := range s.Items {
		for x, c := range columns {
			// An empty cell has its column's style already.
			if text := c.text(item); text != "" {
				w.put(x, y+1, styles[x], c.format.stored(text))
				if c.compute != nil {
					w.show(text)
				} else {
					w.link(x, y+1, text)
				}
			}
		}
		if anyPicture {
			w.check(w.SetRowHeight(propsSheet, y+2, rowPoints))
		}
	}
	w.freeze(2)
	w.check(w.AutoFilter(propsSheet, "A1:"+xlsx.CellName(len(columns)-1, len(s.Items)), nil))
	w.check(w.SetDefinedName(&excelize.DefinedName{Name: "_xlnm.Print_Titles", RefersTo: propsSheet + "!$1:$1", Scope: propsSheet}))
	w.guide(s, columns)
}

// link makes a cell lead to the first web address in its text. Past some thousands that is slow, and the text has the address anyway.
func (w *writer) link(column, row int, text string) {
	const mostLinks, longestLink = 10_000, 2000
	if w.links == mostLinks || !strings.Contains(text, "://") {
		return
	}
	if address := table.WebAddress().FindString(text); address != "" && len(address) <= longestLink {
		w.check(w.SetCellHyperLink(w.sheet, xlsx.CellName(column, row), address, "External"))
		w.links++
	}
}

func (w *writer) cellStyle(c column) int {
	const textFormat = 49
	s := excelize.Style{NumFmt: textFormat, Border: underline(), Font: &excelize.Font{Bold: c.format == identifier},
		Alignment: &excelize.Alignment{Horizontal: c.format.align(), Vertical: "center", WrapText: true}}
	switch c.format {
	case date:
		s.CustomNumFmt = new("yyyy\\-mm\\-dd")
	case metres:
		s.CustomNumFmt = new(`0.0##" m"`)
	case loose:
		s.NumFmt = 0
	case share:
		s.CustomNumFmt = new("0.00%")
	}
	if c.compute != nil {
		s.Fill = fill(autoFill)
		s.Font.Color = faintInk
	}
	return w.style(s)
}

func (f format) align() string {
	if f >= centred {
		return "center"
	}
	return "left"
}

// stored turns text into a date or a number where the column sorts and sums better so, and it reads back the same.
func (f format) stored(text string) any {
	const longestNumber = 11
	switch f {
	case date:
		if day, err := time.Parse(time.DateOnly, text); err == nil && day.Year() > 1960 && day.Year() < 2100 {
			return day
		}
	case metres, loose, share:
		digits := text
		if f == metres {
			digits = strings.TrimSuffix(text, " m")
		}
		if n, err := strconv.ParseFloat(digits, 64); err == nil && n >= 0 && n < 1e9 && len(digits) <= longestNumber && strconv.FormatFloat(n, 'f', -1, 64) == digits {
			return n
		}
	}
	return text
}

// guide adds the dropdowns and the colours, which follow a cell as it is edited.
func (w *writer) guide(s *tracker.Status, columns []column) {
	letter := func(name string) string {
		return columnName(slices.IndexFunc(columns, func(c column) bool { return c.name == name }))
	}
	area := func(name string) string { return fmt.Sprintf("%s2:%[1]s%d", letter(name), len(s.Items)+spareRows) }
	var states []string
	var colours []excelize.ConditionalFormatOptions
	for _, state := range tracker.States {
		states = append(states, string(state))
		colours = append(colours, w.when(fmt.Sprintf(`$%s2="%s"`, letter(statusColumn), state), excelize.Style{Fill: fill(tracker.Colours[state].Pale)}))
	}
	w.dropdown(area(statusColumn), states...)
	w.dropdown(area("Blocks"), "no", "yes", "edge")
	w.dropdown(area("On"), "land", "water", "rock", "wall", "deck")
	w.suggestions(area("Owner"), "A", len(s.ByOwner()))
	w.suggestions(area("Group"), "B", len(s.ByGroup()))

	w.check(w.SetConditionalFormat(propsSheet, area(statusColumn), colours))
	cut := w.when(fmt.Sprintf(`$%s2="%s"`, letter(statusColumn), requests.Cut), excelize.Style{Font: &excelize.Font{Strike: true, Color: faintInk}})
	w.check(w.SetConditionalFormat(propsSheet, area(idColumn), []excelize.ConditionalFormatOptions{cut}))
	late := w.when(fmt.Sprintf(`AND(ISNUMBER($%s2),$%[1]s2<TODAY(),$%s2<>"approved",$%[2]s2<>"delivered",$%[2]s2<>"cut",$%[2]s2<>"on_hold")`,
		letter("Due"), letter(statusColumn)), excelize.Style{Font: &excelize.Font{Bold: true, Color: alarmInk}})
	w.check(w.SetConditionalFormat(propsSheet, area("Due"), []excelize.ConditionalFormatOptions{late}))
}

func (w *writer) when(formula string, style excelize.Style) excelize.ConditionalFormatOptions {
	id, err := w.NewConditionalStyle(&style)
	w.check(err)
	return excelize.ConditionalFormatOptions{Type: "formula", Criteria: formula, Format: &id}
}

// dropdown only warns of another word, which may be one of the team's own. The import has the last say.
func (w *writer) dropdown(area string, words ...string) {
	v := excelize.NewDataValidation(true)
	v.Sqref = area
	w.check(v.SetDropList(words))
	v.SetError(excelize.DataValidationErrorStyleWarning, "Not in the list", "Expected one of: "+strings.Join(words, ", "))
	w.check(w.AddDataValidation(propsSheet, v))
}

// suggestions is a dropdown that takes new names too. It reads a column of the list sheet, as an inline list has a short limit.
func (w *writer) suggestions(area, column string, count int) {
	v := excelize.NewDataValidation(true)
	v.Sqref = area
	v.SetSqrefDropList(fmt.Sprintf("%s!$%s$1:$%[2]s$%d", listSheet, column, max(count, 1)))
	w.check(w.AddDataValidation(propsSheet, v))
}

func (w *writer) lists(s *tracker.Status) {
	w.start(listSheet)
	for x, tallies := range [][]*tracker.Tally{s.ByOwner(), s.ByGroup()} {
		for y, t := range tallies {
			w.put(x, y, 0, t.Name)
		}
	}
	w.check(w.SetSheetVisible(listSheet, false))
}

func (w *writer) problems(s *tracker.Status) {
	w.start(problemsSheet)
	defer w.finish(alarmInk)
	w.widths(28, 30, 16, 70, 44)
	// No header here is that of a column of ids, so the workbook can also be read as an order.
	w.put(0, 0, w.headerStyle(headerInk, "left"), "Problem", "Concerns", "Owner", "Details", "Where")
	w.check(w.SetRowHeight(w.sheet, 1, 22))
	style := w.style(excelize.Style{Border: underline(), Alignment: &excelize.Alignment{Vertical: "top", WrapText: true}})
	problems := s.Problems()
	for y, p := range problems {
		owner := ""
		if item := s.Find(p.ID); item != nil {
			owner = item.Owner
		}
		w.put(0, y+1, style, p.Title(), p.ID, owner, p.Message, p.String())
	}
	if len(problems) == 0 {
		w.put(0, 1, w.style(excelize.Style{Font: &excelize.Font{Color: faintInk}}), "None were found.")
	}
	w.freeze(0)
	w.check(w.AutoFilter(w.sheet, "A1:"+xlsx.CellName(4, len(problems)), nil))
}

// picturesAcross is how many thumbnails wide the column of pictures is. A model shows a strip of its facings.
func picturesAcross(s *tracker.Status) int {
	const most = 4
	across := 1
	for _, item := range s.Items {
		across = max(across, len(item.Facings))
	}
	return min(across, most)
}
