package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/check"
	"github.com/packice/packice/core/internal/write/build"
	"github.com/packice/packice/core/internal/write/project"
	"github.com/packice/packice/core/internal/write/translate"
	"github.com/packice/packice/core/words"
)

// buildResult is what build prints with --json.
type buildResult struct {
	Files    []string          `json:"files"`
	Changed  []build.Changed   `json:"changed"`
	Verdict  string            `json:"verdict"`
	Findings []finding.Finding `json:"findings"`
}

// buildRun is one run of build or translate.
type buildRun struct {
	order build.Order
	// replaces is the language whose text the sheets replace, as it was typed.
	replaces string
	out      *destination

	// These are the results, which run sets.
	output     *build.Output
	paths      []string
	replaced   bool
	translated int
}

func addBuildFlags(cmd *cobra.Command, usualName string) *buildRun {
	b := &buildRun{out: addDestination(cmd, "the folder to write into")}
	flags := cmd.Flags()
	flags.StringVar(&b.order.Name, "name", usualName,
		"give the build this `NAME`, and replace the last one that had it")
	flags.StringVar(&b.replaces, "language", "", "replace this `LANGUAGE`, instead of the sheet's source")
	flags.StringVar(&b.order.Mod, "framework-mod", "",
		"write a Simple Mod Framework mod of this `NAME`, instead of patches")
	flags.StringVar(&b.order.Author, "mod-author", "",
		"name the framework mod's `AUTHOR`, which becomes the first part of its ID")
	flags.StringVar(&b.order.Description, "mod-description", "", "describe the framework mod with this `TEXT`")
	flags.StringVar(&b.order.Version, "mod-version", "", "give the framework mod this `VERSION`, such as 1.0.0")
	return b
}

func (c *cli) build() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "build DIR INPUT... -o FOLDER",
		Short: "Turn edited resources, package mods and sheets into the files to copy into Runtime",
		Example: `  packice build Runtime my-edits -o out --name "Red suit"
  packice build Runtime red.zip blue.zip -o out`,
		Args: cobra.MinimumNArgs(2),
	}
	b := addBuildFlags(cmd, "")
	cmd.RunE = c.onGame(func(ctx context.Context, g *game.Game, paths []string) error {
		if err := b.run(ctx, g, paths, nil); err != nil {
			return err
		}
		result := buildResult{b.paths, b.output.Changed, b.output.Summary, b.output.Findings}
		return c.answer(len(b.paths) > 0 && !check.HasError(b.output.Findings), result, func(p printer) {
			b.print(p, b.output.Count())
		})
	})
	return cmd
}

func (b *buildRun) print(p printer, contents string) {
	if len(b.paths) > 0 {
		p.row(fmt.Sprintf("Wrote %s, with %s.", words.List(b.paths), contents))
		p.row(b.output.Instruction())
		if b.order.Name == "" && b.order.Mod == "" {
			p.row("A later build will be added on top of this one. To replace it instead, give both the same --name.")
		}
		p.row(build.Caveat)
	}
	p.row(b.output.Summary)
	if b.replaced && len(b.paths) == 0 {
		p.row("The previous build was removed from " + b.out.path + ".")
	}
	printFindings(p, b.output.Findings)
}

// run builds the inputs, and then applies the sheets on top of them. Sheets that are found among the inputs are applied
// first.
func (b *buildRun) run(ctx context.Context, g *game.Game, inputs, sheetPaths []string) error {
	if b.out.path == "" {
		return fault.New(fault.ErrUsage, "Give a folder after -o.", "no output folder was given")
	}
	if err := g.NeedGlacier("patches to build"); err != nil {
		return err
	}
	if b.order.Mod == "" && b.order.About != (build.About{}) {
		return fault.New(fault.ErrUsage, "Add --framework-mod NAME.",
			"only a framework mod has an author, a description or a version")
	}
	var notes, found []string
	p, g, err := project.ForOrder(ctx, g, b.order, func(p *project.Project, base *game.Game) (err error) {
		notes, found, err = addInputs(ctx, base, p, inputs)
		return err
	})
	warnAll(notes)
	if err != nil {
		return err
	}
	lines, err := b.readLines(ctx, g, p, append(found, sheetPaths...))
	if err != nil {
		return err
	}
	if err := b.write(ctx, p, g, lines); err != nil {
		return err
	}
	warnAll(b.output.Warnings)
	b.mentionOtherBuilds(g)
	return nil
}

// mentionOtherBuilds names a likely cause when the game's text is not what a sheet was translated from.
func (b *buildRun) mentionOtherBuilds(g *game.Game) {
	isSourceChanged := func(f finding.Finding) bool { return f.Code == finding.SourceChanged }
	if !slices.ContainsFunc(b.output.Findings, isSourceChanged) {
		return
	}
	for _, part := range g.Folder.Parts {
		for _, r := range part.Receipts {
			if r.Name != "" && !b.order.Replaces(r.Build) {
				warn(fmt.Sprintf("The game has a build named %q. If that is an earlier version of this translation, "+
					"add --name %[1]q to replace it.", r.Name))
			}
		}
	}
}

func (b *buildRun) write(ctx context.Context, p *project.Project, g *game.Game, lines *translate.Edits) error {
	folder := build.Folder(b.out.path)
	b.order.Reserved = folder.Reserved(b.order.Build)
	err := withProgress("Applying the edits", func(progress game.Progress) (err error) {
		b.order.Progress = progress
		b.output, err = p.Output(ctx, p.Stage(g, lines, nil), lines, b.order)
		return err
	})
	if err != nil {
		return err
	}
	b.paths = folder.Paths(b.output)
	return withProgress("Writing", func(progress game.Progress) (err error) {
		b.replaced, err = folder.Write(ctx, b.output, b.out.policy(), progress)
		return err
	})
}
