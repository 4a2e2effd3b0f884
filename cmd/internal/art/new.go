package art

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/safefile"
)

// mergedBatches is a cache: a catalog with these records has seen all that these batches hold.
type mergedBatches struct {
	Format       int      `json:"format"`
	Records      []string `json:"records"`
	Fingerprints []string `json:"fingerprints"`
}

// MergeNew merges what the catalog has never seen of the project's batches, so a stale folder cannot bring
// old art back. A batch whose bytes are as they were last time is not decoded, and is left out of the summary.
// The summary is nil if the project has no batches, or if the merge was refused.
func MergeNew(ctx context.Context, p *project.Project, progress func(done, total int)) (*catalog.Summary, diag.List, error) {
	batches, diags, err := allBatches(p)
	if err != nil || len(batches) == 0 {
		return nil, diags, err
	}
	before, _, err := p.OpenCatalog()
	if err != nil {
		return nil, diags, err
	}
	cache := p.Abs(p.Paths.Build.Join("merged.json"))
	known := readMerged(cache, before)
	now := mergedBatches{Format: 1}
	settings := settingsHash(p)
	var changed []catalog.Batch
	for _, b := range batches {
		// The merge says what is wrong with a batch that cannot be read.
		fingerprint, err := b.Fingerprint()
		fingerprint += "-" + settings
		now.Fingerprints = append(now.Fingerprints, fingerprint)
		if err != nil || !slices.Contains(known, fingerprint) {
			changed = append(changed, b)
		}
	}
	if changed == nil {
		return &catalog.Summary{Sprites: len(before.Sprites)}, diags, nil
	}
	summary, found, err := mergeBatches(ctx, p, changed, catalog.MergeOptions{OnlyNew: true}, progress)
	diags = append(diags, found...)
	if summary == nil {
		return nil, diags, err
	}
	after, _, err := p.OpenCatalog()
	if err != nil {
		return summary, diags, err
	}
	now.Records = after.Records()
	data, err := json.Marshal(now)
	if err == nil {
		err = safefile.WriteFile(cache, data)
	}
	return summary, diags, err
}

// settingsHash covers what the project, and not a batch, decides about a delivery.
func settingsHash(p *project.Project) string {
	h := sha256.New()
	_ = json.NewEncoder(h).Encode([]any{p.IDs, p.Intake, p.Anchors}) // a hash cannot fail, and these are plain values
	if order, _, _ := p.Order(); order != nil {                      // the merge reports its faults
		for _, prop := range order.Props {
			if prop.Anchor != "" || p.Anchors != nil {
				fmt.Fprintln(h, prop.ID, prop.Anchor, prop.Size, prop.Group, prop.Tags)
			}
		}
	}
	return hex.EncodeToString(h.Sum(nil)[:8])
}

// Unmerged reports what the project's batches hold and the catalog does not. It trusts no cache.
func Unmerged(ctx context.Context, p *project.Project) (diag.List, error) {
	batches, diags, err := allBatches(p)
	if err != nil {
		return diags, err
	} else if len(batches) == 0 {
		return diags, errors.New(NoBatches(p))
	}
	order, _, err := p.Order() // for the former ids of renamed props; its faults are for order check
	if err != nil && !errors.Is(err, project.ErrNoOrder) {
		return diags, err
	}
	found, err := p.Store(nil).Unmerged(ctx, batches, catalog.MergeOptions{IDs: p.IDs, Spec: p.SpecOf(order)})
	return append(diags, found...), err
}

// NoBatches says that the project has none. If there is a catalog, its sprites came from somewhere.
func NoBatches(p *project.Project) string {
	why := "there are no batches in " + string(p.Paths.Batches)
	if c, _, err := p.OpenCatalog(); err == nil && len(c.Sprites) > 0 {
		why += "; to keep the catalog up to date with a folder, list it in " + project.ConfigFile + ", as in batches: [sprites]"
	}
	return why
}

// readMerged returns the fingerprints that still hold: none if a record has gone, as on another branch.
func readMerged(file string, c *catalog.Catalog) []string {
	var cache mergedBatches
	data, err := os.ReadFile(file)
	if err != nil || json.Unmarshal(data, &cache) != nil || cache.Format != 1 {
		return nil
	}
	present := map[string]bool{}
	for _, name := range c.Records() {
		present[name] = true
	}
	if slices.ContainsFunc(cache.Records, func(name string) bool { return !present[name] }) {
		return nil
	}
	return cache.Fingerprints
}
