package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/safefile"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/extracted"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/internal/game/stage"
	"github.com/packice/packice/core/internal/query/check"
	"github.com/packice/packice/core/internal/write/build"
	"github.com/packice/packice/core/internal/write/pack"
)

// writeResult is what pack and renumber print.
type writeResult struct {
	File     string   `json:"file"`
	Warnings []string `json:"warnings"`
	// Verdict and Findings are there with --against, or if there is a finding without it.
	Verdict  string            `json:"verdict,omitempty"`
	Findings []finding.Finding `json:"findings,omitzero"`
}

func (c *cli) printWriteResult(w writeResult) error {
	w.Warnings = append([]string{}, w.Warnings...)
	return c.answer(!check.HasError(w.Findings), w, func(p printer) {
		p.row(fmt.Sprintf("Wrote %s.", w.File))
		if w.Verdict != "" {
			p.row(w.Verdict)
		}
		printFindings(p, w.Findings)
	})
}

// packRun is one run of pack.
type packRun struct {
	folder    string
	out       *destination
	order     pack.Order
	deletions []string
	// against is nil without --against.
	against *game.Game
}

func (p packRun) hasPackageFlags() bool {
	return p.order.Version != 0 || p.order.Layout != "" || len(p.deletions) > 0
}

func (c *cli) pack() *cobra.Command {
	var p packRun
	var against string
	cmd := &cobra.Command{
		Use:   "pack FOLDER [-o OUT]",
		Short: "Build an .rpkg from extracted resources, or a C4 .pak from a top-level folder",
		Example: `  packice pack my-mod -o chunk0patch10.rpkg --delete 0056778EFC29F027 --against Runtime
  packice pack Data/Demo`,
		Args: cobra.ExactArgs(1),
	}
	p.out = addDestination(cmd, "the .rpkg or .pak to write, instead of one beside the folder")
	flags := cmd.Flags()
	flags.IntVar(&p.order.Version, "version", 0, "the package's version, 1 or 2; Hitman 2016 and 2 need 1")
	flags.StringVar(&p.order.Layout, "layout", "",
		"the package's layout: classic, first-light or alpha (by default, chosen from the IDs)")
	flags.StringSliceVar(&p.deletions, "delete", nil, "add this `ID` to the patch's deletion list; may be repeated")
	flags.StringVar(&against, "against", "", "check the file against the game in this `DIR`")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		p.folder = args[0]
		if against == "" {
			err = c.overlay.refuseWithoutGame()
		} else {
			p.against, err = c.open(cmd.Context(), against, c.overlay)
		}
		if err != nil {
			return err
		}
		result, err := p.run(cmd.Context())
		warnAll(result.Warnings)
		if err != nil {
			return err
		}
		return c.printWriteResult(result)
	}
	return cmd
}

func (p packRun) run(ctx context.Context) (writeResult, error) {
	in, err := input(p.folder)
	if err != nil {
		return writeResult{}, err
	}
	if in.Name == "" {
		return writeResult{}, fault.In(p.folder,
			fault.New(fault.ErrUsage, "Give the folder that holds the resources.", "it is not a folder"))
	}
	if err := extracted.RefuseFrameworkMod(in.Files); err != nil {
		return writeResult{}, fault.In(p.folder, err)
	}
	if isUnfinished(p.folder) {
		return writeResult{}, fault.In(p.folder,
			fault.New(fault.ErrUsage, "Delete it, and extract again.",
				"it is left over from an extraction that was interrupted"))
	}
	if p.out.path == "" {
		p.out.path, err = besideFolder(p.folder, p.hasPackageFlags() || intake.HoldsResources(ctx, in))
		if err != nil {
			return writeResult{}, fault.In(p.folder, err)
		}
	}
	switch extension := strings.ToLower(filepath.Ext(p.out.path)); {
	case extension == ".rpkg":
		return p.writePackage(ctx, in)
	case extension != ".pak":
		return writeResult{}, fault.In(p.out.path,
			fault.New(fault.ErrUsage, "End it in .rpkg or .pak.", "the name does not say which format to write"))
	case p.hasPackageFlags():
		return writeResult{}, fault.New(fault.ErrUsage, "Leave them out, or write an .rpkg.",
			"--version, --layout and --delete do not apply to a .pak")
	}
	return p.writePak(ctx, in)
}

func isUnfinished(folder string) bool {
	absolute, _ := filepath.Abs(folder) // without it, the folder could not have been opened
	return strings.Contains(filepath.ToSlash(absolute)+"/", safefile.Unfinished+"/")
}

func besideFolder(folder string, isPackage bool) (path string, err error) {
	path = filepath.Clean(folder)
	if name := filepath.Base(path); name == "." || name == ".." {
		path, err = filepath.Abs(path)
	}
	if isPackage {
		return path + ".rpkg", err
	}
	return path + ".pak", err
}

func (p packRun) writePackage(ctx context.Context, in intake.Input) (writeResult, error) {
	for _, text := range p.deletions {
		id, isID := rrid.ParseTyped(text)
		if !isID {
			return writeResult{}, fault.New(fault.ErrFormat,
				"Write it as 16 hex digits, like 0056778EFC29F027, or in decimal.", "%.40q is not an RRID", text)
		}
		p.order.Deletions = append(p.order.Deletions, id)
	}
	p.order.File = filepath.Base(p.out.path)
	built, err := pack.Package(ctx, p.against, in.Files, p.order)
	if err != nil {
		return writeResult{}, fault.In(p.folder, err)
	}
	result := writeResult{File: p.out.path, Warnings: built.Warnings}
	verdict, err := build.Check(ctx, &stage.Patches{Base: p.against, Packages: []*stage.Package{built}})
	if err != nil {
		return result, err
	}
	if p.against != nil || len(verdict.Findings) > 0 {
		result.Verdict = verdict.Summary
		result.Findings = verdict.Findings
	}
	// The resources are read only while the package is written, so the guard has not seen them yet.
	for _, r := range built.Resources {
		opened.AddFile(filepath.Join(p.folder, r.File))
	}
	return result, p.write(func(file *os.File, progress game.Progress) error {
		return built.Write(ctx, file, progress)
	})
}

func (p packRun) writePak(ctx context.Context, in intake.Input) (writeResult, error) {
	if safefile.IsInside(p.out.path, p.folder) {
		return writeResult{}, fault.In(p.out.path, fault.New(fault.ErrUsage, "Put it beside the folder.",
			"a pack cannot be saved inside the folder that is being packed"))
	}
	result := writeResult{File: p.out.path}
	if p.against != nil {
		result.Verdict = "Only its name was checked against the game."
		result.Findings = check.NewName(p.against, filepath.Base(p.out.path))
	}
	err := p.write(func(file *os.File, progress game.Progress) (err error) {
		result.Warnings, err = pack.WritePak(ctx, file, in.Files, progress)
		return err
	})
	if err == nil {
		result.Warnings = append(result.Warnings, pack.PakCaveat)
	}
	return result, err
}

func (p packRun) write(fill func(*os.File, game.Progress) error) error {
	return p.out.create(func(file *os.File) error {
		return withProgress("Packing", func(progress game.Progress) error { return fill(file, progress) })
	})
}
