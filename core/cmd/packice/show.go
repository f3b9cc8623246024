package main

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/loosefile"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/extracted"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/internal/query/contents"
	"github.com/packice/packice/core/internal/query/hashing"
)

func (c *cli) show() *cobra.Command {
	var from, source string
	cmd := &cobra.Command{
		Use:   "show DIR NAME | FILE",
		Short: "Show what is inside a resource",
		Example: `  packice show Runtime 0056778EFC29F027 --from chunk2
  packice show Runtime 0056778EFC29F027 --source chunk0patch10.rpkg
  packice show out/chunk0/LOCR/00962CB9FEA57C86.LOCR --names hash_list.hmla`,
		Args: cobra.RangeArgs(1, 2),
	}
	inGame := c.onGame(func(ctx context.Context, g *game.Game, args []string) error {
		opened, found, err := contents.OpenTyped(ctx, g, args[0], from, source)
		if err != nil {
			return err
		}
		return c.printOpened(opened, found)
	})
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 1 {
			return c.showFile(cmd.Context(), args[0])
		}
		if in, err := input(args[0]); err == nil && intake.IsExtracted(cmd.Context(), in) {
			return c.showExtracted(cmd.Context(), in, args[0], args[1])
		}
		return inGame(cmd, args)
	}
	addFrom(cmd, &from)
	cmd.Flags().StringVar(&source, "source", "", "show the copy in this package `FILE`, whether or not it loads")
	return cmd
}

// showFile takes its neighbours, such as an entity's other half, from the folder that it lies in.
func (c *cli) showFile(ctx context.Context, path string) error {
	if _, err := input(path); err != nil {
		return err
	}
	id, named := rrid.Parse(loosefile.ResourceName(filepath.Base(path)))
	if !named || isFolder(path) {
		return fault.In(path, fault.New(fault.ErrUsage,
			"Add the RRID or path of a resource in it, or give an extracted file such as 0056778EFC29F027.GFXI.",
			"it is not an extracted resource"))
	}
	folder, name := onDisk(path)
	resources, err := extracted.WithNeighbours(ctx, folder, name)
	if err != nil {
		return fault.In(path, err)
	}
	return c.showAmong(ctx, resources, id, path)
}

func (c *cli) showExtracted(ctx context.Context, in intake.Input, folder, name string) error {
	resources, err := extracted.Merged(ctx, in.Files)
	if err != nil {
		return fault.In(folder, err)
	}
	id, err := hashing.Identify(name, nil)
	if err != nil {
		return err
	}
	return c.showAmong(ctx, resources, id, folder)
}

// showAmong shows one of some loose resources. given is the path that they came from.
func (c *cli) showAmong(ctx context.Context, resources []unpacked.Resource, id rrid.ID, given string) error {
	if _, err := c.names(ctx); err != nil {
		return err
	}
	loose, found := contents.Loose(resources, id, nil, c.labelLists)
	if !found {
		return fault.In(given, fault.New(fault.ErrUsage, "Give the RRID of one of its files.", "it has no %s", id))
	}
	opened, err := loose.Open(ctx)
	if err != nil {
		return err
	}
	return c.printOpened(opened, true)
}

func (c *cli) printOpened(o *contents.Opened, found bool) error {
	shown := o.Show()
	return c.answer(found, shown, func(p printer) {
		if o.Source != "" {
			p.row(fmt.Sprintf("%s %s in %s", o.ID, o.Type, o.Source))
		}
		for _, line := range []string{o.Summary, shown.Note} {
			if line != "" {
				p.row(line)
			}
		}
		switch {
		case o.Kind == codec.Text:
			p.text(strings.ReplaceAll(o.Text, "\r\n", "\n"))
		case o.Outline != nil:
			printOutline(p, o.Outline)
		default:
			p.text(o.Hex)
		}
	})
}

func printOutline(p printer, outline *codec.Outline) {
	const deepest = 32
	for i, node := range outline.Nodes {
		indent := strings.Repeat("  ", min(node.Depth, deepest))
		fields := outline.Fields(i)
		if len(fields) == 1 && fields[0].Name == "" {
			p.row(indent+node.Label, fields[0].Text)
			continue
		}
		p.row(indent + node.Label)
		for _, f := range fields {
			p.row(indent+"  . "+f.Name, f.Text)
		}
	}
}
