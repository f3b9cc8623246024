package main

import (
	"os"
	"path/filepath"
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
	if d.path != "" {
		return safefile.Write(d.path, d.force, func(file *os.File) error {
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

// refuseRedirect keeps ciphertext from Windows PowerShell, which takes all output for text and saves it in another encoding.
func refuseRedirect(system string, data []byte) error {
	if system != "windows" {
		return nil
	}
	contents, err := envelope.Open(data)
	if err == nil && contents.Key == envelope.Plain {
		return nil
	}
	return fault.New(fault.ErrUsage, "Give a file after -o.", "the result is encrypted, and PowerShell would damage it in a redirect")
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
