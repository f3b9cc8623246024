package main

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/internal/base/phrase"
	"github.com/packice/packice/core/internal/format/sheets"
	"github.com/packice/packice/core/internal/format/sheets/workbook"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/gametext"
	"github.com/packice/packice/core/words"
)

type savedSheet struct {
	File     string            `json:"file"`
	Rows     int               `json:"rows"`
	Findings []finding.Finding `json:"findings"`
}

func (c *cli) saveSheet(
	ctx context.Context, text *gametext.Text, language, search string, merged []string, script bool, out *destination,
) error {
	format := sheets.FormatOf(out.path)
	if format == "" || format == sheets.JSON {
		return fault.In(out.path, fault.New(fault.ErrUsage, "End it in .csv, .xlsx or .po.",
			"the name does not say which kind of sheet to write"))
	}
	fit, findings, err := fitSheets(ctx, text, merged, language)
	if err != nil {
		return err
	}
	if language != "" && language != fit.Language {
		return fault.New(fault.ErrUsage, "Leave --language out.", "the sheet to merge was translated from %s",
			gametext.LanguageName(fit.Language))
	}
	rows := fit.Sheet()
	if script {
		err := withProgress("Reading the recordings", func(progress game.Progress) (err error) {
			rows, err = fit.RecordingScript(ctx, progress)
			return err
		})
		if err != nil {
			return err
		}
	}
	if sought := phrase.New(search); sought != nil {
		rows = slices.DeleteFunc(rows, func(row sheets.Row) bool { return !sought.In(row.Source) })
	}
	err = out.create(func(file *os.File) error {
		if format != sheets.Workbook {
			return sheets.Write(file, format, rows, fit.Language)
		}
		table, err := sheets.AsTable(rows)
		if err != nil {
			return err
		}
		return withProgress("Writing the workbook", func(progress game.Progress) error {
			return workbook.Write(ctx, file, table, progress)
		})
	})
	if err != nil {
		return err
	}
	saved := savedSheet{out.path, len(rows), append(findings, fit.Findings()...)}
	return c.print(saved, func(p printer) {
		p.row(fmt.Sprintf("Wrote %s of %s to %s.", words.Count(saved.Rows, "line"), gametext.LanguageName(fit.Language),
			saved.File))
		if left := text.Game.EarlierBuild; left.Patches != nil {
			p.row(fmt.Sprintf(
				"The installed build %q was ignored, so its text is not in the sheet.", left.Receipt.Name))
		}
		printFindings(p, saved.Findings)
	})
}
