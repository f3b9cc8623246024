package mods

// This file says how the conflicts have changed between two reports on the same mods.

import (
	"cmp"
	"hash/crc32"
	"maps"
	"slices"
	"strings"

	"github.com/packice/packice/core/words"
)

// namedPair is two mods between which something is lost. Its IDs are in the order of the alphabet.
type namedPair struct {
	ids   [2]string
	names string
	// first is the one that loads first.
	first string
	// losses counts the fields and whole resources that are lost, and digest tells which they are.
	losses int
	digest uint32
}

// Conflicting is the pairs of mods that conflict. It is small, so it can be kept when its report is not.
type Conflicting []namedPair

// Conflicting is never nil.
func (r Report) Conflicting() Conflicting {
	pairs := Conflicting{}
	for _, l := range r.Losses {
		ids := [2]string{min(l.First, l.Second), max(l.First, l.Second)}
		pair := namedPair{ids: ids, names: r.Name(l.First) + " and " + r.Name(l.Second), first: l.First}
		for _, o := range l.Overlaps {
			pair.losses += max(1, len(o.Keys))
			pair.digest = crc32.Update(pair.digest, crc32.IEEETable, []byte(o.ID.String()+strings.Join(o.Keys, "\n")))
		}
		pairs = append(pairs, pair)
	}
	return pairs
}

func pairsOnlyIn(these, others []namedPair) (names []string) {
	const mostNamed = 3
	isOther := map[[2]string]bool{}
	for _, other := range others {
		isOther[other.ids] = true
	}
	for _, pair := range these {
		if !isOther[pair.ids] {
			names = append(names, pair.names)
		}
	}
	if len(names) > mostNamed {
		return append(names[:mostNamed], words.Count(len(names)-mostNamed, "more pair"))
	}
	return names
}

// Since says which conflicts have ended, which are new, and which have changed.
func (now Conflicting) Since(before Conflicting) string {
	var sentences []string
	if mended := pairsOnlyIn(before, now); mended != nil {
		sentences = append(sentences, "There is no longer a conflict between "+strings.Join(mended, "; ")+".")
	}
	if broken := pairsOnlyIn(now, before); broken != nil {
		sentences = append(sentences, "There is now a conflict between "+strings.Join(broken, "; ")+".")
	}
	earlier := map[[2]string]namedPair{}
	for _, pair := range before {
		earlier[pair.ids] = pair
	}
	changed := map[string][]namedPair{}
	for _, pair := range now {
		if was, conflicted := earlier[pair.ids]; conflicted {
			how := pair.changeSince(was)
			changed[how] = append(changed[how], pair)
		}
	}
	for _, how := range slices.Sorted(maps.Keys(changed)) {
		if how != "" {
			sentences = append(sentences, how+" between "+strings.Join(pairsOnlyIn(changed[how], nil), "; ")+".")
		}
	}
	return cmp.Or(strings.Join(sentences, " "), "The conflicts are the same as before.")
}

// changeSince begins a sentence about two mods that conflicted before too. It is "" if nothing has changed.
func (pair namedPair) changeSince(was namedPair) string {
	switch {
	case pair.first != was.first:
		return "The winner changes"
	case pair.losses < was.losses:
		return "Less is lost"
	case pair.losses > was.losses:
		return "More is lost"
	case pair.digest != was.digest:
		return "Something else is lost"
	}
	return ""
}
