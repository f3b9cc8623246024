package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/internal/base/safefile"
	"github.com/packice/packice/core/internal/format/sheets"
	"github.com/packice/packice/core/internal/format/sheets/workbook"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/check"
	"github.com/packice/packice/core/internal/query/gametext"
	"github.com/packice/packice/core/internal/write/translate"
	"github.com/packice/packice/core/words"
)

type translated struct {
	Files      []string          `json:"files"`
	Translated int               `json:"translated"`
	Verdict    string            `json:"verdict"`
	Findings   []finding.Finding `json:"findings"`
}

func (c *cli) translate() *cobra.Command {
	var order translate.Order
	cmd := &cobra.Command{
		Use:   "translate DIR SHEET... -o FOLDER",
		Short: "Build the patches that put a translated sheet into a game",
		Example: `  packice translate Runtime turkish.xlsx -o out
  packice translate Runtime turkish.po --framework-mod "Turkish" -o Mods`,
		Args: cobra.MinimumNArgs(2),
	}
	out := addDestination(cmd, "the folder to write into")
	cmd.Flags().StringVar(&order.Replaces, "language", "", "replace this `LANGUAGE`, instead of the sheet's source")
	cmd.Flags().StringVar(&order.Mod, "framework-mod", "",
		"write a Simple Mod Framework mod of this `NAME`, instead of patches")
	cmd.RunE = c.onGame(func(ctx context.Context, g *game.Game, paths []string) (err error) {
		if out.path == "" {
			return fault.New(fault.ErrUsage, "Give a folder after -o.", "there is nowhere to write the patches")
		}
		var text *gametext.Text
		text, order.Replaces, err = readGameText(ctx, g, order.Replaces)
		if err != nil {
			return err
		}
		fit, findings, err := fitSheets(ctx, text, paths, order.Replaces)
		if err != nil {
			return err
		}
		build, err := fit.Build(ctx, order, nil)
		if err != nil {
			return err
		}
		result := translated{[]string{}, build.Translated, build.Verdict, append(findings, build.Findings...)}
		if len(build.Files) > 0 {
			result.Files, err = writeBuild(ctx, build, order, out)
		}
		if err != nil {
			return err
		}
		return c.answer(!check.HasError(result.Findings), result, result.print)
	})
	return cmd
}

func (t translated) print(p printer) {
	if len(t.Files) > 0 {
		p.row(fmt.Sprintf("Wrote %s, with %s.", words.List(t.Files), words.Count(t.Translated, "translated line")))
		p.row(translate.Caveat)
	}
	p.row(t.Verdict)
	printFindings(p, t.Findings)
}

// fitSheets takes a sheet that names no source language to be of the one given, or else of English.
func fitSheets(
	ctx context.Context, text *gametext.Text, paths []string, language string,
) (*translate.Fit, []finding.Finding, error) {
	all := make([]sheets.Sheet, len(paths))
	for i, path := range paths {
		var err error
		all[i], err = readSheet(ctx, path)
		if err != nil {
			return nil, nil, fault.In(path, err)
		}
	}
	language = translate.SourceLanguage(text, all, cmp.Or(language, gametext.English))
	fit, imported := translate.NewFit(text, language, new(translate.Work)).Import(all, false)
	return fit, imported.Findings, nil
}

func readSheet(ctx context.Context, path string) (sheets.Sheet, error) {
	folder, name := onDisk(path)
	data, err := filetree.ReadAll(folder, name, sheets.MaxSize)
	if err != nil {
		return sheets.Sheet{}, err
	}
	if sheets.FormatOf(name) != sheets.Workbook {
		return sheets.Read(name, data)
	}
	var tables []sheets.Table
	err = withProgress("Reading "+name, func(progress game.Progress) (err error) {
		tables, err = workbook.Read(ctx, data, progress)
		return err
	})
	if err != nil {
		return sheets.Sheet{}, err
	}
	return sheets.FromTables(name, tables)
}

// writeBuild writes nothing if any of the files is in the way. It gives their paths.
func writeBuild(
	ctx context.Context, build *translate.Build, order translate.Order, out *destination,
) (paths []string, err error) {
	policy := out.policy()
	if order.Mod != "" {
		folders := safefile.Folders{Parent: out.path, Names: []string{build.Folder}, Policy: policy}
		return []string{filepath.Join(out.path, build.Folder)},
			folders.Write(ctx, func(add func(string, io.Reader) error) error {
				return build.Write(ctx, func(name string, data io.Reader) error {
					return add(build.Folder+"/"+name, data)
				})
			})
	}
	for _, name := range build.Files {
		path := filepath.Join(out.path, name)
		if err := policy.Check(path); err != nil {
			return nil, err
		}
		paths = append(paths, path)
	}
	return paths, build.Write(ctx, func(name string, data io.Reader) error {
		return safefile.Write(filepath.Join(out.path, name), policy, func(file *os.File) error {
			_, err := io.Copy(file, data)
			return err
		})
	})
}
