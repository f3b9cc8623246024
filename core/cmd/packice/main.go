// Command packice explains Glacier and C4 game data from a terminal. It calls
// the same use cases as the page, and adds only flags and printing.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/internal/format/unarchive/childprocess"
	"github.com/packice/packice/core/internal/game/idnames"
)

// errNo is the answer "no": not found, errors found, files differ. It has been printed already.
var errNo = errors.New("the answer is no")

func main() { os.Exit(run()) }

func run() int {
	if childprocess.IsChild() {
		return childprocess.RunAsChild()
	}
	ctx, stop := untilSignalled()
	defer stop()
	command, err := newRoot().ExecuteContextC(ctx)
	switch known := (*fault.Error)(nil); {
	case err == nil:
		return 0
	case errors.Is(err, errNo):
		return 1
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(os.Stderr, "packice: stopped")
	case errors.As(err, &known):
		fmt.Fprintln(os.Stderr, "packice:", printable(err.Error()))
	default:
		fmt.Fprintf(os.Stderr, "packice: %v\nUsage: %s\nSee '%s --help'.\n", err, command.UseLine(),
			command.CommandPath())
	}
	return 2
}

// cli holds the flags that verbs share.
type cli struct {
	json       bool
	namesFiles []string
	// hashList is what namesFiles hold, once they are read.
	hashList *hashlist.List
	// labelLists has the names of strings and properties, and the type table.
	labelLists idnames.Names
	overlay    overlay
	modsFrom   int
}

func newRoot() *cobra.Command {
	c := &cli{}
	root := &cobra.Command{
		Use:   "packice",
		Short: "See what is in a Glacier or C4 game's data files, which copy of each resource loads, and why",
		Long: `See what is in a Glacier or C4 game's data files, which copy of each resource loads, and why.

DIR is a game's folder, its Runtime, a C4 Data folder, a mod's folder or archive, or one file.
NAME is an RRID, a Resource ID, or a C4 name.
Exit status: 0 done; 1 the answer is no; 2 bad usage or unreadable input.`,
		Version:       version(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.PersistentFlags().BoolVar(&c.json, "json", false, "print one JSON document")
	root.AddCommand(c.decrypt(), c.encrypt(), c.patchlevel(), c.renumber())
	root.AddCommand(c.withNames(c.hash(), c.ls())...)
	root.AddCommand(c.withDeployFlags(
		c.partitions(), c.locate(), c.resolve(), c.search(), c.refs(), c.show(), c.check(), c.diff(),
		c.extract(), c.text(),
	)...)
	root.AddCommand(c.withGameFlags(c.mods(), c.conflicts(), c.pack(), c.build(), c.find(), c.translate())...)
	return root
}
