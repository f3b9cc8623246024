package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/packice/packice/core/internal/base/safefile"
)

// destination is the -o and --force flags.
type destination struct {
	path  string
	force bool
}

func addDestination(cmd *cobra.Command, usage string) *destination {
	d := &destination{}
	cmd.Flags().StringVarP(&d.path, "output", "o", "", usage)
	cmd.Flags().BoolVar(&d.force, "force", false, "replace the output if it exists")
	return d
}

// create writes the file, unless it is one of the inputs.
func (d *destination) create(inputs []string, fill func(*os.File) error) error {
	if err := safefile.Spare(d.path, inputs...); err != nil {
		return err
	}
	return safefile.Write(d.path, d.force, fill)
}

// write sends data to the file, or without one to standard output.
func (d *destination) write(data []byte) error {
	fill := func(file *os.File) error {
		_, err := file.Write(data)
		return err
	}
	if d.path == "" {
		return fill(os.Stdout)
	}
	return safefile.Write(d.path, d.force, fill)
}
