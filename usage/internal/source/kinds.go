package source

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/internal/lazy"
)

// Skip is a kind of file that is not searched.
type Skip string

// The kinds of file that are skipped.
const (
	Picture     Skip = "picture"
	Binary      Skip = "binary"
	Prose       Skip = "prose"
	Translation Skip = "translation"
	Listing     Skip = "listing"
	Build       Skip = "build"
	Backup      Skip = "backup"
	Pointer     Skip = "lfs_pointer"
	Unreadable  Skip = "unreadable"
)

func (s Skip) Error() string {
	switch s {
	case Pointer:
		return "it is a Git LFS pointer"
	case Unreadable:
		return "it cannot be read"
	}
	return "it is skipped as " + string(s)
}

// byWord turns a table whose keys are lists of words into one with an entry for each word.
func byWord[T any](lists map[string]T) map[string]T {
	table := map[string]T{}
	for words, value := range lists {
		for word := range strings.FieldsSeq(words) {
			table[word] = value
		}
	}
	return table
}

func wordSet(words string) map[string]bool { return byWord(map[string]bool{words: true}) }

// languages has the language for each extension of a program, and readers the reader for each extension that has one of its own.
var (
	languages map[string]*language
	readers   map[string]func(*file) error
)

func init() {
	languages = byWord(map[string]*language{
		".rs": rust, ".go": golang, ".cs": cSharp, ".c .cc .cpp .cxx .h .hh .hpp .hxx .inl .m .mm": cPlusPlus,
		".py .pyw .gd .rpy .nim": python, ".js .mjs .cjs .jsx .ts .tsx .mts .cts .as": javaScript, ".lua .luau .script .gui_script": lua,
		".java": java, ".kt .kts .scala": kotlin, ".hx .hxs .dart .groovy .php": haxe, ".swift": swift, ".gml": gameMaker, ".rb .cr .coffee": ruby,
		".d .zig .odin .nut .wren .v .vala .glsl .hlsl .wgsl .shader .gdshader .frag .vert .fsh .vsh": likeC,
	})
	readers = byWord(map[string]func(*file) error{
		".json .jsonc .json5 .tmj": readJSON, ".yaml .yml": readYAML, ".toml": toml.read, ".ron": rust.read,
		".csv .tsv": readCells, ".xml .tmx": readXML, ".tsx": readTSX, ".sql": sql.read, ".ini .cfg .txt": readPlain,
		".tscn .tres .escn": readScene, ".ldtk .ldtkl": readLDtk, ".yy": readGameMaker,
		".html .htm .xhtml .vue .svelte": readHTML, ".css .scss .less .uss": css.read,
	})
	for ext, lang := range languages {
		if readers[ext] == nil {
			readers[ext] = lang.read
		}
	}
}

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

// IsCode reports whether a source is a program, and not data, a scene or a map.
func IsCode(name string) bool { return languages[extension(name)] != nil }

// IsKnown reports whether a file's extension is that of a kind of text that has a reader of its own.
func IsKnown(name string) bool { return readers[extension(name)] != nil || unityFiles[extension(name)] }

var unityFiles = wordSet(".unity .prefab .asset")

func readerFor(name string) func(*file) error {
	if read := readers[extension(name)]; read != nil {
		return read
	}
	return readByContent
}

// readByContent reads a file whose extension says nothing. Many a game's own format is XML or JSON under another name.
func readByContent(f *file) error {
	start := strings.TrimLeft(f.text, " \t\n")
	switch {
	case strings.HasPrefix(start, "%YAML") && strings.Contains(f.text, "!u!"):
		return readUnity(f)
	case strings.HasPrefix(start, "[gd_"):
		return readScene(f)
	case jsonStart().MatchString(start[:min(len(start), 100)]):
		return readJSON(f)
	case strings.HasPrefix(start, "<"):
		err := readXML(f)
		if err == nil || errors.Is(err, Listing) {
			return err
		}
		f.found = f.found[:0]
	}
	return readPlain(f)
}

var jsonStart = lazy.Regexp(`^(?:\[\s*)?\{\s*"|^\[\s*"`)

// vital has the extensions of files that stop the gate if they are damaged. A file of any other kind is then skipped.
var vital = wordSet(".rs .ron .go .cs .c .cc .cpp .cxx .h .hh .hpp .hxx .inl .py .pyw .gd .js .mjs .cjs .jsx .ts .tsx .mts .cts .lua .luau " +
	".json .jsonc .json5 .ldtk .tmj .yaml .yml .toml .ini .cfg .csv .tsv .xml .tscn .tres .escn .tmx")

func mustBeRead(name string) bool { return vital[extension(name)] }

// skipped has the kinds of file that are known by their extensions, or by their whole names, in lower case.
var skipped = byWord(map[string]Skip{
	".wav .ogg .mp3 .flac .opus .m4a .mid .mp4 .webm .ogv .ttf .otf .woff .woff2 .zip .gz .xz .7z .jar .pck .pak .exe .dll .so .dylib .a .o " +
		".class .pyc .wasm .pdf .xlsx .docx .sqlite .db .blend .fbx .glb": Binary,
	".ico .icns .xpm .xcf .kra .tif .tiff .exr .hdr":                                                     Picture,
	".md .markdown .mdx .rst .adoc .asciidoc .org .tex .rtf .textile .wiki .todo .log .srt .vtt .nfo":    Prose,
	".po .pot .mo .xlf .xliff .ftl .strings .stringsdict .xcstrings .arb .lang .translation strings.xml": Translation,
	".import .meta .uid .tsj .tx .tj .atlas .tps .tpsheet .spriteatlas .spriteatlasv2 .yyp .resource_order .qrc .mgcb .resx .md5 .sha1 .sha256 " +
		"batch.yaml tracking.yaml propmaster.yaml sha256sums md5sums": Listing,
	".csproj .vcxproj .filters .sln .pbxproj .iml .gradle .cmake .mk .am .ninja .sh .bat .cmd .ps1 .nsi .iss .lock .sum .appcache " +
		"makefile cmakelists.txt meson.build sconstruct sconscript dockerfile manifest manifest.in export_presets.cfg": Build,
	".bak .old .orig .rej .tmp .swp .patch .diff": Backup,
})

