package art

import (
	"slices"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/ids"
	"github.com/propmaster/propmaster/requests"
)

// checkExportPatterns reports each pattern under sprites in the settings' exports that can select nothing.
func checkExportPatterns(c *catalog.Catalog, order *requests.Order, exports []project.Export) (diags diag.List) {
	for _, e := range exports {
		diags = append(diags, deadPatterns(c, order, e.Sprites, diag.Error, e.At)...)
	}
	return diags
}

// checkRulePatterns does the same for the art rules.
func checkRulePatterns(c *catalog.Catalog, spec catalog.Spec, severity diag.Severity) (diags diag.List) {
	for _, rule := range spec.Art {
		diags = append(diags, deadPatterns(c, spec.Order, rule.Sprites, severity, rule.Pos)...)
	}
	return diags
}

// deadPatterns reports the patterns that name no sprite, and no ordered prop whose sprite may still come.
func deadPatterns(c *catalog.Catalog, order *requests.Order, patterns []string, severity diag.Severity, at diag.Pos) (diags diag.List) {
	for _, pattern := range patterns {
		chosen, _ := c.Select(catalog.Selection{Sprites: []string{pattern}}, catalog.Spec{}) // only groups and tags can be at fault
		if len(chosen) > 0 || isAwaited(order, pattern) {
			continue
		}
		d := diags.Addf(severity, at, "sprites: %q selects no sprite and no ordered prop", pattern)
		d.Hintf("correct it, or take it out")
		if order == nil {
			continue
		}
		d.Suggest(pattern, order.IDs())
		if renamed := order.Find(pattern); renamed != nil {
			d.Hintf("that prop is now called %s", renamed.ID)
		}
	}
	return diags
}

// isAwaited reports whether a pattern names an ordered prop, or a frame of one.
func isAwaited(order *requests.Order, pattern string) bool {
	return order != nil && slices.ContainsFunc(order.Props, func(prop *requests.Prop) bool {
		return Selects(pattern, prop.ID) || prop.Frames > 0 && (Selects(pattern, prop.ID+"_0") || Selects(pattern, prop.ID+"_1"))
	})
}

// Selects reports whether a pattern under sprites names an id. A star crosses the folders of a path id.
func Selects(pattern, id string) bool {
	pattern = requests.Fold(pattern)
	id = requests.Fold(id)
	return ids.Matches(pattern, id) || pattern == id // a bad pattern can still be equal
}
