package workbook

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/internal/format/xlsx"
	"github.com/propmaster/propmaster/reports/internal/tracker"
	"github.com/propmaster/propmaster/requests"
)

const (
	// baseSheet is very hidden. A1 holds the version, and the cells below it gzipped JSON in base64,
	// which no spreadsheet program sees a reason to tidy.
	baseSheet   = "propmaster_base"
	baseVersion = 1
	maxBase     = 128 << 20
)

// base is what the Props sheet held when it was exported or last imported: the common ancestor of a merge.
type base struct {
	// Columns are those that may be edited.
	Columns []string `json:"columns"`
	// Rows are by folded id.
	Rows map[string]*baseRow `json:"rows"`
	// Shown holds a hash of each text that was written outside those columns: in the computed ones, and on the other
	// sheets. It tells what the art lead has typed there since. The first release did not write it.
	Shown []uint32 `json:"shown,omitempty"`
	// Vendor says that the workbook was made for those who make its props.
	Vendor bool `json:"vendor,omitempty"`
}

type baseRow struct {
	// Cells holds the text of those that are not empty, by column.
	Cells map[string]string `json:"cells"`
	// Hash is that of the art which the row shows.
	Hash string `json:"hash,omitempty"`
	// Decision is the part of the state that people set, and that no delivery changes.
	Decision string `json:"decision,omitempty"`
}

// decision is the part of a prop's state that people set: its status and its review.
func decision(p *requests.Prop) string {
	status := string(p.Status)
	if p.Status == requests.Ordered {
		status = ""
	}
	return strings.TrimSpace(strings.Join([]string{status, string(p.Review.Verdict), p.Review.Hash}, " "))
}

func newBase(s *tracker.Status, columns []column) *base {
	b := &base{Rows: make(map[string]*baseRow, len(s.Items)), Vendor: s.ForVendor}
	for _, c := range columns {
		if c.compute == nil {
			b.Columns = append(b.Columns, c.name)
		}
	}
	for _, item := range s.Items {
		row := &baseRow{Cells: map[string]string{}, Hash: item.Hash, Decision: decision(item.Prop)}
		for _, name := range b.Columns {
			if text := fit(value(item, name)); text != "" {
				row.Cells[name] = text
			}
		}
		b.Rows[requests.Fold(item.ID)] = row
	}
	return b
}

// fit cuts text that is too long for a cell, and shows that it did.
func fit(text string) string {
	for !xlsx.FitsCell(text) {
		runes := []rune(text)
		text = string(runes[:min(len(runes), xlsx.MaxCellText)*9/10]) + "…"
	}
	return text
}

// cells returns the texts of the base's sheet, from the top.
func (b *base) cells() ([]string, error) {
	var packed bytes.Buffer
	zip, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed) // the level is valid
	if err := errors.Join(json.NewEncoder(zip).Encode(b), zip.Close()); err != nil {
		return nil, err
	}
	cells := []string{"version " + strconv.Itoa(baseVersion)}
	const chunk = 30_000
	for part := range slices.Chunk([]byte(base64.StdEncoding.EncodeToString(packed.Bytes())), chunk) {
		cells = append(cells, "b"+string(part))
	}
	return cells, nil
}

func (w *writer) base(b *base) {
	cells, err := b.cells()
	w.check(err)
	w.start(baseSheet)
	for row, text := range cells {
		w.check(w.SetCellDefault(baseSheet, xlsx.CellName(0, row), text))
	}
	w.check(w.SetSheetDimension(baseSheet, xlsx.Area{Bottom: max(len(cells)-1, 0)}.String()))
	w.check(w.SetSheetVisible(baseSheet, false, true))
}

// readBase returns nil if the workbook has none.
func readBase(book *xlsx.Book) (*base, error) {
	sheet := book.Sheet(baseSheet)
	if sheet == nil {
		return nil, nil
	}
	damaged := errors.New("the workbook's hidden base is damaged; export a new one, or import this with --no-base")
	var rows []string
	size := 0
	_, err := book.Cells(sheet, func(c *xlsx.Cell) error {
		rows = append(rows, c.Value)
		size += len(c.Value) + 100 // an empty cell has a cost too
		if size > maxBase {
			return damaged
		}
		return nil
	})
	if err != nil || len(rows) < 2 {
		return nil, damaged
	}
	if version, err := strconv.Atoi(strings.TrimPrefix(rows[0], "version ")); err != nil {
		return nil, damaged
	} else if version > baseVersion {
		return nil, newerError(version)
	}
	var text strings.Builder
	for _, row := range rows[1:] {
		text.WriteString(strings.TrimPrefix(row, "b"))
	}
	// It is unpacked twice, so that one which is too large costs no memory.
	size, err = unpack(text.String(), io.Discard)
	if err == nil && size > maxBase {
		return nil, errors.New("the workbook's hidden base is over the limit of 128 MiB; export a group or an owner")
	}
	if err != nil {
		return nil, damaged
	}
	var data bytes.Buffer
	data.Grow(size)
	_, err = unpack(text.String(), &data)
	var b base
	if err != nil || json.Unmarshal(data.Bytes(), &b) != nil || b.Rows == nil {
		return nil, damaged
	}
	for _, row := range b.Rows {
		if row == nil || row.Cells == nil {
			return nil, damaged
		}
	}
	return &b, nil
}

// unpack stops just past the limit.
func unpack(text string, to io.Writer) (size int, err error) {
	zip, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(text)))
	if err != nil {
		return 0, err
	}
	n, err := io.Copy(to, io.LimitReader(zip, maxBase+1))
	return int(n), err
}

type newerError int

func (e newerError) Error() string {
	return fmt.Sprintf("the workbook's format version %d is newer than this Propmaster, which reads up to %d; upgrade Propmaster", int(e), baseVersion)
}
