package mods

// This file replays one contest in load order, and notes each loss.

import (
	"errors"
	"slices"

	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/codecs"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/deploy"
)

// conflict is something that one touch loses because of another mod's.
type conflict struct {
	in           *contest
	loser, other *touch
	verdict      Verdict
	// lost is the loser's write, and by the other's. Either may be nil, where a whole copy is at stake.
	lost, by *claim
	// isByPosition is true if the other goes by a position in a list that the loser has changed.
	isByPosition bool
	// isPartial is true if something else that the loser's mod patches in the resource holds.
	isPartial bool
	// isOnlyChange is true if the loser's mod patches nothing else in the resource.
	isOnlyChange bool
	// miss is set if the loser's operation cannot be made at all.
	miss *miss
}

// miss is an operation whose target is not there.
type miss struct {
	// operation is its index, or [deploy.WholeStep].
	operation int
	stops     bool
	// target is the place that it needs.
	target []string
	// comesLater is true if the other mod brings the target too late, and false if it has taken it away.
	comesLater bool
}

// stopCost outweighs the losses of any one pair of mods.
const stopCost = 1 << 20

func (m conflict) cost() int {
	if m.miss != nil && m.miss.stops {
		return stopCost
	}
	return 1
}

// trial is some of a contest's touches, in some order.
type trial struct {
	*judge
	*ledger
	contest *contest
	touches []*touch
	// isReal is true if the trial has all the touches, in the order that was deployed. The deploy then says which
	// operations fail. For any other order, the ledger has to predict that.
	isReal bool
	// opensAll is true if every copy is to be looked into, and not only one that a later mod could undo some of.
	opensAll bool
	// matters may be set to pass over the writes that are known to meet no other mod's.
	matters func(codec.Write) bool

	// base is the claim that the resource last started afresh from, and previous the last touch since then.
	base     *claim
	previous *touch
	// oldPatch is the last patch since then that Packice cannot read.
	oldPatch   *touch
	hasRebuilt bool
	// opaque has the touches whose changes are not known place by place. Any later whole copy undoes them.
	opaque    []*touch
	misses    []conflict
	conflicts []conflict
}

// try returns what is lost if all of a contest's touches are applied in the given order.
func (j *judge) try(c *contest, touches []*touch, isReal bool) []conflict {
	if c.isDeep || len(c.firsts) < len(touches) {
		return (&trial{judge: j, contest: c, touches: touches, isReal: isReal}).play()
	}
	// Each mod has one whole copy or one deletion, as is usual among package mods, so no ledger is needed.
	last := touches[len(touches)-1]
	conflicts := make([]conflict, 0, len(touches)-1)
	for _, t := range touches[:len(touches)-1] {
		if t.how != last.how || !j.areAlike(c, t, last) {
			conflicts = append(conflicts, conflict{in: c, loser: t, other: last, verdict: Overwritten})
		}
	}
	return conflicts
}

func (t *trial) play() []conflict {
	touches := t.touches
	t.ledger = newLedger(codecs.PlacesOf(touches[len(touches)-1].kind))
	for i, each := range touches {
		if each.how == patches {
			t.patch(each)
		} else {
			isChallenged := slices.ContainsFunc(touches[i+1:], func(next *touch) bool { return next.mod != each.mod })
			t.replace(each, t.opensAll || isChallenged && !t.isRepeatedLater(each))
		}
		t.previous = each
	}
	t.judgeMisses()
	t.judgeOpaque()
	t.judgeClaims()
	t.conflicts = slices.DeleteFunc(t.conflicts, func(m conflict) bool {
		return m.loser.mod == m.other.mod || t.isToldElsewhere(m.loser, m.other)
	})
	for i := range t.conflicts {
		t.conflicts[i].in = t.contest
	}
	return t.conflicts
}

// isToldElsewhere reports whether two touches are of a TBLU or a TEXD, and the same two mods also share its TEMP or
// its TEXT. The overlap is then reported there, and only once.
func (j *judge) isToldElsewhere(x, y *touch) bool {
	isHalf := func(t *touch, other *participant) bool {
		return t.step != nil && t.step.Of != 0 && j.byRRID[t.step.Of].isTouchedBy(other)
	}
	return isHalf(x, y.mod) || isHalf(y, x.mod)
}

func (t *trial) startAfresh(by *touch, open func() codec.Tree) {
	t.base, t.previous, t.oldPatch = &claim{by: by, start: open}, nil, nil
	t.add(t.base)
}

// replace starts afresh from a whole copy. The places where it differs from the game's copy count as its writes.
func (t *trial) replace(copied *touch, needsClaims bool) {
	isDeep := t.contest.isDeep && copied.how == replaces
	t.startAfresh(copied, func() codec.Tree {
		if !isDeep {
			return nil
		}
		return t.treeOf(copied)
	})
	var writes []codec.Write
	if isDeep && needsClaims {
		writes = t.changesOf(copied, t.contest.key.id)
	}
	for _, w := range writes {
		t.add(&claim{Write: w, by: copied})
	}
	if writes == nil || !t.keepsReferencesOf(copied) {
		t.opaque = append(t.opaque, copied)
	}
}

