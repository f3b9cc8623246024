package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/hashlist/listfile"
	"github.com/packice/packice/core/internal/format/labels"
	"github.com/packice/packice/core/internal/game/intake"
)

// withNames gives verbs the --names flag.
func (c *cli) withNames(verbs ...*cobra.Command) []*cobra.Command {
	for _, verb := range verbs {
		verb.Flags().StringArrayVar(&c.namesFiles, "names", nil,
			"take names from this `LIST`: a hash list, an .hmla, a list of properties or the type table; "+
				"may be repeated")
	}
	return verbs
}

// names reads the lists that --names gave. Without any it is nil, which is an empty list.
func (c *cli) names(ctx context.Context) (*hashlist.List, error) {
	if c.labelLists.Labels != nil {
		return c.hashList, nil
	}
	c.labelLists.Labels = labels.Labels{}
	for _, path := range c.namesFiles {
		if err := c.addNames(ctx, path); err != nil {
			return nil, fault.In(path, err)
		}
	}
	return c.hashList, nil
}

func (c *cli) addNames(ctx context.Context, path string) error {
	folder, name := onDisk(path)
	if !intake.IsLabelList(folder, name) {
		list, err := readList(ctx, path)
		c.hashList = c.hashList.With(list)
		return err
	}
	return intake.ReadLabelList(folder, name, &c.labelLists)
}

func readList(ctx context.Context, path string) (*hashlist.List, error) {
	if isFolder(path) {
		return nil, fault.New(fault.ErrUsage, "Give the hash list inside it.", "it is a folder")
	}
	file, size, err := filetree.OpenAt(onDisk(path))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return listfile.Read(ctx, file, size)
}

// requireNames is like names, for a verb that was given no game and so needs a list. lacking is the error's cause if
// there is none.
func (c *cli) requireNames(ctx context.Context, lacking string) (*hashlist.List, error) {
	if len(c.namesFiles) == 0 {
		return nil, fault.New(fault.ErrUsage, "Give a hash list with --names, a game's folder, or both.", "%s", lacking)
	}
	if err := c.overlay.refuseWithoutGame(); err != nil {
		return nil, err
	}
	return c.names(ctx)
}
