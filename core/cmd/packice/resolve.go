package main

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/idnames"
)

func (c *cli) resolve() *cobra.Command {
	var from string
	cmd := &cobra.Command{
		Use:   "resolve DIR NAME",
		Short: "Say which copy of a resource loads, and why",
		Example: `  packice resolve Runtime 0056778EFC29F027 --from chunk2
  packice resolve Data Forest/Wood`,
		Args: cobra.ExactArgs(2),
		RunE: c.onGame(func(_ context.Context, g *game.Game, args []string) error {
			r, err := g.Resolve(args[0], from)
			if err != nil {
				return err
			}
			return c.answer(r.Found, r, func(p printer) {
				p.row(strings.TrimSpace(r.Name + " " + idnames.Label(r.Path, r.Hint)))
				p.row(r.Summary)
				for _, link := range r.Chain {
					p.row("", link.Source, link.State, link.Reason)
				}
				for _, touch := range r.Mods {
					p.row("", touch.Mod, "framework", touch.Reason)
				}
			})
		}),
	}
	addFrom(cmd, &from)
	return cmd
}

func addFrom(cmd *cobra.Command, from *string) {
	cmd.Flags().StringVar(from, "from", "", "see the game from this partition (ID or name) or level")
}
