package main

import (
	"github.com/spf13/cobra"

	"github.com/packice/packice/core/internal/game/idnames"
	"github.com/packice/packice/core/internal/query/rows"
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

func (c *cli) matches(cmd *cobra.Command, text string, dirs []string) (rows.Matches, error) {
	if len(dirs) > 0 {
		g, err := c.open(cmd.Context(), dirs[0], c.overlay)
		if err != nil {
			return rows.Matches{}, err
		}
		defer g.Close()
		return rows.Search(cmd.Context(), g, text)
	}
	list, err := c.namesAlone(cmd.Context(), "there is nothing to search in")
	if err != nil {
		return rows.Matches{}, err
	}
	return rows.SearchList(cmd.Context(), list, text)
}

func printMatches(p printer, matches []rows.Match) {
	if len(matches) == 0 {
		p.row("Nothing matches.")
	}
	for _, m := range matches {
		if m.Verified {
			p.row(m.ID, m.Type, m.Path)
		} else {
			p.row(m.ID, m.Type, idnames.Label("", m.Path))
		}
	}
}
