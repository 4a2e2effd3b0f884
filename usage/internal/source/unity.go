package source

import (
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/internal/lazy"
)

// unityReference finds {fileID: 21300000, guid: ...}, which Unity may break after the comma.
var unityReference = lazy.Regexp(`^\{fileID: *(-?\d+),\s*guid: *([0-9a-f]{32})`)

// unityLink returns the link to one sprite of a sheet.
func unityLink(guid, fileID string) string { return guid + "/" + fileID }

// readUnity reads a scene, a prefab or an asset. What counts is the files that it refers to, and the strings in the fields of
// the game's own scripts. Unity's own fields start with m_, and hold such things as the names of objects.
func readUnity(f *file) error {
	offset := 0
	owner := "" // the key that list items and the value of an override belong to
	for line := range strings.Lines(f.text) {
		key, value := unityEntry(line)
		at := offset + len(strings.TrimRight(line, " \n")) - len(value)
		offset += len(line)
		if key == "propertyPath" {
			owner = value
			continue
		}
		if key != "" && (key != "value" || owner == "") {
			owner = key
		}
		switch {
		case key == "m_Script", key == "target":
		case strings.HasPrefix(value, "{fileID"):
			f.addUnityReference(at)
		case key == "m_AssetGUID" && value != "":
			f.found = append(f.found, Text{Pos: f.pos(at), Link: value})
		case isRemark(owner):
			f.add(value, at, InComment)
		case !strings.HasPrefix(owner, "m_") || owner == "m_StringArgument" || owner == "m_SubObjectName":
			f.addTo(Slot{Key: owner}, strings.Trim(value, `"'`), at, "")
		}
	}
	return nil
}

// unityEntry cuts a line into a key and a value. An item of a list may have no key.
func unityEntry(line string) (key, value string) {
	line = strings.TrimSpace(line)
	item, isItem := strings.CutPrefix(line, "- ")
	key, value, hasKey := strings.Cut(item+" ", ": ")
	if hasKey && !strings.HasPrefix(item, "{") {
		return key, strings.TrimSpace(value)
	}
	if isItem {
		return "", item
	}
	return "", ""
}

func (f *file) addUnityReference(at int) {
	const longest = 200
	if m := unityReference().FindStringSubmatch(f.text[at:min(at+longest, len(f.text))]); m != nil {
		f.found = append(f.found, Text{Pos: f.pos(at), Link: m[2]}, Text{Pos: f.pos(at), Link: unityLink(m[2], m[1])})
	}
}

// unitySprites returns the names of a sheet's sprites by their file ids, from its .meta file. Each version of Unity lists them another way.
func unitySprites(meta string) map[string]string {
	names := map[string]string{}
	var table, name, id string
	for line := range strings.Lines(meta) {
		key, value := unityEntry(line)
		_, keyErr := strconv.ParseInt(key, 10, 64)
		_, valueErr := strconv.ParseInt(value, 10, 64)
		switch {
		case value == "" && key != "first":
			table = key
		case table == "nameFileIdTable" && valueErr == nil && strings.HasPrefix(line, "      "):
			names[value] = key
		case table == "fileIDToRecycleName" && keyErr == nil:
			names[key] = value
		case table == "internalIDToNameTable" && keyErr == nil:
			id = value
		case table == "internalIDToNameTable" && key == "second":
			names[id] = value
		case key == "name":
			name = value
		case key == "internalID" && name != "":
			names[value] = name
			name = ""
		}
	}
	return names
}
