package mods

// This file finds the mods that are the reason why the game's patch 300 differs from what a deploy would write.

import (
	"slices"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/codecs"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game/deploy"
	"github.com/packice/packice/core/internal/game/edit"
)

// staleMods lists, for each mod, the resources in which the game is not as the mod would have it. Those that are due
// to no mod that is open are under nil.
func (d *deployedCheck) staleMods() map[*smf.Placed][]string {
	stale := map[*smf.Placed][]string{}
	blame := func(id rrid.ID, mods []*smf.Placed) {
		if mods == nil && !slices.ContainsFunc(d.g.Framework, mayDoAnything) {
			mods = []*smf.Placed{nil}
		}
		for _, p := range mods {
			stale[p] = append(stale[p], id.String())
		}
	}
	off := d.editsThatAreOff()
	for _, r := range d.differing {
		blame(r.ID, d.blameFor(r, off[r.ID]))
	}
	for _, p := range d.packages {
		for i := range p.Len() {
			if target := (edit.Target{ID: p.ID(i), Partition: p.Name.Partition}); d.isLeftOver(target, off) {
				blame(target.ID, modsOf(off[target.ID]))
			}
		}
	}
	for _, entry := range d.deployment.MissingFromDefinition() {
		stale[entry.Mod] = append(stale[entry.Mod], "")
	}
	return stale
}

// mayDoAnything reports whether a mod is on and may change resources that Packice does not know about.
func mayDoAnything(p *smf.Placed) bool {
	return p.On && (hasScript(p) || p.Unread != nil || len(p.Unreadable)+len(p.Unclear) > 0)
}

// isLeftOver reports whether the game's patch has a resource that no mod would write now. A copy of one of the game's
// own resources from another chunk does not count, since a mod may depend on it.
func (d *deployedCheck) isLeftOver(target edit.Target, off map[rrid.ID][]modsEdit) bool {
	if _, isWanted := d.wanted[target]; isWanted || d.stepsAt[target] != nil {
		return false
	}
	original, found := deploy.GameCopy(d.g, target.ID)
	return off[target.ID] != nil || !found || original.Package.Name.Partition == target.Partition
}

type modsEdit struct {
	mod *smf.Placed
	smf.Edit
}

func modsOf(edits []modsEdit) (mods []*smf.Placed) {
	for _, e := range edits {
		mods = append(mods, e.mod)
	}
	return slices.Compact(mods)
}

func (d *deployedCheck) editsThatAreOff() map[rrid.ID][]modsEdit {
	off := map[rrid.ID][]modsEdit{}
	for _, p := range d.g.Framework {
		for _, e := range p.Edits {
			if !p.On {
				off[e.ID] = append(off[e.ID], modsEdit{p, e})
			}
		}
	}
	return off
}

// blameFor finds the mods that have a write at a place where the two copies differ. Failing that, it is the mod whose
// copy the resource starts from, if there is one.
func (d *deployedCheck) blameFor(r deploy.Result, off []modsEdit) (mods []*smf.Placed) {
	var starter []*smf.Placed
	var on []modsEdit
	for _, step := range d.stepsAt[r.Target] {
		if step.Whole != nil {
			starter, on = []*smf.Placed{step.Mod}, nil
		} else {
			on = append(on, modsEdit{step.Mod, *step.Edit})
		}
	}
	copied, isThere := d.written[r.Target]
	if !isThere || starter != nil && on == nil {
		return slices.Compact(append(starter, modsOf(on)...))
	}
	wanted, written := d.read(d.asWanted(r), nil), d.read(d.inPackage(copied), nil)
	if wanted == nil || written == nil {
		return slices.Compact(append(starter, modsOf(on)...))
	}
	mods = modsOf(slices.DeleteFunc(on, func(e modsEdit) bool { return !e.isOnlyIn(wanted, written) }))
	mods = append(mods, modsOf(slices.DeleteFunc(slices.Clone(off), func(e modsEdit) bool {
		return !e.isOnlyIn(written, wanted)
	}))...)
	if mods == nil {
		return starter
	}
	return mods
}

// isOnlyIn reports whether one of a patch's writes holds in one copy and not in another.
func (e modsEdit) isOnlyIn(holder, other codec.Tree) bool {
	rules := codecs.PlacesOf(e.Type)
	for i, operation := range e.Inside {
		for _, w := range e.Writes(i, operation) {
			if rules.SameValue(holder.At(w.Place), w.Value) && !rules.SameValue(other.At(w.Place), w.Value) {
				return true
			}
		}
	}
	return false
}
