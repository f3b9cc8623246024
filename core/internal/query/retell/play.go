package retell

import (
	"context"
	"maps"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/internal/query/check"
	"github.com/packice/packice/core/sample"
)

// Play opens a made-up game and checks it. The playground and the examples that are made for it both use this, so an
// example raises the same findings there as it did here. The caller must close the game.
func Play(ctx context.Context, built sample.Built) (*game.Game, check.Report, error) {
	g, _, err := game.Open(ctx, game.Options{}, intake.Input{Name: built.Folder, Files: filetree.New(built.Files...)})
	if err != nil {
		return nil, check.Report{}, err
	}
	maps.Copy(g.Names.Own, built.Names)
	report, err := check.Run(ctx, g, check.Options{})
	if err != nil {
		_ = g.Close() // Its files are in memory.
		return nil, check.Report{}, err
	}
	return g, report, nil
}
