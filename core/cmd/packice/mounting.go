package main

import (
	"context"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/idnames"
)

func (c *cli) partitions() *cobra.Command {
	return &cobra.Command{
		Use:   "partitions DIR",
		Short: "Show a Glacier game's partitions and the packages that each loads",
		Args:  cobra.ExactArgs(1),
		RunE: c.onGame(func(_ context.Context, g *game.Game, _ []string) error {
			layout, err := g.Partitions()
			if err != nil {
				return err
			}
			return c.print(layout, func(p printer) {
				p.row("ID", "NAME", "PARENT", "LEVEL", "ROOTS", "PACKAGES")
				for _, part := range layout.Partitions {
					level := "any"
					packages := strings.Join(part.Packages, " ")
					if part.PatchLevel != nil {
						level = strconv.Itoa(*part.PatchLevel)
					}
					if len(part.NotLoaded) > 0 {
						packages += " (not loaded: " + strings.Join(part.NotLoaded, " ") + ")"
					}
					p.row(part.ID, part.Name, orNone(part.Parent), level, len(part.Roots), strings.TrimSpace(packages))
				}
			})
		}),
	}
}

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
