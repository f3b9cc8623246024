package build

// This file separates the project's own work from that of the mods which are already in the game, so that a saved
// framework mod does not pass on other people's changes.

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/deploy"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/resourcedata"
	"github.com/packice/packice/core/internal/game/stage"
	"github.com/packice/packice/core/words"
)

// change is one resource that goes into the mod.
type change struct {
	*stage.Resource
	chunk string
	// before is the game that it was worked out on, and after is that game with the stage's patches.
	before, after *game.Game
	// needsMod is true if its edits can only be made in another mod's copy.
	needsMod bool
	// withOwnFiles is before with the opened mod's own edits. It is nil unless the change follows that mod's files.
	withOwnFiles *game.Game
}

func (c change) target(id rrid.ID) edit.Target { return edit.Target{ID: id, Partition: c.chunk} }

// ownChanges lists the resources that go into the mod. It makes the edits again in the game without its mods, since
// that is what the framework starts from. A resource whose edits only apply to another mod's copy keeps the result from
// there.
func ownChanges(ctx context.Context, s *stage.Stage, patches *stage.Patches, progress game.Progress) ([]change, error) {
	asTheyAre, err := changesIn(ctx, patches)
	if err != nil || !slices.ContainsFunc(s.Resources, func(r *stage.Resource) bool { return isModded(s.Base, r.ID) }) {
		return asTheyAre, err
	}
	clean := s.On(s.Base.SwitchingOff(s.Base.IsMod))
	cleanPatches, err := clean.Patches(ctx, stage.Options{Progress: progress})
	if err != nil {
		return nil, err
	}
	changes, err := changesIn(ctx, cleanPatches)
	needsMod := failingOnlyIn(clean, s)
	changes = slices.DeleteFunc(changes, func(c change) bool {
		// A file that was extracted from an installed mod, and not touched, is that mod's.
		return needsMod[c.ID] || !slices.ContainsFunc(s.WithID(c.ID), func(r *stage.Resource) bool {
			return !r.Unchanged()
		})
	})
	for _, c := range asTheyAre {
		if needsMod[c.ID] {
			c.needsMod = true
			changes = append(changes, c)
		}
	}
	return changes, err
}

func changesIn(ctx context.Context, patches *stage.Patches) (changes []change, err error) {
	after, err := patches.Mount(ctx)
	for _, p := range patches.Packages {
		chunk := p.Name().Partition
		for _, r := range p.Staged {
			changes = append(changes, change{Resource: r, chunk: chunk, before: patches.Base, after: after})
		}
	}
	return changes, err
}

func isModded(g *game.Game, id rrid.ID) bool {
	for c := range g.Glacier.Copies(id) {
		if p, _ := g.Glacier.Locate(c); g.IsMod(p) {
			return true
		}
	}
	return false
}

// failingOnlyIn finds the resources with an edit that fails in one stage and not in another.
// A file that was extracted before a mod was installed seems to remove what that mod adds, which does not count.
func failingOnlyIn(s, other *stage.Stage) map[rrid.ID]bool {
	failsAnyway := map[*edit.Edit]bool{}
	for _, f := range other.Failures() {
		failsAnyway[f.Edit] = true
	}
	ids := map[rrid.ID]bool{}
	for _, f := range s.Failures() {
		removes := strings.HasPrefix(strings.ToLower(smf.OperationName(f.Edit.Edit)), "remove")
		if !failsAnyway[f.Edit] && (f.By.KeepUnchanged || !removes) {
			ids[f.ID], ids[f.With] = true, true
		}
	}
	return ids
}

func winnerIn(g *game.Game, target edit.Target) (resourcedata.Resource, bool) {
	c, found := g.Glacier.Winner(target.ID, g.Glacier.Partition(target.Partition))
	if !found {
		return resourcedata.Resource{}, false
	}
	return resourcedata.Of(g.Glacier, c), true
}

// startOf is the copy that the framework would apply a patch to.
func (c change) startOf(id rrid.ID) (resourcedata.Resource, bool) {
	if c.withOwnFiles != nil {
		if held, found := winnerIn(c.withOwnFiles, c.target(id)); found && c.withOwnFiles.IsStaged(held.Package) {
			return held, true
		}
	}
	if c.needsMod {
		return winnerIn(c.before, c.target(id))
	}
	return deploy.GameCopy(c.before, id)
}

