package translator

// The changes here touch many lines.

import (
	"context"

	"github.com/packice/packice/core/words"
)

// FillRequest names the line whose equals are filled. Without one, those of every line are.
type FillRequest struct {
	Language string  `json:"language"`
	Line     *LineID `json:"line,omitempty"`
}

// Fill gives untranslated lines the translation of an equal one, and says what it did.
func (t *Translator) Fill(ctx context.Context, request FillRequest) (string, error) {
	fit, err := t.Fitted(ctx, request.Language)
	if err != nil {
		return "", err
	}
	filled := 0
	t.project().Translate("filling identical lines", "", func() {
		if request.Line == nil {
			filled = fit.FillAll()
		} else if at := fit.Find(request.Line.Key, request.Line.Source); at >= 0 {
			filled = fit.Fill(at)
		}
	})
	if filled == 0 {
		return "No lines can be filled automatically.", nil
	}
	return "Filled " + words.Count(filled, "line") + ".", nil
}

// Acknowledge takes the mark off the new lines, and says what it did.
func (t *Translator) Acknowledge(ctx context.Context, language string) (string, error) {
	fit, err := t.Fitted(ctx, language)
	if err != nil {
		return "", err
	}
	count := 0
	t.project().Translate("marking lines as seen", "", func() { count = fit.Acknowledge() })
	t.listed = listing{}
	return "Marked " + words.Count(count, "line") + " as seen.", nil
}
