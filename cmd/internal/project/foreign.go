package project

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const unityProject = "../ProjectSettings/ProjectVersion.txt"

// outputFolders has the folders that tools fill, each with the file that shows the tool to be in use. What they hold may be out of date.
var outputFolders = map[string]string{
	"Library": unityProject, "Temp": unityProject, "Logs": unityProject, "obj": unityProject, "dist": "../package.json",
}

// IsForeign reports whether a file or a folder is no part of the game whose project is at root. That is so if it is hidden,
// installed, a tool's output, or another project, such as a modeller's brief.
func IsForeign(abs string, e fs.DirEntry, root string) bool {
	switch {
	case strings.HasPrefix(e.Name(), "."), e.Name() == "node_modules":
		return true
	case !e.IsDir(), abs == root:
		return false
	}
	holds := func(name string) bool {
		info, err := os.Stat(filepath.Join(abs, name))
		return err == nil && info.Mode().IsRegular()
	}
	if sign := outputFolders[e.Name()]; sign != "" && holds(sign) {
		return true
	}
	return slices.ContainsFunc([]string{ConfigFile, "CACHEDIR.TAG", "pyvenv.cfg"}, holds)
}
