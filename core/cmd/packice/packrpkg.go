package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/workspace"
)

// headerFlags override what a folder says of its package.
type headerFlags struct {
	version   int
	layout    string
	deletions []string
}

func (f *headerFlags) add(cmd *cobra.Command) {
	cmd.Flags().IntVar(&f.version, "version", 0, "the package's version, 1 or 2; Hitman 2016 and 2 need 1")
	cmd.Flags().StringVar(&f.layout, "layout", "", "classic, first-light or alpha, instead of the layout that the IDs imply")
	cmd.Flags().StringSliceVar(&f.deletions, "delete", nil, "add this `ID` to the patch's deletion list; may be repeated")
}

func (f headerFlags) given() bool { return f.version != 0 || f.layout != "" || len(f.deletions) > 0 }

func (f headerFlags) apply(h *rpkg.Header) error {
	switch layout := rpkg.Layout(f.layout); layout {
	case "":
	case rpkg.Alpha:
		h.Layout, h.Version = layout, 1
	case rpkg.Classic, rpkg.FirstLight:
		h.Layout = layout
	default:
		return fault.New(fault.ErrUsage, "Choose classic, first-light or alpha.", "there is no layout called %q", f.layout)
	}
	if f.version != 0 {
		h.Version = f.version
	}
	for _, text := range f.deletions {
		var id rrid.ID
		if err := id.UnmarshalText([]byte(text)); err != nil {
			return err
		}
		if !slices.Contains(h.Deletions, id) {
			h.Deletions = append(h.Deletions, id)
		}
	}
	return nil
}

func packRPKG(ctx context.Context, folder string, out *destination, header headerFlags) (warnings []string, err error) {
	p, err := unpacked.Read(ctx, os.DirFS(folder))
	if err != nil {
		return nil, err
	}
	if err := header.apply(&p.Header); err != nil {
		return nil, err
	}
	if len(p.Resources) == 0 && len(p.Header.Deletions) == 0 && !p.Described() {
		return p.Warnings, fault.In(folder, fault.New(fault.ErrUsage, "Name each file <ID>.<TYPE>, as 'packice extract' does.", "it holds no resources"))
	}
	file := filepath.Base(out.path)
	p.NameAs(file)
	if name, known := mount.ParseName(file); known && p.Header.Patch != (name.Role == mount.Patch) {
		kind := map[bool]string{true: "patch", false: "base"}
		p.Warnings = append(p.Warnings, fmt.Sprintf("%s is named as a %s, but the folder's <package>.meta makes it a %s. Delete that file to let the name decide.",
			file, kind[!p.Header.Patch], kind[p.Header.Patch]))
	}
	inputs := make([]string, len(p.Resources))
	for i, r := range p.Resources {
		inputs[i] = filepath.Join(folder, r.File)
	}
	return p.Warnings, out.create(inputs, func(file *os.File) error {
		return withProgress("Packing", func(progress workspace.Progress) error { return p.Write(ctx, file, progress) })
	})
}
