// Release builds Propmaster's archives for every system, and their checksums. Run it from the repository's root:
//
//	go run ./cmd/internal/dev/release [-version v1.2.0] [-out dist] [-quick]
//
// The same commit, version and Go toolchain give the same bytes.
package main

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/propmaster/propmaster/internal/safefile"
)

type target struct{ os, arch string }

var targets = []target{{"linux", "amd64"}, {"linux", "arm64"}, {"darwin", "amd64"}, {"darwin", "arm64"}, {"windows", "amd64"}, {"windows", "arm64"}}

// release is what all the archives share.
type release struct {
	version, out string
	quick        bool
	// time is the commit's, and is given to every file.
	time time.Time
}

func main() {
	var r release
	flag.StringVar(&r.version, "version", "", "the release's `name` (default: what git describe says)")
	flag.StringVar(&r.out, "out", "dist", "the `folder` to write to")
	flag.BoolVar(&r.quick, "quick", false, "do not optimise; such archives show that every system builds, and are not for users")
	flag.Parse()
	if err := r.run(); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func (r release) run() error {
	if _, err := os.Stat("cmd/propmaster"); err != nil || flag.NArg() > 0 {
		return errors.New("run this from the repository's root, with flags only")
	}
	described, _ := output(nil, "git", "describe", "--tags", "--always", "--dirty") // outside a clone, -version must say
	committed, _ := output(nil, "git", "log", "-1", "--format=%cI")
	r.time, _ = time.Parse(time.RFC3339, committed)
	if r.time.IsZero() {
		r.time = time.Now()
	}
	r.version = cmp.Or(r.version, described)
	if !regexp.MustCompile(`^\w[\w.+-]*$`).MatchString(r.version) {
		return fmt.Errorf("%q is no version; give one such as -version v1.2.0", r.version)
	} else if r.quick {
		r.version += "-quick"
	}
	return r.write(r.contents)
}

// write leaves all the archives and their checksums, or none of them.
func (r release) write(contents func(target) ([]file, error)) error {
	var set safefile.Set
	defer set.Discard()
	var sums strings.Builder
	for _, t := range targets {
		files, err := contents(t)
		if err != nil {
			return fmt.Errorf("%s/%s: %w", t.os, t.arch, err)
		}
		name, data, err := r.archive(t, files)
		err = cmp.Or(err, set.AddBytes(filepath.Join(r.out, name), data))
		if err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(data), name)
		fmt.Printf("%s, %.1f MiB\n", filepath.Join(r.out, name), float64(len(data))/(1<<20))
	}
	if err := set.AddBytes(filepath.Join(r.out, "SHA256SUMS"), []byte(sums.String())); err != nil {
		return err
	}
	return set.Commit()
}

func output(env []string, program string, args ...string) (string, error) {
	cmd := exec.Command(program, args...)
	var stderr strings.Builder
	cmd.Env = append(os.Environ(), env...)
	cmd.Stderr = &stderr
	said, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", cmd, err, stderr.String())
	}
	return strings.TrimSpace(string(said)), nil
}
