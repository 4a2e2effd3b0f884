package catalog

import (
	"encoding/json"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/catalog/internal/record"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/png"
)

const (
	settingsFile = "catalog.json"
	maxPadding   = 256
)

// Packing is how sprites are laid on pages. What is unset comes from the catalog.
type Packing struct {
	// MaxSize is the most that a page measures each way: 2048 in a new catalog.
	MaxSize int `json:"max_size" yaml:"max_size"`
	// Padding is the gap between sprites: 2 in a new catalog.
	Padding *int `json:"padding" yaml:"padding"`
}

// Or fills what is unset from other settings.
func (p Packing) Or(other Packing) Packing {
	if p.MaxSize == 0 {
		p.MaxSize = other.MaxSize
	}
	if p.Padding == nil {
		p.Padding = other.Padding
	}
	return p
}

// Validate reports a page size or gap that is out of range.
func (p Packing) Validate() error {
	if p.MaxSize < 0 || p.MaxSize > png.MaxSide {
		return errors.New("the page size must be from 1 to 16,384 px")
	}
	if p.Padding != nil && (*p.Padding < 0 || *p.Padding > maxPadding) {
		return errors.New("the padding must be from 0 to 256 px")
	}
	return nil
}

// settings is catalog.json.
type settings struct {
	Format int `json:"format"`
	Packing
}

// Read returns the catalog that a folder holds, which is empty if there is none. Name is what diagnostics
// call the folder. It reads no pixels and takes no lock.
//
// The diagnostics tell of ids that two branches delivered; the catalog shows one of the two.
func Read(fsys fs.FS, name string) (*Catalog, Diagnostics, error) {
	c, err := (&Catalog{fsys: fsys, name: name, state: &record.State{}}).reread()
	if err != nil {
		return nil, nil, err
	}
	return c, c.conflicts(diag.Error), nil
}

// reread returns the catalog as it is now: c itself if nothing has changed.
func (c *Catalog) reread() (*Catalog, error) {
	// Only git deletes records, so a second look is nearly always enough.
	const looks = 3
	for look := 1; ; look++ {
		next := &Catalog{fsys: c.fsys, name: c.name, Packing: Packing{2048, new(2)}}
		var diags diag.List
		next.readSettings(&diags)
		records, vanished := c.readRecords(&diags)
		switch {
		case vanished && look < looks:
			continue
		case diags.HasErrors():
			return nil, diags
		case c.byKey != nil && sameRecords(records, c.state.Records):
			return c, nil
		}
		next.state = record.Resolve(records)
		next.index()
		return next, nil
	}
}

func sameRecords(a, sorted []*record.Record) bool {
	a = slices.SortedFunc(slices.Values(a), func(x, y *record.Record) int { return strings.Compare(x.Hash, y.Hash) })
	return slices.Equal(a, sorted)
}

func (c *Catalog) readSettings(diags *diag.List) {
	data, err := fs.ReadFile(c.fsys, settingsFile)
	if errors.Is(err, fs.ErrNotExist) {
		return
	}
	data = []byte(strings.TrimPrefix(string(data), "\ufeff"))
	var s settings
	if err == nil {
		err = record.CheckFormat(data)
	}
	if err == nil {
		err = json.Unmarshal(data, &s)
	}
	if err == nil {
		err = s.Validate()
	}
	if err != nil {
		diags.Errorf(c.at(settingsFile), "%s", diag.Cause(err))
	}
	c.Packing = s.Or(c.Packing)
}

// readRecords parses the records that c does not hold already: they never change.
func (c *Catalog) readRecords(diags *diag.List) (records []*record.Record, vanished bool) {
	entries, err := fs.ReadDir(c.fsys, record.Dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		diags.Errorf(c.at(record.Dir), "%s", diag.Cause(err))
	}
	held := map[string]*record.Record{}
	for _, r := range c.state.Records {
		held[r.Name] = r
	}
	for _, e := range entries {
		r := held[e.Name()]
		if r == nil && record.IsRecord(e.Name()) {
			data, err := fs.ReadFile(c.fsys, path.Join(record.Dir, e.Name()))
			if err == nil {
				r, err = record.Parse(e.Name(), data)
			}
			if err != nil {
				vanished = vanished || errors.Is(err, fs.ErrNotExist)
				diags.Errorf(c.at(record.Dir, e.Name()), "%s", diag.Cause(err))
			}
		}
		if r != nil {
			records = append(records, r)
		}
	}
	return records, vanished
}
