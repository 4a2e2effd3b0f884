package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/propmaster/propmaster/internal/diag"
)

func (a *app) rootCommand() *cobra.Command {
	root := group("propmaster", "The order and catalog manager for a game's sprite props")
	root.Long = `Propmaster follows a prop from the order to its place in the world:

  order     the list of props that you have asked for
  batch     one delivery of sprites from a modeller
  catalog   all the delivered sprites, packed for your engine
  gate      the check that the game uses every ordered prop
  bake      a map with the props placed on it by rules

The exit code is 0 if all went well, 1 if a check found faults or a change was refused,
and 2 if the command could not run.`
	root.Example = `  propmaster init my-props
  propmaster -C my-props build`
	root.SilenceErrors = true
	root.SilenceUsage = true
	root.PersistentFlags().StringVarP(&a.dir, "project", "C", "", "the project's `folder` (default: the nearest with a propmaster.yaml)")
	root.PersistentFlags().BoolVar(&a.json, "json", false, "print the result and diagnostics as JSON")
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	for _, add := range registered {
		add(a, root)
	}
	a.addCompletion(root)
	explainArguments(root)
	return root
}

// explainArguments replaces cobra's "accepts 1 arg(s)" with what the command takes.
func explainArguments(cmd *cobra.Command) {
	if check := cmd.Args; check != nil && !cmd.HasSubCommands() {
		cmd.Args = func(cmd *cobra.Command, args []string) error {
			if check(cmd, args) == nil {
				return nil
			}
			return fmt.Errorf("expected %s, and got %s; see %s --help", strings.TrimSuffix(cmd.UseLine(), " [flags]"), count(len(args), "argument"), cmd.CommandPath())
		}
	}
	for _, sub := range cmd.Commands() {
		explainArguments(sub)
	}
}

// registered holds what each command's file adds to the tree.
var registered []func(*app, *cobra.Command)

// groups are the commands that only gather others, with their summaries.
var groups = map[string]string{
	"order":   "Read, check and edit the order",
	"catalog": "Pack delivered sprites into the catalog, check it, and export atlases",
	"sheet":   "Write the tracking workbook, and import the edits made in it",
	"review":  "Approve delivered props, or send them back",
	"world":   "Import or generate a map for rules to place props on",
}

// register adds a command under one of the groups, or at the top if the group is "".
// Each command's file calls it from init.
func register(parent string, command func(*app) *cobra.Command) {
	registered = append(registered, func(a *app, root *cobra.Command) {
		under(root, parent).AddCommand(command(a))
	})
}

func under(root *cobra.Command, name string) *cobra.Command {
	if name == "" {
		return root
	}
	for _, cmd := range root.Commands() {
		if cmd.Name() == name {
			return cmd
		}
	}
	cmd := group(name, groups[name])
	root.AddCommand(cmd)
	return cmd
}

func group(name, summary string) *cobra.Command {
	return &cobra.Command{
		Use: name, Short: summary, Args: onlySubcommands,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
}

// onlySubcommands refuses a misspelt subcommand, which cobra would answer with help and exit 0.
func onlySubcommands(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	var names []string
	for _, sub := range cmd.Commands() {
		names = append(names, sub.Name())
	}
	var diags diag.List
	diags.Errorf(diag.Pos{}, "%s has no command %q", cmd.CommandPath(), args[0]).Suggest(args[0], names)
	return diags
}

// errFaults ends a command with exit code 1: a check found faults, or a change was refused for what it holds.
// The command has reported them already. Any other error gives exit code 2.
var errFaults = errors.New("faults found")

// forceFlag adds --force to a command that writes some output.
func forceFlag(cmd *cobra.Command, output string) *bool {
	return cmd.Flags().Bool("force", false, "replace "+output+" even if someone else wrote or edited it")
}
