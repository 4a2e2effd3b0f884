// Package record is the catalog's stored format: immutable records, and the state that a set of them means.
package record

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/propmaster/propmaster/internal/format/png"
)

// Format is the version of the store that this release writes, and the newest that it reads.
// Format 2 only adds keys, so a record of format 1 is read as it is.
const Format = 2

// The store's folders.
const (
	Dir     = "merges"
	PageDir = "pages"
)

const hashDigits = 16

var (
	fileName = regexp.MustCompile(`^[^.].*-([0-9a-f]{16})\.json$`)
	pageName = regexp.MustCompile(`^[0-9a-f]{16}-\d+\.png$`)
	notSlug  = regexp.MustCompile(`[^a-z0-9]+`)
)

// Record is one change to a catalog.
type Record struct {
	// Name is the file's name in Dir, and Hash the part of it by which other records know this one.
	Name string `json:"-"`
	Hash string `json:"-"`

	Format  int `json:"format"`
	Padding int `json:"padding"`
	// Pages holds the width and height of each page that the record brought.
	Pages   [][2]int  `json:"pages"`
	Sprites []Sprite  `json:"sprites"`
	Removed []Removal `json:"removed"`
	// Seen lists deliveries that changed nothing, because another batch had brought the same.
	Seen []Delivery `json:"seen"`
	// Moved and Repacks belong to a repack: the new places, and the earlier repacks that it supersedes.
	Moved   []Move   `json:"moved"`
	Repacks []string `json:"repacks"`
	// After holds the records with the other frames of this one's animations. It orders a prop's history.
	After []string `json:"after"`
}

// Delivery is what a batch said of one id.
type Delivery struct {
	ID         string     `json:"id"`
	Batch      string     `json:"batch"`
	Hash       string     `json:"hash"`
	Anchor     [2]float64 `json:"anchor"`
	Animations []Cel      `json:"animations,omitempty"`
	// Borders are a nine-patch's left, top, right and bottom, in pixels of the canvas.
	Borders *[4]int `json:"borders,omitempty"`
	Slices  []Slice `json:"slices,omitempty"`
}

// Slice is a named rectangle of the canvas. Its centre and pivot count from its own top left corner.
type Slice struct {
	Name   string  `json:"name"`
	Bounds [4]int  `json:"bounds"`
	Centre *[4]int `json:"center,omitempty"`
	Pivot  *[2]int `json:"pivot,omitempty"`
}

// Cel is a sprite's part in an animation.
type Cel struct {
	Name string `json:"name"`
	// Index orders the frames. Count, if not zero, is how many the delivery had: those past it are left over
	// from an earlier, longer one.
	Index int     `json:"index"`
	Count int     `json:"count,omitempty"`
	FPS   float64 `json:"fps"`
	Loop  bool    `json:"loop"`
	// Millis is how long this frame lasts, if the animation's frames differ in that. FPS is then their average.
	Millis int `json:"ms,omitempty"`
	// Of is the name that the frames of an atlas's animation share. It tells apart two animations with one name.
	Of string `json:"of,omitempty"`
	// Stack, if not zero, says that the frames are layers of one model, each drawn this many pixels above the last.
	Stack float64 `json:"stack,omitempty"`
}

// Duration returns how long the frame lasts, in milliseconds.
func (c Cel) Duration() float64 {
	if c.Millis > 0 {
		return float64(c.Millis)
	}
	return math.Round(1e6/c.FPS) / 1e3
}

// Place is x, y, width and height on one of a record's own pages.
type Place struct {
	Page  int    `json:"page"`
	Frame [4]int `json:"frame"`
}

// Sprite is one version of an id.
type Sprite struct {
	Delivery
	Author   string `json:"author,omitempty"`
	Blockout bool   `json:"blockout,omitempty"`
	// ProjectAnchor says that the anchor came from the order, the project's settings or the default, and not from a batch.
	ProjectAnchor bool `json:"project_anchor,omitempty"`
	// Review stands in for Hash in verdicts, if it is set. See [State.Review].
	Review string `json:"review,omitempty"`
	// Was is the id that a rename took this version from.
	Was string `json:"was,omitempty"`
	Place
	Offset [2]int `json:"offset"`
	Source [2]int `json:"source"`
	// Supersedes holds the hash of every record known to have a version or a removal of the id.
	Supersedes []string `json:"supersedes,omitempty"`
}

// Removal takes an id out.
type Removal struct {
	ID         string   `json:"id"`
	Supersedes []string `json:"supersedes"`
}

// Move gives a new place to the version of an id that another record holds. That version may be live, or an old one that is kept.
type Move struct {
	ID     string `json:"id"`
	Record string `json:"record"`
	Place
}

// PageFile returns a page's path in the catalog's folder.
func (r *Record) PageFile(page int) string { return fmt.Sprintf("%s/%s-%d.png", PageDir, r.Hash, page) }

// IsRecord reports whether a file in Dir is named as a record.
func IsRecord(name string) bool { return fileName.MatchString(name) }

// IsPage reports whether a file in PageDir is named as a page.
func IsPage(name string) bool { return pageName.MatchString(name) }

// Seal names a finished record after its content, and returns its file.
func (r *Record) Seal(label string) []byte {
	r.Format = Format
	data := r.encode()
	slug := notSlug.ReplaceAllString(strings.ToLower(label), "-")
	slug = strings.Trim(slug[:min(len(slug), 40)], "-")
	if slug == "" {
		slug = "batch"
	}
	r.Hash = hash(data)
	r.Name = slug + "-" + r.Hash + ".json"
	return data
}

