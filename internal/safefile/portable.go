package safefile

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/propmaster/propmaster/internal/lazy"
)

// deviceName matches the names that Windows keeps for devices, with any extension.
var deviceName = lazy.Regexp(`(?i)^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[1-9¹²³]) *(\.|$)`)

// Portable returns an error if some system cannot have a file with this slash-separated name.
// Git cannot even check out a repository that holds such a file there.
func Portable(name string) error {
	for part := range strings.SplitSeq(name, "/") {
		switch {
		case strings.ContainsAny(part, `<>:"|?*\`) || strings.ContainsFunc(part, unicode.IsControl):
			return fmt.Errorf("%q cannot be a file's name on Windows", name)
		case deviceName().MatchString(part):
			return fmt.Errorf("%q cannot be a file's name on Windows, which keeps that name for a device", name)
		case strings.HasSuffix(part, ".") || strings.HasSuffix(part, " "):
			return fmt.Errorf("%q cannot be a file's name on Windows, where no name ends in a dot or a space", name)
		case len(part) > 255:
			return fmt.Errorf("%q is too long for a file's name", name)
		}
	}
	return nil
}
