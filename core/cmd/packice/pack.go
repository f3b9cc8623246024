package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/workspace"
)

// written is what pack and renumber print.
type written struct {
	File     string   `json:"file"`
	Warnings []string `json:"warnings"`
}

func (c *cli) printWritten(file string, warnings []string) error {
	return c.print(written{file, append([]string{}, warnings...)}, func(p printer) { p.row(fmt.Sprintf("Wrote %s.", file)) })
}

func (c *cli) pack() *cobra.Command {
	var header headerFlags
	cmd := &cobra.Command{
		Use:   "pack FOLDER [-o OUT]",
		Short: "Build an .rpkg from extracted resources, or a C4 .pak from a top-level folder",
		Example: `  packice pack my-mod -o chunk0patch10.rpkg --delete 0056778EFC29F027
  packice pack Data/Demo`,
		Args: cobra.ExactArgs(1),
	}
	out := addDestination(cmd, "the .rpkg or .pak to write, instead of one beside the folder")
	header.add(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		folder := args[0]
		in, err := input(folder)
		if err != nil {
			return err
		}
		if in.Name == "" {
			return fault.In(folder, fault.New(fault.ErrUsage, "Give the folder that holds the resources.", "it is not a folder"))
		}
		if out.path == "" {
			if out.path, err = defaultOutput(cmd.Context(), folder, header.given()); err != nil {
				return fault.In(folder, err)
			}
		}
		var warnings []string
		switch extension := strings.ToLower(filepath.Ext(out.path)); {
		case extension == ".rpkg":
			warnings, err = packRPKG(cmd.Context(), folder, out, header)
		case extension != ".pak":
			err = fault.In(out.path, fault.New(fault.ErrUsage, "End it in .rpkg or .pak.", "the name does not say which format to write"))
		case header.given():
			err = fault.New(fault.ErrUsage, "Leave them out, or write an .rpkg.", "a .pak has no use for --version, --layout or --delete")
		default:
			warnings, err = packPak(cmd.Context(), folder, out)
		}
		if warnAll(warnings); err != nil {
			return err
		}
		return c.printWritten(out.path, warnings)
	}
	return cmd
}

func defaultOutput(ctx context.Context, folder string, glacier bool) (path string, err error) {
	path = filepath.Clean(folder)
	if name := filepath.Base(path); name == "." || name == ".." {
		if path, err = filepath.Abs(path); err != nil {
			return "", err
		}
	}
	if !glacier {
		glacier, err = unpacked.HoldsResources(ctx, os.DirFS(folder))
	}
	if glacier {
		return path + ".rpkg", err
	}
	return path + ".pak", err
}

func packPak(ctx context.Context, folder string, out *destination) (warnings []string, err error) {
	if isInside(out.path, folder) {
		return nil, fault.In(out.path, fault.New(fault.ErrUsage, "Put it beside the folder.", "a pack cannot lie in the folder that it is made from"))
	}
	err = out.create(nil, func(file *os.File) error {
		return withProgress("Packing", func(progress workspace.Progress) (err error) {
			warnings, err = workspace.WritePak(ctx, file, os.DirFS(folder), progress)
			return err
		})
	})
	if err != nil {
		return warnings, err
	}
	return append(warnings, workspace.PakCaveat), nil
}

// isInside sees through links, and works for a path that does not exist yet.
func isInside(path, folder string) bool {
	wanted, err := os.Stat(folder)
	if err != nil {
		return false
	}
	for path, _ = filepath.Abs(path); path != filepath.Dir(path); {
		path = filepath.Dir(path)
		if resolved, err := filepath.EvalSymlinks(path); err == nil {
			path = resolved
		}
		if info, err := os.Stat(path); err == nil && os.SameFile(info, wanted) {
			return true
		}
	}
	return false
}
