package compare

// This file finds the framework mods whose targets a game update has changed. A patch is affected only where the
// update touches the very places that it writes to or needs, since the framework merges the rest.

import (
	"cmp"
	"context"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/codecs"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game/deploy"
	"github.com/packice/packice/core/internal/game/resourcedata"
)

// frameworkTargets reads one of the mods' resources at a time, as a [similarity.Reading].
type frameworkTargets struct {
	*glacierDiff
	queue []rrid.ID
	total int
	// edits has each mod's edits of each resource. A mod is its place in [diffBuilder.mods].
	edits map[rrid.ID]map[int][]smf.Edit
}

// findFrameworkTargets takes the mods from both sides, since the framework may be in only one of them. Where
// both have a mod, the newer side says whether it is on.
func (g *glacierDiff) findFrameworkTargets() *frameworkTargets {
	t := &frameworkTargets{glacierDiff: g, edits: map[rrid.ID]map[int][]smf.Edit{}}
	if g.OldSource != "" || !hasOfficial(g.older) || !hasOfficial(g.newer) {
		return t
	}
	met := map[string]bool{}
	for _, p := range slices.Concat(g.newer.Framework, g.older.Framework) {
		wasMet := met[p.ID]
		met[p.ID] = true
		if !p.On || wasMet {
			continue
		}
		g.mods = append(g.mods, AffectedMod{Source: p.Name, Mod: p.ID})
		for _, e := range p.Edits {
			// The other half of an entity or a texture is compared with the first.
			id := cmp.Or(e.Of, e.ID)
			if t.edits[id] == nil {
				t.edits[id], t.queue = map[int][]smf.Edit{}, append(t.queue, id)
			}
			t.edits[id][len(g.mods)-1] = append(t.edits[id][len(g.mods)-1], e)
		}
	}
	t.total = len(t.queue)
	return t
}

func (t *frameworkTargets) Unread() int { return len(t.queue) }

func (t *frameworkTargets) Bytes() (done, total int64) {
	return int64(t.total - len(t.queue)), int64(t.total)
}

func (t *frameworkTargets) Step(ctx context.Context) error {
	id := t.queue[0]
	update := &resourceUpdate{frameworkTargets: t, id: id}
	found := map[int]Difference{}
	for mod, edits := range t.edits[id] {
		if d, isAffected := update.effectOn(ctx, edits); isAffected {
			found[mod] = d
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	for mod, d := range found {
		t.note(&differenceList{into: &t.mods[mod].Resources}, id, d)
	}
	t.queue = t.queue[1:]
	if update.unreadable != nil {
		t.Unreadable = append(t.Unreadable, update.unreadable)
	}
	return nil
}

// resourceUpdate is what the update did to one resource.
type resourceUpdate struct {
	*frameworkTargets
	id         rrid.ID
	isChanged  map[rrid.ID]bool
	unreadable *fault.Error
	// trees are the older and the newer, once they have been opened. One that cannot be is nil.
	trees []codec.Tree
}

// effectOn says whether the update affects one mod's edits of the resource, and how.
func (u *resourceUpdate) effectOn(ctx context.Context, edits []smf.Edit) (d Difference, isAffected bool) {
	before, had := deploy.GameCopy(u.older.Game, u.id)
	after, has := deploy.GameCopy(u.newer.Game, u.id)
	isWhole := slices.ContainsFunc(edits, func(e smf.Edit) bool { return e.Whole != nil })
	switch {
	case had && !has && !isWhole:
		d.Note = "The mod patches it, so the deploy stops."
		fallthrough
	case had && !has:
		d.Change, d.Type = Removed, before.Package.Type(before.Index).String()
		return d, true
	case !has:
		return d, false
	}
	d.Type = after.Package.Type(after.Index).String()
	if had && u.newer.hasDeleted(after) && !u.older.hasDeleted(before) {
		d.Change, d.Note = Removed, "The framework pays no heed to deletions, so the mod brings it back."
		return d, true
	}
	if !had {
		d.Change, d.Note = Added, "The mod's copy hides the game's new one."
		return d, isWhole
	}
	if !slices.ContainsFunc(edits, func(e smf.Edit) bool { return u.differs(ctx, e.ID) }) {
		return d, false
	}
	d.Change, d.older, d.newer = Changed, before.Package.Copy(before.Index), after.Package.Copy(after.Index)
	if isWhole {
		d.Note = "The mod's copy hides the update's."
		return d, true
	}
	if u.trees == nil {
		u.trees = []codec.Tree{deploy.GameTree(u.older.Game, u.id), deploy.GameTree(u.newer.Game, u.id)}
	}
	isUnread := func(e smf.Edit) bool { return e.Of == 0 && e.Inside == nil }
	if slices.Contains(u.trees, nil) || slices.ContainsFunc(edits, isUnread) {
		d.Note = "Packice cannot tell whether the mod's patch still fits."
		return d, true
	}
	d.Inside, d.Note = u.changedPlaces(edits)
	return d, d.Inside != nil
}

// hasDeleted reports whether one of the game's own patches deletes a copy from that copy's own partition.
func (s Side) hasDeleted(c resourcedata.Resource) bool {
	return slices.ContainsFunc(s.Glacier.Deleters(c.Package.ID(c.Index)), func(p *mount.Package) bool {
		return !s.IsMod(p) && p.Partition == c.Package.Partition && p.Order() > c.Package.Order()
	})
}

func (u *resourceUpdate) differs(ctx context.Context, id rrid.ID) bool {
	if isChanged, isKnown := u.isChanged[id]; isKnown {
		return isChanged
	}
	before, had := deploy.GameCopy(u.older.Game, id)
	after, has := deploy.GameCopy(u.newer.Game, id)
	isChanged := had != has
	if had && has {
		isSame, err := resourcedata.Same(ctx, before, after)
		if err != nil {
			u.unreadable = fault.In("", err)
		}
		isChanged = err == nil && (!isSame ||
			!codec.SameReferences(before.Package.References(before.Index), after.Package.References(after.Index)))
	}
	if u.isChanged == nil {
		u.isChanged = map[rrid.ID]bool{}
	}
	u.isChanged[id] = isChanged
	return isChanged
}

// changedPlaces has the game's old and new value at each of a mod's places where they differ.
func (u *resourceUpdate) changedPlaces(edits []smf.Edit) (changes []codec.Change, note string) {
	before, after := u.trees[0], u.trees[1]
	note = "The mod sets a value that the update has changed."
	isListed := map[string]bool{}
	for _, e := range edits {
		rules := codecs.PlacesOf(e.Type)
		for i, operation := range e.Inside {
			for _, w := range e.Writes(i, operation) {
				needed := w.Place[:w.Needs]
				isGone := w.Needs > 0 && before.At(needed) != nil && after.At(needed) == nil
				if isGone && w.Stops {
					note = "The mod changes something that the update has removed, so the deploy stops."
				}
				if isListed[w.Label] || !isGone && rules.SameValue(before.At(w.Place), after.At(w.Place)) {
					continue
				}
				isListed[w.Label] = true
				changes = append(changes, valueChange(w.Label, before.At(w.Place), after.At(w.Place)))
			}
		}
	}
	return changes, note
}

// valueChange describes the change at one place. If neither side has a value there, then what held the place has been
// removed.
func valueChange(where string, before, after *jsontree.Value) codec.Change {
	change := codec.ValueChange(where, before, after)
	if before == nil && after == nil {
		change.OldText = new("what holds it")
	}
	return change
}
