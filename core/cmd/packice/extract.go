package main

import (
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/write/extract"
	"github.com/packice/packice/core/words"
)

func (c *cli) extract() *cobra.Command {
	var choice extract.Request
	var options extract.Options
	cmd := &cobra.Command{
		Use:   "extract FILE.rpkg|DIR -o OUT",
		Short: "Write resources into a folder for each package, as RPKG Tool does",
		Example: `  packice extract chunk0patch2.rpkg -o out
  packice extract Runtime --id 0056778EFC29F027 --needs --from chunk2 -o out
  packice extract Runtime --search locr --by-path --names latest-hashes.7z -o out`,
		Args: cobra.ExactArgs(1),
	}
	out := addDestination(cmd, "the folder to write into")
	flags := cmd.Flags()
	flags.Lookup("force").Usage = "write into folders that exist, replacing only files of the same names"
	flags.StringVar(&options.SideFiles, "side-files", "meta", "the `KIND` of side file: meta, json or none")
	flags.BoolVar(&options.ByPath, "by-path", false, "name files after the paths that --names gives")
	flags.BoolVar(&options.Convert, "convert", false,
		"convert to files that other programs open: PNG, glTF, JSON, and .wem with .ogg or .wav")
	flags.StringArrayVar(&choice.Packages, "package", nil, "extract only from this package `FILE`; may be repeated")
	flags.StringVar(&choice.Search, "search", "", "extract only the resources that match `TEXT`")
	flags.StringArrayVar(&choice.Names, "id", nil, "extract only the resource with this `NAME`; may be repeated")
	flags.BoolVar(&choice.Needs, "needs", false, "with --id, also extract every resource that it refers to")
	flags.StringVar(&choice.From, "from", "", "extract only the copies that this `PARTITION` or level loads")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		g, err := c.open(cmd.Context(), args[0], c.overlay)
		if err != nil {
			return err
		}
		defer g.Close()
		chosen, err := extract.ChooseTyped(cmd.Context(), g, choice)
		switch {
		case err != nil:
			return fault.In(args[0], err)
		case out.path == "":
			// Checked only now, so that asking to unpack a .pak is always answered.
			return fault.New(fault.ErrUsage, "Give a folder after -o.", "no output folder was given")
		case options.ByPath && len(c.namesFiles) == 0:
			warn("Most files will be named by ID, because no hash list is open. Give one with --names to get " +
				"their paths.")
		}
		warnAll(chosen.Warnings)
		result := extract.Extracted{Folders: []string{}, Warnings: []string{}}
		options.Packages = chosen.Packages
		options.From = choice.From
		if len(chosen.Copies)+len(chosen.Packages) > 0 {
			folder := extract.OutputFolder{Path: out.path, Force: out.force, Inputs: out.policy().Inputs}
			err = withProgress("Extracting", func(progress game.Progress) (err error) {
				options.Progress = progress
				result, err = extract.Folder(cmd.Context(), g, folder, chosen.Copies, options)
				return err
			})
		}
		warnAll(result.Warnings)
		if err != nil {
			return err
		}
		// A patch that only deletes is extracted whole with no resource, and no warning.
		found := result.Resources > 0 || len(result.Folders) > 0 && len(result.Warnings) == 0
		result.Warnings = append(append([]string{}, chosen.Warnings...), result.Warnings...)
		return c.answer(found, result, func(p printer) { p.row(describeExtraction(result, out.path)) })
	}
	return cmd
}

func describeExtraction(result extract.Extracted, parent string) string {
	if len(result.Folders) == 0 {
		return "Nothing matches."
	}
	paths := make([]string, len(result.Folders))
	for i, name := range result.Folders {
		paths[i] = filepath.Join(parent, name)
	}
	return fmt.Sprintf("Extracted %s into %s.", words.Count(result.Resources, "resource"), words.List(paths))
}
