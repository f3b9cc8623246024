package main

import (
	"context"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/packice/packice/core/internal/game"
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
