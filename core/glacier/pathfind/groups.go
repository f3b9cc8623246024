package pathfind

import (
	"cmp"
	"context"
	"slices"
)

// groups learns which options can stand in for each other. Options that were seen in the same surroundings form a
// group. For example, chair_red_a and chair_blue_a put "red" and "blue" in the group of chair_*_a. The more groups two
// options share, the likelier it is that one can replace the other elsewhere.
type groups struct {
	members []member
	options []option
	numbers map[option]uint32
}

type member struct {
	surroundings uint64
	option       uint32
}

func (g *groups) add(surroundings uint64, o option) {
	number, seen := g.numbers[o]
	if !seen {
		if g.numbers == nil {
			g.numbers = map[option]uint32{}
		}
		number = uint32(len(g.options))
		g.numbers[o] = number
		g.options = append(g.options, o)
	}
	g.members = append(g.members, member{surroundings, number})
}

// pairs gives a weight to each pair of options that share a group. A key holds the two options' numbers, 32 bits each.
func (g *groups) pairs(ctx context.Context) map[uint64]float32 {
	// Pairing all the members of a large group would take quadratic time, and being in one says little about any pair.
	// So each member is paired with a limited number of others, and a pair counts for less in a larger group.
	const maxPartners, maxPairs = 24, 600_000
	slices.SortFunc(g.members, func(a, b member) int {
		if a.surroundings != b.surroundings {
			return cmp.Compare(a.surroundings, b.surroundings)
		}
		return cmp.Compare(a.option, b.option)
	})
	pairs := map[uint64]float32{}
	rest := slices.Compact(g.members)
	for turn := 0; len(rest) > 0 && checkEvery(ctx, turn) == nil; turn++ {
		size := 1
		for size < len(rest) && rest[size].surroundings == rest[0].surroundings {
			size++
		}
		partners := min(size-1, maxPartners)
		for i, m := range rest[:size] {
			for step := range partners {
				// Go round the group, skipping the member itself. The group's hash picks where to start, so that it is
				// not always the nearest numbers that are paired.
				other := rest[(i+1+(step+int(m.surroundings>>40))%(size-1))%size]
				if pair := uint64(m.option)<<32 | uint64(other.option); len(pairs) < maxPairs || pairs[pair] > 0 {
					pairs[pair] += 1 / float32(partners+3)
				}
			}
		}
		rest = rest[size:]
	}
	return pairs
}

// framesByFrame lists, under each option's frameKey, the others of its groups.
func (g *groups) framesByFrame(ctx context.Context) map[uint64]*options {
	lists := make([][]weightedOption, len(g.options))
	for pair, weight := range g.pairs(ctx) {
		lists[pair>>32] = append(lists[pair>>32], weightedOption{g.options[uint32(pair)], weight})
	}
	frames := map[uint64]*options{}
	for i, list := range lists {
		if checkEvery(ctx, i) != nil {
			return nil
		}
		if len(list) > 0 {
			slices.SortFunc(list, heaviestFirst)
			key := frameKey(g.options[i].text, g.options[i].format)
			frames[key] = frameOptions(key, list)
		}
	}
	return frames
}

// substitutes tallies, under each option's text, the others of its groups.
func (g *groups) substitutes(ctx context.Context) tally {
	pairs := g.pairs(ctx)
	t := make(tally, len(pairs))
	for pair, weight := range pairs {
		// Options that differ only in format have the same key here. Keep the greatest weight, which unlike a sum of
		// floats does not depend on the order of the map.
		s := tallyKey{g.options[pair>>32].text, g.options[uint32(pair)]}
		t[s] = max(t[s], weight)
	}
	return t
}
