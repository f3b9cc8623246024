package translate

import (
	"context"

	"github.com/packice/packice/core/internal/format/text"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/stage"
)

// Beneath finds the game that a translation is fitted to. A translation is applied after all other edits, so its
// sources are the text as those leave it: a mod in the same build may add lines, or reword them.
// The zero value is ready to use.
type Beneath struct {
	// whole is the last stage, texts its part that changes text, and game what that came to.
	whole, texts *stage.Stage
	game         *game.Game
}

// Game returns base with those of the edits applied that change text. It returns the same game for as long as they
// stay the same, so that the text need not be read and fitted again. base may be nil.
func (b *Beneath) Game(
	ctx context.Context, base *game.Game, store *edit.Store, layers []*edit.Layer,
) (*game.Game, error) {
	if base == nil || len(layers) == 0 {
		*b = Beneath{}
		return base, nil
	}
	b.whole = stage.New(base, store, layers, b.whole)
	texts, err := b.whole.Only(ctx, text.Types)
	switch {
	case err != nil:
		return nil, err
	case len(texts.Resources) == 0:
		b.texts, b.game = nil, nil
		return base, nil
	case texts.SameAs(b.texts):
		b.game.Names = base.Names
		return b.game, nil
	}
	patches, err := texts.Patches(ctx, stage.Options{})
	if err != nil {
		return nil, err
	}
	g, err := patches.Mount(ctx)
	if err == nil {
		b.texts, b.game = texts, g
	}
	return g, err
}
