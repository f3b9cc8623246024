package build

import (
	"context"
	"io/fs"
	"slices"

	"github.com/packice/packice/core/internal/format/receipt"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/deploy"
)

// This file finds the game that a build starts from. An earlier build of the same project may be installed, and the new
// one must not be measured against it.

// EarlierVersions lists the IDs under which the order's framework mod is on in a game. g may be nil.
func (o Order) EarlierVersions(g *game.Game) []string {
	if g == nil {
		return nil
	}
	on := smf.LoadOrder(g.Framework)
	return slices.DeleteFunc(o.ModIDs(), func(id string) bool { return !slices.Contains(on, id) })
}

// HasModOf reports whether a framework mod that was saved from a project is on in a game. Its receipt says so.
func HasModOf(g *game.Game, project string) bool {
	return project != "" && slices.ContainsFunc(g.Framework, func(p *smf.Placed) bool {
		if !p.On {
			return false
		}
		_, err := fs.Stat(p.Files(), receipt.Build{Project: project}.FileName(""))
		return err == nil
	})
}

// Base returns the game that the order's edits apply to: g without the patches and the [Order.EarlierVersions] that the
// new build will replace. remembered is as in [game.Game.WithoutBuild]. g may be nil.
func (o Order) Base(ctx context.Context, g *game.Game, remembered ...receipt.BuiltFile) (base *game.Game, err error) {
	// A mod that the what-if has switched off is still in the deployed patches, until those are worked out again.
	needsDeploy := g.IfGlacier() != nil && g.OutdatesDeploy()
	if earlier := o.EarlierVersions(g); len(earlier) > 0 {
		setup := g.Arrangement.Framework.Clone()
		for _, id := range earlier {
			setup.On[id] = false
		}
		// A deploy is worked out only if g may have an earlier version's changes. Otherwise it would bring in those of
		// the mods that are being tried, and a value that the user shares with one of them would be left out.
		mayHaveThem := g.BeforeDeploy != nil || slices.ContainsFunc(g.Framework, func(p *smf.Placed) bool {
			return p.Installed && slices.Contains(earlier, p.ID)
		})
		g, needsDeploy = g.Undeployed().Rearrange(setup), needsDeploy || mayHaveThem
	}
	if needsDeploy {
		g, err = deploy.Apply(ctx, g, nil)
		if err != nil {
			return nil, err
		}
	}
	return g.WithoutBuild(ctx, o.Build, remembered...)
}
