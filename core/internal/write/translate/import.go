package translate

// This file takes translators' sheets into a work.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/internal/format/sheets"
	"github.com/packice/packice/core/internal/query/gametext"
	"github.com/packice/packice/core/words"
)

// Disagreement is a line that the work and a sheet translate differently.
type Disagreement struct{ Source, Kept, Offered string }

// Imported is what some sheets did to a work.
type Imported struct {
	// Taken counts the translations that are new or were replaced, and Same those that the work had already.
	Taken, Same int
	// Differing has those that were not taken, because the work has another.
	Differing []Disagreement
	Findings  []finding.Finding
}

// Import takes sheets into the work, and gives the fit that results. An empty translation never erases one.
func (f *Fit) Import(all []sheets.Sheet, replace bool) (*Fit, Imported) {
	in := importer{Fit: f, report: report{findings: []finding.Finding{}}, rivals: map[identity][]*Entry{}}
	for _, sheet := range all {
		for _, row := range sheet.Rows {
			in.read(sheet.File, row)
		}
		for _, omitted := range sheet.Omitted {
			in.leaveOut(sheet.File, omitted.Place, omitted.Why)
		}
	}
	if !in.listsSources && len(in.incoming.entries) > 0 {
		// The sheets do not say what the game held when they were made, so what it holds now is not new.
		f.Cover()
	}
	in.keepNewMarks()
	var result Imported
	entries := in.incoming.entries
	// Its index is let go before the work's own grows.
	in.incoming = Work{}
	for _, e := range entries {
		id := e.identity()
		if rivals := in.rivals[id]; rivals != nil {
			in.reportRivals(append([]*Entry{e}, rivals...))
			e = &Entry{Language: e.Language, Key: e.Key, Source: e.Source}
		}
		switch held := f.Work.get(id); {
		case held != nil && !e.hasText() && (!e.New || held.hasText() || held.Cleared):
		case held.hasText() && held.Text == e.Text && (e.Unsure || !held.Unsure):
			result.Same++
		case (held.hasText() && !held.Unsure || held != nil && held.Cleared) && !replace:
			result.Differing = append(result.Differing, Disagreement{e.Source, held.Text, e.Text})
		case f.Work.put(e).hasText():
			result.Taken++
		}
	}
	result.Findings = in.findings
	return NewFit(f.Text, f.Language, f.Work), result
}

type importer struct {
	*Fit
	report
	incoming Work
	// rivals are the later rows that disagree with an incoming one.
	rivals map[identity][]*Entry
	// sources is made when a row first comes without one.
	sources map[gametext.Key][]string
	// listsSources is true if any row came with its source.
	listsSources bool
}

// keepNewMarks keeps a new line new when a sheet lists it without a translation.
func (in *importer) keepNewMarks() {
	if in.Text.Game == nil {
		in.markUnseenKeys()
	}
	for i := range in.Rows {
		if row := &in.Rows[i]; row.State == New {
			if e := in.incoming.get(in.identityOf(row)); e != nil && !e.hasText() {
				marked := *e
				marked.New = true
				in.incoming.put(&marked)
			}
		}
	}
}

// markUnseenKeys is for when no game is open to say which lines are new. If the sheets are of a game that the work
// has seen, the lines that it has not seen are new.
func (in *importer) markUnseenKeys() {
	seen := map[gametext.Key]bool{}
	for _, e := range in.Work.entries {
		if e.Language == in.Language {
			seen[e.Key] = true
		}
	}
	if !slices.ContainsFunc(in.incoming.entries, func(e *Entry) bool { return seen[e.Key] }) {
		return
	}
	for _, e := range in.incoming.entries {
		if !seen[e.Key] && !e.hasText() {
			marked := *e
			marked.New = true
			in.incoming.put(&marked)
		}
	}
}

