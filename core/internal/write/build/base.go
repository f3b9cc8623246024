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

// EarlierVersions lists the IDs of the framework mods that are on in a game, and are versions of what the order builds.
// One that was saved from the same project counts even if the order is for patches, or for another ID. g may be nil.
func (o Order) EarlierVersions(g *game.Game) (ids []string) {
	if g == nil {
		return nil
	}
	own := append(o.ModIDs(), o.LastID)
	for _, p := range g.Framework {
		if p.On && (slices.Contains(own, p.ID) || isSavedFrom(p, o.Project)) {
			ids = append(ids, p.ID)
		}
	}
	return ids
}

// HasModOf reports whether a framework mod that was saved from a project is on in a game.
func HasModOf(g *game.Game, project string) bool {
	return slices.ContainsFunc(g.Framework, func(p *smf.Placed) bool { return p.On && isSavedFrom(p, project) })
}

// isSavedFrom goes by the mod's receipt. project may be "".
func isSavedFrom(p *smf.Placed, project string) bool {
	if project == "" {
		return false
	}
	_, err := fs.Stat(p.Files(), receipt.Build{Project: project}.FileName(""))
	return err == nil
}

// leftInstalled warns of each installed earlier version that a build does not replace. folder is the build's.
func (o Order) leftInstalled(base *game.Game, folder string) (warnings []string) {
	if base == nil {
		return nil
	}
	earlier := o.EarlierVersions(base.Real())
	for _, p := range base.Real().Framework {
		if p.Installed && p.ID != folder && slices.Contains(earlier, p.ID) {
			warnings = append(warnings, "Your earlier mod "+p.ID+" is installed, and this build does not replace it. "+
				"Switch it off in the mod manager and deploy, or its old changes will stay in the game. "+
				"The check assumes that you do.")
		}
	}
	return warnings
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
