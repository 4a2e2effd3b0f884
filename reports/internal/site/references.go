package site

import (
	"cmp"
	"fmt"
	"html/template"
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/internal/format/table"
	"github.com/propmaster/propmaster/internal/lazy"
	"github.com/propmaster/propmaster/reports/internal/tracker"
)

// reference is a picture in the project that a prop's row names.
type reference struct {
	Name string `json:"name"`
	Href string `json:"href"`
}

var pictureName = lazy.Regexp(`(?i)[^\s,;()<>"]+\.(?:png|jpe?g|gif|webp)\b`)

// findReferences looks for each picture beside the order's file, and then from the project's folder.
func (r *Report) findReferences() map[*tracker.Item][]reference {
	found := map[*tracker.Item][]reference{}
	if r.options.Files == nil {
		return found
	}
	for _, item := range r.status.Items {
		texts := []string{item.Description, item.Notes}
		for _, column := range r.status.Order.Columns {
			texts = append(texts, item.Columns[column])
		}
		for _, name := range pictureNames(texts) {
			ref, ok := r.reference(path.Join(path.Dir(item.File), name))
			if !ok {
				ref, ok = r.reference(path.Clean(name))
			}
			if ok && !slices.Contains(found[item], ref) {
				found[item] = append(found[item], ref)
			}
		}
	}
	return found
}

// pictureNames returns what may be names of pictures. One with spaces must stand alone, or between commas.
func pictureNames(texts []string) (names []string) {
	for _, text := range texts {
		if !strings.Contains(text, ".") {
			continue
		}
		for _, part := range strings.FieldsFunc(strings.ReplaceAll(text, `\`, "/"), func(r rune) bool { return strings.ContainsRune(",;\n", r) }) {
			words := pictureName().FindAllString(part, -1)
			part = strings.TrimSpace(part)
			if len(words) > 0 && strings.HasSuffix(part, words[len(words)-1]) {
				names = append(names, part)
			}
			for _, word := range words {
				decoded, _ := url.PathUnescape(word) // a link writes a space as %20
				names = append(names, cmp.Or(decoded, word))
			}
		}
	}
	return names
}

// reference takes only a file inside the project, since the site is made to be sent on.
func (r *Report) reference(name string) (reference, bool) {
	const largest = 32 << 20
	if !fs.ValidPath(name) {
		return reference{}, false
	}
	info, err := fs.Stat(r.options.Files, name)
	if err != nil || !info.Mode().IsRegular() || info.Size() > largest {
		return reference{}, false
	}
	return reference{name, "references/" + digest(name, info.Size()) + strings.ToLower(path.Ext(name))}, true
}

func (r *Report) referenceFile(href string) []byte {
	for _, refs := range r.references() {
		if i := slices.IndexFunc(refs, func(ref reference) bool { return ref.Href == href }); i >= 0 {
			data, _ := fs.ReadFile(r.options.Files, refs[i].Name) // the page shows the name of one that has gone
			return data
		}
	}
	return nil
}

func (r *Report) addReferences(files map[string][]byte) {
	for _, refs := range r.references() {
		for _, ref := range refs {
			if files[ref.Href] != nil {
				continue
			}
			if data, err := fs.ReadFile(r.options.Files, ref.Name); err == nil {
				files[ref.Href] = data
			}
		}
	}
}

// linked escapes a text, and makes links of the web addresses in it.
func linked(text string) template.HTML {
	var b strings.Builder
	done := 0
	if strings.Contains(text, "://") {
		for _, at := range table.WebAddress().FindAllStringIndex(text, -1) {
			address := template.HTMLEscapeString(text[at[0]:at[1]])
			fmt.Fprintf(&b, `%s<a href="%s" rel="noreferrer">%[2]s</a>`, template.HTMLEscapeString(text[done:at[0]]), address)
			done = at[1]
		}
	}
	return template.HTML(b.String() + template.HTMLEscapeString(text[done:]))
}
