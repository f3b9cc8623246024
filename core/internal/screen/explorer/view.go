package explorer

import (
	"context"
	"io"

	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/resource"
	"github.com/packice/packice/core/internal/resource/codec"
	"github.com/packice/packice/core/internal/screen/host"
)

// maxText is how much of a text the pane shows.
const maxText = 32 << 10

// View says what is inside the chosen copy. A picture's file is the call's output.
func (s *Session) View(ctx context.Context, choice game.Choice) (codec.View, error) {
	chosen, err := s.find(choice)
	switch {
	case err != nil:
		return codec.View{}, err
	case s.game.NeedUnconcealed() != nil:
		return codec.View{Kind: codec.Bytes, Note: "Packice never shows what is inside C4 resources: the engine's vendor means packs to conceal it."}, nil
	case !chosen.HasCopy():
		return codec.View{Kind: codec.Bytes, Note: "No open package holds a copy of it."}, nil
	}
	shown, err := resource.Show(ctx, s.game, chosen, maxText)
	if err != nil || shown.Kind != codec.Image {
		return shown.View, err
	}
	return host.Stream(s.host, func(out io.Writer) (codec.View, error) { return shown.View, shown.Export(ctx, out) })
}
