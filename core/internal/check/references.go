package check

import (
	"context"
	"fmt"
	"strings"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
)

// eachNeed visits what a package's winning resources refer to, weak references aside.
func (r *run) eachNeed(ctx context.Context, p *mount.Package, visit func(rrid.ID)) error {
	for i := range p.Len() {
		if i%stepsPerLook == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		if r.Game.State(p.Copy(i), nil) != mount.Wins {
			continue
		}
		references := p.References(i)
		form := references.Form()
		for ref := range references.All() {
			if ref.ID != rrid.None && form.Kind(ref.Flag) != rpkg.Weak {
				visit(ref.ID)
			}
		}
	}
	return nil
}

func (r *run) references(ctx context.Context, p *mount.Package, lost *losses) error {
	var missing, unreachable, inEarlierDLC evidence
	err := r.eachNeed(ctx, p, func(id rrid.ID) {
		// What a mod deleted is laid at that mod's door.
		if _, loads := r.Game.Winner(id, p.Partition); loads || lost.hides(id, p.Partition) {
			return
		}
		switch holder := r.holderElsewhere(id, p.Partition); {
		case holder == nil:
			missing.add(id, r.idleHolder(id))
		case r.isEarlierDLC(holder.Partition, p.Partition):
			inEarlierDLC.add(id, holder)
		default:
			unreachable.add(id, holder)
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
	return err
}

// holderElsewhere finds a package whose copy wins in its own partition, preferring an earlier dlc.
func (r *run) holderElsewhere(id rrid.ID, from *mount.Partition) (found *mount.Package) {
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

// idleHolder finds a package that has the ID and does not load.
func (r *run) idleHolder(id rrid.ID) *mount.Package {
	for c := range r.Game.Copies(id) {
		if holder, _ := r.Game.Locate(c); holder.Status != mount.Loaded {
			return holder
		}
	}
	return nil
}

func (r *run) isEarlierDLC(holder, from *mount.Partition) bool {
	return r.Game.Definition.Dialect != packagedef.Hitman3 && strings.HasPrefix(holder.ID, "dlc") && strings.HasPrefix(from.ID, "dlc") &&
		mount.Name{Partition: holder.ID}.Chunk() < mount.Name{Partition: from.ID}.Chunk()
}

func (r *run) missingReferences(p *mount.Package, e *evidence) {
	hint := "Install any mod that this one requires, or get its version for this game and platform."
	switch {
	case !e.packages.empty():
		idle := e.packages.items[0]
		hint = fmt.Sprintf("Make %s load, which has %s. It is left out because %s.", idle.File, plural(len(e.ids.items), "it", "some or all of them"), idle.WhyNotLoaded())
	case !r.IsMod(p):
		hint = "Verify the install in the game's launcher. If the game runs well, it may never ask for " + e.them() + "."
	}
	r.report(e.against(finding.ReferenceMissing, p,
		fmt.Sprintf("%s needs %s, which no package supplies, so the game may crash or hang when it asks for %s.", p.File, r.resources(e.ids.items), e.them()), hint))
}

func (r *run) unreachableReferences(p *mount.Package, e *evidence) {
	holders := partitionList(e.partitions())
	r.report(e.against(finding.ReferenceUnreachable, p,
		fmt.Sprintf("%s needs %s from %s, which %s cannot see, so the game may crash or hang when it asks for %s.",
			p.File, r.resources(e.ids.items), holders, p.Partition, e.them()),
		fmt.Sprintf("Copy %s from %s into a patch of %s, with all that %s.", e.them(), holders, p.Partition, plural(len(e.ids.items), "it needs", "they need"))))
}

func (r *run) earlierDLCReferences(p *mount.Package, e *evidence) {
	holders := partitionList(e.partitions())
	r.report(e.against(finding.ReferenceEarlierDLC, p,
		fmt.Sprintf("%s needs %s from %s. Tools disagree on whether %s sees an earlier dlc, so it may not find %s.",
			p.File, r.resources(e.ids.items), holders, p.Partition, e.them()),
		fmt.Sprintf("To be safe, copy %s from %s into a patch of %s.", e.them(), holders, p.Partition)))
}
