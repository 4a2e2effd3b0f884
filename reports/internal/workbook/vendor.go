package workbook

import (
	"slices"
	"strings"

	"github.com/propmaster/propmaster/reports/internal/tracker"
	"github.com/propmaster/propmaster/requests"
)

const trustHint = "--trust takes it"

// distrusts reports whether only a vendor's own progress and notes are taken from the sheet.
func (m *merger) distrusts() bool { return m.base.Vendor && !m.trust }

// withholds reports whether an edit is one that a vendor may not make, and says so.
func (m *merger) withholds(item *tracker.Item, was *baseRow, c cell) bool {
	if !m.distrusts() {
		return false
	}
	var why string
	chosen, _ := m.Order.Spell(statusColumn, c.text) // the merge reports a word that it cannot read
	switch {
	case requests.Fold(item.Owner) != requests.Fold(was.Cells["Owner"]):
		why = "the prop has another owner now"
	case c.column == statusColumn && !isProgress(item, requests.State(chosen)):
		why = "a vendor's workbook cannot approve, send back, cut or pause a prop, or undo that"
	case c.column != statusColumn && c.column != "Notes":
		why = "a vendor's workbook gives only progress and notes"
	default:
		return false
	}
	m.diags.Warnf(c.at, "the %s of %q is not made %q: %s", strings.ToLower(c.column), item.ID, c.text, why).Hintf(trustHint)
	m.Withheld++
	return true
}

// isProgress reports whether a step from an item's state to another leaves the art lead's decisions as they are.
func isProgress(item *tracker.Item, chosen requests.State) bool {
	decisions := []requests.State{requests.Approved, requests.Retake, requests.Cut, requests.OnHold}
	return !slices.Contains(decisions, chosen) && !slices.Contains(decisions, item.State)
}
