package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/format/receipt"
	"github.com/packice/packice/core/internal/format/sheets"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/gametext"
)

func (c *cli) text() *cobra.Command {
	var search, language string
	var merged []string
	var own receipt.Build
	var script bool
	cmd := &cobra.Command{
		Use:   "text DIR",
		Short: "Find any string or subtitle that a game loads, or save them all as a sheet to translate",
		Example: `  packice text Runtime --search "fiber wire" --language en
  packice text Runtime -o game.xlsx
  packice text Runtime --merge turkish.xlsx -o updated.xlsx
  packice text Runtime --recording-script --merge turkish.xlsx -o script.xlsx`,
		Args: cobra.ExactArgs(1),
	}
	out := addDestination(cmd, "save one language as this .csv, .xlsx or .po `SHEET`")
	flags := cmd.Flags()
	flags.StringVar(&search, "search", "",
		"include only the strings that contain these `WORDS` as a phrase, in any letter case")
	flags.StringVar(&language, "language", "", "include only this `LANGUAGE` (default en when saving a sheet)")
	flags.StringArrayVar(&merged, "merge", nil, "fill the new sheet from this older `SHEET`; may be repeated")
	flags.BoolVar(&script, "recording-script", false,
		"save only the voice lines, each with the name and the length of its recording")
	flags.StringVar(&own.Name, "name", translationName,
		"ignore the installed build of this `NAME` when saving the text")
	cmd.RunE = c.onGame(func(ctx context.Context, g *game.Game, _ []string) (err error) {
		if out.path == "" && merged != nil {
			return fault.New(fault.ErrUsage, "Give a sheet after -o.", "there is nothing to merge into")
		}
		if format := sheets.FormatOf(out.path); script && format != sheets.CSV && format != sheets.Workbook {
			return fault.New(fault.ErrUsage, "Give a name that ends in .csv or .xlsx after -o.",
				"a recording script can only be saved as a spreadsheet")
		}
		if out.path != "" {
			g, err = g.WithoutBuild(ctx, own)
			if err != nil {
				return err
			}
		}
		text, language, err := readGameText(ctx, g, language)
		if err != nil {
			return err
		}
		if out.path != "" {
			return c.saveSheet(ctx, text, language, search, merged, script, out)
		}
		listing, err := text.List(ctx, search, language)
		if err != nil {
			return err
		}
		for _, u := range listing.Unreadable {
			warn(u)
		}
		return c.answer(len(listing.Strings) > 0, listing, func(p printer) { printStrings(p, listing.Strings) })
	})
	return cmd
}

// readGameText also gives the code of a language that was typed.
func readGameText(ctx context.Context, g *game.Game, typed string) (text *gametext.Text, language string, err error) {
	err = withProgress("Reading text", func(progress game.Progress) (err error) {
		text, err = gametext.Read(ctx, g, nil, progress)
		return err
	})
	if err == nil && typed != "" {
		language, err = text.Language(typed)
	}
	return text, language, err
}

func printStrings(p printer, listed []gametext.Listed) {
	if len(listed) == 0 {
		p.row("Nothing matches.")
	}
	for _, s := range listed {
		p.row(fmt.Sprintf("%s:%s", s.ID, s.Key), s.Language, cmp.Or(s.Mod, s.Source),
			strings.ReplaceAll(s.Text, "\r", ""))
	}
}
