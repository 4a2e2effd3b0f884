package tilemap

import (
	"strings"

	"github.com/propmaster/propmaster/internal/lazy"
)

// The notes of an exported object: the properties that tell a game about its static. An empty one is left out.
const (
	IDNote    = "id"
	GroupNote = "group"
	// TagsNote has the prop's tags, with commas between them.
	TagsNote = "tags"
	// DataNote is a JSON object.
	DataNote = "data"
	// ScaleNote is the factor that the bake gave the sprite. The object's size already includes it.
	ScaleNote = "scale"
	// TintNote is a colour such as #ffe0c0. No editor shows it.
	TintNote = "tint"
)

var noteNames = []string{IDNote, GroupNote, TagsNote, DataNote, ScaleNote, TintNote}

var staticID = lazy.Regexp(`^\d+_\d+_[0-9a-f]{8}$`)

// Notes returns an object's notes. An object without the id of a static has none: a designer gave it such properties.
func (o *Object) Notes() Properties {
	if !staticID().MatchString(o.Own[IDNote]) {
		return nil
	}
	notes := Properties{}
	for _, name := range noteNames {
		if value := o.Own[name]; value != "" {
			notes[name] = value
		}
	}
	return notes
}

// Kept returns the text of the object to keep, with the id that its static has now.
// A pin has another id than the static that it was made from, and so has each copy of it.
func (o NewObject) Kept(text string) string {
	old := o.Keep.Notes()[IDNote]
	now := o.Properties[IDNote]
	if old == "" || now == "" {
		return text
	}
	return strings.ReplaceAll(text, `"`+old+`"`, `"`+now+`"`)
}
