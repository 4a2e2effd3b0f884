package catalog

import (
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

	"github.com/propmaster/propmaster/catalog/internal/foreign"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/png"
	"github.com/propmaster/propmaster/internal/format/raster"
)

const (
	maxBatchBytes = 16 << 30
	// maxOtherBytes bounds a file that is no image, and what a PNG holds besides its pixels.
	maxOtherBytes = 64 << 20
)

// Batch is one delivery: a folder or a zip of pictures, a single picture, an atlas, or another catalog.
type Batch struct {
	Path string
	// Label is what diagnostics call it, if not Path.
	Label string
	// Settings win over those of its batch.yaml.
	Settings BatchSettings
	// Except lists folders inside it that are no part of it. The catalog that it is merged into never is.
	Except []string
}

// source is the files of a batch, wherever they are kept.
type source struct {
	label, name string
	// given is the label of the batch itself, where that of a lone file is its folder's.
	given string
	// files are slash-separated paths in order, without the clutter that systems leave.
	files []string
	// beside are the files next to a lone atlas, among which are its pages.
	beside []string
	open   func(name string) (fs.File, error)
	close  func() error
	// dir is the folder on disk, if there is one.
	dir string
	// folder returns one of its folders, for reading a catalog that it holds.
	folder func(dir string) fs.FS
}

// Fingerprint returns a hash of the batch's settings and of its files' names and bytes. It decodes nothing.
func (b Batch) Fingerprint() (string, error) {
	src, faults := b.open()
	if faults != nil {
		return "", faults
	}
	defer src.Close()
	h := sha256.New()
	if err := json.NewEncoder(h).Encode([]any{src.name, b.Settings}); err != nil {
		return "", err
	}
	var buf bytes.Buffer
	for _, name := range slices.Concat(src.files, src.beside) {
		// Working files, such as a modeller's scenes, can be large and play no part.
		if !raster.IsPicture(name) && !foreign.MayBeAtlas(name) && !isBatchFile(name) {
			continue
		}
		if err := src.read(name, &buf); err != nil && !errors.Is(err, errTooLarge) {
			return "", fmt.Errorf("%s: %s", src.at(name), diag.Cause(err))
		}
		fmt.Fprintf(h, "%q %d\n", name, buf.Len())
		h.Write(buf.Bytes())
	}
	return hex.EncodeToString(h.Sum(nil)), nil
}

func (b Batch) open() (*source, diag.List) {
	src := &source{label: b.Label}
	if src.label == "" {
		src.label = filepath.ToSlash(b.Path)
	}
	src.given = src.label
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
		closed := []fs.FileInfo{info}
		for _, dir := range b.Except {
			if info, err := os.Stat(dir); err == nil {
				closed = append(closed, info)
			}
		}
		err = src.walk("", closed)
	case ext == ".zip":
		src.name = base[:len(base)-len(ext)]
		err = src.inZip(abs)
	case raster.IsPicture(base) || foreign.MayBeAtlas(base):
		src.loneFile(abs)
	default:
		err = errors.New("a batch is a folder, a zip, a PNG, GIF or WebP, or an atlas's .json, .atlas, .xml or .plist file")
	}
	if err != nil {
		return nil, diag.List{{Pos: diag.Pos{File: src.label}, Severity: diag.Error, Message: diag.Cause(err)}}
	}
	slices.Sort(src.files)
	return src, nil
}

func (s *source) inFolder(dir string) {
	s.dir = dir
	s.folder = func(name string) fs.FS { return os.DirFS(filepath.Join(dir, name)) }
	s.open = func(name string) (fs.File, error) { return os.Open(filepath.Join(dir, name)) }
}

// loneFile makes a batch of one file. A picture belongs to its folder's batch, and an atlas is its own.
func (s *source) loneFile(file string) {
	dir, base := filepath.Split(file)
	s.inFolder(dir)
	s.label = path.Dir(s.label)
	s.name = strings.TrimSuffix(base, path.Ext(base))
	s.files = []string{base}
	if raster.IsPicture(base) {
		s.name = filepath.Base(dir)
	}
	siblings, _ := os.ReadDir(dir) // without its folder's settings the file is still a batch
	for _, e := range siblings {
		if !raster.IsPicture(base) && !e.IsDir() {
			s.beside = append(s.beside, e.Name())
		} else if isBatchFile(e.Name()) {
			s.files = append(s.files, e.Name())
		}
	}
}

// walk lists a folder, and follows links. It does not enter the closed folders. Those include its own parents, so a link cannot make it loop.
func (s *source) walk(dir string, closed []fs.FileInfo) error {
	entries, err := os.ReadDir(filepath.Join(s.dir, dir))
	if err != nil {
		return fmt.Errorf("cannot list %s: %s", path.Join(".", dir), diag.Cause(err))
	}
	if dir != "" && slices.ContainsFunc(entries, isDressingList) {
		return nil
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
		case info.IsDir() && !slices.ContainsFunc(closed, func(a fs.FileInfo) bool { return os.SameFile(a, info) }):
			if err := s.walk(name, append(closed, info)); err != nil {
				return err
			}
		}
	}
	return nil
}

// isDressingList reports whether a file is the list that a map's export leaves in the folder of its tilesets.
// The pictures there are copies of the catalog's own.
func isDressingList(e fs.DirEntry) bool {
	return strings.HasPrefix(e.Name(), ".propmaster-") && strings.HasSuffix(e.Name(), ".propmaster")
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

// holds reports whether a file can be opened.
func (s *source) holds(name string) bool {
	f, err := s.open(name)
	if err == nil {
		_ = f.Close() // it was only opened
	}
	return err == nil
}

// anyCase returns the name of one of the batch's files as it is spelt there, or "".
func (s *source) anyCase(name string) string {
	for _, names := range [][]string{s.files, s.beside} {
		if i := slices.IndexFunc(names, func(other string) bool { return strings.EqualFold(name, other) }); i >= 0 {
			return names[i]
		}
	}
	return ""
}

// Close releases a zip.
func (s *source) Close() error {
	if s.close == nil {
		return nil
	}
	return s.close()
}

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
	buf.Reset()
	buf.Grow(int(min(info.Size(), maxOtherBytes)) + bytes.MinRead)
	if n, err := buf.ReadFrom(io.LimitReader(f, maxOtherBytes+1)); err != nil || n <= maxOtherBytes {
		return err
	}
	if !isPNG(name) {
		return errTooLarge
	}
	size, err := png.Size(buf.Bytes())
	if err == nil {
		const widestPixel = 9 // 16 bits a channel, and room for the rows' filters and the blocks' headers
		_, err = buf.ReadFrom(io.LimitReader(f, widestPixel*int64(size.X)*int64(size.Y)))
	}
	return err
}

var errTooLarge = errors.New("the file is over the limit of 64 MiB for anything but an image")
