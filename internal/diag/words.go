package diag

import (
	"fmt"
	"strconv"
	"strings"
)

// Count gives a number with its noun: "1 prop", "2 props".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Some lists the first few names, and counts the rest.
func Some(names []string) string {
	const few = 8
	if len(names) <= few {
		return Printable(strings.Join(names, ", "))
	}
	return fmt.Sprintf("%s and %d more", Some(names[:few]), len(names)-few)
}

// Bytes gives an amount of memory, to two decimals at most: "12 bytes", "1.5 KiB", "64 MiB".
func Bytes(n int64) string {
	if n < 1<<10 {
		return Count(int(n), "byte")
	}
	size := int64(1 << 10)
	unit := " KiB"
	if n >= 1<<20 {
		size = 1 << 20
		unit = " MiB"
	}
	return strconv.FormatFloat(float64((100*n+size/2)/size)/100, 'f', -1, 64) + unit
}
