package mods

// This file finds the JSON patches that pick a list's item by its position, after another mod has changed the list.

import (
	"slices"
	"strconv"

	"github.com/packice/packice/core/internal/format/codec"
)

// checkPositions adds a conflict for each earlier claim that may have changed which item a claim's position picks.
// It must be called before the claim is added to the ledger.
func (t *trial) checkPositions(c *claim) {
	for i, part := range c.Place {
		position, isPosition := codec.PositionOf(part)
		if !isPosition {
			continue
		}
		for _, earlier := range t.disturbedBy(c, c.Place[:i], position) {
			t.conflicts = append(t.conflicts, conflict{
				loser: earlier.by, other: c.by, verdict: Clash, lost: earlier, by: c, isByPosition: true,
			})
		}
	}
}

// disturbedBy lists the claims that have moved a list's items, or that the item at a position may be due to.
func (t *trial) disturbedBy(c *claim, list []string, position int) []*claim {
	around, n := t.latest(list, nil)
	if n == nil {
		return nil
	}
	var earlier []*claim
	if n.shifted != nil {
		earlier = append(earlier, n.shifted)
	}
	if n.appended != nil && position >= t.firstLength(around, list) {
		earlier = append(earlier, n.appended)
	}
	if item := t.nodes[branch{n, strconv.Itoa(position)}]; item != nil && c.Shifts && len(c.Place) == len(list)+1 {
		earlier = append(earlier, item.last, item.filled)
	}
	return slices.DeleteFunc(earlier, func(e *claim) bool { return e == nil || later(around, e) != e })
}

// firstLength is the length that a list had before any item was added to it, or 0 if that is not known.
func (t *trial) firstLength(around *claim, list []string) int {
	value, _ := t.valueIn(around, list)
	if tree := t.gameTree(t.contest.key.id); around == nil && tree != nil {
		value = tree.At(list)
	}
	return len(value.Items())
}
