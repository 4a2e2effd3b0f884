package usage

import (
	"fmt"
	"io/fs"
	"slices"
	"strconv"

	"github.com/propmaster/propmaster/internal/diag"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
)

const baselineVersion = 1

// ReadBaseline reads a file that [Report.Baseline] wrote.
func ReadBaseline(fsys fs.FS, name string) (waivers []Waiver, diags Diagnostics) {
	root := yaml.ReadFile(fsys, name, &diags)
	if root == nil || !root.CheckVersion(baselineVersion) {
		return nil, diags
	}
	keys := yaml.Keys{"version": func(*yaml.Node) {}}
	for _, check := range checks {
		keys[check] = func(n *yaml.Node) {
			for _, item := range n.Items() {
				waivers = append(waivers, Waiver{Props: item.Text(), Check: check, Pos: item.Pos})
			}
		}
	}
	root.Read(keys)
	return waivers, diags
}

// Baseline returns the text of a baseline that waives what the allow-list does not. It keeps an old baseline's
// entries for the checks that the options leave off. It gives none if the rules or a bake are at fault, since
// the debts are then not known.
func (r *Report) Baseline(o Options, old []Waiver) (text []byte, ok bool) {
	ids := map[string][]string{}
	for _, w := range old {
		if !o.runs(w.Check) {
			ids[w.Check] = append(ids[w.Check], w.Props)
		}
	}
	for _, f := range r.Findings {
		if f.Severity == diag.Error && f.check() == "" && f.Kind != staleAllow && f.Kind != staleBaseline {
			return nil, false
		}
		if o.runs(f.check()) && (f.Waived == "" || f.Waived == inBaseline) {
			ids[f.check()] = append(ids[f.check()], f.ID)
		}
	}
	text = fmt.Appendf(nil, "# Written by propmaster usage --write-baseline: known faults, which do not fail the gate.\nversion: %d\n", baselineVersion)
	for _, check := range checks {
		if len(ids[check]) > 0 {
			text = append(text, check+":\n"...)
		}
		slices.Sort(ids[check])
		for _, id := range slices.Compact(ids[check]) {
			text = append(text, "  - "+strconv.Quote(id)+"\n"...) // YAML has all of Go's escapes
		}
	}
	return text, true
}
