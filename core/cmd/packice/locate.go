package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/packice/packice/core/internal/game"
)

func (c *cli) locate() *cobra.Command {
	return &cobra.Command{
		Use:     "locate DIR LEVEL",
		Short:   "Find the partition that a level loads from",
		Example: "  packice locate Runtime assembly:/scenes/harbour.entity",
		Args:    cobra.ExactArgs(2),
		RunE: c.onGame(func(_ context.Context, g *game.Game, args []string) error {
			found, err := g.Locate(args[0])
			if err != nil {
				return err
			}
			return c.answer(found.Partition != nil, found, func(p printer) { p.row(found.Summary) })
		}),
	}
}
