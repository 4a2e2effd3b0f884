package art

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/lazy"
	"github.com/propmaster/propmaster/requests"
)

// facingEnd splits an id such as bench_NE, bench-left or bench_270 into the model and the facing. Small numbers are frames.
var facingEnd = lazy.Regexp(`(?i)^(.+?)([_-](?:[nsew]|[ns][ew]|north|south|east|west|front|back|left|right|up|down|[xy]|0{1,3}|0?45|0?90|135|180|225|270|315))$`)

// adviseOnFacings tells which setting to add, if a batch has several facings of props that the order lists once.
func adviseOnFacings(order *requests.Order, delivered []string) (diags diag.List) {
	if order == nil {
		return nil
	}
	suffixes := map[*requests.Prop][]string{}
	for _, id := range delivered {
		parts := facingEnd().FindStringSubmatch(id)
		if parts == nil || order.Find(id) != nil || order.Find(path.Base(id)) != nil {
			continue
		}
		model := order.Find(parts[1])
		if model == nil {
			model = order.Find(path.Base(parts[1]))
		}
		if model != nil && model.Frames == 0 {
			suffixes[model] = append(suffixes[model], strings.TrimPrefix(parts[2], "_"))
		}
	}
	maps.DeleteFunc(suffixes, func(_ *requests.Prop, found []string) bool { return len(found) < 2 })
	var first *requests.Prop
	byGroup := map[string][]string{}
	for _, p := range order.Props {
		if suffixes[p] != nil {
			first = cmp.Or(first, p)
			byGroup[p.Group] = append(byGroup[p.Group], suffixes[p]...)
		}
	}
	var settings []string
	for _, group := range slices.Sorted(maps.Keys(byGroup)) {
		facings := slices.Compact(slices.Sorted(slices.Values(byGroup[group])))
		settings = append(settings, fmt.Sprintf("%s: [%s]", strconv.Quote(group), strings.Join(facings, ", ")))
	}
	if first != nil {
		diags.Warnf(first.Pos, "the batch has several facings of %s that the order lists once, such as %s", diag.Count(len(suffixes), "prop"), first.ID).
			Hintf("give the order a Facings column, or put this in %s: order: {track: models, facings: {%s}}", project.ConfigFile, strings.Join(settings, ", "))
	}
	return diags
}