// stagedCopy is the stage's result in the change's own chunk.
func (c change) stagedCopy(id rrid.ID) (resourcedata.Resource, bool) {
	for each := range c.after.Glacier.Copies(id) {
		held := resourcedata.Of(c.after.Glacier, each)
		if c.after.IsStaged(held.Package) && held.Package.Name.Partition == c.chunk {
			return held, true
		}
	}
	return resourcedata.Resource{}, false
}

// resultOf is the copy that the change's chunk is to get.
func (c change) resultOf(id rrid.ID) (resourcedata.Resource, bool) {
	if held, found := c.stagedCopy(id); found {
		return held, true
	}
	return winnerIn(c.after, c.target(id))
}

func (w *modWriter) resource(held resourcedata.Resource) codec.Resource {
	return deploy.Resource(held, w.base, "")
}

// otherModsCopy finds the modded copy that a change may have been made from. What that copy differs in from the game's
// is other mods' work, and must be taken out of the change.
func (w *modWriter) otherModsCopy(c change, id rrid.ID) (theirs resourcedata.Resource, found bool, err error) {
	theirs, found = winnerIn(w.base, c.target(id))
	if !found || c.needsMod || !w.base.IsMod(theirs.Package) {
		return theirs, false, nil
	}
	source := c.Source()
	cameFromIt := source != nil && strings.EqualFold(source.Package, theirs.Package.OnDisk)
	switch {
	case !cameFromIt && w.cameFromUndeployed(source):
		return theirs, false, nil
	case !w.base.IsDeployed(theirs.Package):
		// Any other package mod may be the very one that the project is to take the place of.
		return theirs, cameFromIt && source.Kind == edit.File, nil
	case !w.base.HasFramework() && cameFromIt:
		return theirs, false, fault.New(fault.ErrUsage, openWholeFolder,
			"it came from %s, in which this mod's changes are mixed with other mods'", theirs.Package.File)
	}
	return theirs, w.base.HasFramework(), nil
}

// cameFromUndeployed reports whether a source is known to come from a package that the framework did not write. A value
// that it shares with a deployed mod is then a coincidence, and is the user's own. source may be nil.
func (w *modWriter) cameFromUndeployed(source *edit.Source) bool {
	return source != nil && slices.ContainsFunc(w.base.Glacier.Packages, func(p *mount.Package) bool {
		return strings.EqualFold(source.Package, p.OnDisk) && !w.base.IsDeployed(p)
	})
}

// noteLeftOut is told how many of a resource's changes were taken for other mods' work. That is a guess if nothing says
// where the user's file came from.
func (w *modWriter) noteLeftOut(c change, count int) {
	if source := c.Source(); count > 0 && source != nil && source.Package == "" {
		w.guessedAt = append(w.guessedAt, fmt.Sprintf("%s in %s", words.Count(count, "change"), c.ID))
	}
}

func guessWarning(guessedAt []string) string {
	return "The mod leaves out " + words.List(guessedAt) + ", because your deployed mods make the same changes. " +
		"If they are your own too, switch those mods off in the Mods tab and save again."
}

const openWholeFolder = "Open the game's whole folder, with the framework in it."

// unexplainedDeploy warns that files were compared with a deploy whose mods are not open.
func unexplainedDeploy(s *stage.Stage) []string {
	at := slices.IndexFunc(s.Base.Glacier.Packages, s.Base.IsDeployed)
	fromFiles := len(s.Resources) == 0 || slices.ContainsFunc(s.Resources, func(r *stage.Resource) bool {
		return !r.Edits[0].By.KeepUnchanged && isModded(s.Base, r.ID)
	})
	if at < 0 || s.Base.HasFramework() || !fromFiles {
		return nil
	}
	return []string{"If " + s.Base.Glacier.Packages[at].File + " holds an earlier version of this mod, " +
		"the changes that it has already may be left out. " + openWholeFolder}
}

// without removes from ours the items that theirs has too. An item that is repeated is removed only as often as theirs
// has it.
func without[T any](ours, theirs []T, key func(T) string) []T {
	spare := map[string]int{}
	for _, item := range theirs {
		spare[key(item)]++
	}
	return slices.DeleteFunc(ours, func(item T) bool {
		k := key(item)
		spare[k]--
		return spare[k] >= 0
	})
}
