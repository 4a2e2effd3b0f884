package project

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
)

// MemoryFile opens text that is not written yet, so that a job can read the project as it is about to be. It can only be read.
func MemoryFile(data []byte) fs.File { return memoryFile{bytes.NewReader(data)} }

type memoryFile struct{ io.Reader }

func (memoryFile) Stat() (fs.FileInfo, error) { return nil, errors.ErrUnsupported }

func (memoryFile) Close() error { return nil }
