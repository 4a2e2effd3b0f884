package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/propmaster/propmaster/catalog/export"
	"github.com/propmaster/propmaster/cmd/internal/complete"
	"github.com/propmaster/propmaster/cmd/internal/maps/exporter"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/sample"
	"github.com/propmaster/propmaster/reports"
	"github.com/propmaster/propmaster/usage"
)

// request is a word being completed.
type request struct {
	// Project is nil if it cannot be opened.
	*project.Project
	cmd    *cobra.Command
	before []string
	word   string
}

// completer offers names, or else files.
type completer struct {
	names func(request) []complete.Named
	files cobra.ShellCompDirective
	// extensions narrows the files.
	extensions []string
}

// completers attach to commands by name: a command's own for its arguments, "COMMAND --FLAG" for its flag, and "--FLAG"
// for that flag of any other command. Whatever is not here is offered nothing.
var completers = map[string]completer{
	"init": folders, "demo": folders,
	"order list": anyFile, "order check": anyFile, "order brief": ordered("group"), "order set": {names: settings}, "order rename": {names: oldID},
	"status": patterns, "review approve": patterns, "review retake": patterns,
	"review undo": patterns, "review history": patterns,
	"sheet export": files("xlsx", "csv"), "sheet import": files("xlsx", "csv", "tsv"),
	"catalog merge": anyFile, "catalog diff": folders,
	"catalog list": sprites, "catalog extract": sprites, "catalog remove": sprites, "catalog resolve": sprites,
	"world import": anyFile, "bake render": files("png"), "bake diff": files("bake", "previous"),

	"--project": folders, "--out": folders, "--world": {names: worlds},
	"--group": ordered("group"), "--owner": ordered("owner"), "--tag": ordered("tag"),
	"init --sample":              words(sample.Names...),
	"status --state":             {names: states},
	"status --csv":               files("csv"),
	"order brief --column":       {names: inProject(func(r request) []complete.Named { return plain(complete.OwnColumns(r.Project)) })},
	"sheet export --out":         files("xlsx", "csv"),
	"sheet import --prefer":      words("sheet", "project"),
	"catalog merge --ids":        words("stem", "path"),
	"catalog diff --picture":     files("png"),
	"catalog export --texture":   words(export.Textures()...),
	"catalog export --template":  anyFile,
	"catalog export --constants": files("ts", "cs", "gd", "go", "rs", "lua"),
	"catalog export --format":    words(export.Formats()...),
	"catalog export --sprites":   sprites,
	"usage --format":             words(append(usage.Formats(), "json")...),
	"usage --why":                ordered("id"),
	"world import --mapping":     files("yaml", "yml"),
	"bake audit --out":           files("png"),
	"bake export --format":       words(exporter.Formats()...),
	"bake export --out":          anyFile,
	"bake render --out":          files("png"),
	"bake render --overlay":      words("blocking", "sites"),
	"bake render --site":         {names: places},
}

var (
	anyFile  = completer{files: cobra.ShellCompDirectiveDefault}
	folders  = completer{files: cobra.ShellCompDirectiveFilterDirs}
	patterns = completer{names: propPatterns}
	sprites  = completer{names: inProject(func(r request) []complete.Named { return complete.Sprites(r.Project) })}
	places   = inProject(func(r request) []complete.Named {
		return complete.Places(r.Project, r.cmd.Flag("world").Value.String())
	})
	worlds = inProject(func(r request) []complete.Named {
		names, _ := r.WorldNames()
		return plain(names)
	})
)

func files(extensions ...string) completer {
	return completer{files: cobra.ShellCompDirectiveFilterFileExt, extensions: extensions}
}

func words(list ...string) completer {
	return completer{names: func(request) []complete.Named { return plain(list) }}
}

func ordered(of string) completer {
	return completer{names: inProject(func(r request) []complete.Named { return complete.Props(r.Project, of) })}
}

func inProject(list func(request) []complete.Named) func(request) []complete.Named {
	return func(r request) []complete.Named {
		if r.Project == nil {
			return nil
		}
		return list(r)
	}
}

func plain[T ~string](list []T) (names []complete.Named) {
	for _, name := range list {
		names = append(names, complete.Named{Name: string(name)})
	}
	return names
}

