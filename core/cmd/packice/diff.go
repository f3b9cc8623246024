package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/packice/packice/core/internal/compare"
)

func (c *cli) diff() *cobra.Command {
	var inside bool
	cmd := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Compare two packages, packs or installs by decoded content and references",
		Example: `  packice diff old/chunk0patch100.rpkg new/chunk0patch100.rpkg
  packice diff Backup/Runtime Runtime --names latest-hashes.7z
  packice diff Runtime Runtime --with mod.zip`,
		Args: cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			older, err := c.open(cmd.Context(), args[0], overlay{})
			if err != nil {
				return err
			}
			defer older.Close()
			newer, err := c.open(cmd.Context(), args[1], c.overlay)
			if err != nil {
				return err
			}
			defer newer.Close()
			progress, erase := showProgress("Comparing")
			diff, err := compare.Compare(cmd.Context(), compare.Side{Game: older}, compare.Side{Game: newer}, progress)
			if err == nil && inside {
				err = compare.LookInside(cmd.Context(), &diff, older, newer, progress)
			}
			erase()
			if err != nil {
				return err
			}
			for _, problem := range diff.Unreadable {
				warn(problem)
			}
			return c.answer(diff.Same(), diff, func(p printer) { printDiff(p, diff) })
		},
	}
	cmd.Flags().BoolVar(&inside, "inside", false, "say what changed within each resource")
	c.addModsFrom(cmd)
	return cmd
}

func printDiff(p printer, diff compare.Diff) {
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

func printDifferences(p printer, differences []compare.Difference) {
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
		for _, change := range d.Inside {
			p.row("      " + change.String())
		}
	}
}
