package stash

import (
	"crypto/rand"
	"os"
	"path/filepath"
)

// deleteOnClose is Windows' FILE_FLAG_DELETE_ON_CLOSE. There, an open file cannot lose its name in another way.
const deleteOnClose = 0x04000000

// createNameless returns nil if it cannot.
func createNameless() *os.File {
	name := filepath.Join(os.TempDir(), "propmaster-"+rand.Text())
	file, err := os.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_EXCL|deleteOnClose, 0o600)
	if err != nil {
		return nil
	}
	return file
}
