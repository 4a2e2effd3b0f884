package safefile

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"

	"github.com/propmaster/propmaster/internal/lazy"
)

var lfsPointer = lazy.Regexp(`^version https://git-lfs\S*\s+oid sha256:([0-9a-f]+)`)

// LFSHash returns the SHA-256 of the file that a git LFS pointer stands for, given the pointer's start. It is "" for any other file.
func LFSHash(start []byte) string {
	if m := lfsPointer().FindSubmatch(start); m != nil {
		return string(m[1])
	}
	return ""
}

// Hash is the same for a file as we wrote it, with git's line endings, and as a git LFS pointer.
func Hash(data []byte) string {
	if hash := LFSHash(data); hash != "" {
		return hash
	}
	if isText := bytes.IndexByte(data, 0) < 0; isText {
		data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	}
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// ByHash examines a file by the [Hash] that was recorded when we wrote it. With no hash, the file is foreign.
func ByHash(recorded string) func(old []byte) Finding {
	return func(old []byte) Finding {
		switch recorded {
		case "":
			return Finding{Origin: Foreign}
		case Hash(old):
			return Finding{Origin: Ours}
		}
		return Finding{Origin: Edited}
	}
}
