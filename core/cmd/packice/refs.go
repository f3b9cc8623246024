package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/idnames"
)

func (c *cli) refs() *cobra.Command {
	var from string
	var recursive bool
	cmd := &cobra.Command{
		Use:     "refs DIR NAME",
		Short:   "List what a resource uses, and what uses it",
		Example: "  packice refs Runtime 0056778EFC29F027 --recursive --names latest-hashes.7z",
		Args:    cobra.ExactArgs(2),
		RunE: c.onGame(func(ctx context.Context, g *game.Game, args []string) error {
			refs, err := g.Refs(ctx, args[0], from, recursive)
			if err != nil {
				return err
			}
			return c.answer(refs.Found || len(refs.UsedBy) > 0, refs, func(p printer) { printRefs(p, refs) })
		}),
	}
	addFrom(cmd, &from)
	cmd.Flags().BoolVar(&recursive, "recursive", false, "follow what it uses to any depth, and add up the size")
	return cmd
}

func printRefs(p printer, refs game.Refs) {
	p.row(strings.TrimSpace(refs.ID.String() + " " + idnames.Label(refs.Path, refs.Hint)))
	if refs.Found {
		p.row(fmt.Sprintf("It loads from %s.", refs.Source))
	} else {
		p.row("No copy of this resource loads.")
	}
	printRelated(p, "Uses", refs.Uses)
	printRelated(p, "Used by", refs.UsedBy)
	if t := refs.Total; t != nil {
		p.row(fmt.Sprintf("Total resources: %d. Bytes: %d. Partitions: %s.", t.Resources, t.Size,
			strings.Join(t.Partitions, ", ")))
	}
}

func printRelated(p printer, heading string, related []game.Related) {
	p.row(fmt.Sprintf("%s: %d", heading, len(related)))
	for _, r := range related {
		p.row("", r.ID, cmp.Or(r.Type, "-"), r.Kind, cmp.Or(r.Source, "does not load"), idnames.Label(r.Path, r.Hint))
	}
}
