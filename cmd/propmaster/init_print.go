package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/propmaster/propmaster/cmd/internal/setup"
	"github.com/propmaster/propmaster/cmd/internal/setup/survey"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/lazy"
	"github.com/propmaster/propmaster/internal/sample"
)

const buildSteps = `  propmaster order blockout   draw stand-ins for the props
  propmaster build            merge, gate, bake, and write the reports under build/
`

var nextSteps = map[string]string{
	sample.Starter: buildSteps + "Its order, rules and world are examples. For a project of your own files alone, use init --sample empty.\n",
	sample.Felucca: "  propmaster world generate   make a world to dress\n" + buildSteps,
	sample.Empty: `  put your list of props in assets/requests/, and run propmaster status
  put folders of PNGs in assets/batches/, and run propmaster build
`,
}

func printStarted(w io.Writer, dir string, started *setup.Started) {
	if dir == "." {
		dir = "this folder"
	}
	if started.Found != nil {
		printFound(w, started)
	}
	fmt.Fprintf(w, "Wrote %s in %s. Next, there:\n", count(len(started.Files), "file"), diag.Printable(dir))
	if started.Adopted {
		printAdoptionSteps(w, started.Found)
	} else {
		fmt.Fprint(w, nextSteps[started.Sample])
	}
}

func printFound(w io.Writer, started *setup.Started) {
	found := started.Found
	var rows [][]string
	for i, list := range found.Lists {
		what := "a list of " + count(list.Props, "prop")
		if i > 0 {
			what += ", not used; to use several lists, move them to assets/requests/ and delete the setting paths"
		}
		rows = append(rows, []string{"  " + list.Path, what})
	}
	for _, folder := range found.Sprites {
		rows = append(rows, []string{"  " + folder.Path + "/", count(folder.Files, "picture")})
	}
	for _, folder := range found.Maps {
		rows = append(rows, []string{"  " + folder.Path + "/", count(folder.Files, "map")})
	}
	fmt.Fprintln(w, "Found:")
	printColumns(w, rows)
	if started.Adopted {
		fmt.Fprintln(w, "\nThese settings are proposed in propmaster.yaml. Please check them.")
	} else {
		fmt.Fprintln(w, "\nThese settings are proposed in propmaster.yaml. Remove the # before each one that you want.")
	}
	for line := range strings.Lines(found.Settings(!started.Adopted)) {
		fmt.Fprintln(w, strings.TrimRight("  "+line, " \n"))
	}
	fmt.Fprintln(w)
}

func printAdoptionSteps(w io.Writer, found *survey.Found) {
	var rows [][]string
	step := func(command, purpose string) { rows = append(rows, []string{"  propmaster " + command, purpose}) }
	if len(found.Sprites) > 0 {
		step("build --keep-going", "pack your sprites into the catalog")
	}
	if len(found.Sprites) > 0 && len(found.Lists) == 0 {
		step("catalog list --as-order > assets/requests/props.md", "make a list of props from them")
	}
	if len(found.Sprites)+len(found.Lists) > 0 {
		step("status", "see what is delivered and what is missing")
	}
	if len(found.Maps) > 0 {
		var folders []string
		for _, folder := range found.Maps {
			folders = append(folders, shellPath(folder.Path))
		}
		step("world import "+strings.Join(folders, " "), "only if rules should place props on your maps")
	}
	printColumns(w, rows)
}

var plainPath = lazy.Regexp(`^[\w./][\w./-]*$`)

// shellPath writes a path as one word of a command, so that it stays text when the command is pasted into a shell.
func shellPath(name string) string {
	if plainPath().MatchString(name) {
		return name
	}
	return "'./" + strings.ReplaceAll(name, "'", `'\''`) + "'"
}
