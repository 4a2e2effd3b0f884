package catalog

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

func (s *source) inZip(file string) error {
	r, err := zip.OpenReader(file)
	if errors.Is(err, zip.ErrFormat) {
		return errors.New("this is no zip, or it is truncated")
	} else if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return err
	}
	entries, err := zipEntries(r.File)
	if err != nil {
		return errors.Join(err, r.Close())
	}
	for name := range entries {
		s.files = append(s.files, name)
	}
	root := commonFolder(s.files)
	for i, name := range s.files {
		s.files[i] = name[len(root):]
	}
	s.close = r.Close
	s.folder = func(name string) fs.FS {
		sub, _ := fs.Sub(r, path.Join(root, name)) // zipEntries let only valid paths through
		return sub
	}
	s.open = func(name string) (fs.File, error) {
		entry := entries[root+name]
		if entry == nil {
			return nil, fs.ErrNotExist
		}
		if entry.Flags&1 != 0 {
			return nil, errors.New("the file is encrypted: zip the batch without a password")
		}
		content, err := entry.Open()
		return zipFile{content, entry}, err
	}
	return nil
}

type zipFile struct {
	io.ReadCloser
	entry *zip.File
}

func (f zipFile) Stat() (fs.FileInfo, error) { return f.entry.FileInfo(), nil }

func zipEntries(files []*zip.File) (map[string]*zip.File, error) {
	entries := map[string]*zip.File{}
	var total uint64
	for _, f := range files {
		name := f.Name
		if !utf8.ValidString(name) { // the zip format's own character set, which Windows still writes
			name, _ = charmap.CodePage437.NewDecoder().String(name) // it has a letter for every byte
		}
		name = strings.ReplaceAll(name, `\`, "/")
		isDir := strings.HasSuffix(name, "/")
		name = path.Clean(name)
		total += min(f.UncompressedSize64, maxBatchBytes+1)
		switch {
		case !fs.ValidPath(name) || len(name) > 1 && name[1] == ':':
			return nil, fmt.Errorf("the entry %q lies outside the zip's root", f.Name)
		case total > maxBatchBytes:
			return nil, errors.New("the zip unpacks to more than the limit of 16 GiB for a batch")
		case isDir || slices.ContainsFunc(strings.Split(name, "/"), isClutter):
		case entries[name] != nil:
			return nil, fmt.Errorf("the zip holds %q twice", name)
		default:
			entries[name] = f
		}
	}
	return entries, nil
}

// commonFolder returns the one folder, with its slash, that a zip made of a folder wraps everything in.
func commonFolder(names []string) string {
	if len(names) == 0 {
		return ""
	}
	root := names[0][:strings.IndexByte(names[0], '/')+1]
	if slices.ContainsFunc(names, func(name string) bool { return !strings.HasPrefix(name, root) }) {
		return ""
	}
	return root
}
