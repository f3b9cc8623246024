package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/internal/query/listing"
)

func (c *cli) ls() *cobra.Command {
	var digests bool
	cmd := &cobra.Command{
		Use:   "ls FILE",
		Short: "List the resources of one .rpkg or .pak",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := c.list(cmd.Context(), args[0], digests); err != nil {
				return fault.In(args[0], err)
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&digests, "sha256", false, "decode each resource of an .rpkg and add its SHA-256")
	return cmd
}

func (c *cli) list(ctx context.Context, path string, digests bool) error {
	if isFolder(path) {
		return fault.New(fault.ErrUsage, "Give one .rpkg or .pak, or use 'packice partitions' for a game's folder.",
			"it is a folder")
	}
	folder, name := onDisk(path)
	isPack, err := intake.IsPack(folder, name)
	if err != nil {
		return err
	}
	if isPack {
		pack, err := listing.OfPack(folder, name)
		if err != nil {
			return err
		}
		return c.print(pack, func(p printer) { printPack(p, pack) })
	}
	names, err := c.names(ctx)
	if err != nil {
		return err
	}
	l, err := listing.OfPackage(ctx, folder, name, names, digests)
	if l.TableSizesWrong {
		warn(name + ": the table sizes in its header are wrong, but the package could still be read")
	}
	if err != nil {
		return err
	}
	return c.print(l, func(p printer) { printPackage(p, l, names) })
}

func printPack(p printer, pack listing.Pack) {
	p.row("NAME", "TYPE", "SIZE")
	for _, r := range pack.Resources {
		p.row(r.Name, r.Type, r.Size)
	}
}

func printPackage(p printer, l listing.Package, names *hashlist.List) {
	kind := "base"
	if l.Patch {
		kind = "patch"
	}
	p.row(fmt.Sprintf("Version %d %s, %s layout. Resources: %d. Deletions: %d.", l.Version, kind, l.Layout,
		len(l.Resources), len(l.Deletions)))
	if len(l.Resources) > 0 {
		p.row("ID", "TYPE", "SIZE", "REFERENCES")
	}
	for _, r := range l.Resources {
		p.row(r.ID, r.Type, r.Size, len(r.References), strings.TrimSpace(r.SHA256+" "+r.Path))
	}
	for _, id := range l.Deletions {
		p.row(strings.TrimSpace("deletes " + id.String() + " " + names.Path(id)))
	}
}
