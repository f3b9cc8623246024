package check

import (
	"context"
	"fmt"
	"strings"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/glacier/rrid"
)

// eachNeed calls visit with each ID that a package's resources in one state need, and the index of the entry that needs
// it. Weak and streamed references do not count. With a filter, it may skip the IDs that are not in that.
func (r *run) eachNeed(
	ctx context.Context, p *mount.Package, state mount.State, only *idFilter, visit func(int, rrid.ID),
) error {
	for from := 0; from < p.Len(); from += entriesPerCall {
		if err := ctx.Err(); err != nil {
			return err
		}
		r.needsFrom(p, from, state, only, visit)
	}
	return nil
}

// needsFrom is a call of its own because browsers optimise a WebAssembly function only between calls.
func (r *run) needsFrom(p *mount.Package, from int, state mount.State, only *idFilter, visit func(int, rrid.ID)) {
	for i := from; i < min(p.Len(), from+entriesPerCall); i++ {
		references := p.References(i)
		if references.Len() == 0 || only != nil && !only.mayHaveAny(references) ||
			r.Game.State(p.Copy(i), nil) != state {
			continue
		}
		form := references.Form()
		for ref := range references.All() {
			if ref.ID != rrid.None && form.KindOf(ref).Needed() {
				visit(i, ref.ID)
			}
		}
	}
}

func (r *run) references(ctx context.Context, p *mount.Package, lost *deletedResources) error {
	var missing, unreachable, inEarlierDLC evidence
	err := r.eachNeed(ctx, p, mount.Wins, nil, func(entry int, id rrid.ID) {
		// If a mod deleted it, the finding is about that mod instead.
		if _, loads := r.Game.Winner(id, p.Partition); loads || lost.hides(id, p.Partition) ||
			r.isMissingWithoutTheMod(p, entry, id) {
			return
		}
		switch owner := r.ownerElsewhere(id, p.Partition); {
		case owner == nil:
			missing.add(id, r.unloadedOwner(id))
		case r.isEarlierDLC(owner.Partition, p.Partition):
			inEarlierDLC.add(id, owner)
		default:
			unreachable.add(id, owner)
		}
	})
	if !missing.ids.empty() {
		r.missingReferences(p, &missing)
	}
	if !unreachable.ids.empty() {
		r.unreachableReferences(p, &unreachable)
	}
	if !inEarlierDLC.ids.empty() {
		r.earlierDLCReferences(p, &inEarlierDLC)
	}
	if err != nil || !missing.ids.empty() || !r.IsMod(p) {
		return err
	}
	return r.hiddenMissingReferences(ctx, p)
}

// isMissingWithoutTheMod reports whether the game's own copy of a mod's resource needs the same missing ID. The mod is
// then not to blame, since the game runs with that reference already.
func (r *run) isMissingWithoutTheMod(mod *mount.Package, entry int, id rrid.ID) bool {
	if r.All || r.Game.Holds(id) {
		return false
	}
	// The chain runs strongest first, so this finds the copy that would load if there were no mods.
	for _, link := range r.Game.Chain(mod.ID(entry), mod.Partition) {
		if p := link.Package; p.Partition == mod.Partition && p.Status == mount.Loaded && !r.IsMod(p) {
			if !link.HasCopy {
				return false
			}
			references := r.Game.Entry(link.Copy).References
			own, found := references.Find(id)
			return found && references.Form().KindOf(own).Needed()
		}
	}
	return false
}

// hiddenMissingReferences finds a mod that would break the game as soon as the one above it was removed.
func (r *run) hiddenMissingReferences(ctx context.Context, mod *mount.Package) error {
	var missing evidence
	err := r.eachNeed(ctx, mod, mount.Overridden, nil, func(entry int, id rrid.ID) {
		if !r.Game.Holds(id) && !r.isMissingWithoutTheMod(mod, entry, id) {
			missing.add(id, nil)
		}
	})
	if !missing.ids.empty() {
		r.report(missing.toFinding(finding.ReferenceMissing, mod,
			fmt.Sprintf("%s needs %s, which no package supplies. "+
				"A later patch hides the part that needs %s, but the game may crash if that patch is removed.",
				mod.File, r.resources(missing.ids.items), missing.pronoun()), installRequirement))
	}
	return err
}

const installRequirement = "Install any mod that this one requires, or get its version for this game and platform."

// ownerElsewhere finds a package whose copy wins in its own partition, preferring an earlier dlc.
func (r *run) ownerElsewhere(id rrid.ID, from *mount.Partition) (found *mount.Package) {
	for c := range r.Game.Copies(id) {
		if r.Game.State(c, nil) != mount.Wins {
			continue
		}
		found, _ = r.Game.Locate(c)
		if r.isEarlierDLC(found.Partition, from) {
			break
		}
	}
	return found
}

// unloadedOwner finds a package that has the ID and does not load.
func (r *run) unloadedOwner(id rrid.ID) *mount.Package {
	for c := range r.Game.Copies(id) {
		if owner, _ := r.Game.Locate(c); owner.Status != mount.Loaded {
			return owner
		}
	}
	return nil
}

func (r *run) isEarlierDLC(owner, from *mount.Partition) bool {
	return r.Game.Definition.Dialect != packagedef.Hitman3 && strings.HasPrefix(owner.ID, "dlc") &&
		strings.HasPrefix(from.ID, "dlc") &&
		mount.Name{Partition: owner.ID}.Chunk() < mount.Name{Partition: from.ID}.Chunk()
}

func (r *run) missingReferences(p *mount.Package, e *evidence) {
	hint := installRequirement
	switch {
	case !e.packages.empty():
		idle := e.packages.items[0]
		hint = fmt.Sprintf("Make %s load, which has %s. It is left out because %s.", idle.File,
			plural(len(e.ids.items), "it", "some or all of them"), idle.WhyNotLoaded())
	case !r.IsMod(p):
		hint = "Verify the install in the game's launcher. If the game runs well, it may never ask for " +
			e.pronoun() + "."
	}
	r.report(e.toFinding(finding.ReferenceMissing, p,
		fmt.Sprintf("%s needs %s, which no package supplies, so the game may crash or hang when it asks for %s.",
			p.File, r.resources(e.ids.items), e.pronoun()), hint))
}

func (r *run) unreachableReferences(p *mount.Package, e *evidence) {
	owners := partitionList(e.partitions())
	r.report(e.toFinding(finding.ReferenceUnreachable, p,
		fmt.Sprintf("%s needs %s from %s, which %s cannot see, so the game may crash or hang when it asks for %s.",
			p.File, r.resources(e.ids.items), owners, p.Partition, e.pronoun()),
		fmt.Sprintf("Copy %s from %s into a patch of %s, with all that %s.", e.pronoun(), owners, p.Partition,
			plural(len(e.ids.items), "it needs", "they need"))))
}

func (r *run) earlierDLCReferences(p *mount.Package, e *evidence) {
	owners := partitionList(e.partitions())
	r.report(e.toFinding(finding.ReferenceEarlierDLC, p,
		fmt.Sprintf("%s needs %s from %s, and may not find %s: it is not known whether %s can see an earlier dlc.",
			p.File, r.resources(e.ids.items), owners, e.pronoun(), p.Partition),
		fmt.Sprintf("To be safe, copy %s from %s into a patch of %s.", e.pronoun(), owners, p.Partition)))
}
