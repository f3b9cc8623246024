package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/packice/packice/core/workspace"
)

func (c *cli) conflicts() *cobra.Command {
	var modsFrom int
	cmd := &cobra.Command{
		Use:     "conflicts DIR",
		Short:   "List what two or more mods supply, and which mod wins",
		Example: "  packice conflicts Runtime --names latest-hashes.7z",
		Args:    cobra.ExactArgs(1),
		RunE: c.onGame(func(cmd *cobra.Command, w *workspace.Workspace, _ []string) error {
			w.ModsFrom = modsFrom
			progress, erase := showProgress("Comparing copies")
			found, err := w.Conflicts(cmd.Context(), progress)
			if erase(); err != nil {
				return err
			}
			for _, problem := range found.Unreadable {
				warn(problem)
			}
			return c.print(found, func(p printer) { printConflicts(p, found) })
		}),
	}
	addModsFrom(cmd, &modsFrom)
	return cmd
}

func printConflicts(p printer, found workspace.Conflicts) {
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
		p.row(mod.Source, mod.Wins, mod.Loses, mod.Alone, note)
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
