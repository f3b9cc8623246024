package mods

// This file puts a conflict into words.

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/smf"
)

// describe says in a sentence what is lost.
func (j *judge) describe(m conflict) string {
	loser, other := m.loser.mod.Name, m.other.mod.Name
	resource := label(m.in.key, j.pathOf(m.in.key), cmp.Or(m.loser.kind, m.other.kind))
	say := func(format string) string { return fmt.Sprintf(format, other, resource, loser) }
	switch {
	case m.miss != nil:
		return j.describeMiss(m, resource)
	case m.isByPosition:
		return fmt.Sprintf("%s picks an item by its position, in a list where %s has changed %s. "+
			"It may change or remove the wrong one.", other, loser, j.placeName(m.in, m.lost))
	case m.verdict == Clash && m.lost != nil:
		return j.describeClash(m)
	case m.verdict == Clash && m.loser.step != nil && m.loser.step.NotReproduced == smf.Delta:
		return say("%[3]s has a delta for the game's copy of %[2]s, which is likely to fail once %[1]s has changed it.")
	case m.verdict == Clash:
		return say("%s may undo some of what %[3]s does to %[2]s. One of them has a patch in an old format, " +
			"which Packice cannot apply.")
	case m.loser.how == deletes:
		return say("%s brings back %s, which %s deletes.")
	case m.other.how == deletes && m.loser.how == patches:
		return say("%s deletes %s, with the changes that %s makes to it.")
	case m.other.how == deletes:
		return say("%s deletes %s, so the copy in %s is never used.")
	case m.other.how == patches && m.loser.step == nil:
		return say("%s patches the game's copy of %s, so the one in %s is hidden.")
	case m.other.how == patches:
		return say("%s has %s rebuilt from the game's copy, discarding the one in %s.")
	case m.loser.how == patches && m.isPartial:
		return say("%s replaces %s whole. Its copy has only some of the changes that %s makes, and differs in ") +
			j.placeName(m.in, m.lost) + "."
	case m.loser.how == patches && m.isOnlyChange && m.lost.Label != "":
		return say("%s replaces %s whole, dropping the one change that %s makes to it, which is to ") +
			j.placeName(m.in, m.lost) + "."
	case m.loser.how == patches:
		return say("%s replaces %s whole, dropping the changes that %s makes to it.")
	case m.other == m.in.lastCopy() && m.loser.toLast != nil && m.loser.toLast.Unreadable == nil &&
		!m.loser.toLast.OtherContent:
		return say("%s has the same data for %s as %s, but with another type or other references, " +
			"and only its own are used.")
	}
	return say("%s replaces %s, so the copy in %s is never used.")
}

func (j *judge) describeMiss(m conflict, resource string) string {
	changed := resource
	if m.lost != nil {
		changed = j.placeName(m.in, m.lost)
	}
	text := fmt.Sprintf("%s changes %s, but %s.", m.loser.mod.Name, changed, j.causeOf(m))
	if m.miss.stops {
		text += " That stops the deploy."
	}
	return text
}

// causeOf says what the other mod has to do with a target that is missing.
func (j *judge) causeOf(m conflict) string {
	other := m.other.mod.Name
	switch {
	case m.miss.comesLater:
		return other + ", which adds it, loads later"
	case m.other.how != patches:
		return other + " has replaced the resource with a copy that lacks it"
	case m.by.Value != nil:
		return other + " has replaced " + j.placeName(m.in, m.by) + " with one that lacks it"
	}
	return other + " has removed " + j.placeName(m.in, m.by)
}

func (j *judge) describeClash(m conflict) string {
	loser, other := m.loser.mod.Name, m.other.mod.Name
	isSamePlace := len(m.lost.Place) == len(m.by.Place)
	switch {
	case m.by.Value == nil:
		return fmt.Sprintf("%s removes %s, dropping what %s does to it.", other, j.placeName(m.in, m.by), loser)
	case m.lost.Value == nil:
		return fmt.Sprintf("%s brings back %s, which %s removes.", other, j.placeName(m.in, m.lost), loser)
	case isSamePlace && j.keepsAddedItems(m):
		return fmt.Sprintf("%s replaces %s with a list that differs from the one in %s.", other,
			j.placeName(m.in, m.by), loser)
	case m.lost.IsItem() || m.lost.Value.Kind() == jsontree.List:
		return fmt.Sprintf("%s replaces %s, dropping what %s added.", other, j.placeName(m.in, m.by), loser)
	case isSamePlace && brief(m.lost.Value) != "" && brief(m.by.Value) != "":
		return fmt.Sprintf("%s sets %s to %s, where %s has %s.", other, j.placeName(m.in, m.by),
			brief(m.by.Value), loser,
			brief(m.lost.Value))
	}
	return fmt.Sprintf("%s replaces %s, dropping what %s does to it.", other, j.placeName(m.in, m.by), loser)
}

// keepsAddedItems reports whether two mods set one list, and the winner's has all that the loser's adds to the game's.
func (j *judge) keepsAddedItems(m conflict) bool {
	if m.lost.IsItem() || m.lost.Value.Kind() != jsontree.List || m.by.Value.Kind() != jsontree.List {
		return false
	}
	kept := m.by.Value.Items()
	if tree := j.gameTree(m.in.key.id); tree != nil {
		kept = slices.Concat(kept, tree.At(m.lost.Place).Items())
	}
	isKept := map[string]bool{}
	for _, item := range kept {
		isKept[item.Key()] = true
	}
	return !slices.ContainsFunc(m.lost.Value.Items(), func(item *jsontree.Value) bool { return !isKept[item.Key()] })
}

// brief is "" for a value that does not fit in a sentence.
func brief(value *jsontree.Value) string {
	const longest = 60
	if kind := value.Kind(); kind == jsontree.Object || kind == jsontree.List || len(value.String()) > longest {
		return ""
	}
	return value.String()
}

// placeName is a write's label. It adds the name of the entity or the item that the write is in, if that is known.
func (j *judge) placeName(in *contest, c *claim) string {
	tree := j.gameTree(in.key.id)
	if last := in.lastCopy(); tree == nil && last != nil {
		tree = j.treeOf(last)
	}
	if tree == nil || tree.Caption(c.Place) == "" {
		return c.Label
	}
	return c.Label + " (" + tree.Caption(c.Place) + ")"
}
