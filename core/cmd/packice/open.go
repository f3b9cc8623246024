package main

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/internal/format/unarchive/childprocess"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/deploy"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/internal/write/protected"
)

// opened records what this run reads. Every input is opened through it, so no verb has to list its own inputs.
var opened protected.Inputs

// onDisk gives the folder that holds a file, and the file's name in it.
func onDisk(path string) (fs.FS, string) {
	return opened.Folder(filepath.Dir(path)), filepath.Base(path)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func input(path string) (intake.Input, error) {
	if isFolder(path) {
		absolute, err := filepath.Abs(path)
		return intake.Input{
			Name: filepath.Base(absolute), Files: opened.Folder(path), ID: path, Unpack: unpacker(path),
		}, err
	}
	folder, name := onDisk(path)
	file, err := filetree.Link(name, folder, name)
	if err != nil {
		return intake.Input{}, fault.In(path, err)
	}
	return intake.Input{Files: filetree.New(file), ID: path, Unpack: unpacker(filepath.Dir(path))}, nil
}

// unpacker returns a function that opens the 7z and RAR archives in a folder, with a progress bar.
func unpacker(folder string) func(context.Context, string) (fs.FS, error) {
	return func(ctx context.Context, name string) (fs.FS, error) {
		progress, erase := showProgress("Unpacking " + printable(filepath.Base(name)))
		defer erase()
		return childprocess.Open(ctx, filepath.Join(folder, name), progress)
	}
}

// mount opens a path with an overlay, and leaves its problems to the caller.
func (c *cli) mount(ctx context.Context, path string, o overlay) (*game.Game, error) {
	changes, err := o.changes()
	if err != nil {
		return nil, err
	}
	var inputs []intake.Input
	for _, path := range append([]string{path}, o.with...) {
		in, err := input(path)
		if err != nil {
			return nil, err
		}
		inputs = append(inputs, in)
		opened.AddGame(path)
	}
	list, err := c.names(ctx)
	if err != nil {
		return nil, err
	}
	actual, listNotes, err := game.Open(ctx, game.Options{}, inputs...)
	if err != nil {
		return nil, err
	}
	warnAll(actual.Folder.Notes)
	if list == nil {
		for _, note := range listNotes {
			warn(note + " Give it after --names to see paths.")
		}
	}
	actual.Names.List = list
	actual.Names.Labels, actual.Names.Types = c.labelLists.Labels, c.labelLists.Types
	actual.ModsFrom = c.modsFrom
	actual.Arrangement.AsDeployed = o.asDeployed
	g, err := actual.WhatIf(changes)
	if err == nil && o.showsResult {
		g, err = applyFrameworkMods(ctx, g, o)
	}
	if err != nil {
		_ = actual.Close() // read-only files: nothing is lost
	}
	return g, err
}

// applyFrameworkMods applies the framework's mods, if one is being tried with --with or if --as-deployed was given.
func applyFrameworkMods(ctx context.Context, g *game.Game, o overlay) (result *game.Game, err error) {
	if o.asDeployed && !g.HasFramework() {
		return nil, fault.New(fault.ErrUsage, "Give the game's whole folder, with Simple Mod Framework in it.",
			"--as-deployed needs Simple Mod Framework, which is not in this folder")
	}
	err = withProgress("Applying mods", func(progress game.Progress) (err error) {
		result, err = deploy.Apply(ctx, g, progress)
		return err
	})
	return result, err
}

// open is like mount, but it fails if nothing could be read, and prints any other problems as warnings.
func (c *cli) open(ctx context.Context, path string, o overlay) (*game.Game, error) {
	g, err := c.mount(ctx, path, o)
	if err == nil {
		err = g.Real().NeedReadable()
	}
	if err != nil {
		return nil, err
	}
	for _, problem := range g.Problems {
		warn(problem)
	}
	warnAll(deploy.Warnings(ctx, g))
	return g, nil
}

// onGame returns a verb's RunE, which opens the first argument as a game and passes the rest to body.
func (c *cli) onGame(body func(ctx context.Context, g *game.Game, args []string) error) func(*cobra.Command,
	[]string) error {
	return func(cmd *cobra.Command, args []string) error {
		g, err := c.open(cmd.Context(), args[0], c.overlay)
		if err != nil {
			return err
		}
		defer g.Close()
		return body(cmd.Context(), g, args[1:])
	}
}
