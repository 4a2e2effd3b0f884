package web

import (
	"bytes"
	"embed"
	"io/fs"
	"path"
	"slices"
	"sync"

	"github.com/propmaster/propmaster/internal/lazy"
)

//go:embed client walk
var embedded embed.FS

const (
	moduleFile = "propmaster.js"
	// scriptStamp keeps the gate from taking our scripts for the game's own.
	scriptStamp = "// Written by Propmaster. You may copy it and change it for your own game.\n"
)

// ClientFile returns one source of the module, or nil. The viewer's page imports some of them.
func ClientFile(name string) []byte { return source(path.Join("client", path.Base(name))) }

func source(name string) []byte {
	data, _ := fs.ReadFile(embedded, name) // a missing one is nil
	// Git may have changed the line ends, and the files of an export must not depend on that.
	return bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
}

// PageFiles returns the files that are the same in every export: the module, and the page.
var PageFiles = sync.OnceValue(func() map[string][]byte {
	files := map[string][]byte{}
	entries, _ := fs.ReadDir(embedded, "walk") // it is built in
	for _, entry := range entries {
		name := entry.Name()
		text := source("walk/" + name)
		if name == moduleFile {
			text = joined()
		}
		if path.Ext(name) == ".js" {
			text = slices.Concat([]byte(scriptStamp), text)
		}
		files[name] = text
	}
	return files
})

var (
	importLine  = lazy.Regexp(`(?m)^import \{[^}]*\} from "([./\w]+)";\n`)
	innerOnly   = lazy.Regexp(`(?m)^import .*\n|^/\*\* @import .*\n|^export `)
	exportsLine = lazy.Regexp(`(?m)^export \{.*\n`)
)

// joined makes one module of the entry and all that it imports. They then share one scope, so no two of them may
// declare the same name at their top level. Only the entry's last line still exports.
func joined() []byte {
	var module []byte
	added := map[string]bool{}
	var addImports func(name string)
	addImports = func(name string) {
		for _, line := range importLine().FindAllSubmatch(source(name), -1) {
			imported := path.Join(path.Dir(name), string(line[1]))
			if added[imported] {
				continue
			}
			added[imported] = true
			addImports(imported)
			module = append(module, '\n')
			module = append(module, innerOnly().ReplaceAll(source(imported), nil)...)
		}
	}
	entry := "walk/" + moduleFile
	addImports(entry)
	return slices.Concat(module, []byte("\n"), exportsLine().Find(source(entry)))
}
