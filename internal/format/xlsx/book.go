// Package xlsx reads a workbook's cells, and edits a workbook in place.
//
// A workbook is a zip archive of XML parts. An edit changes only the elements that it must, and copies all other
// parts byte for byte. So whatever a team has in its workbook survives, also in Strict Open XML. excelize cannot do
// that: it writes each part anew from what it knows, and moves neither comments nor charts with their rows.
// It is used here to format numbers and to calculate formulas.
package xlsx

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/beevik/etree"
	"github.com/klauspost/compress/zip"
)

// The limits on a workbook. Each is checked before the memory is spent.
const (
	maxUnpacked = 512 << 20
	maxSheets   = 4096
	// maxElements is for all sheets together. They are read as a stream, in which an empty cell costs only a little time.
	maxElements = 32_000_000
	// maxPartElements and maxEditedElements are for the parts that are held as a tree.
	maxPartElements   = 500_000
	maxEditedElements = 5_000_000
)

var (
	errDamaged  = errors.New("this is not an xlsx workbook, or it is damaged")
	errElements = errors.New("the workbook is over the limit of 32,000,000 XML elements, empty cells included; delete the rows and columns that it does not use")
)

// Book is an open workbook. It is not safe for use by several goroutines.
type Book struct {
	Sheets []*Sheet

	data    []byte
	archive *zip.Reader
	// files are by their name in lower case.
	files map[string]*zip.File
	// main is the part that lists the sheets.
	main     *part
	from1904 bool
	strings  []string
	styles   []Style
	numbers  numberFormatter
	// elements counts those that were met in the sheets so far.
	elements int
	// lastRow is the lowest that has a value in any of the sheets that were read.
	lastRow int
	// names is nil until a formula is looked into.
	names *names
}

// Sheet is one tab of a workbook.
type Sheet struct {
	Name   string
	Hidden bool

	file string
	// counted says that the sheet's elements are in the book's count.
	counted bool
}

// Open opens a workbook within the limits, and names the cause if it cannot.
func Open(data []byte) (*Book, error) {
	if bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")) {
		return nil, errors.New("this workbook has a password, or is in the old .xls format: save it as a plain .xlsx")
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, errDamaged
	}
	b := &Book{data: data, archive: archive, files: map[string]*zip.File{}}
	var unpacked uint64
	for _, f := range archive.File {
		b.files[fileKey(f.Name)] = f
		unpacked += min(f.UncompressedSize64, maxUnpacked+1)
	}
	if unpacked > maxUnpacked {
		return nil, errors.New("the workbook is over the limit of 512 MiB unpacked")
	}
	if err := b.readMain(); err != nil {
		return nil, err
	}
	return b, nil
}

func fileKey(name string) string {
	return strings.ToLower(strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "/"))
}

func (b *Book) readMain() error {
	links, err := b.links("")
	if err != nil {
		return err
	}
	name := "xl/workbook.xml"
	if found := links.ofKind("officeDocument"); found != nil {
		name = found[0]
	}
	b.main, err = b.parse(name, maxPartElements)
	if err != nil {
		return err
	}
	links, err = b.links(name)
	if err != nil {
		return err
	}
	if settings := b.main.SelectElement("workbookPr"); settings != nil {
		b.from1904 = isTrue(settings.SelectAttrValue("date1904", ""))
	}
	for _, tab := range b.main.FindElements("sheets/sheet") {
		b.Sheets = append(b.Sheets, &Sheet{
			Name:   unescapeCell(tab.SelectAttrValue("name", "")),
			Hidden: tab.SelectAttrValue("state", "visible") != "visible",
			file:   links[tab.SelectAttrValue("id", "")].target,
		})
	}
	switch {
	case len(b.Sheets) == 0:
		return errDamaged
	case len(b.Sheets) > maxSheets:
		return errors.New("the workbook is over the limit of 4096 sheets")
	}
	if err := b.checkSheets(); err != nil {
		return err
	}
	return errors.Join(b.readStrings(links.ofKind("sharedStrings")), b.readStyles(links.ofKind("styles")))
}

// checkSheets refuses sheets that are plainly over a limit. It only counts marks, at the speed of unpacking.
func (b *Book) checkSheets() error {
	const small, mostValues = 16 << 20, 8_000_000
	var count markCounter
	for _, sheet := range b.Sheets {
		if f := b.files[fileKey(sheet.file)]; f == nil || f.UncompressedSize64 < small {
			continue
		}
		r, err := b.open(sheet.file)
		for err == nil {
			_, err = io.CopyN(&count, r, 1<<20)
			switch {
			case count.elements > maxElements:
				return errElements
			case count.values > mostValues:
				return errors.New("the file is over the limit of 8,000,000 cells")
			}
		}
	}
	return nil // damage is reported when the sheet is read
}

type markCounter struct{ elements, values int }

