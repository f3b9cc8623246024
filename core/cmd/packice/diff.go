package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/packice/packice/core/workspace"
)

func (c *cli) diff() *cobra.Command {
	var modsFrom int
	cmd := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Compare two packages, packs or installs by decoded content and references",
		Example: `  packice diff old/chunk0patch100.rpkg new/chunk0patch100.rpkg
  packice diff Backup/Runtime Runtime --names latest-hashes.7z`,
		Args: cobra.ExactArgs(2),
		RunE: c.onGame(func(cmd *cobra.Command, older *workspace.Workspace, args []string) error {
			newer, err := c.open(cmd, args[0])
			if err != nil {
				return err
			}
			defer newer.Close()
			older.ModsFrom, newer.ModsFrom = modsFrom, modsFrom
			progress, erase := showProgress("Comparing")
			diff, err := workspace.Compare(cmd.Context(), workspace.Side{Workspace: older}, workspace.Side{Workspace: newer}, progress)
			if erase(); err != nil {
				return err
			}
			for _, problem := range diff.Unreadable {
				warn(problem)
			}
			return c.answer(diff.Same(), diff, func(p printer) { printDiff(p, diff) })
		}),
	}
	addModsFrom(cmd, &modsFrom)
	return cmd
}

func printDiff(p printer, diff workspace.Diff) {
	p.row(diff.Summary)
	for _, mod := range diff.Affected {
		p.row()
		p.row(mod.Source + " overrides what the update changed:")
		printDifferences(p, mod.Resources)
	}
	if len(diff.Affected) > 0 && len(diff.Details) > 0 {
		p.row()
		p.row("What loads differently:")
	}
	printDifferences(p, diff.Details)
}

func printDifferences(p printer, differences []workspace.Difference) {
	for _, d := range differences {
		change := d.Change
		if d.In != nil {
			change += " (" + strings.Join(d.In, ", ") + ")"
		}
		if d.Partition == "" {
			p.row("", change, d.Name, d.Path)
		} else {
			p.row("", change, d.Name, d.Partition, d.Path)
		}
	}
}
