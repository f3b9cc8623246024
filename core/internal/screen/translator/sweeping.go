package translator

// The changes here touch many lines, so the last of them can be undone.

import (
	"context"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/write/translate"
	"github.com/packice/packice/core/words"
)

func (t *Translator) allowUndo(before *translate.Work, change string) {
	t.before = before
	t.undoes = "Undo the " + change
}

func (t *Translator) forgetUndo() {
	t.before = nil
	t.undoes = ""
}

// FillRequest names the line whose equals are filled. Without one, those of every line are.
type FillRequest struct {
	Language string  `json:"language"`
	Line     *LineID `json:"line,omitempty"`
}

// Fill gives untranslated lines the translation of an equal one, and says what it did.
func (t *Translator) Fill(ctx context.Context, request FillRequest) (string, error) {
	fit, err := t.fitted(ctx, request.Language)
	if err != nil {
		return "", err
	}
	before := t.work.Clone()
	filled := 0
	if request.Line == nil {
		filled = fit.FillAll()
	} else if at := fit.Find(request.Line.Key, request.Line.Source); at >= 0 {
		filled = fit.Fill(at)
	}
	if filled == 0 {
		return "No untranslated line equals one that is translated in just one way.", nil
	}
	t.allowUndo(before, "filling")
	return "Filled " + words.Count(filled, "line") + ".", nil
}

// Acknowledge takes the mark off the new lines, and says what it did.
func (t *Translator) Acknowledge(ctx context.Context, language string) (string, error) {
	fit, err := t.fitted(ctx, language)
	if err != nil {
		return "", err
	}
	t.allowUndo(t.work.Clone(), "marking")
	count := fit.Acknowledge()
	t.listed = listing{}
	return "Marked " + words.Count(count, "line") + " as seen.", nil
}

// Clear starts a new translation.
func (t *Translator) Clear(context.Context, struct{}) (bool, error) {
	before := t.work
	if before == nil {
		return false, errNotLoaded
	}
	t.replace(new(translate.Work))
	t.allowUndo(before, "clearing")
	return true, nil
}

// Undo takes back the change that [Status.Undo] names.
func (t *Translator) Undo(context.Context, struct{}) (bool, error) {
	if t.before == nil {
		return false, fault.New(fault.ErrUsage, "Edit the lines, or bring in a sheet that you saved.",
			"the translation has changed since, so there is nothing to undo")
	}
	t.replace(t.before)
	return true, nil
}
