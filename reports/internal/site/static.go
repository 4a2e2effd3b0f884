package site

import (
	"fmt"
	"io/fs"
	"sync"

	"github.com/propmaster/propmaster/internal/lazy"
	"github.com/propmaster/propmaster/reports/internal/tracker"
)

// StyleFile is the name of the style sheet that every page links to.
const StyleFile = "site.css"

// Style returns the style sheet.
func Style() []byte { return staticFiles()[StyleFile] }

var staticFiles = sync.OnceValue(func() map[string][]byte {
	css := source("site.css")
	for _, state := range tracker.States {
		css = fmt.Appendf(css, ".%s { --strong: #%s; --pale: #%s; }\n", state, tracker.Colours[state].Strong, tracker.Colours[state].Pale)
	}
	return map[string][]byte{
		StyleFile: css, "review.css": source("review.css"),
		"reload.js": bundle("reload.js"), "gallery.js": bundle("gallery.js"), "review.js": bundle("review.js"),
	}
})

func source(name string) []byte {
	data, _ := fs.ReadFile(embedded, "static/"+name) // it is built in
	return data
}

var (
	importLine  = lazy.Regexp(`(?m)^import \{[^}]*\} from "\./([\w.]+)";\r?\n`)
	exportStart = lazy.Regexp(`(?m)^export `)
)

// bundle joins a module and all that it imports into one plain script, since a page opened from disk cannot load modules.
// They then share one scope, so no two of them may declare the same name at their top level.
func bundle(main string) []byte {
	script := []byte("\"use strict\";\n(() => {\n")
	added := map[string]bool{}
	var add func(name string)
	add = func(name string) {
		if added[name] {
			return
		}
		added[name] = true
		text := source(name)
		for _, imported := range importLine().FindAllSubmatch(text, -1) {
			add(string(imported[1]))
		}
		script = append(script, exportStart().ReplaceAll(importLine().ReplaceAll(text, nil), nil)...)
	}
	add(main)
	return append(script, "})();\n"...)
}
