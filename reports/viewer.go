package reports

import (
	"net/http"

	"github.com/propmaster/propmaster/reports/internal/viewer"
)

type (
	// Watched is the project that a viewer follows: its files, its Worlds, a Draft of each, and its Site.
	Watched = viewer.Project
	// Draft is a world that is ready to be baked: a Scene with no bake, a Dresser with its Options, and the RuleFiles.
	Draft = viewer.Draft
)

// Viewer serves the site, with a map that is baked as it is looked at and follows the project's files.
// It only reads, and answers only requests that are addressed to this machine.
func Viewer(project Watched) http.Handler { return viewer.New(project) }
