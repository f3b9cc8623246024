package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/resource"
	"github.com/packice/packice/core/internal/resource/codec"
)

func (c *cli) show() *cobra.Command {
	var from, source string
	cmd := &cobra.Command{
		Use:   "show DIR NAME",
		Short: "Show what is inside the copy of a resource that loads, or another",
		Example: `  packice show Runtime 0056778EFC29F027 --from chunk2
  packice show Runtime 0056778EFC29F027 --source chunk0patch10.rpkg`,
		Args: cobra.ExactArgs(2),
		RunE: c.onGame(func(ctx context.Context, g *game.Game, args []string) error {
			shown, found, err := resource.ShowTyped(ctx, g, args[0], from, source)
			if err != nil {
				return err
			}
			return c.answer(found, shown, func(p printer) { printShown(p, shown) })
		}),
	}
	addFrom(cmd, &from)
	cmd.Flags().StringVar(&source, "source", "", "show the copy in this package `FILE`, whether or not it loads")
	return cmd
}

func printShown(p printer, shown resource.Shown) {
	if shown.Source != "" {
		p.row(fmt.Sprintf("%s %s in %s", shown.ID, shown.Type, shown.Source))
	}
	if shown.Note != "" {
		p.row(shown.Note)
	}
	switch shown.Kind {
	case codec.Text:
		p.text(strings.ReplaceAll(shown.Text, "\r\n", "\n"))
	case codec.Bytes:
		p.text(shown.Hex)
	case codec.Image:
		p.row(fmt.Sprintf("A %s picture of %d by %d pixels.", shown.Format, shown.Width, shown.Height))
	}
}
