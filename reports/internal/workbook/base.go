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

	"github.com/xuri/excelize/v2"

	"github.com/propmaster/propmaster/internal/format/table"
	"github.com/propmaster/propmaster/reports/internal/tracker"
	"github.com/propmaster/propmaster/requests"
)

const (
	// baseSheet is very hidden. A1 holds the version, and the cells below it gzipped JSON in base64,
	// which no spreadsheet program sees a reason to tidy.
	baseSheet   = "propmaster_base"
	baseVersion = 1
	maxBase     = 512 << 20
)

// base is what the Props sheet held when it was exported or last imported: the common ancestor of a merge.
type base struct {
	// Columns are those that may be edited.
	Columns []string `json:"columns"`
	// Rows are by folded id.
	Rows map[string]*baseRow `json:"rows"`
}

type baseRow struct {
	// Cells holds the text of those that are not empty, by column.
	Cells map[string]string `json:"cells"`
	// Hash is that of the art which the row shows.
	Hash string `json:"hash,omitempty"`
	// Decision is the part of the state that people set, and that no delivery changes.
	Decision string `json:"decision,omitempty"`
}

func decision(p *requests.Prop) string {
	status := string(p.Status)
	if p.Status == requests.Ordered {
		status = ""
	}
	return strings.TrimSpace(strings.Join([]string{status, string(p.Review.Verdict), p.Review.Hash}, " "))
}

func newBase(s *tracker.Status, columns []column) *base {
	b := &base{Rows: make(map[string]*baseRow, len(s.Items))}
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
	for !table.FitsCell(text) {
		runes := []rune(text)
		text = string(runes[:min(len(runes), table.MaxCellText)*9/10]) + "…"
	}
	return text
}

func (b *base) write(book *excelize.File) error {
	var packed bytes.Buffer
	zip, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed) // the level is valid
	if err := errors.Join(json.NewEncoder(zip).Encode(b), zip.Close()); err != nil {
		return err
	}
	if _, err := book.NewSheet(baseSheet); err != nil {
		return err
	}
	old, err := book.GetRows(baseSheet)
	if err != nil {
		return err
	}
	cells := []string{"version " + strconv.Itoa(baseVersion)}
	const chunk = 30_000
	for part := range slices.Chunk([]byte(base64.StdEncoding.EncodeToString(packed.Bytes())), chunk) {
		cells = append(cells, "b"+string(part))
	}
	cells = append(cells, make([]string, max(0, len(old)-len(cells)))...)
	for row, text := range cells {
		// Inline text is replaced, whereas each old base would stay among the shared strings.
		err = errors.Join(err, book.SetCellDefault(baseSheet, table.CellName(0, row), text))
	}
	return errors.Join(err, book.SetSheetVisible(baseSheet, false, true))
}

// readBase returns nil if the workbook has none.
func readBase(book *excelize.File) (*base, error) {
	if !slices.Contains(book.GetSheetList(), baseSheet) {
		return nil, nil
	}
	damaged := errors.New("the workbook's hidden base is damaged; export a new one, or import this with --no-base")
	rows, err := book.GetRows(baseSheet)
	if err != nil || len(rows) < 2 {
		return nil, damaged
	}
	if version, err := strconv.Atoi(strings.TrimPrefix(strings.Join(rows[0], ""), "version ")); err != nil {
		return nil, damaged
	} else if version > baseVersion {
		return nil, newerError(version)
	}
	var text strings.Builder
	for _, row := range rows[1:] {
		text.WriteString(strings.TrimPrefix(strings.Join(row, ""), "b"))
	}
	zip, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(text.String())))
	if err != nil {
		return nil, damaged
	}
	data, err := io.ReadAll(io.LimitReader(zip, maxBase))
	var b base
	if err != nil || json.Unmarshal(data, &b) != nil || b.Rows == nil {
		return nil, damaged
	}
	for _, row := range b.Rows {
		if row == nil || row.Cells == nil {
			return nil, damaged
		}
	}
	return &b, nil
}

type newerError int

func (e newerError) Error() string {
	return fmt.Sprintf("the workbook's format version %d is newer than this Propmaster, which reads up to %d; upgrade Propmaster", int(e), baseVersion)
}
