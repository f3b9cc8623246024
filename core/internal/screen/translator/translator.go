// Package translator is the page's Text tab: the open game's strings, and the translation that is being made of them.
package translator

import (
	"context"
	"io"
	"maps"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/gametext"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/internal/write/translate"
)

// Translator holds one translation, which outlasts each game that is opened.
type Translator struct {
	host host.Host
	game func() *game.Game

	// work is nil until [Translator.Load], so that a new worker cannot save an empty one over what is kept.
	work *translate.Work
	// before is the work before its last sweeping change, and undoes names that change.
	before *translate.Work
	undoes string

	text *gametext.Text
	fit  *translate.Fit
	// usual is the source language where none is asked for.
	usual  string
	listed listing
}

// New takes the way to the open Glacier game, which may give nil.
func New(h host.Host, open func() *game.Game) *Translator {
	return &Translator{host: h, game: open, text: new(gametext.Text)}
}

// Kept is what the browser has of a translation: what [Translator.Save] wrote, and the edits since.
type Kept struct {
	Saved *host.File        `json:"saved,omitempty"`
	Edits []translate.Entry `json:"edits"`
}

// maxSaved is more than the largest sheet comes to.
const maxSaved = 1 << 30

// Load comes before any other call. What cannot be read gives a problem, and an empty work.
func (t *Translator) Load(_ context.Context, kept Kept) ([]fault.Error, error) {
	work, err := kept.read(t.host)
	if err != nil {
		t.replace(new(translate.Work))
		return []fault.Error{*fault.In("", err)}, nil
	}
	t.replace(work)
	return []fault.Error{}, nil
}

func (k Kept) read(h host.Host) (*translate.Work, error) {
	if k.Saved == nil {
		return translate.Load(nil, k.Edits)
	}
	data, err := k.Saved.Read(h, maxSaved)
	if err != nil {
		return nil, err
	}
	return translate.Load(data, k.Edits)
}

func (t *Translator) replace(work *translate.Work) {
	t.work = work
	t.fit = nil
	t.usual = ""
	t.forgetUndo()
}

// DropNames lets go of the hash list, which the text's game may have though it is no longer the open one.
func (t *Translator) DropNames() {
	if g := t.text.Game; g != nil {
		g.Names.List = nil
	}
}

var errNotLoaded = fault.New(fault.ErrUsage, "Try it again.", "the translation has yet to be loaded")

// Save writes the work to the call's output, and reports whether anything in it is translated.
func (t *Translator) Save(context.Context, struct{}) (bool, error) {
	if t.work == nil {
		return false, errNotLoaded
	}
	return host.Stream(t.host, func(out io.Writer) (bool, error) {
		return len(t.work.Languages()) > 0, t.work.Save(out)
	})
}

// fitted lays the work against the game as it now is. language may be "".
func (t *Translator) fitted(ctx context.Context, language string) (*translate.Fit, error) {
	if t.work == nil {
		return nil, errNotLoaded
	}
	if err := t.readText(ctx); err != nil {
		return nil, err
	}
	if t.usual == "" {
		t.usual = t.usualLanguage()
	}
	if language == "" ||
		language != t.usual && !slices.Contains(t.text.Languages, language) && t.work.Languages()[language] == 0 {
		language = t.usual
	}
	if t.fit == nil || t.fit.Text != t.text || t.fit.Language != language {
		t.fit = translate.NewFit(t.text, language, t.work)
	}
	return t.fit, nil
}

func (t *Translator) readText(ctx context.Context) error {
	g := t.game()
	if g != nil && len(g.Glacier.Packages) == 0 {
		g = nil
	}
	if g == t.text.Game {
		return nil
	}
	text := new(gametext.Text)
	if g != nil {
		var err error
		text, err = gametext.Read(ctx, g, t.text, host.Stage(t.host, "Reading the game's text"))
		if err != nil {
			return err
		}
	}
	t.text = text
	t.usual = ""
	return nil
}

// usualLanguage is the one that most has been translated from, or else the game's first.
func (t *Translator) usualLanguage() string {
	counts := t.work.Languages()
	candidates := slices.Concat(t.text.Languages, slices.Sorted(maps.Keys(counts)), []string{gametext.English})
	return slices.MaxFunc(candidates, func(a, b string) int { return counts[a] - counts[b] })
}
