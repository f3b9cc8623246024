package main

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/packice/packice/core/c4/pak"
	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/parallel"
)

type packageListing struct {
	Format    string           `json:"format"`
	Version   int              `json:"version"`
	Layout    rpkg.Layout      `json:"layout"`
	Patch     bool             `json:"patch"`
	Deletions []rrid.ID        `json:"deletions"`
	Resources []listedResource `json:"resources"`
}

type listedResource struct {
	ID         rrid.ID           `json:"id"`
	Path       string            `json:"path,omitempty"`
	Type       string            `json:"type"`
	Size       uint32            `json:"size"`
	Compressed bool              `json:"compressed"`
	Scrambled  bool              `json:"scrambled"`
	References []listedReference `json:"references"`
	SHA256     string            `json:"sha256,omitempty"`
}

type listedReference struct {
	ID   rrid.ID `json:"id"`
	Flag string  `json:"flag"`
	Path string  `json:"path,omitempty"`
}

type packListing struct {
	Format    string           `json:"format"`
	Resources []packedResource `json:"resources"`
}

type packedResource struct {
	Name string `json:"name"`
	Type string `json:"type"`
	Size int64  `json:"size"`
}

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
	if in, err := input(path); err == nil && in.Name != "" {
		return fault.New(fault.ErrUsage, "Give one .rpkg or .pak, or use 'packice partitions' for a game's folder.", "it is a folder")
	}
	folder, name := onDisk(path)
	head, err := filetree.Head(folder, name, 16)
	if err != nil {
		return err
	}
	file, size, err := filetree.OpenAt(folder, name)
	if err != nil {
		return err
	}
	defer file.Close()
	if pak.Sniff(head) || !rpkg.Sniff(head) && strings.EqualFold(filepath.Ext(name), ".pak") {
		return c.listPack(file, size)
	}
	reader, err := rpkg.NewReader(file, size)
	if err != nil {
		return err
	}
	if reader.TableSizesWrong {
		warn(name + ": the header misstates the size of its tables, which were read by count instead")
	}
	return c.listPackage(ctx, reader, digests)
}

func (c *cli) listPack(file io.ReaderAt, size int64) error {
	reader, err := pak.NewReader(file, size)
	if err != nil {
		return err
	}
	listing := packListing{Format: "c4-pak", Resources: []packedResource{}}
	for _, e := range reader.Entries {
		listing.Resources = append(listing.Resources, packedResource{e.Name, e.Type, e.Size})
	}
	return c.print(listing, func(p printer) {
		p.row("NAME", "TYPE", "SIZE")
		for _, r := range listing.Resources {
			p.row(r.Name, r.Type, r.Size)
		}
	})
}

func (c *cli) listPackage(ctx context.Context, reader *rpkg.Reader, digests bool) error {
	names, err := c.names(ctx)
	if err != nil {
		return err
	}
	listing := packageListing{
		Format: "rpkg", Version: reader.Version, Layout: reader.Layout, Patch: reader.Patch,
		Deletions: append([]rrid.ID{}, reader.Deletions...), Resources: make([]listedResource, reader.Len()),
	}
	err = parallel.Each(ctx, reader.Len(), nil, func(i int) (err error) {
		e := reader.Entry(i)
		r := listedResource{ID: e.ID, Type: e.Type.String(), Size: e.Size, Compressed: e.Compressed(), Scrambled: e.Scrambled, References: []listedReference{}}
		r.Path = names.Path(e.ID)
		for ref := range e.References.All() {
			r.References = append(r.References, listedReference{ref.ID, fmt.Sprintf("%02X", ref.Flag), names.Path(ref.ID)})
		}
		if digests {
			r.SHA256, err = digest(reader, e)
		}
		listing.Resources[i] = r
		return err
	})
	if err != nil {
		return err
	}
	return c.print(listing, func(p printer) { listing.print(p, names) })
}

func digest(reader *rpkg.Reader, e rpkg.Entry) (string, error) {
	data, err := reader.Open(e)
	if err != nil {
		return "", err
	}
	sum := sha256.New()
	_, err = io.Copy(sum, data)
	return hex.EncodeToString(sum.Sum(nil)), err
}

func (l packageListing) print(p printer, names *hashlist.List) {
	kind := "base"
	if l.Patch {
		kind = "patch"
	}
	p.row(fmt.Sprintf("Version %d %s, %s layout. Resources: %d. Deletions: %d.", l.Version, kind, l.Layout, len(l.Resources), len(l.Deletions)))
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
