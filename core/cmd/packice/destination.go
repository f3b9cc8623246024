package main

import (
	"os"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/envelope"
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
	cmd.Flags().BoolVar(&d.force, "force", false,
		"replace the output if it exists; inputs and the game's files are never replaced")
	return d
}

// policy says which files a verb may replace. Call it only after the inputs have been opened, because it protects the
// files that have been read so far.
func (d *destination) policy() safefile.Policy {
	return safefile.Policy{Force: d.force, Inputs: opened.From(d.path)}
}

// create writes the file.
func (d *destination) create(fill func(*os.File) error) error {
	return safefile.Write(d.path, d.policy(), fill)
}

// write sends data to the file, or without one to standard output.
func (d *destination) write(data []byte) error {
	if d.path != "" {
		return d.create(func(file *os.File) error {
			_, err := file.Write(data)
			return err
		})
	}
	if err := refuseRedirect(runtime.GOOS, data); err != nil {
		return err
	}
	_, err := stdout{}.Write(data)
	return err
}

// refuseRedirect keeps ciphertext from Windows PowerShell, which takes all output for text and saves it in another
// encoding.
func refuseRedirect(system string, data []byte) error {
	if system != "windows" {
		return nil
	}
	contents, err := envelope.Open(data)
	if err == nil && contents.Key == envelope.Plain {
		return nil
	}
	return fault.New(fault.ErrUsage, "Give a file after -o.",
		"the result is encrypted, and PowerShell would damage it in a redirect")
}
