package main

import (
	"cmp"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// version is set by the linker in a release. Any other build goes by what Go knew of its module or its commit.
var version string

func init() { registered = append(registered, (*app).addVersionFlag) }

func (a *app) addVersionFlag(root *cobra.Command) {
	asked := root.Flags().Bool("version", false, "print the version")
	otherwise := root.RunE
	root.RunE = func(cmd *cobra.Command, args []string) error {
		if !*asked {
			return otherwise(cmd, args)
		}
		name := version
		if info, ok := debug.ReadBuildInfo(); ok {
			name = cmp.Or(name, info.Main.Version)
		}
		name = cmp.Or(name, "(devel)")
		return a.print(map[string]string{"version": name, "go": runtime.Version(), "os": runtime.GOOS, "arch": runtime.GOARCH},
			func(w io.Writer) { fmt.Fprintln(w, "propmaster", name) })
	}
}
