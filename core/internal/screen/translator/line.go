package translator

import (
	"cmp"
	"context"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/gametext"
	"github.com/packice/packice/core/internal/write/translate"
	"github.com/packice/packice/core/words"
)

// TextLine is all that is known of one row.
type TextLine struct {
	ID   LineID `json:"id"`
	Name string `json:"name"`
	Text string `json:"text"`
	// Problem is a sentence about the translation, or "".
	Problem string `json:"problem"`
	// Old is what it used to say, and how that was translated.
	Old *translate.Entry `json:"old"`
	// Unsure is true if Text is not built until it is confirmed.
	Unsure bool `json:"unsure"`
	// Fill offers to give the translation to the lines that say the same, or is "".
	Fill   string  `json:"fill"`
	Origin *Origin `json:"origin"`
	// Recording is the sound that is heard with a subtitle, as the open game loads it.
	Recording *game.Choice `json:"recording,omitempty"`
	// Others has what it says in the other languages.
	Others []Option `json:"others"`
}

// Origin is the copy that supplies a string.
type Origin struct {
	Choice   game.Choice `json:"choice"`
	Resource string      `json:"resource"`
	Package  string      `json:"package"`
	Mod      string      `json:"mod"`
}

// Line describes a row. It returns nil if neither the open game nor the translation has that line any more.
func (t *Translator) Line(ctx context.Context, id LineID) (*TextLine, error) {
	fit, err := t.Fitted(ctx, id.Language)
	if err != nil {
		return nil, err
	}
	at := fit.Find(id.Key, id.Source)
	if at < 0 || fit.Language != id.Language {
		return nil, nil
	}
	row := &fit.Rows[at]
	line := &TextLine{
		ID: id, Name: fit.NameOf(row), Text: row.Text(), Problem: problemOf(fit, row),
		Unsure: row.State == translate.Unsure, Others: []Option{},
	}
	if row.State == translate.Changed {
		line.Old = row.Old
	}
	if equals := len(fit.Equals(at)); equals > 0 && row.State.IsBuilt() {
		line.Fill = "Fill " + words.Count(equals, "identical line")
	}
	if row.Place < 0 {
		return line, nil
	}
	s := t.text.Strings[row.Place]
	r := t.text.Resource(s)
	line.Origin = &Origin{
		Choice:   t.text.Game.ChoiceOf(int(r.Copy), ""),
		Resource: cmp.Or(t.text.Game.Names.Path(r.ID), r.ID.String()+"."+r.Type),
		Package:  r.Package.File, Mod: t.text.Suppliers().Of(s, fit.Language),
	}
	if t.text.Game.IsStaged(r.Package) {
		line.Origin.Choice, line.Origin.Package = game.Choice{Name: r.ID.String()}, "your project"
	}
	// If the dialogue can no longer be read, the line can still be translated.
	if heard, _ := t.text.Recordings(s, fit.Language); heard != nil {
		line.Recording = t.sourceRecording(ctx, heard[0], r.Package.Name.Partition)
	}
	for _, language := range t.text.Languages {
		if said := t.text.In(s, language); said != "" && language != fit.Language {
			line.Others = append(line.Others, Option{said, gametext.LanguageName(language)})
		}
	}
	return line, nil
}

// sourceRecording is the copy that loads without the project, so that an installed dub is not taken for the original.
func (t *Translator) sourceRecording(ctx context.Context, id rrid.ID, partition string) *game.Choice {
	choice := &game.Choice{Name: id.String(), Partition: partition}
	if base, err := t.desk.Base(ctx); err == nil {
		if c, found := base.Glacier.Winner(id, base.Glacier.Partition(partition)); found {
			holder, _ := base.Glacier.Locate(c)
			choice.Source, choice.Partition = holder.OnDisk, ""
		}
	}
	return choice
}

func problemOf(fit *translate.Fit, row *translate.Row) string {
	switch row.State {
	case translate.Suspect:
		return "The translation " + translate.MarkupProblem(row.Source, row.Text()) + "."
	case translate.Unsure:
		return "The sheet marks it as needing work, so it is not built."
	case translate.Changed:
		return "The game's text has changed since it was translated."
	case translate.Gone:
		return "The open game has no such line, so it is not built."
	}
	if row.ModSays != "" {
		return "A mod rewords this line to “" + row.ModSays + "”. Your translation takes the place of both."
	}
	return fit.ScriptProblem(row.Text())
}

// TextEdit sets one line's translation.
type TextEdit struct {
	ID   LineID `json:"id"`
	Text string `json:"text"`
	// Burst is the same for the keystrokes that are undone together. Without it, the edit is a step by itself.
	Burst string `json:"burst,omitempty"`
}

// Edit sets a line's translation. The text is kept even if another game was opened while it was being typed.
func (t *Translator) Edit(ctx context.Context, edit TextEdit) (bool, error) {
	fit, err := t.Fitted(ctx, edit.ID.Language)
	if err != nil {
		return false, err
	}
	id := edit.ID
	t.project().Translate("translating a line", edit.Burst, func() {
		at := -1
		if fit.Language == id.Language {
			fit.Cover()
			at = fit.Find(id.Key, id.Source)
		}
		if at >= 0 {
			fit.Edit(at, edit.Text)
			return
		}
		t.fit = nil
		fit.Work.Set(id.Language, id.Key, id.Source, edit.Text)
	})
	return true, nil
}
