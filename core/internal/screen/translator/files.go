package translator

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"path"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/internal/format/sheets"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/internal/write/translate"
	"github.com/packice/packice/core/words"
)

func readSheet(h host.Host, f explorer.SheetFile) (sheets.Sheet, error) {
	name := path.Base(f.File.Path)
	data, err := f.File.Read(h, sheets.MaxSize)
	if err != nil {
		return sheets.Sheet{}, err
	}
	if !f.Workbook {
		return sheets.Read(name, data)
	}
	var tables []sheets.Table
	if err := json.Unmarshal(data, &tables); err != nil {
		return sheets.Sheet{}, fault.In(name, err)
	}
	return sheets.FromTables(name, tables)
}

// ImportRequest asks to import sheets. Language is the source language of any sheet that does not name its own.
type ImportRequest struct {
	Language string               `json:"language"`
	Sheets   []explorer.SheetFile `json:"sheets"`
	// Replace lets a sheet's translation take the place of another in the work.
	Replace bool `json:"replace"`
	// TakeOver first makes the project's own any installed patches that hold an earlier build of its translation.
	TakeOver bool `json:"takeOver,omitempty"`
}

// TextReport is what an import has to say. Its title is empty if nothing was done.
type TextReport struct {
	Title    string            `json:"title"`
	Lines    []string          `json:"lines"`
	Findings []finding.Finding `json:"findings"`
	// Offer labels a button that goes on in spite of what was found, or is "".
	Offer string `json:"offer"`
}

// TextImported has a problem for each sheet that was left out.
type TextImported struct {
	Report   TextReport    `json:"report"`
	Language string        `json:"language"`
	Problems []fault.Error `json:"problems"`
	// OffersTakeOver is true if the report's offer is to ask again with TakeOver, and false if with Replace.
	OffersTakeOver bool `json:"offersTakeOver"`
}

// Import changes nothing until every sheet has been read.
func (t *Translator) Import(ctx context.Context, request ImportRequest) (TextImported, error) {
	result := TextImported{
		Report: TextReport{Lines: []string{}, Findings: []finding.Finding{}}, Problems: []fault.Error{},
	}
	var all []sheets.Sheet
	var names []string
	for i, file := range request.Sheets {
		t.host.Progress("Reading "+path.Base(file.File.Path), int64(i), int64(len(request.Sheets)))
		sheet, err := readSheet(t.host, file)
		switch {
		case ctx.Err() != nil:
			return result, ctx.Err()
		case err != nil:
			result.Problems = append(result.Problems, *fault.In("", err))
		default:
			all = append(all, sheet)
			names = append(names, sheet.File)
		}
	}
	var taken []string
	if request.TakeOver {
		var err error
		taken, err = t.takeOver(ctx, request.Language)
		if err != nil {
			return result, err
		}
	}
	fit, err := t.Fitted(ctx, request.Language)
	if err != nil || all == nil {
		return result, err
	}
	if language := translate.SourceLanguage(t.text, all, fit.Language); language != fit.Language {
		fit = translate.NewFit(t.text, language, fit.Work)
	}
	var imported translate.Imported
	t.project().Translate("importing "+words.List(names), "", func() {
		t.fit, imported = fit.Import(all, request.Replace)
	})
	t.usual = fit.Language
	result.Language = fit.Language
	result.Report = reportImport(names, imported)
	result.Report.Findings = append(result.Report.Findings, t.fit.Findings()...)
	if taken != nil {
		result.Report.Title = "Packice now reads the game's text from beneath " + words.List(taken)
	}
	// A choice between two wordings comes first, as the other offer is made again after it.
	if result.Report.Offer != "" {
		return result, nil
	}
	installed, err := t.fit.InstalledPatches(ctx)
	if installed != nil {
		result.OffersTakeOver, result.Report.Offer = true, "Replace the installed build"
		result.Report.Lines = append(result.Report.Lines, t.explainTakeOver(installed))
	}
	return result, err
}

func (t *Translator) takeOver(ctx context.Context, language string) ([]string, error) {
	fit, err := t.Fitted(ctx, language)
	if err != nil {
		return nil, err
	}
	installed, err := fit.InstalledPatches(ctx)
	if err != nil {
		return nil, err
	}
	p := t.project()
	if options := p.Options; options.Replaces == "" && fit.InstalledAs != "" {
		options.Replaces = fit.InstalledAs
		p.SetOptions(options)
	}
	return installed, p.TakeOver(ctx, t.base, installed)
}

func (t *Translator) explainTakeOver(installed []string) string {
	text := "If you built " + words.List(installed) + " yourself, let this project replace that build. You then see " +
		"what an update has changed beneath it. The next build holds only what is in this project."
	if others := t.fit.OtherResourcesIn(installed); others > 0 {
		text += " Besides text, the installed one has " + words.Count(others, "resource") +
			", such as sounds or fonts. To keep those, add their files in the Build tab."
	}
	return text
}

func reportImport(names []string, imported translate.Imported) TextReport {
	r := TextReport{
		Title: fmt.Sprintf("Took %s from %s", words.Count(imported.Taken, "translation"), words.List(names)),
		Lines: []string{}, Findings: imported.Findings,
	}
	if imported.Taken+imported.Same+len(imported.Differing)+len(imported.Findings) == 0 {
		r.Lines = append(r.Lines, "No row has a translation. Put translations in the column headed \"translation\".")
	}
	switch {
	case imported.Same > 0 && imported.Taken > 0:
		r.Lines = append(r.Lines, fmt.Sprintf("You already had %s.", words.Count(imported.Same, "other")))
	case imported.Same > 0:
		r.Title = fmt.Sprintf("You already have %s from %s", words.Count(imported.Same, "translation"),
			words.List(names))
	}
	if len(imported.Differing) > 0 {
		r.Lines = append(r.Lines, fmt.Sprintf("You have translated %s differently here, and your text was kept.",
			words.Count(len(imported.Differing), "line")))
		for _, d := range explorer.FirstOf(imported.Differing, explorer.Extent{}) {
			kept := "“" + d.Kept + "”"
			if d.Kept == "" {
				kept = "cleared it"
			}
			r.Lines = append(r.Lines,
				fmt.Sprintf("“%s”: you have %s, and the sheet has “%s”.", d.Source, kept, d.Offered))
		}
		r.Offer = "Use the sheet's text instead"
	}
	return r
}

// SheetRequest asks for csv, po or xlsx.
type SheetRequest struct {
	Language string `json:"language"`
	Format   string `json:"format"`
	// Script asks for the recording script instead of every line.
	Script bool `json:"script,omitempty"`
}

// Sheet writes every line to the call's output. For a workbook it writes the JSON of its table.
func (t *Translator) Sheet(ctx context.Context, request SheetRequest) (bool, error) {
	fit, err := t.Fitted(ctx, request.Language)
	if err != nil {
		return false, err
	}
	var rows []sheets.Row
	if request.Script {
		rows, err = fit.RecordingScript(ctx, host.Stage(t.host, "Reading the recordings"))
	} else {
		rows = fit.Sheet()
	}
	if err != nil {
		return false, err
	}
	return host.Stream(t.host, func(out io.Writer) (bool, error) {
		if format := sheets.Format(request.Format); format != sheets.Workbook {
			return true, sheets.Write(out, format, rows, fit.Language)
		}
		table, err := sheets.AsTable(rows)
		if err != nil {
			return false, err
		}
		return true, json.NewEncoder(out).Encode(table)
	})
}
