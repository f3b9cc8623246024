// Package translator is the page's Text tab: the open game's strings, and the translation that is being made of them.
package translator

import (
	"context"
	"maps"
	"slices"

	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/query/gametext"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/internal/screen/projects"
	"github.com/packice/packice/core/internal/write/project"
	"github.com/packice/packice/core/internal/write/translate"
)

// Translator works on the translation of the open project.
type Translator struct {
	host host.Host
	desk *projects.Desk

	// beneath gives the game whose text is shown. It was last asked when the project had these layers, on this base.
	beneath translate.Beneath
	layers  []*edit.Layer
	base    *game.Game

	text *gametext.Text
	fit  *translate.Fit
	// usual is the source language where none is asked for. It holds for as long as usualFor is the project's work.
	usual    string
	usualFor *translate.Work
	listed   listing
}

// New returns a translator that has read no text yet.
func New(h host.Host, desk *projects.Desk) *Translator {
	return &Translator{host: h, desk: desk, text: new(gametext.Text)}
}

// DropNames lets go of the hash list, which the text's game may have though it is no longer the open one.
func (t *Translator) DropNames() {
	if g := t.text.Game; g != nil {
		g.Names.List = nil
	}
	if t.base != nil {
		t.base.Names.List = nil
	}
}

// Fitted lays the project's translation against the game as it now is. language may be "".
func (t *Translator) Fitted(ctx context.Context, language string) (*translate.Fit, error) {
	if err := t.readText(ctx); err != nil {
		return nil, err
	}
	work := t.project().Work
	if t.usualFor != work {
		t.usual, t.usualFor = t.usualLanguage(), work
	}
	if language == "" ||
		language != t.usual && !slices.Contains(t.text.Languages, language) && work.Languages()[language] == 0 {
		language = t.usual
	}
	if t.fit == nil || t.fit.Text != t.text || t.fit.Language != language || t.fit.Work != work {
		t.fit = translate.NewFit(t.text, language, work)
	}
	return t.fit, nil
}

// project may be called once [Translator.Fitted] has succeeded.
func (t *Translator) project() *project.Project { return t.desk.Open }

// readText reads the game without the project's installed build, which would hide the game's own text, and with the
// project's other edits.
func (t *Translator) readText(ctx context.Context) error {
	base, err := t.desk.Base(ctx)
	if err != nil {
		return err
	}
	layers := t.project().Layers()
	if base == t.base && slices.Equal(layers, t.layers) {
		if t.text.Game != nil {
			t.text.Game.Names = base.Names
		}
		return nil
	}
	g, err := t.beneath.Game(ctx, base, t.project().Store, layers)
	if err == nil {
		err = t.readTextOf(ctx, g)
	}
	if err == nil {
		t.base, t.layers = base, layers
	}
	return err
}

func (t *Translator) readTextOf(ctx context.Context, g *game.Game) (err error) {
	if g != nil && len(g.Glacier.Packages) == 0 {
		g = nil
	}
	if g == t.text.Game {
		return nil
	}
	text := new(gametext.Text)
	if g != nil {
		text, err = gametext.Read(ctx, g, t.text, host.Stage(t.host, "Reading the game's text"))
		if err != nil {
			return err
		}
	}
	t.text = text
	t.usualFor = nil
	return nil
}

// usualLanguage is the one that most has been translated from, or else the game's first.
func (t *Translator) usualLanguage() string {
	counts := t.project().Work.Languages()
	candidates := slices.Concat(t.text.Languages, slices.Sorted(maps.Keys(counts)), []string{gametext.English})
	return slices.MaxFunc(candidates, func(a, b string) int { return counts[a] - counts[b] })
}
