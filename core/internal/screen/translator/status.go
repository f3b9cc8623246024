package translator

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/packice/packice/core/internal/query/gametext"
	"github.com/packice/packice/core/internal/write/build"
	"github.com/packice/packice/core/internal/write/translate"
	"github.com/packice/packice/core/words"
)

// Status is how far the translation has come.
type Status struct {
	// Language is the source's, and Languages has all that can be.
	Language  string   `json:"language"`
	Languages []Option `json:"languages"`
	Filters   []Option `json:"filters"`
	// Translated and Lines count the rows that would be built, and all that say something.
	Translated int    `json:"translated"`
	Lines      int    `json:"lines"`
	Progress   string `json:"progress"`
	// New counts the lines that are marked as new.
	New int `json:"new"`
	// Holds counts what is translated from each language, and Elsewhere tells of that which is out of view. Either may
	// be "".
	Holds          string `json:"holds"`
	Elsewhere      string `json:"elsewhere"`
	HasGame        bool   `json:"hasGame"`
	SuitsFramework bool   `json:"suitsFramework"`
	// Unreadable says that some text is left out, or is "".
	Unreadable string `json:"unreadable"`
}

// Option is a choice in a list.
type Option struct {
	Value string `json:"value"`
	Label string `json:"label"`
}

type filter struct {
	Option
	states []translate.State
}

var filters = []filter{
	{Option{"untranslated", "Untranslated"}, []translate.State{
		translate.Untranslated, translate.New, translate.Changed,
	}},
	{Option{"translated", "Translated"}, []translate.State{translate.Translated, translate.Suspect}},
	{Option{"suspect", "Suspect"}, []translate.State{translate.Suspect, translate.Unsure}},
	{Option{"changed", "Changed by an update"}, []translate.State{translate.Changed}},
	{Option{"new", "New to the translation"}, []translate.State{translate.New}},
	{Option{"gone", "Gone from the game"}, []translate.State{translate.Gone}},
}

// Status counts the lines in each state. language is the source language, or "" for the usual one.
func (t *Translator) Status(ctx context.Context, language string) (Status, error) {
	fit, err := t.Fitted(ctx, language)
	if err != nil {
		return Status{}, err
	}
	counts := map[translate.State]int{}
	for i := range fit.Rows {
		counts[fit.Rows[i].State]++
	}
	worked := fit.Work.Languages()
	s := Status{
		Language: fit.Language, Languages: []Option{}, Filters: []Option{{"", "All lines"}},
		Translated: counts[translate.Translated] + counts[translate.Suspect],
		Lines:      len(fit.Rows) - counts[translate.Silent] - counts[translate.Gone],
		Holds:      counted(worked), Elsewhere: elsewhere(worked, fit.Language),
		HasGame:        t.text.Game != nil,
		SuitsFramework: build.SuitsFramework(t.text.Game),
	}
	s.New = counts[translate.New]
	s.Progress = fmt.Sprintf("%s of %s translated", words.Number(s.Translated), words.Number(s.Lines))
	for _, code := range slices.Concat(t.text.Languages, slices.Sorted(maps.Keys(worked)), []string{fit.Language}) {
		if option := (Option{code, gametext.LanguageName(code)}); !slices.Contains(s.Languages, option) {
			s.Languages = append(s.Languages, option)
		}
	}
	for _, f := range filters {
		count := 0
		for _, state := range f.states {
			count += counts[state]
		}
		s.Filters = append(s.Filters, Option{f.Value, fmt.Sprintf("%s (%s)", f.Label, words.Number(count))})
	}
	if unreadable := t.text.Unreadable; len(unreadable) > 0 {
		s.Unreadable = fmt.Sprintf("The text of %s cannot be read. %s", words.Count(len(unreadable), "resource"),
			unreadable[0])
	}
	return s, nil
}

func counted(worked map[string]int) string {
	var counts []string
	for _, language := range slices.Sorted(maps.Keys(worked)) {
		counts = append(counts,
			words.Count(worked[language], "line")+" translated from "+gametext.LanguageName(language))
	}
	return strings.Join(counts, ", and ")
}

func elsewhere(worked map[string]int, language string) string {
	others := maps.Clone(worked)
	delete(others, language)
	if len(others) == 0 {
		return ""
	}
	return "You also have " + counted(others) + ". Only what is translated from " + gametext.LanguageName(language) +
		" is now shown, saved and built."
}
