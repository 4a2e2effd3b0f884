package survey

import (
	"cmp"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/table"
	"github.com/propmaster/propmaster/internal/lazy"
	"github.com/propmaster/propmaster/requests"
)

// List is a file that reads as an order.
type List struct {
	Path  string `json:"path"`
	Props int    `json:"props"`
}

// maxListBytes keeps the search away from a game's large tables of data. A workbook may be large for its pictures.
const maxListBytes = 4 << 20

var listName = lazy.Regexp(`(?i)(?:^|[^a-z])(?:assets?|props?|sprites?|art|orders?|tracker)(?:list|[^a-z])`)

// findLists needs the sprites. A game has many tables, so one counts only if its name says what it is, if it tracks work,
// or if it names the sprites. In a folder with no sprites, any workbook counts.
func (f *Found) findLists(p *project.Project, files []string, notes *diag.List) {
	f.Lists = []List{}
	for _, name := range files {
		if !mayBeList(p, name, notes) {
			continue
		}
		order, _, err := requests.Read(p.FS(), []string{name}, requests.Options{})
		hasProps := err == nil && order != nil && len(order.Props) > 0
		isNamed := listName().MatchString(path.Base(name))
		isWorkbook := table.IsWorkbook(name)
		switch {
		case hasProps && (isNamed || tracksWork(order) || isWorkbook && (len(f.Sprites) == 0 || f.namesSprites(order))):
			f.Lists = append(f.Lists, List{Path: name, Props: len(order.Props)})
		case isNamed || isWorkbook:
			notes.Addf(diag.Note, diag.Pos{File: name}, "this file does not look like a list of props, so it is not used").
				Hintf("if it is one, move it to %s and run propmaster order check", p.Paths.Requests)
		}
	}
	slices.SortStableFunc(f.Lists, func(a, b List) int { return cmp.Compare(b.Props, a.Props) })
}

// namesSprites reports whether a quarter of the props have a picture. Only a workbook is asked this,
// because a text file that names the sprites is more likely the game's own data.
func (f *Found) namesSprites(order *requests.Order) bool {
	named := 0
	for _, prop := range order.Props {
		if f.pictures[requests.Fold(prop.ID)] != "" {
			named++
		}
	}
	return 4*named >= len(order.Props)
}

func mayBeList(p *project.Project, name string, notes *diag.List) bool {
	if table.IsOtherSpreadsheet(name) {
		notes.Addf(diag.Note, diag.Pos{File: name}, "this kind of spreadsheet is not read").Hintf("if it is your list of props, save it as .xlsx or .csv")
	}
	// Nearly any YAML file reads as a list.
	isYAML := slices.Contains([]string{".yaml", ".yml"}, strings.ToLower(path.Ext(name)))
	if !table.Reads(name) || isYAML || table.IsLockFile(name) {
		return false
	}
	info, err := os.Stat(p.Abs(name))
	return err == nil && (table.IsWorkbook(name) || info.Size() <= maxListBytes)
}

// tracksWork reports whether a list has owners or dates, or else states that are more than ticks in a Markdown file.
func tracksWork(order *requests.Order) bool {
	return slices.ContainsFunc(order.Props, func(prop *requests.Prop) bool {
		isMarkdown := strings.EqualFold(path.Ext(prop.File), ".md")
		return prop.Owner != "" || prop.Due != "" || prop.Status != "" && !isMarkdown
	})
}
