package translator

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"path"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/internal/format/sheets"
	"github.com/packice/packice/core/internal/query/check"
	"github.com/packice/packice/core/internal/query/gametext"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/internal/write/translate"
	"github.com/packice/packice/core/words"
)

// SheetFile is a sheet that was dropped. The page swaps a workbook for the JSON of its tables, which another module
// writes.
type SheetFile struct {
	File     host.File `json:"file"`
	Workbook bool      `json:"workbook"`
}

// NewSheetFile goes by the file's name.
func NewSheetFile(file host.File) SheetFile {
	return SheetFile{file, sheets.FormatOf(file.Path) == sheets.Workbook}
}

func (f SheetFile) read(h host.Host) (sheets.Sheet, error) {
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

// ImportRequest brings sheets in. Language is for one that names none.
type ImportRequest struct {
	Language string      `json:"language"`
	Sheets   []SheetFile `json:"sheets"`
	// Replace lets a sheet's translation take the place of another in the work.
	Replace bool `json:"replace"`
}

// TextReport is what an import or a build has to say. Its title is empty if nothing was done.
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
		sheet, err := file.read(t.host)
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
	fit, err := t.fitted(ctx, request.Language)
	if err != nil || all == nil {
		return result, err
	}
	if language := translate.SourceLanguage(t.text, all, fit.Language); language != fit.Language {
		fit = translate.NewFit(t.text, language, t.work)
	}
	before := t.work.Clone()
	var imported translate.Imported
	t.fit, imported = fit.Import(all, request.Replace)
	t.usual = fit.Language
	if imported.Taken > 0 {
		t.allowUndo(before, "import")
	}
	result.Language = fit.Language
	result.Report = reportImport(names, imported)
	result.Report.Findings = append(result.Report.Findings, t.fit.Findings()...)
	return result, nil
}

func reportImport(names []string, imported translate.Imported) TextReport {
	r := TextReport{
		Title: fmt.Sprintf("Took %s from %s", words.Count(imported.Taken, "translation"), words.List(names)),
		Lines: []string{}, Findings: imported.Findings,
	}
	if imported.Taken+imported.Same+imported.Differing+len(imported.Findings) == 0 {
		r.Lines = append(r.Lines, "No row has a translation. A sheet's belong in the column headed \"translation\".")
	}
	switch {
	case imported.Same > 0 && imported.Taken > 0:
		r.Lines = append(r.Lines, fmt.Sprintf("You already had %s.", words.Count(imported.Same, "other")))
	case imported.Same > 0:
		r.Title = fmt.Sprintf("You already have %s from %s", words.Count(imported.Same, "translation"),
			words.List(names))
	}
	if imported.Differing > 0 {
		r.Lines = append(r.Lines, fmt.Sprintf("You have translated %s differently here, and your text was kept.",
			words.Count(imported.Differing, "line")))
		r.Offer = "Take the sheet's instead"
	}
	return r
}

// SheetRequest asks for csv, po or xlsx.
type SheetRequest struct {
	Language string `json:"language"`
	Format   string `json:"format"`
}

// Sheet writes every line to the call's output. For a workbook it writes the JSON of its table.
func (t *Translator) Sheet(ctx context.Context, request SheetRequest) (bool, error) {
	fit, err := t.fitted(ctx, request.Language)
	if err != nil {
		return false, err
	}
	return host.Stream(t.host, func(out io.Writer) (bool, error) {
		if format := sheets.Format(request.Format); format != sheets.Workbook {
			return true, sheets.Write(out, format, fit.Sheet(), fit.Language)
		}
		table, err := sheets.AsTable(fit.Sheet())
		if err != nil {
			return false, err
		}
		return true, json.NewEncoder(out).Encode(table)
	})
}

// TextBuildRequest asks for a ZIP.
type TextBuildRequest struct {
	Language string          `json:"language"`
	Order    translate.Order `json:"order"`
}

// TextBuilt has no file if there was nothing to build. If its report has an offer, the check found errors.
type TextBuilt struct {
	File   string     `json:"file"`
	Report TextReport `json:"report"`
}

// Build writes the ZIP to the call's output.
func (t *Translator) Build(ctx context.Context, request TextBuildRequest) (TextBuilt, error) {
	fit, err := t.fitted(ctx, request.Language)
	if err != nil {
		return TextBuilt{}, err
	}
	build, err := fit.Build(ctx, request.Order, host.Stage(t.host, "Building the translation"))
	if err != nil {
		return TextBuilt{}, err
	}
	built := TextBuilt{Report: TextReport{
		Title: "Nothing was built", Lines: []string{build.Verdict}, Findings: build.Findings,
	}}
	if len(build.Files) == 0 {
		return built, nil
	}
	built.File = "translation.zip"
	if request.Order.Mod == "" {
		built.Report.Lines = append(built.Report.Lines,
			fmt.Sprintf("Unpack it into the game's folder, so that Runtime gets %s.", words.List(build.Files)))
	} else {
		built.File = request.Order.Mod + ".zip"
	}
	built.Report.Title = fmt.Sprintf("Built %s, with %s in place of %s", built.File, words.Count(build.Translated,
		"translated line"), gametext.LanguageName(cmp.Or(request.Order.Replaces, fit.Language)))
	fit.MarkBuilt()
	built.Report.Lines = append(built.Report.Lines, translate.Caveat)
	if check.HasError(build.Findings) {
		built.Report.Title = "The check found errors, so " + built.File + " is not saved"
		built.Report.Offer = "Save it anyway"
	}
	return host.Stream(t.host, func(out io.Writer) (TextBuilt, error) { return built, build.Zip(ctx, out) })
}
