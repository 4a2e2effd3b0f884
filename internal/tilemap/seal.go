package tilemap

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/propmaster/propmaster/internal/lazy"
)

// A seal is two hashes that an export writes into a map. The first is the map's fingerprint from before the export. The second
// is of the whole text as the export left it. So long as that text stays, the map keeps its old fingerprint, and the bake that
// was exported stays fresh. Any edit breaks the seal, and the whole text then counts, with our own layers.

// Unsealed stands for a seal until [Seal] is given the whole text.
const Unsealed = "propmaster-seal-0-0"

var sealPattern = lazy.Regexp(`propmaster-seal-([0-9a-f]+)-([0-9a-f]+)`)

// Seal renews each seal in a text, so that the text has a given fingerprint.
func Seal(text, fingerprint string) string {
	return sealPattern().ReplaceAllLiteralString(text, "propmaster-seal-"+fingerprint+"-"+hashUnsealed(text))
}

// SealOf returns the fingerprint of a text that has a seal, and whether it is as an export left it. With no seal, the fingerprint is empty.
func SealOf(text string) (fingerprint string, intact bool) {
	seal := sealPattern().FindStringSubmatch(text)
	if seal == nil {
		return "", false
	}
	if hashUnsealed(text) == seal[2] {
		return seal[1], true
	}
	return Hash(text), false
}

func hashUnsealed(text string) string {
	return Hash(sealPattern().ReplaceAllLiteralString(text, Unsealed))
}

// Hash returns the hash of a text, whatever git has done to its line endings.
func Hash(text string) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(strings.ReplaceAll(text, "\r\n", "\n"))))
}
