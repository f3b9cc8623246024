package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/game/idnames"
	"github.com/packice/packice/core/internal/query/inside"
	"github.com/packice/packice/core/internal/query/rows"
)

func (c *cli) search() *cobra.Command {
	var looksInside bool
	cmd := &cobra.Command{
		Use:   "search TEXT [DIR]",
		Short: "Find resources by RRID, type or parts of a path, in a hash list or a game",
		Example: `  packice search "mainmenu temp" --names latest-hashes.7z
  packice search 0056778EFC29F027 Runtime
  packice search "fiber wire" Runtime --inside`,
		Args: cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			if looksInside {
				return c.searchInside(cmd.Context(), args[0], args[1:])
			}
			found, err := c.matches(cmd, args[0], args[1:])
			if err != nil {
				return err
			}
			return c.answer(len(found.Results) > 0, found, func(p printer) { printMatches(p, found.Results) })
		},
	}
	cmd.Flags().BoolVar(&looksInside, "inside", false, "also search the game's text, JSON, repository and entities")
	return cmd
}

// searchInside prints each result as it is found, unless JSON is wanted.
func (c *cli) searchInside(ctx context.Context, text string, dirs []string) error {
	if len(dirs) == 0 {
		return fault.New(fault.ErrUsage, "Give the game's folder, or a package, after the text.",
			"there is no game to search inside")
	}
	g, err := c.open(ctx, dirs[0], c.overlay)
	if err != nil {
		return err
	}
	defer g.Close()
	progress, erase := showProgress("Searching inside")
	all, err := inside.All(ctx, g, text, progress, func(r inside.Result) error {
		if c.json {
			return nil
		}
		erase()
		return c.print(r, func(p printer) {
			printMatches(p, []rows.Match{r.Match})
			for _, place := range r.Inside {
				p.row("  " + place.Where + ": " + place.Text)
			}
		})
	})
	erase()
	if err != nil {
		return err
	}
	for _, unreadable := range all.Unreadable {
		warn(unreadable)
	}
	return c.answer(len(all.Results) > 0, all, func(p printer) {
		if len(all.Results) == 0 {
			printMatches(p, nil)
		}
	})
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
	list, err := c.requireNames(cmd.Context(), "there is nothing to search in")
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
