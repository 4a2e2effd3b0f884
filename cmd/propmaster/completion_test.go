package main

import (
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// Completers attach by name, so a command or flag that is renamed or added would otherwise lose or lack one in silence.
func TestCompletersMatchTheCommands(t *testing.T) {
	exists := map[string]bool{}
	var visit func(*cobra.Command)
	visit = func(cmd *cobra.Command) {
		name := strings.TrimPrefix(cmd.CommandPath(), "propmaster ")
		exists[name] = true
		_, arguments, _ := strings.Cut(cmd.Use, " ")
		if _, ok := completers[name]; !ok && arguments != "" && arguments != "X,Y" && !strings.HasPrefix(arguments, "[--") {
			t.Errorf("the arguments of %s have no completer", name)
		}
		cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
			exists["--"+f.Name] = true
			exists[name+" --"+f.Name] = true
			_, general := completers["--"+f.Name]
			_, own := completers[name+" --"+f.Name]
			if takes, _ := pflag.UnquoteUsage(f); !general && !own && (takes == "file" || takes == "folder" || f.Name == "format") {
				t.Errorf("%s --%s has no completer", name, f.Name)
			}
		})
		for _, sub := range cmd.Commands() {
			visit(sub)
		}
	}
	visit(new(app).rootCommand())
	for key := range completers {
		if !exists[key] {
			t.Errorf("there is a completer for %q, but no such command or flag", key)
		}
	}
}
