package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/hashlist/listfile"
)

// withNames gives verbs the --names flag.
func (c *cli) withNames(verbs ...*cobra.Command) []*cobra.Command {
	for _, verb := range verbs {
		verb.Flags().StringVar(&c.namesFile, "names", "", "take paths from this hash `LIST`: .txt, .gz, .7z, .zip or .sml")
	}
	return verbs
}

// names reads the list that --names gave. Without one it is nil, which is an empty list.
func (c *cli) names(ctx context.Context) (*hashlist.List, error) {
	if c.namesFile == "" || c.hashList != nil {
		return c.hashList, nil
	}
	if isFolder(c.namesFile) {
		return nil, fault.In(c.namesFile, fault.New(fault.ErrUsage, "Give the hash list inside it.", "it is a folder"))
	}
	file, size, err := filetree.OpenAt(onDisk(c.namesFile))
	if err != nil {
		return nil, fault.In(c.namesFile, err)
	}
	defer file.Close()
	c.hashList, err = listfile.Read(ctx, file, size)
	if err != nil {
		return nil, fault.In(c.namesFile, err)
	}
	return c.hashList, nil
}

// namesAlone is names for a verb that was given no game, and so cannot do without.
func (c *cli) namesAlone(ctx context.Context, lacking string) (*hashlist.List, error) {
	if c.namesFile == "" {
		return nil, fault.New(fault.ErrUsage, "Give a hash list with --names, a game's folder, or both.", "%s", lacking)
	}
	if err := c.overlay.needsNoGame(); err != nil {
		return nil, err
	}
	return c.names(ctx)
}
