package translate_test

import (
	"slices"
	"testing"

	"github.com/packice/packice/core/internal/write/translate"
)

func TestEditsAndCountsFollowEachChangeToTheWork(t *testing.T) {
	fit, _ := apply(textOf(t, contents))
	play := slices.IndexFunc(fit.Rows, func(row translate.Row) bool { return row.Source == "Play" })
	for _, text := range []string{"Oyna", "Başla"} {
		fit.Edit(play, text)
		edits := must(fit.Edits(""))
		equal(t, "text", edits.Edits[0].Value, text)
		equal(t, "worked out once", must(fit.Edits("")) == edits, true)
		equal(t, "counts", fit.Work.Languages(), map[string]int{"en": 1})
	}
	equal(t, "language", must(fit.Edits("fr")).Edits[0].Place[:2], "fr")
	fit.Edit(play, "")
	equal(t, "edits once it is cleared", len(must(fit.Edits("fr")).Edits), 0)
	equal(t, "counts once it is cleared", fit.Work.Languages(), map[string]int{})
}
