package mods

// This file gathers what the trials have found into one overlap for each resource and two mods.

import (
	"cmp"
	"slices"

	"github.com/packice/packice/core/glacier/rrid"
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

// overlapList gathers the overlaps of one resource at a time.
type overlapList struct {
	*judge
	all    []*Overlap
	byPair map[[2]*participant]*Overlap
}

// overlapOf finds the overlap of two touches' mods, or starts it with a verdict.
func (list *overlapList) overlapOf(key Key, x, y *touch, verdict Verdict) *Overlap {
	if x.mod.place > y.mod.place {
		x, y = y, x
	}
	both := [2]*participant{x.mod, y.mod}
	o := list.byPair[both]
	if o == nil {
		o = &Overlap{
			ID: key, Type: cmp.Or(x.kind, y.kind), Path: list.pathOf(key), First: x.mod.ID, Second: y.mod.ID,
			Verdict: verdict, Keys: []string{}, FirstFile: x.file, SecondFile: y.file, first: x.mod, second: y.mod,
		}
		list.byPair[both], list.all = o, append(list.all, o)
	}
	return o
}

func (j *judge) pathOf(key Key) string {
	if key.path != "" {
		return ""
	}
	return j.g.Names.Path(key.id)
}

// of returns the overlaps of a resource whose contests have been tried, sorted by their mods.
func (list *overlapList) of(s *shared) []*Overlap {
	clear(list.byPair)
	list.all = list.all[:0]
	conflicts := s.contests[0].conflicts
	for _, c := range s.contests[1:] {
		conflicts = slices.Concat(conflicts, c.conflicts)
	}
	if !slices.IsSortedFunc(conflicts, worstFirst) {
		conflicts = slices.Clone(conflicts)
		sorting.Stable(conflicts, worstFirst)
	}
	for i, m := range conflicts {
		o := list.overlapOf(s.key, m.loser, m.other, m.verdict)
		if o.Loser == "" {
			o.Loser, o.Message, o.worst = m.loser.mod.ID, list.describe(m), &conflicts[i]
			o.onlyStops = true
		}
		o.cost += m.cost()
		o.onlyStops = o.onlyStops && m.cost() == stopCost
		if m.lost != nil && m.verdict == Clash {
			o.Keys = append(o.Keys, m.key())
		}
	}
	for _, o := range list.all {
		slices.Sort(o.Keys)
		o.Keys = slices.Compact(o.Keys)
		if len(o.Keys) > 1 {
			o.Message += " They clash in " + words.Count(len(o.Keys)-1, "more field") + " of " + o.Label() + "."
		}
	}
	for _, c := range s.contests {
		list.addHarmless(c)
	}
	list.addAcrossChunks(s)
	slices.SortFunc(list.all, func(a, b *Overlap) int {
		return cmp.Or(a.first.place-b.first.place, a.second.place-b.second.place)
	})
	return slices.Clone(list.all)
}

// worstFirst puts what stops a deploy first, and then the loss of a whole copy or patch.
func worstFirst(a, b conflict) int {
	return cmp.Or(b.cost()-a.cost(), falseFirst(a.verdict == Clash, b.verdict == Clash), cmp.Compare(a.key(), b.key()))
}

// falseFirst compares two booleans, for sorting.
func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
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

// addHarmless adds an overlap between each mod that loses nothing in a contest and the next such mod. Listing every
// two of them would be quadratic.
func (list *overlapList) addHarmless(c *contest) {
	losers := map[*participant]bool{}
	for _, m := range c.conflicts {
		losers[m.loser.mod] = true
	}
	var previous *touch
	for _, t := range c.firsts {
		if losers[t.mod] {
			continue
		}
		if previous != nil && !list.isToldElsewhere(previous, t) {
			list.overlapOf(c.key, previous, t, list.harmless(c, previous, t))
		}
		previous = t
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

// sortedByMod is a counting sort on the place of one of each overlap's two mods. It is stable.
func (j *judge) sortedByMod(overlaps []*Overlap, modOf func(*Overlap) *participant) []*Overlap {
	next := make([]int, len(j.mods)+1)
	for _, o := range overlaps {
		next[modOf(o).place+1]++
	}
	for place := range j.mods {
		next[place+1] += next[place]
	}
	sorted := make([]*Overlap, len(overlaps))
	for _, o := range overlaps {
		place := modOf(o).place
		sorted[next[place]] = o
		next[place]++
	}
	return sorted
}

var wellKnown = map[rrid.ID]string{
	smf.Repository: "the repository", smf.Unlockables: "the unlockables", smf.Strings: "the framework's strings",
}

// Label names the resource for people.
func (o *Overlap) Label() string { return label(o.ID, o.Path, o.Type) }

func label(key Key, path, kind string) string {
	if name := cmp.Or(key.path, wellKnown[key.id], path); name != "" {
		return name
	}
	return key.id.String() + "." + kind
}
