package main

import (
	"cmp"
	"context"
	"io"
	"iter"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/packice/packice/core/internal/base/jsonout"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/compare"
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
			older, err := c.open(cmd.Context(), args[0], overlay{showsResult: true})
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
			erase()
			if err != nil {
				return err
			}
			if !inside {
				return c.printDiff(cmd.Context(), &diff, slices.Values(diff.Details))
			}
			return c.printDiffInside(cmd.Context(), &diff, older, newer)
		},
	}
	cmd.Flags().BoolVar(&inside, "inside", false, "say what changed within each resource")
	c.addModsFrom(cmd)
	return cmd
}

func (c *cli) printDiffInside(ctx context.Context, diff *compare.Diff, older, newer *game.Game) error {
	if err := older.NeedUnconcealed(); err != nil {
		return err
	}
	// The changes are printed as they are found. On a terminal they show the progress, and a bar would garble them.
	if term.IsTerminal(int(os.Stdout.Fd())) {
		return c.printDiff(ctx, diff, compare.LookInside(ctx, diff, older, newer, nil))
	}
	return withProgress("Looking inside", func(progress game.Progress) error {
		return c.printDiff(ctx, diff, compare.LookInside(ctx, diff, older, newer, progress))
	})
}

// printDiff prints details in place of the comparison's own, one at a time.
func (c *cli) printDiff(ctx context.Context, diff *compare.Diff, details iter.Seq[compare.Difference]) error {
	// A cancelled run leaves its JSON unfinished, so that no program takes a part for the whole.
	withoutDetails := func() (any, error) {
		rest := *diff
		rest.Details = []compare.Difference{}
		return rest, ctx.Err()
	}
	asJSON := func(out io.Writer) error { return jsonout.WriteWithList(out, withoutDetails, "details", details) }
	err := c.answer(diff.Same(), streamedJSON(asJSON), func(p printer) {
		p.row(diff.Summary)
		for _, mod := range diff.Affected {
			p.row()
			switch {
			case mod.Stopped != "":
				p.row(mod.Source + ": " + mod.Stopped)
			case mod.Mod == "":
				p.row(mod.Source + " overrides these resources, which the update changed:")
			default:
				p.row(mod.Source + " edits these resources, which the update changed:")
			}
			printDifferences(p, slices.Values(mod.Resources))
		}
		if len(diff.Affected) > 0 && len(diff.Details) > 0 {
			p.row()
			p.row("What loads differently:")
		}
		printDifferences(p, details)
	})
	for _, problem := range diff.Unreadable {
		warn(problem)
	}
	return cmp.Or(ctx.Err(), err)
}

func printDifferences(p printer, differences iter.Seq[compare.Difference]) {
	for d := range differences {
		change := d.Change
		if d.In != nil {
			change += " (" + strings.Join(d.In, ", ") + ")"
		}
		if d.Partition == "" {
			p.row("", change, d.Name, d.Path)
		} else {
			p.row("", change, d.Name, d.Partition, d.Path)
		}
		if d.Note != "" {
			p.row("      " + d.Note)
		}
		for _, change := range d.Inside {
			p.row("      " + change.String())
		}
	}
}
