package mods

// This file gathers what the trials have found into one overlap for each resource and two mods, and words it.

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/base/sorting"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/words"
)

// Verdict is what becomes of a resource that two mods touch.
type Verdict string

// The verdicts. The last four lose something.
const (
	Merged               Verdict = "merged"
	Identical            Verdict = "identical"
	PatchedOnReplacement Verdict = "patched-on-replacement"
	DifferentChunks      Verdict = "different-chunks"
	Clash                Verdict = "clash"
	Overwritten          Verdict = "overwritten"
	PatchLost            Verdict = "patch-lost"
	ReplacementDiscarded Verdict = "replacement-discarded"
)

type overlapList struct {
	*judge
	all []*Overlap
	// current has those of the resource that is being added.
	current map[[2]*participant]*Overlap
}

// overlapOf finds the overlap of two touches' mods, or starts it with a verdict.
func (list *overlapList) overlapOf(key Key, x, y *touch, verdict Verdict) *Overlap {
	if x.mod.place > y.mod.place {
		x, y = y, x
	}
	both := [2]*participant{x.mod, y.mod}
	if list.current[both] == nil {
		o := &Overlap{
			ID: key, Type: cmp.Or(x.kind, y.kind), Path: list.pathOf(key), First: x.mod.ID, Second: y.mod.ID,
			Verdict: verdict, Keys: []string{}, FirstFile: x.file, SecondFile: y.file, first: x.mod, second: y.mod,
		}
		list.current[both], list.all = o, append(list.all, o)
	}
	return list.current[both]
}

func (j *judge) pathOf(key Key) string {
	if key.path != "" {
		return ""
	}
	return j.g.Names.Path(key.id)
}

func (list *overlapList) add(s *shared) {
	list.current = map[[2]*participant]*Overlap{}
	var conflicts []conflict
	for _, c := range s.contests {
		conflicts = append(conflicts, c.conflicts...)
	}
	sorting.Stable(conflicts, worstFirst)
	for _, m := range conflicts {
		o := list.overlapOf(s.key, m.loser, m.other, m.verdict)
		if o.Loser == "" {
			o.Loser, o.Message, o.isWhollyLost = m.loser.mod.ID, list.describe(m), m.verdict != Clash
			o.onlyStops = true
		}
		o.onlyStops = o.onlyStops && m.cost() == stopCost
		if m.lost != nil && m.verdict == Clash {
			o.Keys = append(o.Keys, m.key())
		}
	}
	for _, o := range list.current {
		slices.Sort(o.Keys)
		o.Keys = slices.Compact(o.Keys)
		if len(o.Keys) > 1 {
			o.Message += " They clash in " + words.Count(len(o.Keys)-1, "more field") + " of it."
		}
	}
	for _, c := range s.contests {
		list.addHarmless(c)
	}
	list.addAcrossChunks(s)
}

// worstFirst puts what stops a deploy first, and then the loss of a whole copy or patch.
func worstFirst(a, b conflict) int {
	isClash := func(m conflict) int { return map[bool]int{true: 1}[m.verdict == Clash] }
	return cmp.Or(b.cost()-a.cost(), isClash(a)-isClash(b), cmp.Compare(a.key(), b.key()))
}

// key is that of the narrower of the two writes.
func (m conflict) key() string {
	switch {
	case m.lost == nil:
		return ""
	case m.by != nil && len(m.by.Place) > len(m.lost.Place):
		return m.by.Key
	}
	return m.lost.Key
}

// addHarmless sets each mod that loses nothing in a contest beside the next such mod.
func (list *overlapList) addHarmless(c *contest) {
	losers := map[*participant]bool{}
	for _, m := range c.conflicts {
		losers[m.loser.mod] = true
	}
	var previous *touch
	for _, p := range c.mods() {
		own := p.contests[c]
		if losers[p] {
			continue
		}
		if previous != nil && !list.isToldElsewhere(previous, own[0]) {
			list.overlapOf(c.key, previous, own[0], list.harmless(c, previous, own[0]))
		}
		previous = own[0]
	}
}

func (j *judge) harmless(c *contest, earlier, later *touch) Verdict {
	switch {
	case earlier.how != patches && earlier.how == later.how && j.areAlike(c, earlier, later):
		return Identical
	case earlier.how == replaces && later.how == patches:
		return PatchedOnReplacement
	}
	return Merged
}

func (list *overlapList) sorted() []Overlap {
	sorting.Stable(list.all, func(a, b *Overlap) int {
		return cmp.Or(a.first.place-b.first.place, a.second.place-b.second.place)
	})
	overlaps := make([]Overlap, len(list.all))
	for i, o := range list.all {
		overlaps[i] = *o
	}
	return overlaps
}

var wellKnown = map[rrid.ID]string{
	smf.Repository: "the repository", smf.Unlockables: "the unlockables", smf.Strings: "the framework's strings",
}

// Label names the resource for people.
func (o Overlap) Label() string { return label(o.ID, o.Path, o.Type) }

func label(key Key, path, kind string) string {
	return cmp.Or(key.path, wellKnown[key.id], path, key.id.String()+"."+kind)
}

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
		return say("%[3]s has a delta for the game's own %[2]s, which is likely to fail once %[1]s has changed it.")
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
		return say("%s patches the game's own %s, so the copy in %s is hidden.")
	case m.other.how == patches:
		return say("%s has %s rebuilt from the game's copy, discarding the one in %s.")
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
		return other + ", which brings that, loads later"
	case m.other.how != patches:
		return other + " has replaced the resource with a copy that lacks that"
	case m.by.Value != nil:
		return other + " has replaced " + j.placeName(m.in, m.by) + " with one that lacks that"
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
	case m.lost.IsItem() || m.lost.Value.Kind() == jsontree.List:
		return fmt.Sprintf("%s replaces %s, dropping what %s added.", other, j.placeName(m.in, m.by), loser)
	case isSamePlace && brief(m.lost.Value) != "" && brief(m.by.Value) != "":
		return fmt.Sprintf("%s sets %s to %s, where %s has %s.", other, j.placeName(m.in, m.by),
			brief(m.by.Value), loser,
			brief(m.lost.Value))
	}
	return fmt.Sprintf("%s replaces %s, dropping what %s does to it.", other, j.placeName(m.in, m.by), loser)
}

// brief is "" for a value that does not fit in a sentence.
func brief(value *jsontree.Value) string {
	const longest = 60
	if kind := value.Kind(); kind == jsontree.Object || kind == jsontree.List || len(value.String()) > longest {
		return ""
	}
	return value.String()
}

// placeName is a write's label, with the name of the entity or the item that it is in, if a copy at hand gives one.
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
