package lettering

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// fonts finds letters in font files. It reads none until a letter is asked for.
type fonts struct {
	files func() []string

	mutex  sync.Mutex
	loaded []*sfnt.Font
	byRune map[rune]*sfnt.Font
}

var system = &fonts{files: sync.OnceValue(systemFiles)}

// systemFiles lists the fonts of Linux, macOS and Windows, with plain ones without serifs first.
func systemFiles() (files []string) {
	folders := []string{"/usr/share/fonts", "/usr/local/share/fonts", "/System/Library/Fonts", "/Library/Fonts"}
	if windows := os.Getenv("WINDIR"); windows != "" {
		folders = append(folders, filepath.Join(windows, "Fonts"))
	}
	if home, err := os.UserHomeDir(); err == nil {
		folders = append(folders, filepath.Join(home, ".fonts"), filepath.Join(home, ".local/share/fonts"), filepath.Join(home, "Library/Fonts"))
	}
	for _, folder := range folders {
		_ = filepath.WalkDir(folder, func(name string, _ fs.DirEntry, _ error) error { // most of the folders do not exist
			if slices.Contains([]string{".ttf", ".otf", ".ttc"}, strings.ToLower(filepath.Ext(name))) {
				files = append(files, name)
			}
			return nil
		})
	}
	slices.SortStableFunc(files, func(a, b string) int { return oddness(a) - oddness(b) })
	return files
}

func oddness(file string) (points int) {
	name := strings.ToLower(filepath.Base(file))
	for _, word := range strings.Fields("bold italic oblique light thin black mono narrow condensed serif math lastresort") {
		if strings.Contains(name, word) {
			points += 2
		}
	}
	if !strings.Contains(name, "sans") && !strings.Contains(name, "arial") && !strings.Contains(name, "goth") {
		points++
	}
	return points
}

// find returns a font that can draw a letter, or nil.
func (s *fonts) find(r rune) *sfnt.Font {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if f, known := s.byRune[r]; known {
		return f
	}
	if s.byRune == nil {
		s.byRune = map[rune]*sfnt.Font{}
	}
	s.byRune[r] = s.search(r)
	return s.byRune[r]
}

func (s *fonts) search(r rune) *sfnt.Font {
	if i := slices.IndexFunc(s.loaded, func(f *sfnt.Font) bool { return draws(f, r) }); i >= 0 {
		return s.loaded[i]
	}
	for _, name := range s.files() {
		if f := openIfItDraws(name, r); f != nil {
			s.loaded = append(s.loaded, f)
			return f
		}
	}
	return nil
}

// openIfItDraws leaves the file open if it returns its font, which reads each letter when it is needed.
func openIfItDraws(name string, r rune) *sfnt.Font {
	file, err := os.Open(name)
	if err != nil {
		return nil
	}
	if collection, err := sfnt.ParseCollectionReaderAt(file); err == nil {
		if f, err := collection.Font(0); err == nil && draws(f, r) {
			return f
		}
	}
	_ = file.Close() // it was only read
	return nil
}

// draws is false for a font that has a letter only as a coloured picture.
func draws(f *sfnt.Font, r rune) bool {
	glyph, err := f.GlyphIndex(nil, r)
	if err != nil || glyph == 0 {
		return false
	}
	_, err = f.LoadGlyph(nil, glyph, fixed.I(12), nil)
	return err == nil
}