func (t *trial) isRepeatedLater(copied *touch) bool {
	last := t.contest.lastCopy()
	return t.isReal && copied != last && copied.isLike(last, t.contest)
}

// keepsReferencesOf is false if a copy that is not the last has references which its places do not show.
func (t *trial) keepsReferencesOf(copied *touch) bool {
	last := t.contest.lastCopy()
	return copied.kind == "TEMP" || copied == last || sameReferences(copied, last)
}

func (t *trial) patch(patch *touch) {
	if t.startsFromGame(patch) {
		t.startAfresh(patch, func() codec.Tree { return t.gameTree(t.contest.key.id) })
	}
	if t.base == nil && t.gameLacks(t.contest.key.id) {
		t.misses = append(t.misses, conflict{loser: patch, miss: &miss{operation: deploy.WholeStep, stops: true}})
		return
	}
	t.clashWithUnreadable(patch)
	if len(patch.step.Operations) == 0 {
		t.opaque = append(t.opaque, patch)
	}
	for operation := range patch.step.Operations {
		if !t.canMake(patch, operation) {
			continue
		}
		for _, w := range patch.step.Writes(operation) {
			if t.matters == nil || t.matters(w) {
				c := &claim{Write: w, by: patch}
				t.checkPositions(c)
				t.add(c)
			}
		}
	}
}

// startsFromGame reports whether a patch discards what is there. The framework does not see a patch of the game's from
// number 10 up, and it rebuilds sounds and its own strings from the game's copy.
func (t *trial) startsFromGame(patch *touch) bool {
	isRebuild := patch.step.Phase == smf.Sounds || patch.step.Phase == smf.Localisation
	isFirstRebuild := isRebuild && !t.hasRebuilt
	t.hasRebuilt = t.hasRebuilt || isRebuild
	if t.previous == nil || t.previous.step != nil {
		return isFirstRebuild && t.previous != nil
	}
	return t.previous.how == deletes || t.previous.rank < 0 || t.previous.rank >= game.UsualFirstMod
}

// clashWithUnreadable never calls a patch harmless whose operations are not known.
func (t *trial) clashWithUnreadable(patch *touch) {
	clash := func(loser, other *touch) {
		t.conflicts = append(t.conflicts, conflict{loser: loser, other: other, verdict: Clash})
	}
	if t.oldPatch != nil && t.oldPatch.mod != patch.mod {
		clash(t.oldPatch, patch)
		t.oldPatch = nil
	}
	switch what := patch.step.NotReproduced; {
	case what == "":
	case what == smf.Delta && t.previous != nil:
		clash(patch, t.previous)
	case what != smf.Delta:
		t.oldPatch = patch
		if t.previous != nil {
			clash(t.previous, patch)
		}
	}
}

// canMake reports whether an operation succeeds. If it fails because its target is missing, that is noted as a miss.
//
// The ledger knows about a target only if some mod has written on or around it. Otherwise the target is taken to exist,
// and the game's copy, which is slow to open, is consulted only for an operation that has failed or may fail.
func (t *trial) canMake(patch *touch, operation int) bool {
	failure, hasFailed := patch.step.FailureOf(operation)
	isSettled := t.isReal && patch.step.Applied && !patch.step.IsUnknown()
	for _, w := range needsOf(patch.step.Writes(operation), failure) {
		target := w.Place[:w.Needs]
		if isSettled && !hasFailed {
			// The deploy has found the target, so there is no need to open a copy and look.
			if t.hasClaimOn(target) {
				patch.markDependent(operation)
			}
			continue
		}
		isThere, shownBy := t.has(target)
		if shownBy == nil {
			isInDoubt := isSettled || !t.isReal && patch.dependent[operation]
			isThere = !isInDoubt || t.gameMayHave(t.contest.key.id, target)
		}
		if t.isReal && (shownBy != nil || !isThere) {
			patch.markDependent(operation)
		}
		if isThere {
			continue
		}
		if isSettled {
			w.Stops = failure.Outcome == deploy.Stops
		}
		t.misses = append(t.misses, conflict{
			loser: patch, lost: &claim{Write: w, by: patch}, by: shownBy,
			miss: &miss{operation: operation, stops: w.Stops, target: target},
		})
		return false
	}
	if hasFailed && failure.Outcome == deploy.Skipped && t.repeatsRemoval(patch.step.Writes(operation)) {
		t.excuse(patch, operation)
		return true
	}
	return !hasFailed || !t.isReal && patch.dependent[operation]
}

