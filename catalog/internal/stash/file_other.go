//go:build !windows

package stash

import "os"

// createNameless returns nil if it cannot.
func createNameless() *os.File {
	file, err := os.CreateTemp("", "propmaster-*")
	if err != nil {
		return nil
	}
	_ = os.Remove(file.Name()) // at worst it stays, among the system's temporary files
	return file
}
