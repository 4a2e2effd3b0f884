package xlsx

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"maps"
	"strings"

	"github.com/klauspost/compress/zip"
)

// save packs the workbook with the parts that have changed, and with other new files, and reads the result back.
func (b *Book) save(parts []*part, files map[string][]byte) ([]byte, error) {
	changed := map[string][]byte{}
	maps.Copy(changed, files)
	for _, p := range parts {
		if !p.changed {
			continue
		}
		text, err := p.doc.WriteToBytes()
		if err == nil {
			err = checkXML(text)
		}
		if err != nil {
			return nil, unreadable(err)
		}
		changed[fileKey(p.name)] = text
	}
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, f := range b.archive.File {
		if err := repack(archive, f, changed); err != nil {
			return nil, err
		}
	}
	if err := archive.Close(); err != nil {
		return nil, err
	}
	_, err := ReadBack(out.Bytes())
	return out.Bytes(), err
}

func repack(archive *zip.Writer, f *zip.File, changed map[string][]byte) error {
	text, isChanged := changed[fileKey(f.Name)]
	switch {
	case strings.HasSuffix(f.Name, "/"):
		return nil // a folder needs no entry
	case !isChanged:
		return archive.Copy(f)
	case text == nil:
		return nil
	}
	w, err := archive.CreateHeader(&zip.FileHeader{Name: f.Name, Method: zip.Deflate, Modified: f.Modified})
	if err == nil {
		_, err = w.Write(text)
	}
	return err
}

// checkXML requires that the tags pair up, and that each namespace prefix is declared.
func checkXML(text []byte) error {
	for decoder := xml.NewDecoder(bytes.NewReader(text)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		start, _ := token.(xml.StartElement)
		for _, attr := range append(start.Attr, xml.Attr{Name: start.Name}) {
			// The decoder leaves a prefix as it is if it knows no address for it.
			if space := attr.Name.Space; space != "" && space != "xmlns" && !strings.Contains(space, ":") {
				return fmt.Errorf("the prefix %q is not declared", space)
			}
		}
	}
}

// ReadBack opens a workbook that was just made, and reads all its sheets. Call it before the workbook replaces a file.
func ReadBack(data []byte) (*Book, error) {
	b, err := Open(data)
	if err == nil {
		err = b.readAll()
	}
	if err != nil {
		return nil, unreadable(err)
	}
	return b, nil
}

func (b *Book) readAll() error {
	for _, sheet := range b.Sheets {
		if _, err := b.Cells(sheet, func(*Cell) error { return nil }); err != nil {
			return err
		}
	}
	return nil
}

func unreadable(cause error) error {
	return fmt.Errorf("the workbook is not saved, because it would not open again: %w", cause)
}
