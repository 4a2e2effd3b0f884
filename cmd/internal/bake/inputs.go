package bake

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/livemap"
	"github.com/propmaster/propmaster/internal/safefile"
	"github.com/propmaster/propmaster/requests"
)

// The inputs that are not files. Their names are shown to users.
const (
	orderInput    = "(the order)"
	settingsInput = "(the bake's settings)"
	placerInput   = "(Propmaster's version)"
	placerVersion = "2" // raise it when the same inputs would give another bake
)

// hashingFS notes the hash of each file that is opened through it.
type hashingFS struct {
	shared *Shared
	mu     sync.Mutex
	sums   map[string]string
}

func (h *hashingFS) Open(name string) (fs.File, error) {
	if err := h.hash(name); err != nil {
		return nil, err
	}
	return h.shared.project.FS().Open(name)
}

// hash reads a file before its user does. An edit in between then shows as a change, and never the other way round.
func (h *hashingFS) hash(name string) error {
	if livemap.IsGenerated(name) {
		return nil
	}
	sum, err := h.shared.hashOf(name)
	if err != nil {
		return err
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.sums[name] = sum
	return nil
}

// contentHash gives a git LFS pointer the hash of the file that it stands for, so that a checkout without images can check a bake.
func contentHash(r io.Reader) (string, error) {
	buffered := bufio.NewReaderSize(r, 64<<10)
	hash := sha256.New()
	head, _ := buffered.Peek(200) // a shorter file is no fault, and the copy meets any other
	if sum := safefile.LFSHash(head); sum != "" {
		return sum, nil
	}
	_, err := io.Copy(hash, buffered)
	return hex.EncodeToString(hash.Sum(nil)), err
}

func inputsOf(p *project.Project, order parsedOrder, files map[string]string) map[string]string {
	inputs := map[string]string{
		orderInput:    order.placement,
		settingsInput: fmt.Sprint(p.Bake.Budget, p.Bake.Day, p.Bake.Leash, p.Tile.Metres),
		placerInput:   placerVersion,
	}
	maps.Copy(inputs, files)
	return inputs
}

// placementHash covers only what the bake reads of the order, so that a new owner or description leaves a bake fresh.
func placementHash(order *requests.Order) string {
	var lines [][]byte
	for _, p := range order.Props {
		twins, facing := order.Twins(p)
		height := -1.0
		if p.Height != nil {
			height = *p.Height
		}
		lines = append(lines, fmt.Appendf(nil, "%q %v %v %s %s %q %q %v %q %d %d", p.ID, order.Extent(p), height, p.Blocks, p.On, p.Tags, p.Aliases, p.Cut, order.Family(p), len(twins), facing))
	}
	slices.SortFunc(lines, bytes.Compare)
	return fmt.Sprintf("%x", sha256.Sum256(bytes.Join(lines, []byte("\n"))))
}

// ChangedSince names the inputs of a bake that have changed, come or gone. It decodes no pixels.
func (s *Shared) ChangedSince(bake *statics.Bake) ([]string, error) {
	p := s.project
	order, orderErr := s.order()
	files, err := s.ruleFiles()
	if err := cmp.Or(orderErr, err); err != nil {
		return nil, err
	}
	files = slices.Clone(files)
	for name := range bake.Inputs {
		if !strings.HasPrefix(name, "(") {
			files = append(files, name)
		}
	}
	overrides := p.Paths.Worlds.Join(bake.World, world.OverridesFile)
	if _, err := fs.Stat(p.FS(), overrides); err == nil {
		files = append(files, overrides)
	}
	reader := s.newReader()
	var changed []string
	for _, name := range slices.Compact(slices.Sorted(slices.Values(append(files, p.WorldFile(bake.World))))) {
		if err := reader.hash(name); err != nil {
			changed = append(changed, name)
		}
	}
	for name, sum := range inputsOf(p, order, reader.sums) {
		if bake.Inputs[name] != sum {
			changed = append(changed, name)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(changed))), nil
}

// inputHash is contentHash, but for a live map it leaves out what an export adds, which would otherwise make its own bake stale.
func inputHash(name string, r io.Reader) (string, error) {
	format := livemap.ByExtension(name)
	if format == nil {
		return contentHash(r)
	}
	data, err := io.ReadAll(r)
	if sum := format.Fingerprint(string(data)); sum != "" || err != nil {
		return sum, err
	}
	return contentHash(bytes.NewReader(data))
}

// HashFiles returns the hashes of those of the named files that exist, as a bake records them.
// The tracking file stands for its log too.
func (s *Shared) HashFiles(names []string) (map[string]string, error) {
	if p := s.project; slices.Contains(names, string(p.Paths.Tracking)) {
		names = slices.Clone(names)
		for _, record := range p.TrackingRecords() {
			names = append(names, p.TrackingLog().Join(record))
		}
	}
	reader := s.newReader()
	for _, name := range names {
		if err := reader.hash(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	return reader.sums, nil
}
