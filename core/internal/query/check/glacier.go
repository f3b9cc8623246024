package check

import (
	"context"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/intake"
)

// Glacier is a mounted game, with what the rules need to know about it.
type Glacier struct {
	Game      *mount.Game
	Problems  []*fault.Error
	Unmounted []intake.Unmounted
	IsMod     func(*mount.Package) bool
	// Path gives "" for an ID with no known path.
	Path func(rrid.ID) string
	// Entities and Formats are filled in as resources are read.
	Entities *game.Entities
	Formats  game.Formats
	Options

	// isByHand is true of a mod's package that the user has put there, and that no deploy or project has made.
	isByHand func(*mount.Package) bool
	lacking  *lackingCounts
	// suggested has the names that this check's findings have told the user to give to files.
	suggested map[mount.Name]bool
}

// entriesPerCall is how many entries a scan handles before it asks whether it has been cancelled.
const entriesPerCall = 4096

// run is one check in progress.
type run struct {
	Glacier
	findings []finding.Finding
	// whole holds the partitions of which enough is open to say what they lack.
	whole    map[string]bool
	comparer comparer
	// mods is IsMod by a package's order, for the rules that ask of every copy.
	mods []bool
}

func (r *run) report(findings ...finding.Finding) { r.findings = append(r.findings, findings...) }

// Check runs every rule.
func (g Glacier) Check(ctx context.Context) (Result, error) {
	g.suggested = map[mount.Name]bool{}
	r := &run{Glacier: g, whole: g.wholePartitions(g.Game.Definition)}
	for _, p := range g.Game.Packages {
		r.mods = append(r.mods, g.IsMod(p))
	}
	r.report(unreadable(g.Problems, g.Game.DefinitionFile)...)
	if g.Game.Definition != nil {
		r.report(g.Definition(g.Game.Definition)...)
	}
	r.misplaced()
	r.otherGames()
	r.absentParts()
	r.patchGaps()
	lost := r.findDeletedByMods()
	for i, p := range g.Game.Packages {
		if err := r.checkPackage(ctx, p, lost); err != nil {
			return Result{}, err
		}
		if g.Progress != nil {
			g.Progress(int64(i+1), int64(len(g.Game.Packages)))
		}
	}
	r.neededDeletions(lost)
	if err := r.resourceFormats(ctx); err != nil {
		return Result{}, err
	}
	if err := r.entityPairs(ctx); err != nil {
		return Result{}, err
	}
	if err := r.outdatedMods(ctx); err != nil {
		return Result{}, err
	}
	result := Result{Findings: BySeverity(r.findings)}
	result.Checked, result.Partial = r.checked()
	return result, ctx.Err()
}

func (r *run) checkPackage(ctx context.Context, p *mount.Package, lost *deletedResources) error {
	if err := ctx.Err(); err != nil || p.Status == mount.SwitchedOff {
		return err
	}
	r.fileName(p)
	r.tables(p)
	if !r.canJudge(p) {
		return nil
	}
	if r.IsMod(p) {
		r.inheritedDeletions(p)
		if err := r.placement(ctx, p); err != nil {
			return err
		}
	}
	if r.IsMod(p) || r.All {
		if err := r.references(ctx, p, lost); err != nil {
			return err
		}
	}
	return r.findUsers(ctx, p, lost)
}

func (r *run) canJudge(p *mount.Package) bool {
	return p.Status == mount.Loaded && r.whole[p.Partition.ID]
}
