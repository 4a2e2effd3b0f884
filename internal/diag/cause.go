package diag

import (
	"errors"
	"io/fs"
)

// Cause words a file error for a diagnostic whose place already names the file.
func Cause(err error) string {
	if errors.Is(err, fs.ErrNotExist) {
		return "no such file or folder"
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err.Error()
	}
	return err.Error()
}
