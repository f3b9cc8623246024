package main

import (
	"github.com/spf13/cobra"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/workspace"
)

func (c *cli) search() *cobra.Command {
	return &cobra.Command{
		Use:   "search TEXT [DIR]",
		Short: "Find resources by RRID, type or parts of a path, in a hash list or a game",
		Example: `  packice search "mainmenu temp" --names latest-hashes.7z
  packice search 0056778EFC29F027 Runtime`,
		Args: cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			found, err := c.matches(cmd, args[0], args[1:])
			if err != nil {
				return err
			}
			return c.answer(len(found.Results) > 0, found, func(p printer) { printMatches(p, found.Results) })
		},
	}
}

func (c *cli) matches(cmd *cobra.Command, text string, dirs []string) (workspace.Matches, error) {
	if len(dirs) > 0 {
		w, err := c.open(cmd, dirs...)
		if err != nil {
			return workspace.Matches{}, err
		}
		defer w.Close()
		return w.Search(cmd.Context(), text)
	}
	if c.namesFile == "" {
		return workspace.Matches{}, fault.New(fault.ErrUsage, "Give a hash list with --names, a game's folder, or both.", "there is nothing to search in")
	}
	list, err := c.names(cmd.Context())
	if err != nil {
		return workspace.Matches{}, err
	}
	return workspace.SearchList(cmd.Context(), list, text)
}

func printMatches(p printer, matches []workspace.Match) {
	if len(matches) == 0 {
		p.row("Nothing matches.")
	}
	for _, m := range matches {
		if m.Verified {
			p.row(m.ID, m.Type, m.Path)
		} else {
			p.row(m.ID, m.Type, pathOrHint("", m.Path))
		}
	}
}