func affixed(prefix string, names []complete.Named, suffix string) []complete.Named {
	for i := range names {
		names[i].Name = prefix + names[i].Name + suffix
	}
	return names
}

func states(request) []complete.Named { return plain(append(reports.States(), "done", "open")) }

func propPatterns(r request) []complete.Named {
	selectors := []string{"group", "owner", "tag"}
	if selector, _, ok := strings.Cut(r.word, ":"); ok && slices.Contains(selectors, selector) {
		return affixed(selector+":", ordered(selector).names(r), "")
	}
	return append(ordered("id").names(r), affixed("", plain(selectors), ":")...)
}

func oldID(r request) []complete.Named {
	if len(r.before) > 0 {
		return nil
	}
	return ordered("id").names(r)
}

// settings completes `order set`: patterns, then keys, and the values of keys that have few.
func settings(r request) (names []complete.Named) {
	if key, _, ok := strings.Cut(r.word, "="); ok {
		values := map[string]completer{
			"group": ordered("group"), "owner": ordered("owner"), "tags": ordered("tag"), "blocks": words("no", "yes", "edge"),
			"on": words("land", "water", "rock", "wall", "deck"), "status": words("ordered", "in_progress", "on_hold", "cut"),
		}
		if list := values[key].names; list != nil {
			return affixed(key+"=", list(r), "")
		}
		return nil
	}
	if !slices.ContainsFunc(r.before, func(arg string) bool { return strings.Contains(arg, "=") }) {
		names = propPatterns(r)
	}
	if len(r.before) > 0 && r.Project != nil {
		names = append(names, affixed("", complete.Fields(r.Project), "=")...)
	}
	return names
}

// addCompletion gives every command, and every flag that takes a value, its completer.
func (a *app) addCompletion(cmd *cobra.Command) {
	name := strings.TrimPrefix(cmd.CommandPath(), "propmaster ")
	cmd.ValidArgsFunction = cobra.NoFileCompletions
	if !cmd.HasParent() {
		// The shell reads what is printed, even with --json on the line.
		cmd.PersistentPostRun = func(ran *cobra.Command, _ []string) { a.printed = a.printed || ran.Name() == cobra.ShellCompRequestCmd }
	} else if c, ok := completers[name]; ok {
		cmd.ValidArgsFunction = a.completing(c)
	}
	cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
		complete := cobra.NoFileCompletions
		for _, key := range []string{"--" + f.Name, name + " --" + f.Name} {
			if c, ok := completers[key]; ok {
				complete = a.completing(c)
			}
		}
		_ = cmd.RegisterFlagCompletionFunc(f.Name, complete) // it fails only for a flag that has its own already
	})
	for _, sub := range cmd.Commands() {
		a.addCompletion(sub)
	}
}

func (a *app) completing(c completer) cobra.CompletionFunc {
	return func(cmd *cobra.Command, before []string, word string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if c.names == nil {
			return c.extensions, c.files
		}
		r := request{cmd: cmd, before: before, word: word}
		if p, err := project.Open(a.dir); err == nil {
			r.Project = p
		}
		return offer(c.names(r), word)
	}
}

// offer leaves out any name that a shell might expand or run, if it were careless with quotes.
func offer(names []complete.Named, word string) (offers []cobra.Completion, directive cobra.ShellCompDirective) {
	directive = cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
	slices.SortStableFunc(names, func(a, b complete.Named) int { return strings.Compare(a.Name, b.Name) })
	for _, n := range slices.CompactFunc(names, func(a, b complete.Named) bool { return a.Name == b.Name }) {
		if n.Name == "" || !strings.HasPrefix(n.Name, word) || n.Name != diag.Printable(n.Name) || strings.ContainsAny(n.Name, "$`\\<>|;!") {
			continue
		}
		offers = append(offers, strings.TrimSpace(n.Name+"\t"+diag.Printable(n.About)))
		if !strings.HasSuffix(n.Name, ":") && !strings.HasSuffix(n.Name, "=") {
			directive = cobra.ShellCompDirectiveNoFileComp
		}
	}
	return offers, directive
}