// translated matches names such as messages_de.properties, strings.fr.json and pt-br.ini.
var translated = lazy.Regexp(`^(?:(?:messages?|strings|bundle|texts?|lang|locale)[._-][a-z]{2}(?:[_-][a-z]{2,4})?|translations?|locali[sz]ation|i18n|l10n|` +
	`(?:en|de|fr|es|pt|ru|ja|ko|zh|pl|nl|sv|uk)(?:[_-][a-z]{2})?)\.\w+$`)

// SkipByName returns the kind of a file that is never searched, or "".
func SkipByName(name string) Skip {
	base := strings.ToLower(path.Base(name))
	ext := path.Ext(base)
	stem := strings.TrimSuffix(base, ext)
	switch {
	case skipped[base] != "":
		return skipped[base]
	case skipped[ext] != "":
		return skipped[ext]
	case IsPicture(ext):
		return Picture
	case strings.HasSuffix(base, "~"), strings.HasPrefix(ext, ".ldtk") && strings.Contains(name, "/backups/"):
		return Backup
	case strings.HasSuffix(stem, ".gradle"), ext == ".map" && (IsCode(stem) || path.Ext(stem) == ".css"):
		return Build
	case IsCode(base):
		return ""
	case IsPicture(stem), ext == ".gmx" && (path.Ext(stem) == ".sprite" || path.Ext(stem) == ".project"), strings.HasSuffix(path.Dir(name), ".imageset"):
		return Listing
	case translated().MatchString(base):
		return Translation
	}
	return ""
}

var documents = wordSet("readme changelog changes news history credits credit authors contributors contributing license licence licenses " +
	"copying copyright notice notices todo notes attribution attributions thanks install roadmap")

// isAboutTheGame reports whether a file's name is that of a document. A program, a scene or a layout may be a screen of that name.
func isAboutTheGame(name string) bool {
	base := strings.ToLower(path.Base(name))
	ext := path.Ext(base)
	stem := strings.TrimSuffix(base, ext)
	switch ext {
	case ".json", ".yaml", ".yml", ".toml", ".csv", ".tsv":
		// A game may well have a table of notes or of news.
		return documents[stem] && !everydayWords[stem]
	case "", ".txt", ".text", ".html", ".htm":
		for word := range strings.FieldsFuncSeq(stem, func(r rune) bool { return strings.ContainsRune(" ._-", r) }) {
			if documents[word] {
				return true
			}
		}
		return false
	}
	return (stem == "readme" || stem == "license") && !IsCode(base)
}

var everydayWords = wordSet("notes news history notice notices changes")

var settingLine = lazy.Regexp(`^(?:\[[\w .-]+\]|\w+=.*)$`)

// looksLikeSettings reports whether a file has sections, and keys with values on nearly all its other lines, as the script of a screen of credits has.
func looksLikeSettings(text string) bool {
	lines := 0
	settings := 0
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' || line[0] == ';' {
			continue
		}
		lines++
		if settingLine().MatchString(line) {
			settings++
		}
	}
	return strings.Contains("\n"+text, "\n[") && strings.Contains(text, "=") && 5*settings >= 4*lines
}

var (
	translationFolders = wordSet("locale locales lang langs languages i18n l10n translation translations localization localisation")
	localeName         = lazy.Regexp(`^[a-z]{2}(?:[_-][A-Za-z]{2,4})?\.`)
)

// InTranslations reports whether a file lies in a folder of translations. A program there is one only if it is named for a language.
func InTranslations(name string) bool {
	for folder := range strings.SplitSeq(path.Dir(name), "/") {
		if translationFolders[strings.ToLower(folder)] {
			isScreen := IsCode(name) || isArt(name)
			return !isScreen || localeName().MatchString(path.Base(name))
		}
	}
	return false
}

var (
	testFolders = wordSet("test tests __tests__ __mocks__ spec specs testdata e2e cypress unittest unittests unit_tests")
	// testFolder matches such names as Game.Tests and androidTest, and testFile the names by which test runners find their files.
	testFolder = lazy.Regexp(`[a-zI.]Tests?$|[._-]tests?$`)
	testFile   = lazy.Regexp(`_(?:test|tests|unittest)\.\w+$|^test_.*\.(?:py|gd|c|cc|cpp|lua|rb)$|\.(?:test|spec|stories|cy)\.\w+$|_spec\.(?:lua|rb)$|` +
		`\wTests?\.(?:cs|java|kt|swift|hx|cpp|gd)$|^(?:conftest\.py|tests?\.(?:rs|py))$`)
)

// IsTest reports whether a file is a test, or lies in a folder of tests.
func IsTest(name string) bool {
	lower := strings.ToLower(name)
	if !slices.ContainsFunc([]string{"test", "spec", "mocks", "e2e", "cy", "stories"}, func(word string) bool { return strings.Contains(lower, word) }) {
		return false
	}
	for folder := range strings.SplitSeq(path.Dir(name), "/") {
		if testFolders[strings.ToLower(folder)] || testFolder().MatchString(folder) {
			return true
		}
	}
	return IsCode(name) && testFile().MatchString(path.Base(name))
}
