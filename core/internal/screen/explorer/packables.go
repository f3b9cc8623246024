package explorer

import (
	"context"
	"slices"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/internal/query/check"
	"github.com/packice/packice/core/internal/query/rows"
)

// Packable is a top-level C4 folder, of which a .pak can be made.
type Packable struct {
	Name  string `json:"name"`
	Bytes int64  `json:"bytes"`
	// Findings are about the pack's name.
	Findings []finding.Finding `json:"findings"`
}

// Packables lists the folders of the open Data folder.
func (s *Session) Packables(ctx context.Context, _ struct{}) ([]Packable, error) {
	sizes, err := s.Groups(ctx, GroupsRequest{By: "source"})
	if err != nil {
		return nil, err
	}
	folders := []Packable{}
	for _, source := range s.game.Sources() {
		at := slices.IndexFunc(sizes, func(g rows.Group) bool { return g.Key == source.Name })
		if source.Kind == "folder" && at >= 0 {
			folders = append(folders, Packable{source.Name, sizes[at].Bytes, check.NewName(s.game, source.Name+".pak")})
		}
	}
	return folders, nil
}
