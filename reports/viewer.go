package reports

import (
	"net/http"

	"github.com/propmaster/propmaster/reports/internal/viewer"
)

// Viewer serves the site, with a map that is baked as it is looked at and follows the project's files.
// It only reads, and answers only requests that are addressed to this machine.
func Viewer(project Watched) http.Handler { return viewer.New(project) }
