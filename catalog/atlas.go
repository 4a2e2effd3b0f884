package catalog

import "context"

// readAtlases returns the files that belong to atlases.
func (r *batchReader) readAtlases(context.Context) map[string]bool { return nil }
