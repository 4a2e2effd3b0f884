package ship

import (
	"context"
	"errors"
	"fmt"

	"github.com/propmaster/propmaster/cmd/internal/gate"
	"github.com/propmaster/propmaster/usage"
)

// placing is what the gate found, by id.
type placing struct {
	report *usage.Report
	err    error
	// A prop on the allow-list is neither used nor unplaced, since the game may place it in a way that the gate cannot see.
	used, unplaced map[string]bool
	// spare has the sprites that nothing orders or places.
	spare map[string]bool
}

var errNothingPlaces = usage.ErrNothingToSearch

func (s *Shipper) runGate(ctx context.Context) error {
	if s.placing != nil {
		return s.placing.err
	}
	found := &placing{used: map[string]bool{}, unplaced: map[string]bool{}, spare: map[string]bool{}}
	s.placing = found
	found.report, _, found.err = gate.Run(ctx, s.Project, usage.Options{}) // its warnings are for propmaster usage to give
	if errors.Is(found.err, errNothingPlaces) {
		found.err = fmt.Errorf("the export must know what is placed, but the gate has %w", found.err)
	}
	if found.err != nil {
		return found.err
	}
	for _, v := range found.report.Props {
		found.used[v.ID] = v.Used
	}
	for _, f := range found.report.Findings {
		allowed := f.Waived != "" && f.Waived != "in the baseline"
		switch f.Kind {
		case "unused":
			found.unplaced[f.ID] = !allowed
		case "spare_sprite":
			found.spare[f.ID] = !allowed
		}
	}
	return nil
}
