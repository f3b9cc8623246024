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
	if c.namesFile == "" {
		return nil, nil
	}
	if in, err := input(c.namesFile); err == nil && in.Name != "" {
		return nil, fault.In(c.namesFile, fault.New(fault.ErrUsage, "Give the hash list inside it.", "it is a folder"))
	}
	file, size, err := filetree.OpenAt(onDisk(c.namesFile))
	if err != nil {
		return nil, fault.In(c.namesFile, err)
	}
	defer file.Close()
	list, err := listfile.Read(ctx, file, size)
	if err != nil {
		return nil, fault.In(c.namesFile, err)
	}
	return list, nil
}

// pathOrHint marks a hint, so that it is not taken for a path.
func pathOrHint(path, hint string) string {
	if hint != "" {
		return "hint: " + hint
	}
	return path
}
