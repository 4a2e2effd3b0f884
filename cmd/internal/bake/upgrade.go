package bake

import (
	"slices"

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
)

// OnlyUpgraded reports whether Propmaster's version is all that has changed since a bake was made.
// Such a bake still matches its project, so every command can use it. A build makes it again.
func OnlyUpgraded(changed []string) bool { return slices.Equal(changed, []string{placerInput}) }

// UpgradeWarning says that a world's bake comes from another version.
func UpgradeWarning(p *project.Project, world string) (diags diag.List) {
	at := diag.Pos{File: File(p, world)}
	diags.Warnf(at, "another version of Propmaster made this bake, and this version may place some props differently").Hintf("run propmaster bake")
	return diags
}
