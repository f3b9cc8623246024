package check

import (
	"context"
	"fmt"
	"slices"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
)

// placement reports a mod that is in the wrong partition, or that replaces nothing.
func (r *run) placement(ctx context.Context, mod *mount.Package) error {
	var misplaced evidence
	touchesGame := slices.ContainsFunc(mod.Deletions, r.isOfficial)
	for i := range mod.Len() {
		if i%64 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		if !r.isOfficial(mod.ID(i)) {
			continue
		}
		touchesGame = true
		if target := r.missedTarget(ctx, mod, mod.Copy(i)); target != nil {
			misplaced.add(mod.ID(i), target)
		}
	}
	if !misplaced.ids.empty() {
		r.wrongPartition(mod, &misplaced)
	}
	if !touchesGame && mod.Len()+len(mod.Deletions) > 0 && !r.overridesAMod(mod) {
		r.report(newFinding(finding.OverridesNothing, mod, nil, nil,
			fmt.Sprintf("%s replaces nothing: none of its IDs is in this game (%s). "+
				"It is new content, or built for another game or platform.", mod.File, r.Game.Scheme),
			"If it should change something that is in the game, get its version for this game and platform."))
	}
	return nil
}

// overridesAMod is true of an add-on to another mod, which need replace nothing of the game's own.
func (r *run) overridesAMod(mod *mount.Package) bool {
	for i := range mod.Len() {
		for c := range r.Game.Copies(mod.ID(i)) {
			if owner, _ := r.Game.Locate(c); owner.Order() < mod.Order() && owner.Status == mount.Loaded &&
				mod.Partition.Sees(owner.Partition) {
				return true
			}
		}
	}
	return false
}

func (r *run) isOfficial(id rrid.ID) bool {
	for c := range r.Game.Copies(id) {
		if owner, _ := r.Game.Locate(c); owner.Partition != nil && !r.mods[owner.Order()] {
			return true
		}
	}
	return false
}

// missedTarget finds the official package whose copy a mod seems meant to replace, but which lies in a partition that
// the mod's cannot see. It returns nil if the mod's copy is identical to one there, because mods rightly bring along
// unchanged copies of what their partition lacks.
func (r *run) missedTarget(ctx context.Context, mod *mount.Package, own mount.Copy) (target *mount.Package) {
	var elsewhere []mount.Copy
	for c := range r.Game.Copies(r.Game.ID(own)) {
		owner, _ := r.Game.Locate(c)
		official := !r.mods[owner.Order()]
		seen := mod.Partition.Sees(owner.Partition)
		switch {
		case owner.Status != mount.Loaded:
		case seen && official:
			return nil
		case !seen:
			elsewhere = append(elsewhere, c)
			if official && r.Game.State(c, nil) != mount.Deleted &&
				(target == nil || owner.Partition != target.Partition) {
				target = owner
			}
		}
	}
	if target == nil || !r.comparer.differsFromAll(ctx, r.Game, own, elsewhere) {
		return nil
	}
	return target
}

func (r *run) wrongPartition(mod *mount.Package, e *evidence) {
	targets := e.partitions()
	r.report(e.toFinding(finding.WrongPartition, mod,
		fmt.Sprintf("%s is in %s, but the game keeps %s in %s, where the mod's change has no effect.",
			mod.File, mod.Partition, r.resources(e.ids.items), partitionList(targets)),
		fmt.Sprintf("Move %s to %s of %s, such as %s.", e.pronoun(), plural(len(targets), "a patch", "patches"),
			partitionList(targets), r.freeModName(targets[0].ID, mod.Name.Number))))
}
