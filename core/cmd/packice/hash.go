package main

import (
	"context"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/hashing"
)

func (c *cli) hash() *cobra.Command {
	var game, platform string
	cmd := &cobra.Command{
		Use:   "hash [PATH...]",
		Short: "Print the RRID of each path, or of each line of standard input",
		Example: `  packice hash "[assembly:/images/sprites/player.jpg].pc_jpeg"
  packice hash --game first-light < paths.txt`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			var scheme *rrid.Scheme
			if game != "" || platform != "" {
				chosen, err := rrid.NewScheme(game, platform)
				if err != nil {
					return err
				}
				scheme = &chosen
			}
			results, warnings, err := hashAll(cmd.Context(), paths, scheme)
			if err != nil {
				return fault.In("standard input", err)
			}
			warnAll(warnings)
			return c.print(results, func(p printer) {
				for _, h := range results {
					p.row(h.ID)
				}
			})
		},
	}
	cmd.Flags().StringVar(&game, "game", "", "hash by the rule of hitman or first-light, instead of as typed")
	cmd.Flags().StringVar(&platform, "platform", "", "the platform's tag, such as pc or ps5 (default pc with --game)")
	return cmd
}

func hashAll(ctx context.Context, paths []string, scheme *rrid.Scheme) (results []hashing.Hashed, warnings []string, err error) {
	results = []hashing.Hashed{}
	doubts := hashing.Doubts{AsTyped: scheme == nil}
	for i, path := range paths {
		results = append(results, hashing.Hash(path, scheme))
		doubts.Add(i+1, results[i].Hashed)
	}
	if len(paths) > 0 {
		return results, doubts.Warnings("path"), nil
	}
	text, err := io.ReadAll(os.Stdin)
	if err != nil {
		return nil, nil, err
	}
	err = hashing.Lines(ctx, text, hashing.Options{Scheme: scheme}, func(line hashing.Line) {
		results = append(results, line.Explain())
		doubts.AddLine(line)
	})
	return results, doubts.Warnings("line"), err
}
