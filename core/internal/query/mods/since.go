package mods

// This file says how the conflicts have changed between two reports on the same mods.

import (
	"cmp"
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
}

// Conflicting is the pairs of mods that conflict. It is small, so it can be kept when its report is not.
type Conflicting []namedPair

// Conflicting is never nil.
func (r Report) Conflicting() Conflicting {
	pairs := Conflicting{}
	for _, l := range r.Losses {
		ids := [2]string{min(l.First, l.Second), max(l.First, l.Second)}
		pairs = append(pairs, namedPair{ids, r.Name(l.First) + " and " + r.Name(l.Second), l.First})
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

// Since says which conflicts have ended, which are new, and which have another winner.
func (now Conflicting) Since(before Conflicting) string {
	var sentences []string
	if mended := pairsOnlyIn(before, now); mended != nil {
		sentences = append(sentences, "There is no longer a conflict between "+strings.Join(mended, "; ")+".")
	}
	if broken := pairsOnlyIn(now, before); broken != nil {
		sentences = append(sentences, "There is now a conflict between "+strings.Join(broken, "; ")+".")
	}
	wasFirst := map[[2]string]string{}
	for _, pair := range before {
		wasFirst[pair.ids] = pair.first
	}
	turned := slices.DeleteFunc(slices.Clone(now), func(pair namedPair) bool {
		first, lost := wasFirst[pair.ids]
		return !lost || first == pair.first
	})
	if swapped := pairsOnlyIn(turned, nil); swapped != nil {
		sentences = append(sentences, "The winner changes between "+strings.Join(swapped, "; ")+".")
	}
	return cmp.Or(strings.Join(sentences, " "), "The conflicts are the same as before.")
}
