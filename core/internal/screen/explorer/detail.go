package explorer

import (
	"context"

	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/screen/link"
)

// Detail is all that is shown of one resource.
type Detail struct {
	// Choice is the copy that Facts and Uses describe. It has no source when there is none.
	Choice     game.Choice     `json:"choice"`
	Resolution game.Resolution `json:"resolution"`
	// Copies has the choice for each link of the chain, or nil for one with no copy.
	Copies []*game.Choice `json:"copies"`
	Facts  []game.Fact    `json:"facts"`
	// Uses is nil for C4, whose packs record no references.
	Uses *References `json:"uses"`
}

// Detail explains a choice.
func (s *Session) Detail(_ context.Context, choice game.Choice) (Detail, error) {
	chosen, err := s.find(choice)
	if err != nil {
		return Detail{}, err
	}
	e, err := s.game.Explain(chosen)
	if err != nil {
		return Detail{}, err
	}
	d := Detail{Choice: chosen.Choice, Resolution: e.Resolution, Copies: e.Copies, Facts: e.Facts}
	if chosen.HasCopy() && s.Game() != nil {
		d.Uses = new(s.references(s.game.Uses(chosen.Viewpoint, chosen.Copy()), choice.From))
	}
	return d, nil
}

// Story retells one resource as a made-up game for the playground.
func (s *Session) Story(_ context.Context, choice game.Choice) (link.State, error) {
	chosen, err := s.find(choice)
	if err != nil {
		return link.State{}, err
	}
	story := s.game.Story(chosen)
	return link.State{System: string(s.game.System()), Show: story.Show, From: story.From, Definition: story.Definition, Contents: story.Contents}, nil
}
