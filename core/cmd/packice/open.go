package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/workspace"
)

// onDisk gives the folder that holds a file, and the file's name in it.
func onDisk(path string) (fs.FS, string) { return os.DirFS(filepath.Dir(path)), filepath.Base(path) }

func input(path string) (workspace.Input, error) {
	info, err := os.Stat(path)
	if err != nil {
		return workspace.Input{}, fault.In(path, err)
	}
	if info.IsDir() {
		absolute, err := filepath.Abs(path)
		return workspace.Input{Name: filepath.Base(absolute), Files: os.DirFS(path)}, err
	}
	folder, name := onDisk(path)
	file, err := filetree.Link(name, folder, name)
	if err != nil {
		return workspace.Input{}, fault.In(path, err)
	}
	return workspace.Input{Files: filetree.New(file)}, nil
}

// mount opens paths as one game, and leaves its problems to the caller.
func (c *cli) mount(cmd *cobra.Command, paths ...string) (*workspace.Workspace, error) {
	var inputs []workspace.Input
	for _, path := range paths {
		in, err := input(path)
		if err != nil {
			return nil, err
		}
		inputs = append(inputs, in)
	}
	names, err := c.names(cmd.Context())
	if err != nil {
		return nil, err
	}
	w, err := workspace.Open(cmd.Context(), workspace.Options{}, inputs...)
	if err == nil {
		w.Names = names
	}
	return w, err
}

// open is mount for the verbs that need something readable: problems become warnings.
func (c *cli) open(cmd *cobra.Command, paths ...string) (*workspace.Workspace, error) {
	w, err := c.mount(cmd, paths...)
	if err != nil {
		return nil, err
	}
	if w.Empty() {
		errs := []error{w.Close()}
		for _, problem := range w.Problems {
			errs = append(errs, problem)
		}
		return nil, errors.Join(errs...)
	}
	for _, problem := range w.Problems {
		warn(problem)
	}
	for _, note := range w.Notes {
		warn(note)
	}
	return w, nil
}

// onGame is a verb's body that opens its first argument.
func (c *cli) onGame(body func(cmd *cobra.Command, w *workspace.Workspace, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		w, err := c.open(cmd, args[0])
		if err != nil {
			return err
		}
		defer w.Close()
		return body(cmd, w, args[1:])
	}
}
