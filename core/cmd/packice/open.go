package main

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/deploy"
	"github.com/packice/packice/core/internal/game/intake"
)

// onDisk gives the folder that holds a file, and the file's name in it.
func onDisk(path string) (fs.FS, string) {
	return opened.folder(filepath.Dir(path)), filepath.Base(path)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func input(path string) (intake.Input, error) {
	if isFolder(path) {
		absolute, err := filepath.Abs(path)
		return intake.Input{
			Name: filepath.Base(absolute), Files: opened.folder(path), ID: path, Unpack: unpacker(path),
		}, err
	}
	folder, name := onDisk(path)
	file, err := filetree.Link(name, folder, name)
	if err != nil {
		return intake.Input{}, fault.In(path, err)
	}
	return intake.Input{Files: filetree.New(file), ID: path, Unpack: unpacker(filepath.Dir(path))}, nil
}

// overlay is the flags that change a game as it is opened.
type overlay struct {
	with, without, rename []string
	asDeployed            bool
	// showsResult is true for a verb that looks at the game with the framework's mods applied.
	showsResult bool
}

func (o overlay) given() bool { return len(o.with)+len(o.without)+len(o.rename) > 0 || o.asDeployed }

// withGameFlags gives verbs the flags that change a game as it is opened.
func (c *cli) opensGame(verbs ...*cobra.Command) []*cobra.Command {
	for _, verb := range verbs {
		flags := verb.Flags()
		flags.StringArrayVar(&c.overlay.with, "with", nil,
			"try the game with this mod's `INPUT` added; may be repeated, and later mods win")
		flags.StringArrayVar(&c.overlay.without, "without", nil,
			"try the game without this `FILE`, or without the whole download of this name; may be repeated")
		flags.StringArrayVar(&c.overlay.rename, "rename", nil,
			"try the game with a file renamed, written as `OLD=NEW` or DOWNLOAD/OLD=NEW; may be repeated")
	}
	return c.withNames(verbs...)
}

// withDeployFlags is like withGameFlags, for the verbs that show a game with framework mods applied to it.
func (c *cli) seesResult(verbs ...*cobra.Command) []*cobra.Command {
	for _, verb := range verbs {
		verb.Flags().BoolVar(&c.overlay.asDeployed, "as-deployed", false,
			"show the game as Simple Mod Framework would deploy it now, instead of its current patch 300")
		verb.PreRun = func(*cobra.Command, []string) { c.overlay.showsResult = true }
	}
	return c.opensGame(verbs...)
}

func (o overlay) changes() ([]game.Change, error) {
	var changes []game.Change
	for _, source := range o.without {
		changes = append(changes, game.Change{Source: source, Off: true})
	}
	for _, typed := range o.rename {
		source, to, _ := strings.Cut(typed, "=")
		if source == "" || to == "" {
			return nil, fault.New(fault.ErrUsage, "Write it as chunk0patch10.rpkg=chunk0patch20.rpkg.",
				"--rename %q does not give an old name and a new one", typed)
		}
		changes = append(changes, game.Change{Source: source, To: to})
	}
	return changes, nil
}

// refuseWithoutGame returns an error if any of the flags was given. It is for a verb that has no game to apply them to.
func (o overlay) needsNoGame() error {
	if o.given() {
		return fault.New(fault.ErrUsage, "Give a game's folder too.",
			"--with, --without, --rename and --as-deployed need a game")
	}
	return nil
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
		opened.addGame(path)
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
	actual.Names.Labels, actual.Names.Types = c.labelled.Labels, c.labelled.Types
	actual.ModsFrom = c.modsFrom
	actual.Arrangement.AsDeployed = o.asDeployed
	g, err := actual.WhatIf(changes)
	if err == nil && o.showsResult {
		g, err = applied(ctx, g, o)
	}
	if err != nil {
		_ = actual.Close() // read-only files: nothing is lost
	}
	return g, err
}

// applyFrameworkMods applies the framework's mods, if one is being tried with --with or if --as-deployed was given.
func applied(ctx context.Context, g *game.Game, o overlay) (result *game.Game, err error) {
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
