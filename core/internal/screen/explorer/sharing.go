package explorer

import (
	"context"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/retell"
	"github.com/packice/packice/core/internal/screen/link"
)

// StoryRequest is a resource to share.
type StoryRequest struct {
	game.Choice
	// Between has the IDs of two mods, if it is their conflict in that resource that is shared.
	Between []string `json:"between,omitempty"`
}

// Story retells one resource as a made-up game for the playground. It is nil if a conflict was asked for, and the
// made-up game does not have it.
func (s *Session) Story(ctx context.Context, request StoryRequest) (*link.State, error) {
	chosen, err := s.find(request.Choice)
	if err != nil {
		return nil, err
	}
	story, err := retell.Resource(ctx, s.game, chosen, request.Between)
	if err != nil {
		return nil, err
	}
	if request.Between != nil && !retell.HasConflict(ctx, story, s.game, request.Between) {
		return nil, ctx.Err()
	}
	return new(s.linkOf(story)), nil
}

// FindingStory retells a finding in the same way. It is nil if no made-up game was found that raises it.
func (s *Session) FindingStory(ctx context.Context, f finding.Finding) (*link.State, error) {
	if err := s.needOpen(); err != nil {
		return nil, err
	}
	story, isFound, err := retell.Finding(ctx, s.game, f)
	if !isFound {
		return nil, err
	}
	return new(s.linkOf(story)), err
}

func (s *Session) linkOf(story game.Story) link.State {
	return link.State{
		System: string(s.game.System()), Show: story.Show, From: story.From, Definition: story.Definition,
		Contents: story.Contents,
	}
}
