package check

import (
	"context"
	"fmt"
	"slices"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
)

// idFilter quickly rules out most IDs that are not in a set, which saves millions of references a map look-up. It is
// indexed by an ID's low 16 bits, which are evenly spread because IDs are hashes.
type idFilter [1 << 16]bool

func (s *idFilter) mayHaveAny(references rpkg.References) bool {
	for ref := range references.All() {
		if s[uint16(ref.ID)] {
			return true
		}
	}
	return false
}

// deletedResources are the resources that mods delete, and the packages that are found to need them.
type deletedResources struct {
	deleters   map[rrid.ID][]*mount.Package
	partitions set[*mount.Partition]
	idFilter   idFilter
	users      map[*mount.Package]*evidence
}

func (r *run) findDeletedByMods() *deletedResources {
	lost := &deletedResources{deleters: map[rrid.ID][]*mount.Package{}, users: map[*mount.Package]*evidence{}}
	for _, mod := range r.Game.Packages {
		if !r.IsMod(mod) || !r.canJudge(mod) {
			continue
		}
		lost.users[mod] = &evidence{}
		for _, id := range mod.Deletions {
			if !slices.Contains(lost.deleters[id], mod) && r.takesAway(mod, id) {
				lost.deleters[id] = append(lost.deleters[id], mod)
				lost.idFilter[uint16(id)] = true
				lost.partitions.add(mod.Partition)
			}
		}
	}
	return lost
}

// takesAway reports whether the mod's partition would see the ID were it not for mods' deletions.
func (r *run) takesAway(mod *mount.Package, id rrid.ID) bool {
	if _, loads := r.Game.Winner(id, mod.Partition); loads {
		return false
	}
	last := r.lastOwner(id, mod.Partition)
	return last != nil && last.Order() < mod.Order() &&
		!slices.ContainsFunc(r.Game.Deleters(id), func(p *mount.Package) bool {
			return p.Partition == mod.Partition && p.Status == mount.Loaded && p.Order() > last.Order() && !r.IsMod(p)
		})
}

// lastOwner is the last of a partition's own packages to load a copy of the ID, or nil.
func (r *run) lastOwner(id rrid.ID, partition *mount.Partition) (last *mount.Package) {
	for c := range r.Game.Copies(id) {
		owner, _ := r.Game.Locate(c)
		if owner.Partition == partition && owner.Status == mount.Loaded &&
			(last == nil || owner.Order() > last.Order()) {
			last = owner
		}
	}
	return last
}

func (l *deletedResources) hides(id rrid.ID, from *mount.Partition) bool {
	return l.idFilter[uint16(id)] && slices.ContainsFunc(l.deleters[id], func(mod *mount.Package) bool {
		return from.Sees(mod.Partition)
	})
}

// findUsers notes what a package needs of the deleted resources. It reads no reference where none can matter.
func (r *run) findUsers(ctx context.Context, user *mount.Package, lost *deletedResources) error {
	if !slices.ContainsFunc(lost.partitions.items, user.Partition.Sees) {
		return nil
	}
	return r.eachNeed(ctx, user, mount.Wins, &lost.idFilter, func(_ int, id rrid.ID) {
		if !lost.hides(id, user.Partition) {
			return
		}
		if _, loads := r.Game.Winner(id, user.Partition); loads {
			return
		}
		for _, mod := range lost.deleters[id] {
			if user.Partition.Sees(mod.Partition) {
				lost.users[mod].add(id, user)
			}
		}
	})
}

func (r *run) neededDeletions(lost *deletedResources) {
	for _, mod := range r.Game.Packages {
		e := lost.users[mod]
		if e == nil || e.ids.empty() {
			continue
		}
		r.report(e.toFinding(finding.DeletesNeeded, mod,
			fmt.Sprintf("%s deletes %s, which %s still %s, so the game may crash or hang when it asks for %s.",
				mod.File, r.resources(e.ids.items), packageList(e.packages.items),
				plural(len(e.packages.items), "needs", "need"), e.pronoun()),
			fmt.Sprintf("Remove the mod, or take %s off its deletion list.", e.pronoun())))
	}
}

func (r *run) inheritedDeletions(mod *mount.Package) {
	var e evidence
	for _, id := range mod.Deletions {
		if winner, loads := r.Game.Winner(id, mod.Partition); loads && r.lastOwner(id, mod.Partition) == nil {
			owner, _ := r.Game.Locate(winner)
			e.add(id, owner)
		}
	}
	if e.ids.empty() {
		return
	}
	owners := partitionList(e.partitions())
	r.report(e.toFinding(finding.DeletesInherited, mod,
		fmt.Sprintf("%s deletes %s to no effect: %s inherits %s from %s, "+
			"and a deletion acts only in its own partition.",
			mod.File, r.resources(e.ids.items), mod.Partition, e.pronoun(), owners),
		fmt.Sprintf("Delete %s in a patch of %s, or override %s here instead.", e.pronoun(), owners, e.pronoun())))
}
