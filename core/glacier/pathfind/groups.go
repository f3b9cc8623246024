package pathfind

import (
	"cmp"
	"context"
	"slices"
)

// groups gathers options that were seen in the same surroundings, to learn which stand in for which.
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
	number, met := g.numbers[o]
	if !met {
		if g.numbers == nil {
			g.numbers = map[option]uint32{}
		}
		number = uint32(len(g.options))
		g.numbers[o] = number
		g.options = append(g.options, o)
	}
	g.members = append(g.members, member{surroundings, number})
}

// pairs weighs how often two options meet in a group. A key is their two numbers.
func (g *groups) pairs(ctx context.Context) map[uint64]float32 {
	// A large group would cost its size squared, and says little about each pair.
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
		// Options that share a text meet here. Unlike a sum, the greatest does not depend on the map's order.
		s := tallyKey{g.options[pair>>32].text, g.options[uint32(pair)]}
		t[s] = max(t[s], weight)
	}
	return t
}
