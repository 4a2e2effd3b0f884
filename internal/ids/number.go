package ids

import (
	"strconv"
	"strings"
)

// SplitNumber takes the frame number off torch_02, torch-2, torch2 or torch/2.
func SplitNumber(id string) (name string, number int, ok bool) {
	name = strings.TrimRight(id, "0123456789")
	if len(name) == len(id) {
		return "", 0, false
	}
	number, err := strconv.Atoi(id[len(name):])
	if n := len(name); n > 0 && strings.ContainsRune("_-. /", rune(name[n-1])) {
		name = name[:n-1]
	}
	return name, number, err == nil && name != ""
}
