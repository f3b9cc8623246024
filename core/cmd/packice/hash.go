package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/savedtext"
	"github.com/packice/packice/core/workspace"
)

func (c *cli) hash() *cobra.Command {
	var game, platform string
	cmd := &cobra.Command{
		Use:   "hash [PATH...]",
		Short: "Print the RRID of each path, or of each line of standard input",
		Example: `  packice hash "[assembly:/images/sprites/player.jpg].pc_jpeg"
  packice hash --game first-light < paths.txt`,
		RunE: func(_ *cobra.Command, paths []string) error {
			var scheme *rrid.Scheme
			if game != "" || platform != "" {
				chosen, err := rrid.NewScheme(game, platform)
				if err != nil {
					return err
				}
				scheme = &chosen
			}
			if len(paths) == 0 {
				text, err := io.ReadAll(os.Stdin)
				if err != nil {
					return fault.In("standard input", err)
				}
				paths = filledLines(text)
			}
			results := make([]workspace.Hashed, len(paths))
			for i, path := range paths {
				results[i] = workspace.Hash(path, scheme)
			}
			return c.print(results, func(p printer) { printHashes(p, results) })
		},
	}
	cmd.Flags().StringVar(&game, "game", "", "hash by the rule of hitman or first-light, instead of as typed")
	cmd.Flags().StringVar(&platform, "platform", "", "the platform's tag, such as pc or ps5 (default pc with --game)")
	return cmd
}

func filledLines(text []byte) []string {
	var lines []string
	for line := range strings.SplitSeq(savedtext.Decode(text), "\n") {
		if strings.TrimSpace(line) != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

func printHashes(p printer, results []workspace.Hashed) {
	const mostWarnings = 10
	malformed := 0
	for i, h := range results {
		if p.row(h.ID); h.Mistake != nil {
			if malformed++; malformed <= mostWarnings {
				warn(fmt.Sprintf("path %d is hashed as it is, but is not a Resource ID: at byte %d, %s", i+1, h.Mistake.Offset+1, h.Mistake.Cause))
			}
		}
	}
	if malformed > mostWarnings {
		warn(fmt.Sprintf("%d more paths are not Resource IDs", malformed-mostWarnings))
	}
}