func (c *markCounter) Write(xml []byte) (int, error) {
	// A closing tag has one slash after its bracket, so it is counted out again.
	c.elements += bytes.Count(xml, []byte("<")) - bytes.Count(xml, []byte("</"))
	c.values += bytes.Count(xml, []byte("</v>")) + bytes.Count(xml, []byte("</is>"))
	return len(xml), nil
}

func isTrue(text string) bool { return text == "1" || text == "true" }

// Sheet finds a sheet by its name, in any letter case. It returns nil if there is none.
func (b *Book) Sheet(name string) *Sheet {
	for _, s := range b.Sheets {
		if strings.EqualFold(s.Name, name) {
			return s
		}
	}
	return nil
}

func (b *Book) open(name string) (io.ReadCloser, error) {
	f := b.files[fileKey(name)]
	if f == nil {
		return nil, errDamaged
	}
	r, err := f.Open()
	if err != nil {
		return nil, errDamaged
	}
	return r, nil
}

// part is an XML file of the archive, held as a tree. The embedded element is its root.
type part struct {
	*etree.Element
	name    string
	doc     *etree.Document
	changed bool
}

// parse reads a part that has at most some number of elements.
func (b *Book) parse(name string, most int) (*part, error) {
	if err := b.checkSize(name, most); err != nil {
		return nil, err
	}
	r, err := b.open(name)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	doc := etree.NewDocument()
	// Without these, a line break in an attribute would be read back as a space.
	doc.WriteSettings = etree.WriteSettings{CanonicalText: true, CanonicalAttrVal: true}
	if _, err := doc.ReadFrom(r); err != nil || doc.Root() == nil {
		return nil, errDamaged
	}
	return &part{Element: doc.Root(), name: name, doc: doc}, nil
}

func (b *Book) checkSize(name string, most int) error {
	if f := b.files[fileKey(name)]; f == nil || f.UncompressedSize64 < uint64(most*len("<a/>")) {
		return nil
	}
	return b.scan(name, func(s *scanner) error {
		for s.next() {
			if s.elements > most {
				return fmt.Errorf("the workbook's part %s is over the limit of %d XML elements", name, most)
			}
		}
		return nil
	})
}

// link leads from one part to another. The format calls it a relationship.
type link struct{ kind, target string }

// links are those of one part, by id.
type links map[string]link

func linksFile(name string) string {
	folder, file := path.Split(name)
	return folder + "_rels/" + file + ".rels"
}

// links reads the links from a part or, for "", from the archive itself.
func (b *Book) links(name string) (links, error) {
	found := links{}
	if b.files[fileKey(linksFile(name))] == nil {
		return found, nil
	}
	list, err := b.parse(linksFile(name), maxPartElements)
	if err != nil {
		return nil, err
	}
	for _, e := range list.ChildElements() {
		target := e.SelectAttrValue("Target", "")
		if !strings.HasPrefix(target, "/") {
			target = path.Join(path.Dir(name), target)
		}
		// Strict Open XML has other addresses for the kinds, but they end in the same word.
		found[e.SelectAttrValue("Id", "")] = link{path.Base(e.SelectAttrValue("Type", "")), strings.TrimPrefix(target, "/")}
	}
	return found, nil
}

func (l links) ofKind(kind string) (targets []string) {
	for _, link := range l {
		if link.kind == kind {
			targets = append(targets, link.target)
		}
	}
	slices.Sort(targets)
	return slices.Compact(targets)
}

// linked parses the parts of one kind that a part links to. It skips a link to a part that is missing.
func (b *Book) linked(from, kind string) ([]*part, error) {
	links, err := b.links(from)
	if err != nil {
		return nil, err
	}
	var parts []*part
	for _, name := range links.ofKind(kind) {
		if b.files[fileKey(name)] == nil {
			continue
		}
		p, err := b.parse(name, maxPartElements)
		if err != nil {
			return nil, err
		}
		parts = append(parts, p)
	}
	return parts, nil
}

// walk visits an element and all that are inside it.
func walk(e *etree.Element, visit func(*etree.Element)) {
	visit(e)
	for _, child := range e.ChildElements() {
		walk(child, visit)
	}
}

// newElement makes an element with the namespace prefix of another.
func newElement(like *etree.Element, tag string) *etree.Element {
	e := etree.NewElement(tag)
	e.Space = like.Space
	return e
}

func addChild(parent *etree.Element, tag string) *etree.Element {
	e := newElement(parent, tag)
	parent.AddChild(e)
	return e
}

// removeChildren goes from the last to the first, so that none has to move.
func removeChildren(e *etree.Element) {
	for i := len(e.Child) - 1; i >= 0; i-- {
		e.RemoveChildAt(i)
	}
}

// setAttr and setText note whether the part has changed, so that one that has not is copied as it was.
func (p *part) setAttr(e *etree.Element, key, value string) {
	if e.SelectAttrValue(key, "") != value {
		e.CreateAttr(key, value)
		p.changed = true
	}
}

func (p *part) setText(e *etree.Element, text string) {
	if e.Text() != text {
		e.SetText(text)
		p.changed = true
	}
}
