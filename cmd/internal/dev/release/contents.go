package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const program = "./cmd/propmaster"

// env asks for the oldest processors of each kind, whatever the builder's own settings are.
func (t target) env() []string {
	return []string{"GOOS=" + t.os, "GOARCH=" + t.arch, "CGO_ENABLED=0", "GOAMD64=v1", "GOARM64=v8.0"}
}

// contents returns an archive's files: the program, the manual, and the licences of what the program links.
func (r release) contents(t target) ([]file, error) {
	binary, err := r.build(t)
	if err != nil {
		return nil, err
	}
	licences, err := notices(t)
	if err != nil {
		return nil, err
	}
	files := []file{binary, {"THIRD-PARTY.txt", 0o644, licences}}
	for _, top := range []string{"README.md", "CONTRIBUTING.md", "docs"} {
		err = cmp.Or(err, filepath.WalkDir(top, func(name string, e fs.DirEntry, err error) error {
			if err != nil || e.IsDir() || !isManual(name) {
				return err
			}
			data, err := os.ReadFile(name)
			files = append(files, file{filepath.ToSlash(name), 0o644, data})
			return err
		}))
	}
	return files, err
}

func (r release) build(t target) (binary file, err error) {
	dir, err := os.MkdirTemp("", "propmaster-release")
	if err != nil {
		return binary, err
	}
	defer func() { err = cmp.Or(err, os.RemoveAll(dir)) }()
	binary = (file{name: "propmaster", mode: 0o755})
	if t.os == "windows" {
		binary.name += ".exe"
	}
	args := []string{"build", "-tags=nodynamic", "-trimpath", "-buildvcs=false", "-ldflags=-s -w -X main.version=" + r.version, "-o", filepath.Join(dir, binary.name)}
	if r.quick {
		args = append(args, "-gcflags=all=-N -l -dwarf=false")
	}
	_, err = output(t.env(), "go", append(args, program)...)
	if err == nil {
		binary.data, err = os.ReadFile(filepath.Join(dir, binary.name))
	}
	return binary, err
}

var licenceName = regexp.MustCompile(`(?i)^((un)?licen[cs]e|copying|notice)`)

// notices gathers the licences of Go and of each module that is linked, most of which ask to go with any copy.
func notices(t target) ([]byte, error) {
	listed, err := output(t.env(), "go", "list", "-tags=nodynamic", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}", program)
	root, rootErr := output(nil, "go", "env", "GOROOT")
	err = cmp.Or(err, rootErr)
	if err != nil {
		return nil, err
	}
	var text []byte
	for _, line := range slices.Compact(slices.Sorted(strings.SplitSeq("Go\t"+root+"\n"+listed, "\n"))) {
		module, dir, _ := strings.Cut(line, "\t")
		// The WebP encoder has libwebp and its licence in lib.
		for _, folder := range []string{dir, filepath.Join(dir, "lib")} {
			entries, _ := os.ReadDir(folder) // some systems package Go's licence apart from it
			for _, e := range entries {
				if licenceName.MatchString(e.Name()) && !e.IsDir() && dir != "" {
					licence, err := os.ReadFile(filepath.Join(folder, e.Name()))
					if err != nil {
						return nil, err
					}
					text = fmt.Appendf(text, "==== %s: %s\n\n%s\n", module, e.Name(), licence)
				}
			}
		}
	}
	return text, nil
}

// isManual reports whether a file is a page, a picture, the script that draws one, or a file that the tutorials start from.
func isManual(name string) bool {
	return slices.Contains([]string{".md", ".png", ".json", ".sh"}, filepath.Ext(name)) || strings.HasPrefix(filepath.ToSlash(name), "docs/tutorials/files/")
}
