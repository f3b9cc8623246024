package mods

// This file has whole copies compared by their bytes, type and references.

import (
	"github.com/packice/packice/core/c4/datadir"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/game/resourcedata"
	"github.com/packice/packice/core/internal/query/similarity"
)

// comparison is two copies whose bytes are to be compared.
type comparison struct {
	loser, winner *touch
	tell          func(similarity.Result)
}

// compare has tell called once it is known how two copies compare.
func (j *judge) compare(loser, winner *touch, tell func(similarity.Result)) {
	j.comparisons = append(j.comparisons, comparison{loser, winner, tell})
}

// startComparing answers the comparisons that need no reading, and returns the rest. memory may be nil.
func (j *judge) startComparing(memory *similarity.Memory) similarity.Reading {
	tell := func(i int, l similarity.Result) { j.comparisons[i].tell(l) }
	if j.g.C4 != nil {
		pairs := make([][2]datadir.Copy, len(j.comparisons))
		for i, c := range j.comparisons {
			pairs[i] = [2]datadir.Copy{*c.loser.c4, *c.winner.c4}
		}
		return similarity.OfC4Copies(j.g.C4, pairs, memory, tell)
	}
	pairs := make([]resourcedata.Pair, len(j.comparisons))
	for i, c := range j.comparisons {
		pairs[i] = resourcedata.Pair{A: c.loser.copy, B: c.winner.copy}
	}
	return similarity.OfGlacierCopies(pairs, memory, tell)
}

// compareWithLast has each copy in a contest compared with the last, which is enough to tell what is lost.
func (j *judge) compareWithLast(s *shared, c *contest) {
	last := c.lastCopy()
	for _, t := range c.touches {
		if t.how != replaces || t == last || j.isToldElsewhere(t, last) || t.hasBlueprint() || last.hasBlueprint() {
			continue
		}
		j.compare(t, last, func(l similarity.Result) {
			l.OtherReferences = l.OtherReferences && !sameReferences(t, last)
			t.toLast, s.isJudged = &l, false
			if l.Unreadable != nil {
				j.unreadable = append(j.unreadable, l.Unreadable)
			}
		})
	}
}

// sameReferences compares two copies' references. A framework mod's file that has no side file keeps those of the copy
// before it.
func sameReferences(earlier, later *touch) bool {
	a, b := earlier.copy, later.copy
	return earlier.step != nil && later.step != nil && later.step.KeepsReferences ||
		codec.SameReferences(a.Package.References(a.Index), b.Package.References(b.Index))
}

// isLike reports whether two copies in a contest are known to have the same bytes, type and references.
func (t *touch) isLike(other *touch, c *contest) bool {
	last := c.lastCopy()
	isLikeLast := func(t *touch) bool { return t == last || t.toLast != nil && t.toLast.Identical() }
	// The stand-in for a TEXD is empty, so it shows nothing.
	isEmptyStandIn := t.step != nil && t.step.Of != 0 && t.kind == "TEXD"
	return isLikeLast(t) && isLikeLast(other) && !isEmptyStandIn && !t.hasBlueprint() && !other.hasBlueprint()
}

// hasBlueprint is true of a TEMP whose TBLU is judged with it, so that its own bytes are only half of it.
func (t *touch) hasBlueprint() bool { return t.step != nil && t.step.With != 0 }

// areAlike reports whether two deletions or two copies have the same effect.
// In a framework mod's JSON, spacing and order make no difference.
func (j *judge) areAlike(c *contest, earlier, later *touch) bool {
	if earlier.how == deletes || earlier.isLike(later, c) {
		return true
	}
	isDeep := c.isDeep || earlier.step != nil
	if !isDeep || earlier.kind != later.kind || earlier.kind != "TEMP" && !sameReferences(earlier, later) {
		return false
	}
	a, b := j.treeOf(earlier), j.treeOf(later)
	return a != nil && b != nil && b.WritesFrom(a) == nil
}

// isAsTheGameHasIt reports whether a copy has the same contents as the one that the framework starts from. That one may
// itself be a mod's, with a number below 10.
func (j *judge) isAsTheGameHasIt(copied *touch, id rrid.ID) bool {
	own := copied.copy
	start, found := j.inGame(id)
	if !found || start.Resource == own {
		return found
	}
	if copied.kind != "TEMP" &&
		!codec.SameReferences(start.Package.References(start.Index), own.Package.References(own.Index)) {
		return false
	}
	a, b := j.open(start).tree, j.treeOf(copied)
	return a != nil && b != nil && b.WritesFrom(a) == nil
}
