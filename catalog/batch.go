package catalog

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/propmaster/propmaster/internal/diag"
)

const (
	maxBatchBytes = 16 << 30
	// maxFileBytes is past the largest image that is allowed, stored with 16 bits and no compression.
	maxFileBytes = 1<<31 + 1<<24
)

// Batch is one delivery: a folder or a zip of PNGs, a single PNG, an atlas, or another catalog.
type Batch struct {
	Path string
	// Label is what diagnostics call it, if not Path.
	Label string
	// Settings win over those of its batch.yaml.
	Settings BatchSettings
}

// source is the files of a batch, wherever they are kept.
type source struct {
	label, name string
	// files are slash-separated paths in order, less the clutter that systems leave.
	files []string
	open  func(name string) (fs.File, error)
	close func() error
	// dir is the folder on disk, if there is one.
	dir string
}

// Fingerprint returns a hash of the batch's settings and of its files' names and bytes. It decodes nothing.
func (b Batch) Fingerprint() (string, error) {
	src, err := b.open()
	if err != nil {
		return "", err
	}
	defer src.Close()
	h := sha256.New()
	if err := json.NewEncoder(h).Encode([]any{src.name, b.Settings}); err != nil {
		return "", err
	}
	var buf bytes.Buffer
	for _, name := range src.files {
		// Working files, such as a modeller's scenes, can be large and play no part.
		if !isPNG(name) && !mayBeAtlas(name) && !isBatchFile(name) {
			continue
		}
		if err := src.read(name, &buf); err != nil {
			return "", fmt.Errorf("%s: %s", src.at(name), diag.Cause(err))
		}
		fmt.Fprintf(h, "%q %d\n", name, buf.Len())
		h.Write(buf.Bytes())
	}
	return hex.EncodeToString(h.Sum(nil)), nil
}

func (b Batch) open() (*source, error) {
	src := &source{label: b.Label}
	if src.label == "" {
		src.label = filepath.ToSlash(b.Path)
	}
	abs, err := filepath.Abs(b.Path)
	var info fs.FileInfo
	if err == nil {
		info, err = os.Stat(abs)
	}
	base := filepath.Base(abs)
	switch ext := strings.ToLower(path.Ext(base)); {
	case err != nil:
	case info.IsDir():
		src.name = base
		src.inFolder(abs)
		err = src.walk("", []fs.FileInfo{info})
	case ext == ".zip":
		src.name = base[:len(base)-len(ext)]
		err = src.inZip(abs)
	case isPNG(base) || mayBeAtlas(base):
		src.loneFile(abs)
	default:
		err = errors.New("a batch is a folder, a zip, a PNG, or an atlas's .json or .atlas file")
	}
	if err != nil {
		return nil, diag.List{{Pos: diag.Pos{File: src.label}, Severity: diag.Error, Message: diag.Cause(err)}}
	}
	slices.Sort(src.files)
	return src, nil
}

func (s *source) inFolder(dir string) {
	s.dir = dir
	s.open = func(name string) (fs.File, error) { return os.Open(filepath.Join(dir, name)) }
}

// loneFile makes a batch of one file. A PNG belongs to its folder's batch, and an atlas is its own.
func (s *source) loneFile(file string) {
	dir, base := filepath.Split(file)
	s.inFolder(dir)
	s.label, s.name, s.files = path.Dir(s.label), strings.TrimSuffix(base, path.Ext(base)), []string{base}
	if !isPNG(base) {
		return
	}
	s.name = filepath.Base(dir)
	siblings, _ := os.ReadDir(dir) // without its folder's settings the file is still a batch
	for _, e := range siblings {
		if isBatchFile(e.Name()) {
			s.files = append(s.files, e.Name())
		}
	}
}

// walk lists a folder. It follows links, but not back into a folder that it is in.
func (s *source) walk(dir string, above []fs.FileInfo) error {
	entries, err := os.ReadDir(filepath.Join(s.dir, dir))
	if err != nil {
		return fmt.Errorf("cannot list %s: %s", path.Join(".", dir), diag.Cause(err))
	}
	for _, e := range entries {
		name := path.Join(dir, e.Name())
		if isClutter(e.Name()) {
			continue
		}
		if e.Type().IsRegular() {
			s.files = append(s.files, name)
			continue
		}
		switch info, err := os.Stat(filepath.Join(s.dir, name)); {
		case err != nil || info.Mode().IsRegular():
			s.files = append(s.files, name) // reading a broken link reports it
		case info.IsDir() && !slices.ContainsFunc(above, func(a fs.FileInfo) bool { return os.SameFile(a, info) }):
			if err := s.walk(name, append(above, info)); err != nil {
				return err
			}
		}
	}
	return nil
}

func isClutter(name string) bool {
	switch strings.ToLower(name) {
	case ".ds_store", "__macosx", "thumbs.db", "desktop.ini", ".git", ".svn", ".gitkeep", ".gitignore", ".gitattributes", lockFile:
		return true
	}
	return strings.HasPrefix(name, "._")
}

func isBatchFile(name string) bool {
	return strings.EqualFold(name, "batch.yaml") || strings.EqualFold(name, "batch.yml")
}

func mayBeAtlas(name string) bool {
	name = strings.ToLower(name)
	return strings.HasSuffix(name, ".json") || strings.HasSuffix(strings.TrimSuffix(name, ".txt"), ".atlas")
}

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

// Close releases a zip.
func (s *source) Close() error {
	if s.close == nil {
		return nil
	}
	return s.close()
}

// Open makes the batch an fs.FS.
func (s *source) Open(name string) (fs.File, error) { return s.open(name) }

func (s *source) at(name string) diag.Pos { return diag.Pos{File: path.Join(s.label, name)} }

// read puts a file's bytes in a buffer, which workers reuse.
func (s *source) read(name string, buf *bytes.Buffer) error {
	f, err := s.open(name)
	if err != nil {
		return err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return err
	}
	if info.Size() > maxFileBytes {
		return errors.New("the file is larger than any image within the limit of 16,384 px a side")
	}
	buf.Reset()
	buf.Grow(int(min(info.Size(), 64<<20)) + bytes.MinRead)
	_, err = buf.ReadFrom(f)
	return err
}
