package bake

import (
	"sync"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/dress/rules"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/requests"
)

// Shared holds what all of a project's worlds have in common: the order, the rules, the catalog and the hashes of files.
// Each is read once, when it is first needed. Several goroutines may use it at once.
type Shared struct {
	project   *project.Project
	order     func() (parsedOrder, error)
	rules     func() (parsedRules, error)
	ruleFiles func() ([]string, error)
	catalog   func() (parsedCatalog, error)
	// hashes has, by a file's name, a function that returns its hash.
	hashes sync.Map
}

type parsedOrder struct {
	*requests.Order
	diags diag.List
	// placement is the hash of what a bake reads of the order.
	placement string
}

type parsedRules struct {
	book  *rules.Book
	diags diag.List
	sums  map[string]string
}

type parsedCatalog struct {
	*catalog.Catalog
	diags   diag.List
	answers map[*requests.Prop][]*catalog.Sprite
}

// Share starts to read a project. The order may be nil, and is then read from the project's files.
func Share(p *project.Project, order *requests.Order) *Shared {
	s := &Shared{project: p, ruleFiles: sync.OnceValues(p.RuleFiles)}
	s.order = sync.OnceValues(func() (read parsedOrder, err error) {
		read.Order = order
		if order == nil {
			read.Order, read.diags, err = p.Order()
		}
		if err == nil {
			read.placement = placementHash(read.Order)
		}
		return read, err
	})
	s.rules = sync.OnceValues(func() (read parsedRules, err error) {
		reader := s.newReader()
		read.book, read.diags, err = p.ReadRules(reader)
		read.sums = reader.sums
		return read, err
	})
	s.catalog = sync.OnceValues(func() (read parsedCatalog, err error) {
		read.Catalog, read.diags, err = p.OpenCatalog()
		if ordered, _ := s.order(); err == nil { // a fault in the order is reported where that is needed
			read.answers = read.Answers(ordered.Order)
		}
		return read, err
	})
	return s
}

// hashOf gives the same hash for a file each time, even if the file has changed meanwhile. A bake then only counts as stale too soon.
func (s *Shared) hashOf(name string) (string, error) {
	once, _ := s.hashes.LoadOrStore(name, sync.OnceValues(func() (string, error) {
		f, err := s.project.FS().Open(name)
		if err != nil {
			return "", err
		}
		defer f.Close()
		return inputHash(name, f)
	}))
	return once.(func() (string, error))()
}

func (s *Shared) newReader() *hashingFS { return &hashingFS{shared: s, sums: map[string]string{}} }
