package main

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/mods"
)

func (c *cli) conflicts() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "conflicts DIR",
		Short:   "List the resources that two or more mods change, and which mod wins",
		Example: "  packice conflicts Runtime --names latest-hashes.7z",
		Args:    cobra.ExactArgs(1),
		RunE: c.onGame(func(ctx context.Context, g *game.Game, _ []string) error {
			progress, erase := showProgress("Comparing copies")
			found, err := mods.FindConflicts(ctx, g, progress)
			erase()
			if err != nil {
				return err
			}
			for _, problem := range found.Unreadable {
				warn(problem)
			}
			return c.print(found, func(p printer) { printConflicts(p, found) })
		}),
	}
	c.addModsFrom(cmd)
	return cmd
}

func printConflicts(p printer, found mods.Conflicts) {
	p.row(found.Summary)
	if len(found.Mods) > 0 {
		p.row()
		p.row("SOURCE", "WINS", "LOSES", "ALONE", "NOTE")
	}
	for _, mod := range found.Mods {
		note := mod.Summary
		if mod.WhollyOverridden {
			note = "Wholly overridden. " + note
		}
		name := mod.Source
		if mod.Mod != "" {
			name += " (" + mod.Mod + ")"
		}
		p.row(name, mod.Wins, mod.Loses, mod.Alone, note)
	}
	for _, contest := range found.Contests {
		heading := strings.TrimSpace(contest.Name + " " + contest.Path)
		if contest.Partition != "" {
			heading += " in " + contest.Partition
		}
		p.row()
		p.row(heading)
		for _, contender := range contest.Chain {
			p.row("", contender.Source, contender.State, contender.Likeness)
		}
	}
}