func (in *importer) read(file string, row sheets.Row) {
	key, isKey := gametext.ParseKey(row.Key)
	e := Entry{Language: in.Language, Key: key, Source: row.Source, file: file, place: row.Place}
	otherLanguage := in.isOtherLanguage(row.Language)
	if otherLanguage && sheets.FormatOf(file) == sheets.JSON {
		return
	}
	text, old := cleaned(row.Translation), cleaned(row.OldTranslation)
	why := cmp.Or(row.Damage, in.whyUnusable(row, isKey, otherLanguage))
	// A row with no translation and no damage has nothing to lose. It may be a title or a note.
	if row.Damage != nil || why != nil && text+old != "" {
		in.leaveOut(file, row.Place, why, row.Key)
	}
	if why != nil {
		text, old = "", ""
	}
	e.Text = text
	switch {
	case !isKey || otherLanguage:
	case normalised(row.Source) == "":
		in.takeSourceless(e)
	default:
		// The source is recorded even if the translation is left out, because its line is not new.
		in.listsSources = true
		e.New = text == "" && row.Update == sheets.New
		in.take(e)
		if old != "" && text == "" {
			e.Source = cmp.Or(row.OldSource, row.Source)
			e.Text = old
			e.New = false
			e.Unsure = normalised(e.Source) == normalised(row.Source)
			in.take(e)
		}
	}
}

// whyUnusable says why a row that is not damaged cannot be used, or returns nil.
func (in *importer) whyUnusable(row sheets.Row, isKey, otherLanguage bool) *fault.Error {
	switch {
	case !isKey:
		return fault.New(fault.ErrFormat, "Copy the row's key from a sheet that Packice saved.",
			"%q is not a key such as 00962CB9FEA57C86:1CB77707", excerpt(row.Key))
	case otherLanguage:
		return fault.New(fault.ErrFormat, "Keep the rows of each source language in a sheet of their own.",
			"its source is %s, and the other rows' is %s",
			gametext.LanguageName(row.Language), gametext.LanguageName(in.Language))
	case row.NoSource && in.Text.Game == nil:
		return fault.New(fault.ErrUsage, "Open the game first.",
			"it has no source text, and no game is open to give it")
	}
	return nil
}

func (in *importer) isOtherLanguage(typed string) bool {
	isTyped := func(code string) bool { return strings.EqualFold(code, typed) }
	return !isTyped(in.Language) && (slices.ContainsFunc(in.Text.Languages, isTyped) ||
		gametext.LanguageName(typed) != typed && in.Text.Game == nil)
}

// leaveOut tells the user of a part of a sheet that is not used.
func (in *importer) leaveOut(file, place string, why *fault.Error, keys ...string) {
	in.add(finding.RowSkipped, fmt.Sprintf("%s, %s, is left out: %s.", file, place, why.Cause), why.Fix, keys, file)
}

// takeSourceless takes a row that has no source text, and uses the game's. Such files hold whole tables, so a text that
// equals the game's is untranslated.
func (in *importer) takeSourceless(e Entry) {
	if in.sources == nil {
		in.sources = map[gametext.Key][]string{}
		for _, row := range in.Rows {
			if row.Place >= 0 {
				in.sources[row.Key] = append(in.sources[row.Key], row.Source)
			}
		}
	}
	sources := in.sources[e.Key]
	if !e.hasText() ||
		slices.ContainsFunc(sources, func(source string) bool { return normalised(source) == normalised(e.Text) }) {
		return
	}
	if sources == nil {
		sources = []string{""}
	}
	for _, e.Source = range sources {
		in.take(e)
	}
}

func (in *importer) take(e Entry) {
	id := e.identity()
	switch first := in.incoming.get(id); {
	case first == nil || e.hasText() && (!first.hasText() || first.Unsure):
		in.incoming.put(&e)
	case e.hasText() && !e.Unsure && e.Text != first.Text:
		in.rivals[id] = append(in.rivals[id], &e)
	}
}

func (in *importer) reportRivals(rivals []*Entry) {
	var places, files []string
	for _, e := range rivals {
		places = append(places, fmt.Sprintf("%q (%s, %s)", excerpt(e.Text), e.file, e.place))
		files = append(files, e.file)
	}
	key := rivals[0].Key.String()
	in.add(finding.RowsDisagree, fmt.Sprintf("%s is translated as %s, so none is used.", key, words.List(places)),
		"Keep one of the rows.", []string{key}, files...)
}

func excerpt(text string) string {
	const most = 40
	if letters := []rune(text); len(letters) > most {
		return string(letters[:most]) + "…"
	}
	return text
}