func (t *touch) markDependent(operation int) {
	if t.dependent == nil {
		t.dependent = map[int]bool{}
	}
	t.dependent[operation] = true
}

// needsOf returns the writes whose target must exist already. If the operation failed because it refers to something
// that is absent, it returns one write that needs that instead.
func needsOf(writes []codec.Write, failure deploy.Failure) (needs []codec.Write) {
	if failure.Why != nil && len(writes) > 0 {
		if absent, isAbsent := errors.AsType[codec.Absent](failure.Why); isAbsent {
			w := writes[0]
			w.Place, w.Needs, w.Stops = absent.Place, len(absent.Place), true
			return []codec.Write{w}
		}
	}
	if len(writes) == 1 && writes[0].Needs > 0 {
		return writes
	}
	for _, w := range writes {
		if w.Needs > 0 {
			needs = append(needs, w)
		}
	}
	return needs
}

// excuse keeps a removal that is skipped from being reported, since its target is gone as the mod wants.
func (t *trial) excuse(patch *touch, operation int) {
	if t.isReal {
		t.excused[operationOf{patch.step, operation}] = true
	}
}

// repeatsRemoval reports whether an operation only removes what a mod has removed already.
func (t *trial) repeatsRemoval(writes []codec.Write) bool {
	return !slices.ContainsFunc(writes, func(w codec.Write) bool {
		isThere, shownBy := t.has(w.Place)
		return w.Value != nil || isThere || shownBy == nil
	})
}

// judgeMisses finds the mod that each missing target is due to: one that took it away, or one that brings it too late.
func (t *trial) judgeMisses() {
	for _, m := range t.misses {
		m.verdict = Clash
		switch {
		case m.by != nil && !t.isInnocent(m):
			m.other = m.by.by
			if !m.miss.stops && m.lost.Value == nil {
				t.excuse(m.loser, m.miss.operation)
				continue
			}
		case m.miss.operation == deploy.WholeStep && t.base != nil && t.base.by.how == replaces:
			m.other, m.miss.comesLater = t.base.by, true
		case m.miss.operation != deploy.WholeStep:
			isThere, shownBy := t.has(m.miss.target)
			if !isThere || shownBy.start != nil && shownBy.by.how == patches {
				continue
			}
			m.other, m.by, m.miss.comesLater = shownBy.by, shownBy, true
		default:
			continue
		}
		t.conflicts = append(t.conflicts, m)
	}
}

// isInnocent reports whether a whole copy that lacks a target has not removed it: the game never had it either.
func (t *trial) isInnocent(m conflict) bool {
	id := t.contest.key.id
	return m.by.start != nil && (m.by.by.how == patches || t.gameTree(id) != nil && !t.gameMayHave(id, m.miss.target))
}

// judgeOpaque counts an opaque touch as lost if it comes before the last whole copy, unless its own mod has replaced
// it or the two copies are alike.
func (t *trial) judgeOpaque() {
	if t.base == nil {
		return
	}
	last := t.base.by
	order := slices.Index(t.touches, last)
	for _, each := range t.opaque {
		own := t.root.lastOf(each.mod)
		switch at := slices.Index(t.touches, each); {
		case at >= order:
		case own != nil && slices.Index(t.touches, own.by) > at && own.by.how != patches:
		case each.how == last.how && each.how != patches && t.areAlike(t.contest, each, last):
		case each.how == replaces && last.how == patches && t.isAsTheGameHasIt(each, t.contest.key.id):
		default:
			t.conflicts = append(t.conflicts, conflict{loser: each, other: last, verdict: lostTo(each, last)})
		}
	}
}

// lostTo is the verdict on a touch when a later one starts afresh.
func lostTo(loser, starter *touch) Verdict {
	switch {
	case loser.how == patches:
		return PatchLost
	case loser.how == replaces && starter.how == patches:
		return ReplacementDiscarded
	}
	return Overwritten
}

// judgeClaims finds the writes that no longer hold at the end, apart from those that their own mod wrote over.
func (t *trial) judgeClaims() {
	first, holds, changes := len(t.conflicts), map[*participant]bool{}, map[*participant]int{}
	for _, c := range t.claims {
		if c.start != nil {
			continue
		}
		changes[c.by.mod]++
		undoer := t.undoer(c)
		if undoer == nil && c.by.how == patches {
			holds[c.by.mod] = true
		}
		if undoer == nil || t.isOutdated(c) {
			continue
		}
		m := conflict{loser: c.by, other: undoer.by, verdict: Clash, lost: c, by: undoer}
		if undoer.start != nil || undoer.by.how != patches {
			m.verdict = lostTo(c.by, undoer.by)
		}
		t.conflicts = append(t.conflicts, m)
	}
	for i := first; i < len(t.conflicts); i++ {
		m := &t.conflicts[i]
		m.isPartial, m.isOnlyChange = holds[m.loser.mod], changes[m.loser.mod] == 1
	}
}
