package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/xuri/excelize/v2"

	"github.com/propmaster/propmaster/internal/format/xlsx"
)

func init() {
	scriptCommands["swatch"] = swatch
	scriptCommands["workbook"] = workbook
	scriptCommands["snapshot"] = snapshot
}

// swatch writes a PNG of one colour: swatch FILE WxH RRGGBB
func swatch(ts *testscript.TestScript, _ bool, args []string) {
	var size image.Point
	c := color.NRGBA{A: 255}
	_, err := fmt.Sscanf(args[1]+" "+args[2], "%dx%d %02x%02x%02x", &size.X, &size.Y, &c.R, &c.G, &c.B)
	ts.Check(err)
	ts.Check(writeSwatch(ts.MkAbs(args[0]), size, c))
}

func writeSwatch(path string, size image.Point, c color.Color) error {
	img := image.NewNRGBA(image.Rectangle{Max: size})
	draw.Draw(img, img.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	var data bytes.Buffer
	if err := png.Encode(&data, img); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, data.Bytes(), 0o666)
}

// snapshot prints a hash of each file under the paths, to be compared with a later one.
func snapshot(ts *testscript.TestScript, _ bool, args []string) {
	for _, arg := range args {
		ts.Check(filepath.WalkDir(ts.MkAbs(arg), func(path string, e fs.DirEntry, err error) error {
			if err == nil && !e.IsDir() {
				fmt.Fprintf(ts.Stdout(), "%s %x\n", path, sha256.Sum256([]byte(ts.ReadFile(path))))
			}
			return err
		}))
	}
}

// workbook does to the Props sheet what a person would, and saves it, or shows a sheet:
//
//	workbook FILE set ID COLUMN TEXT...   a missing row or column is added
//	workbook FILE reverse                 the rows, and the columns
//	workbook FILE delete ID
//	workbook FILE cell SHEET CELL TEXT
//	workbook FILE link SHEET CELL TARGET
//	workbook FILE show SHEET
func workbook(ts *testscript.TestScript, _ bool, args []string) {
	book, err := excelize.OpenFile(ts.MkAbs(args[0]))
	ts.Check(err)
	defer book.Close()
	if args[1] == "show" {
		rows, err := book.GetRows(args[2])
		ts.Check(err)
		for _, row := range rows {
			fmt.Fprintln(ts.Stdout(), strings.Join(row, "|"))
		}
		return
	}
	if args[1] == "link" {
		ts.Check(book.SetCellHyperLink(args[2], args[3], args[4], "External"))
		ts.Check(book.Save())
		return
	}
	rows, err := book.GetRows("Props")
	ts.Check(err)
	before := len(rows)
	if args[1] == "cell" {
		ts.Check(book.SetCellStr(args[2], args[3], args[4]))
		rows = nil
		before = 0
	} else {
		rows = editRows(rows, args[1], args[2:])
	}
	for y, row := range rows {
		for x, text := range row {
			ts.Check(book.SetCellStr("Props", xlsx.CellName(x, y), xlsx.EscapeCell(text)))
		}
	}
	if len(rows) < before {
		ts.Check(book.RemoveRow("Props", before))
	}
	ts.Check(book.Save())
}

func editRows(rows [][]string, verb string, args []string) [][]string {
	const spare = 4
	width := len(rows[0]) + spare
	for y := range rows {
		rows[y] = append(rows[y], make([]string, max(0, width-len(rows[y])))...)
	}
	ids := slices.Index(rows[0], "Prop")
	rowOf := func(id string) int { return slices.IndexFunc(rows, func(row []string) bool { return row[ids] == id }) }
	switch verb {
	case "reverse":
		slices.Reverse(rows[1:])
		for _, row := range rows {
			slices.Reverse(row[:width-spare])
		}
	case "delete":
		rows = slices.Delete(rows, rowOf(args[0]), rowOf(args[0])+1)
	case "set":
		for edit := range slices.Chunk(args, 3) {
			if rowOf(edit[0]) < 0 {
				rows = append(rows, make([]string, width))
				rows[len(rows)-1][ids] = edit[0]
			}
			if !slices.Contains(rows[0], edit[1]) {
				rows[0][slices.Index(rows[0], "")] = edit[1]
			}
			rows[rowOf(edit[0])][slices.Index(rows[0], edit[1])] = edit[2]
		}
	}
	return rows
}
