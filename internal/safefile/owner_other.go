//go:build !unix

package safefile

import (
	"io/fs"
	"os"
)

// keepOwner does nothing here, where a new file takes its rights from its folder.
func keepOwner(*os.File, fs.FileInfo) {}
