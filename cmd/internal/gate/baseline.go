package gate

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/lazy"
	"github.com/propmaster/propmaster/internal/safefile"
)

// saveBaseline replaces the baseline. The old one has been read as a baseline, so only its comments are the user's own.
func saveBaseline(p *project.Project, text []byte) (diag.List, error) {
	name := BaselineFile(p)
	old, err := os.ReadFile(p.Abs(name))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: %s", name, diag.Cause(err))
	}
	kept, dropped := keepComments(string(old), string(text))
	var diags diag.List
	for _, comment := range dropped {
		diags.Warnf(diag.Pos{File: name}, "this comment went with its entry, which is no longer needed: %s", comment)
	}
	return diags, safefile.WriteFile(p.Abs(name), []byte(kept))
}

// commentedLine splits a line of YAML into its content and its comment. A # inside quotes starts none.
var commentedLine = lazy.Regexp(`^((?:"(?:\\.|[^"\\])*"|'[^']*'|[^\s#]#|[^#])*?)\s*(#.*)?$`)

// remarks are the comments of one line: whole lines above it, and one at its end.
type remarks struct {
	above []string
	after string
}

// eachLine gives each line of a baseline a key that does not depend on its spelling or its place. A line without content has none.
func eachLine(text string, visit func(key, content, comment string)) {
	check := ""
	for line := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		parts := commentedLine().FindStringSubmatch(strings.TrimRight(line, "\r\n"))
		if parts == nil {
			continue
		}
		content := strings.TrimSpace(parts[1])
		key := ""
		if id, isEntry := strings.CutPrefix(content, "-"); isEntry {
			key = check + ":" + strings.Trim(id, ` "'`)
		} else if content != "" {
			check, _, _ = strings.Cut(content, ":")
			key = check
		}
		visit(key, parts[1], parts[2])
	}
}

// keepComments puts the comments of an old baseline beside the same entries of a new one. It returns those whose entry is gone.
func keepComments(old, fresh string) (text string, dropped []string) {
	header, _, _ := strings.Cut(fresh, "\n")
	byKey := map[string]remarks{}
	var keys, pending []string
	eachLine(old, func(key, _, comment string) {
		if key != "" {
			keys = append(keys, key)
			byKey[key] = remarks{pending, comment}
			pending = nil
		} else if comment != "" && comment != header {
			pending = append(pending, comment)
		}
	})
	var lines []string
	eachLine(fresh, func(key, content, comment string) {
		own := byKey[key]
		delete(byKey, key)
		indent := content[:len(content)-len(strings.TrimLeft(content, " "))]
		for _, above := range own.above {
			lines = append(lines, indent+above)
		}
		comment = cmp.Or(comment, own.after)
		if content != "" && comment != "" {
			comment = " " + comment
		}
		lines = append(lines, content+comment)
	})
	for _, key := range keys {
		dropped = append(dropped, byKey[key].above...)
		if byKey[key].after != "" {
			dropped = append(dropped, byKey[key].after)
		}
	}
	return strings.Join(append(lines, pending...), "\n") + "\n", dropped
}
