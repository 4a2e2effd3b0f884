package source

import "strings"

// readGameMaker reads the .yy file of an object, a room or the like. The file of a sprite only describes it.
func readGameMaker(f *file) error {
	root := parseTree(f)
	if root.get("resourceType").value() == "GMSprite" || root.get("modelName").value() == "GMSprite" {
		return Listing
	}
	root.walk(func(n *node) {
		if strings.HasPrefix(n.get("path").value(), "sprites/") {
			f.addStrings(n.get("name"), n.key, "")
		} else if n.key == "value" && n.kind == literal { // that of an object's variable
			f.add(strings.Trim(n.text, `"`), n.start, "")
		}
	})
	return nil
}
