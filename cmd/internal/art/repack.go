package art

import (
	"context"
	"errors"
	"os"
	"slices"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/requests"
)

// Repack packs the catalog afresh, and keeps each prop's last approved and last rejected pixels.
// The result is nil if it was refused, as it is when the order's faults hide which pixels those are.
func Repack(ctx context.Context, p *project.Project, packing catalog.Packing, dryRun bool, progress func(done, total int)) (*catalog.Repacked, diag.List, error) {
	order, faults, err := reviewedOrder(p)
	if err != nil {
		return nil, nil, err
	}
	if faults.HasErrors() {
		faults.Errorf(diag.Pos{}, "nothing was repacked: until the order can be read, it is not known which old pictures were reviewed")
		return nil, faults, nil
	}
	store := p.Store(progress)
	store.Reviewed = order
	return store.Repack(ctx, packing.Or(p.Pages.Packing), dryRun)
}

// reviewedOrder returns the order, with the errors that could hide a prop or a verdict. It is nil if nothing is tracked.
func reviewedOrder(p *project.Project) (*requests.Order, diag.List, error) {
	if _, err := os.Stat(p.Abs(string(p.Paths.Tracking))); err != nil && len(p.TrackingRecords()) == 0 {
		return nil, nil, nil
	}
	order, diags, err := p.Order()
	if errors.Is(err, project.ErrNoOrder) {
		return nil, nil, nil
	} else if err != nil {
		return nil, nil, err
	}
	inCells := map[diag.Diagnostic]bool{}
	for _, prop := range order.Props {
		for _, d := range prop.Faults() {
			inCells[d] = true
		}
	}
	return order, slices.DeleteFunc(diags, func(d diag.Diagnostic) bool { return d.Severity != diag.Error || inCells[d] }), nil
}
