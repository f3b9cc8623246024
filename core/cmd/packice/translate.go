package main

import (
	"cmp"
	"context"
	"runtime"
	"runtime/debug"
	"slices"

	"github.com/spf13/cobra"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/internal/format/sheets"
	"github.com/packice/packice/core/internal/format/sheets/workbook"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/check"
	"github.com/packice/packice/core/internal/query/gametext"
	"github.com/packice/packice/core/internal/write/project"
	"github.com/packice/packice/core/internal/write/translate"
	"github.com/packice/packice/core/words"
)

type translated struct {
	Files      []string          `json:"files"`
	Translated int               `json:"translated"`
	Verdict    string            `json:"verdict"`
	Findings   []finding.Finding `json:"findings"`
}

// translationName is that of a translation's build, unless --name gives another.
const translationName = "Translation"

func (c *cli) translate() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "translate DIR SHEET... -o FOLDER",
		Short: "Build the patches that put a translated sheet into a game",
		Example: `  packice translate Runtime turkish.xlsx -o out
  packice translate Runtime turkish.po --framework-mod "Turkish" -o Mods`,
		Args: cobra.MinimumNArgs(2),
	}
	b := addBuildFlags(cmd, translationName)
	cmd.RunE = c.onGame(func(ctx context.Context, g *game.Game, paths []string) error {
		if err := b.run(ctx, g, nil, paths); err != nil {
			return err
		}
		result := translated{b.paths, b.translated, b.output.Summary, b.output.Findings}
		return c.answer(!check.HasError(b.output.Findings), result, func(p printer) {
			b.print(p, words.Count(b.translated, "translated line"))
		})
	})
	return cmd
}

// These are the garbage collector's targets, as for GOGC. Go's default of 100 would double the memory that a whole
// game's text takes. Building keeps less in memory than matching sheets to the text does, and makes more garbage, so it
// gets a looser target.
const (
	garbageWhileFitting  = 10
	garbageWhileBuilding = 20
)

// readLines makes edits of the translations in some sheets. It returns nil if there are no sheets.
func (b *buildRun) readLines(
	ctx context.Context, base *game.Game, p *project.Project, paths []string,
) (*translate.Edits, error) {
	if len(paths) == 0 {
		return nil, nil
	}
	g, err := new(translate.Beneath).Game(ctx, base, p.Store, p.Layers())
	if err != nil {
		return nil, err
	}
	debug.SetGCPercent(garbageWhileFitting)
	defer func() {
		// Only the edits outlast this function, so the build can reuse the memory of the text and of the sheets' rows.
		runtime.GC()
		debug.SetGCPercent(garbageWhileBuilding)
	}()
	text, replaces, err := readGameText(ctx, g, b.replaces)
	if err != nil {
		return nil, err
	}
	fit, findings, err := fitSheets(ctx, text, paths, replaces)
	if err != nil {
		return nil, err
	}
	edits, err := fit.Edits(replaces)
	if err != nil {
		return nil, err
	}
	b.translated = edits.Translated
	lines := *edits
	lines.Findings = slices.Concat(findings, edits.Findings)
	return &lines, nil
}

// fitSheets reads the sheets and matches their rows to the game's text. A sheet that names no source language is taken
// to be translated from the given language, or else from English.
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
