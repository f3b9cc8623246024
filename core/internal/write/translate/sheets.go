package translate

import (
	"cmp"

	"github.com/packice/packice/core/internal/format/sheets"
	"github.com/packice/packice/core/internal/query/gametext"
)

var updates = map[State]sheets.Update{New: sheets.New, Changed: sheets.Changed, Gone: sheets.Gone}

// Sheet has a row for each string that is not empty, and for each translation that fits none, so that it loses nothing.
func (f *Fit) Sheet() []sheets.Row {
	rows := make([]sheets.Row, 0, len(f.Rows))
	for i := range f.Rows {
		if row := &f.Rows[i]; row.Source+row.Text() != "" {
			rows = append(rows, f.sheetRow(row))
		}
	}
	return rows
}

func (f *Fit) sheetRow(row *Row) sheets.Row {
	out := sheets.Row{Key: row.Key.String(), Source: row.Source, Translation: row.Text(), Language: f.Language}
	out.Update = updates[row.State]
	switch {
	case row.entry.hasText() && row.entry.Unsure:
		out.OldTranslation = out.Translation
		out.Translation = ""
	case row.State == Changed:
		out.OldSource = row.Old.Source
		out.OldTranslation = row.Old.Text
	}
	if row.Place >= 0 {
		s := f.Text.Strings[row.Place]
		out.Name = f.Text.Name(s)
		out.Resource = cmp.Or(f.Text.Game.Names.Path(row.Key.ID), f.Text.Resource(s).Type)
	}
	return out
}

// SourceLanguage is the one that some sheets were saved from, or otherwise if they name none that the game has.
func SourceLanguage(t *gametext.Text, all []sheets.Sheet, otherwise string) string {
	for _, sheet := range all {
		for _, row := range sheet.Rows {
			// A row with no key may be a title, and other tools' JSON has every language.
			_, isKey := gametext.ParseKey(row.Key)
			if !isKey || row.Damage != nil || row.Language == "" || sheets.FormatOf(sheet.File) == sheets.JSON {
				continue
			}
			if language, err := t.Language(row.Language); err == nil {
				return language
			}
			break
		}
	}
	return otherwise
}
