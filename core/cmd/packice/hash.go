package main

import (
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/labels"
	"github.com/packice/packice/core/internal/game/idnames"
	"github.com/packice/packice/core/internal/query/hashing"
)

func (c *cli) hash() *cobra.Command {
	var game, platform, format string
	var crc bool
	cmd := &cobra.Command{
		Use:   "hash [PATH...]",
		Short: "Print the RRID of each path, or of each line of standard input, and look up each RRID",
		Example: `  packice hash "[assembly:/images/sprites/player.jpg].pc_jpeg"
  packice hash --game first-light --format list < paths.txt
  packice hash --names latest-hashes.7z -o named.csv < ids.txt
  packice hash --crc m_eidParent 113D1A0B`,
	}
	out := addDestination(cmd, "the hash list or .csv to write, instead of standard output")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		job := hashJob{paths: paths, format: chooseHashFormat(format, out.path)}
		if c.json && job.format != hashing.Pairs {
			return fault.New(fault.ErrUsage, "Give only one of them.", "--json cannot be combined with --format or -o")
		}
		if c.json && crc {
			return fault.New(fault.ErrUsage, "For a table, give --format csv.", "--json cannot be combined with --crc")
		}
		if game != "" || platform != "" {
			scheme, err := rrid.NewScheme(game, platform)
			if err != nil {
				return err
			}
			job.options.Scheme = &scheme
		}
		list, err := c.names(cmd.Context())
		if err != nil {
			return err
		}
		job.options.Names = &idnames.Names{List: list}
		if crc {
			job.options.KeyName = labels.Labels(c.labelLists.Labels).Name
		}
		switch {
		case out.path != "":
			protectStandardInput(out.path)
			return out.create(func(file *os.File) error { return job.write(cmd.Context(), file) })
		case job.format != hashing.Pairs:
			return job.write(cmd.Context(), stdout{})
		case c.json:
			return c.printHashesAsJSON(cmd.Context(), job)
		}
		return c.printHashes(cmd.Context(), job)
	}
	cmd.Flags().StringVar(&game, "game", "",
		"hash as this game does (hitman or first-light), instead of exactly as typed")
	cmd.Flags().StringVar(&platform, "platform", "", "the platform's tag, such as pc or ps5 (default pc with --game)")
	cmd.Flags().StringVar(&format, "format", "", "write this `FORMAT`: list for ID.TYPE,path lines, or csv")
	cmd.Flags().BoolVar(&crc, "crc", false, "give the CRC-32 of a property's or a string's name, and look up a CRC-32")
	return cmd
}

// chooseHashFormat goes by the output's extension where no format is named.
func chooseHashFormat(named, output string) hashing.Format {
	switch {
	case named != "" || output == "":
		return hashing.Format(strings.ToLower(named))
	case strings.EqualFold(filepath.Ext(output), ".csv"):
		return hashing.CSV
	}
	return hashing.List
}

// protectStandardInput counts the output as an input if the shell has opened that same file as standard input.
func protectStandardInput(output string) {
	in, inErr := os.Stdin.Stat()
	out, outErr := os.Stat(output)
	if inErr == nil && outErr == nil && os.SameFile(in, out) {
		opened.AddFile(output)
	}
}

// hashJob hashes the arguments or, if there are none, the lines of standard input.
type hashJob struct {
	paths   []string
	options hashing.Options
	format  hashing.Format
}

// run gives each line to add, and then prints the warnings.
func (j hashJob) run(ctx context.Context, add func(hashing.Line)) error {
	doubts := hashing.Doubts{Options: j.options, ForList: j.format == hashing.List}
	each := func(line hashing.Line) {
		doubts.Add(line)
		add(line)
	}
	if len(j.paths) > 0 {
		for i, path := range j.paths {
			hashing.OneLine(i, path, j.options, each)
		}
		warnAll(doubts.Warnings("path"))
		return nil
	}
	text, err := io.ReadAll(os.Stdin)
	if err == nil {
		err = hashing.Lines(ctx, text, j.options, each)
	}
	if err != nil {
		return fault.In("standard input", err)
	}
	warnAll(doubts.Warnings("line"))
	return nil
}

func (j hashJob) write(ctx context.Context, out io.Writer) error {
	w, err := hashing.NewWriter(out, j.format, j.options)
	if err != nil {
		return err
	}
	if err := j.run(ctx, w.Add); err != nil {
		return err
	}
	return w.Flush()
}

// hashedLine is a line as --json gives it.
type hashedLine struct {
	hashing.Hashed
	Type string `json:"type,omitempty"`
	// Lookup, Path and Hint are for a line that is an RRID.
	Lookup string `json:"lookup,omitempty"`
	Path   string `json:"path,omitempty"`
	Hint   string `json:"hint,omitempty"`
}

func (c *cli) printHashesAsJSON(ctx context.Context, job hashJob) error {
	results := []hashedLine{}
	err := job.run(ctx, func(line hashing.Line) {
		result := hashedLine{Hashed: line.Explain(), Type: job.options.TypeOf(line).String(), Lookup: line.Lookup}
		if line.Lookup != "" {
			result.Path, result.Hint = line.PathOrHint()
		}
		results = append(results, result)
	})
	if err != nil {
		return err
	}
	return c.print(results, nil)
}

// printHashes prints each line's ID and, if the line was an RRID, what is known of it.
func (c *cli) printHashes(ctx context.Context, job hashJob) error {
	var lines strings.Builder
	err := job.run(ctx, func(line hashing.Line) {
		lines.WriteString(line.Value())
		if line.Key != nil {
			lines.WriteString("  " + cmp.Or(string(line.Text), "not found"))
		} else if line.Lookup != "" {
			lines.WriteString("  " + cmp.Or(idnames.Label(line.PathOrHint()), "not found"))
		}
		lines.WriteByte('\n')
	})
	if err != nil {
		return err
	}
	return c.print(nil, func(p printer) { p.text(lines.String()) })
}
