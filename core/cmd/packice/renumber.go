package main

import (
	"os"
	"path/filepath"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/intake"
)

func (c *cli) renumber() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "renumber FILE N -o FOLDER",
		Short:   "Copy a patch under another number, changing its header and its name together",
		Example: "  packice renumber chunk0patch2.rpkg 17 -o new",
		Args:    cobra.ExactArgs(2),
	}
	out := addDestination(cmd, "the folder to write the copy into")
	cobra.CheckErr(cmd.MarkFlagRequired("output"))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		number, err := strconv.ParseUint(args[1], 10, 31)
		if err != nil {
			return fault.New(fault.ErrUsage, "Give a whole number from 1 up.", "%q is not a patch number", args[1])
		}
		if _, err := intake.IsPack(onDisk(args[0])); err != nil {
			return fault.In(args[0], err)
		}
		source, size, err := filetree.OpenAt(onDisk(args[0]))
		if err != nil {
			return fault.In(args[0], err)
		}
		defer source.Close()
		patch, err := unpacked.Renumber(source, size, filepath.Base(args[0]), int(number))
		if err != nil {
			return fault.In(args[0], err)
		}
		out.path = filepath.Join(out.path, patch.File)
		err = out.create(func(file *os.File) error {
			return withProgress("Copying", func(progress game.Progress) error {
				return patch.Write(cmd.Context(), file, progress)
			})
		})
		if err != nil {
			return err
		}
		return c.printWriteResult(writeResult{File: out.path})
	}
	return cmd
}