func hash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:hashDigits/2])
}

// encode writes one item a line, so that a record reads well in a pull request.
func (r *Record) encode() []byte {
	b := bytes.NewBuffer(fmt.Appendf(nil, "{\n\"format\": %d,\n\"padding\": %d", r.Format, r.Padding))
	writeList(b, "pages", r.Pages)
	writeList(b, "sprites", r.Sprites)
	writeList(b, "removed", r.Removed)
	writeList(b, "seen", r.Seen)
	writeList(b, "moved", r.Moved)
	writeList(b, "repacks", r.Repacks)
	writeList(b, "after", r.After)
	b.WriteString("\n}\n")
	return b.Bytes()
}

func writeList[T any](b *bytes.Buffer, key string, items []T) {
	if len(items) == 0 {
		return
	}
	fmt.Fprintf(b, ",\n%q: [", key)
	for i, item := range items {
		if i > 0 {
			b.WriteByte(',')
		}
		line, _ := json.Marshal(item) // text and finite numbers cannot fail
		b.WriteString("\n  ")
		b.Write(line)
	}
	b.WriteString("\n]")
}

// CheckFormat refuses a file of a newer release, whatever else has changed in it.
func CheckFormat(data []byte) error {
	var head struct{ Format int }
	err := json.Unmarshal(data, &head)
	switch {
	case bytes.HasPrefix(data, []byte("version https://git-lfs")):
		return errors.New("this is a git LFS pointer: run git lfs pull, and keep the catalog's JSON out of LFS")
	case err != nil && bytes.Contains(data, []byte("<<<<<<< ")):
		return errors.New("the file holds git conflict markers: keep one side")
	case err != nil:
		return fmt.Errorf("the file is damaged (%w): restore it from git", err)
	case head.Format > Format:
		return fmt.Errorf("catalog format %d is newer than this Propmaster, which reads up to %d: upgrade Propmaster", head.Format, Format)
	case head.Format < 1:
		return errors.New("the file has no format version: restore it from git")
	}
	return nil
}

// Parse reads the record that a file of the given name holds.
func Parse(name string, data []byte) (*Record, error) {
	match := fileName.FindStringSubmatch(name)
	if match == nil {
		return nil, errors.New("the file is not named as a record")
	}
	r := &Record{Name: name, Hash: match[1]}
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	if err := decode(data, r); err != nil || r.Format < 1 || r.Format > Format {
		if formatErr := CheckFormat(data); formatErr != nil {
			return nil, formatErr
		}
		return nil, fmt.Errorf("the record is damaged (%w): restore it from git", err)
	}
	// Line endings and a formatter's white space are no change.
	if hash(data) != r.Hash && hash(r.encode()) != r.Hash {
		return nil, errors.New("the record was edited, and no longer matches the hash in its name: restore it from git")
	}
	return r, r.validate()
}

// validate makes sure that nothing read from a record can reach outside a page, a canvas or a folder.
func (r *Record) validate() error {
	for _, size := range r.Pages {
		if !inside([4]int{0, 0, size[0], size[1]}, [2]int{png.MaxSide, png.MaxSide}) {
			return fmt.Errorf("the record is damaged: a page of %dx%d", size[0], size[1])
		}
	}
	for _, s := range r.Sprites {
		if BadID(s.ID) != "" || slices.ContainsFunc(s.Animations, func(c Cel) bool { return BadID(c.Name) != "" }) {
			return fmt.Errorf("the record is damaged: %q or its animation has a name that is not allowed", s.ID)
		}
		if slices.ContainsFunc(s.Animations, func(c Cel) bool { return c.FPS <= 0 || c.Of != "" && BadID(c.Of) != "" }) {
			return fmt.Errorf("the record is damaged: an animation of %q has no speed, or a name that is not allowed", s.ID)
		}
		onCanvas := inside([4]int{s.Offset[0], s.Offset[1], s.Frame[2], s.Frame[3]}, s.Source)
		if !r.holds(s.Place) || !onCanvas || max(s.Source[0], s.Source[1]) > png.MaxSide {
			return fmt.Errorf("the record is damaged: %q lies outside its page or its canvas", s.ID)
		}
	}
	for _, m := range r.Moved {
		if !r.holds(m.Place) {
			return fmt.Errorf("the record is damaged: %q lies outside its page", m.ID)
		}
	}
	return nil
}

// BadID says why an id could not safely be a file's name or a line of an atlas, or returns "".
func BadID(id string) string {
	switch {
	case !utf8.ValidString(id):
		return "it is not UTF-8"
	case strings.ContainsFunc(id, unicode.IsControl):
		return "it holds a control character"
	case strings.Contains(id, `\`):
		return "it holds a backslash"
	}
	for part := range strings.SplitSeq(id, "/") {
		if strings.Trim(part, ". ") == "" {
			return "it is empty, or a part of its path is empty or only dots"
		}
	}
	return ""
}

func (r *Record) holds(p Place) bool {
	return p.Page >= 0 && p.Page < len(r.Pages) && inside(p.Frame, r.Pages[p.Page])
}

func inside(box [4]int, size [2]int) bool {
	return min(box[0], box[1]) >= 0 && min(box[2], box[3], size[0], size[1]) > 0 && box[2] <= size[0]-box[0] && box[3] <= size[1]-box[1]
}
