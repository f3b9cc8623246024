package main

import (
	"context"
	"fmt"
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
			results, err := hashAll(cmd.Context(), paths, scheme)
			if err != nil {
				return fault.In("standard input", err)
			}
			return c.print(results, func(p printer) { printHashes(p, results) })
		},
	}
	cmd.Flags().StringVar(&game, "game", "", "hash by the rule of hitman or first-light, instead of as typed")
	cmd.Flags().StringVar(&platform, "platform", "", "the platform's tag, such as pc or ps5 (default pc with --game)")
	return cmd
}

func hashAll(ctx context.Context, paths []string, scheme *rrid.Scheme) ([]hashing.Hashed, error) {
	results := []hashing.Hashed{}
	for _, path := range paths {
		results = append(results, hashing.Hash(path, scheme))
	}
	if len(paths) > 0 {
		return results, nil
	}
	text, err := io.ReadAll(os.Stdin)
	if err != nil {
		return nil, err
	}
	err = hashing.Lines(ctx, text, hashing.Options{Scheme: scheme}, func(line hashing.Line) { results = append(results, line.Explain()) })
	return results, err
}

func printHashes(p printer, results []hashing.Hashed) {
	const mostWarnings = 10
	malformed := 0
	for i, h := range results {
		p.row(h.ID)
		if h.Mistake == nil {
			continue
		}
		malformed++
		if malformed <= mostWarnings {
			warn(fmt.Sprintf("path %d is hashed as it is, but is not a Resource ID: at byte %d, %s", i+1, h.Mistake.Offset+1, h.Mistake.Cause))
		}
	}
	if malformed > mostWarnings {
		warn(fmt.Sprintf("%d more paths are not Resource IDs", malformed-mostWarnings))
	}
}
