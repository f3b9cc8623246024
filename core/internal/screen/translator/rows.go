package translator

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/packice/packice/core/internal/base/phrase"
	"github.com/packice/packice/core/internal/query/gametext"
	"github.com/packice/packice/core/internal/write/translate"
	"github.com/packice/packice/core/words"
)

// TextQuery chooses rows. Language is the source's, or "". Search is sought in every language.
type TextQuery struct {
	Language string `json:"language"`
	Search   string `json:"search"`
	Filter   string `json:"filter"`
}

// TextRowsRequest asks for a stretch of the rows.
type TextRowsRequest struct {
	Query TextQuery `json:"query"`
	Start int       `json:"start"`
	Count int       `json:"count"`
}

// TextRows is that stretch.
type TextRows struct {
	Total   int       `json:"total"`
	Summary string    `json:"summary"`
	Rows    []TextRow `json:"rows"`
}

// LineID names a row in a way that outlasts a change of game.
type LineID struct {
	Language string       `json:"language"`
	Key      gametext.Key `json:"key"`
	Source   string       `json:"source"`
}

// TextRow is one line of the table.
type TextRow struct {
	ID    LineID `json:"id"`
	Label string `json:"label"`
	Text  string `json:"text"`
	State string `json:"state"`
	// Said is of the source, unless only another language has what was sought. Then In names that.
	Said       Excerpt `json:"said"`
	In         string  `json:"in"`
	Translated Excerpt `json:"translated"`
}

// Excerpt begins shortly before what was sought.
type Excerpt struct {
	Before string `json:"before"`
	Match  string `json:"match"`
	After  string `json:"after"`
}

func excerptOf(text string, phrase *phrase.Phrase) Excerpt {
	const lead, longest = 24, 300
	e := Excerpt{After: text}
	if phrase != nil {
		e.Before, e.Match, e.After = phrase.Cut(text)
	}
	if before := []rune(e.Before); len(before) > lead {
		e.Before = "…" + string(before[len(before)-lead:])
	}
	if after := []rune(e.After); len(after) > longest {
		e.After = string(after[:longest]) + "…"
	}
	return e
}

// listing is the rows that a query chose. It is kept while lines are edited, so that a line does not vanish from
// "Untranslated" while the user is typing its translation.
type listing struct {
	fit   *translate.Fit
	query TextQuery
	rows  []int32
	// found has a language in which each row has what was sought, the source's if it does.
	found map[int]string
}

// Rows gives a stretch of the rows that a query chooses.
func (t *Translator) Rows(ctx context.Context, request TextRowsRequest) (TextRows, error) {
	fit, err := t.Fitted(ctx, request.Query.Language)
	if err != nil {
		return TextRows{}, err
	}
	phrase := phrase.New(request.Query.Search)
	if t.listed.fit != fit || t.listed.query != request.Query {
		listed, err := list(ctx, fit, request.Query, phrase)
		if err != nil {
			return TextRows{}, err
		}
		t.listed = listed
	}
	all := t.listed.rows
	page := TextRows{Total: len(all), Summary: words.Count(len(all), "line"), Rows: []TextRow{}}
	start := min(max(0, request.Start), len(all))
	for _, at := range all[start:min(len(all), start+max(0, request.Count))] {
		page.Rows = append(page.Rows, t.listed.row(int(at), phrase))
	}
	return page, nil
}

func list(ctx context.Context, fit *translate.Fit, query TextQuery, phrase *phrase.Phrase) (listing, error) {
	l := listing{fit: fit, query: query, found: map[int]string{}}
	if phrase != nil {
		err := fit.Text.Find(ctx, phrase, func(place int, language string) {
			if at := fit.RowOf(place); l.found[at] == "" || language == fit.Language {
				l.found[at] = language
			}
		})
		if err != nil {
			return l, err
		}
	}
	filtered := slices.IndexFunc(filters, func(f filter) bool { return f.Value == query.Filter })
	mayBeKey := isPartOfKey(query.Search)
	for at := range fit.Rows {
		row := &fit.Rows[at]
		switch {
		case filtered >= 0 && !slices.Contains(filters[filtered].states, row.State):
		case phrase == nil && row.State == translate.Silent:
		case phrase == nil || l.found[at] != "" || phrase.In(row.Text()) || phrase.In(fit.NameOf(row)) ||
			row.HasOwnSource() && phrase.In(row.Source) || mayBeKey && phrase.In(row.Key.String()):
			l.rows = append(l.rows, int32(at))
		}
	}
	return l, nil
}

// isPartOfKey reports whether a search should also look at the lines' hexadecimal keys. A short word such as "dead"
// would match them by chance.
func isPartOfKey(search string) bool {
	const shortest = 8
	search = strings.TrimSpace(search)
	return len(search) >= shortest && strings.Trim(search, "0123456789abcdefABCDEF:") == ""
}

func (l listing) row(at int, phrase *phrase.Phrase) TextRow {
	row := &l.fit.Rows[at]
	shown := TextRow{
		ID: LineID{l.fit.Language, row.Key, row.Source}, Label: cmp.Or(l.fit.NameOf(row), row.Key.String()),
		Text: row.Text(), State: stateOf(row), Said: excerptOf(row.Source, phrase),
		Translated: excerptOf(row.Text(), phrase),
	}
	if language := l.found[at]; language != "" && shown.Said.Match+shown.Translated.Match == "" {
		shown.In = gametext.LanguageName(language)
		shown.Said = excerptOf(l.fit.Text.In(l.fit.Text.Strings[row.Place], language), phrase)
	}
	return shown
}

// stateOf has no word for a line that is only untranslated, which its empty cell shows.
func stateOf(row *translate.Row) string {
	if row.State == translate.Untranslated || row.State == translate.Silent {
		return ""
	}
	return string(row.State)
}
