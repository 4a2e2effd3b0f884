package schema

import (
	"bytes"
	"slices"

	"github.com/propmaster/propmaster/internal/lazy"
)

var modeline = lazy.Regexp(`(?m)^(\x{feff})?\s*#\s*(yaml-language-server:\s*\$schema=|\$schema:)`)

// Point starts a YAML file with the comment that tells an editor where its schema is. It returns nil for a file that
// has such a comment already, or is not in UTF-8.
func Point(text []byte, schema string) []byte {
	if modeline().Match(text) || slices.Contains(text, 0) {
		return nil
	}
	end := "\n"
	if bytes.Contains(text, []byte("\r\n")) {
		end = "\r\n"
	}
	rest := bytes.TrimPrefix(text, []byte("\ufeff"))
	return slices.Concat(text[:len(text)-len(rest)], []byte("# yaml-language-server: $schema="+schema+end), rest)
}
