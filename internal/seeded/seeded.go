// Package seeded makes the property tests that import it try the same cases on every run.
// The flag -rapid.seed=0 has them try new ones.
package seeded

import (
	"flag"

	_ "pgregory.net/rapid" // declares the flag
)

func init() {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
}
