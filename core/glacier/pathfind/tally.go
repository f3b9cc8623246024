package pathfind

import (
	"cmp"
	"context"
	"slices"
	"strings"
)

// A table leads from a context, such as the word before, to the options seen in it.
type table map[string]*options

// An option is a text and, if it is not a whole ending, the format of the file that it leads to.
type option struct{ text, format string }

// A tally weighs options by context, on the way to a table.
type tally map[tallyKey]float32

type tallyKey struct {
	context string
	option
}

func (t tally) add(context, text string, weight float32) {
	t.addOption(context, option{text: text}, weight)
}

func (t tally) addOption(context string, o option, weight float32) {
	if weight > 0 {
		t[tallyKey{context, o}] += weight
	}
}

type weightedOption struct {
	option
	weight float32
}

// ranked lists each context's options, heaviest first. Ties go by text, so that all shards agree.
func (t tally) ranked(ctx context.Context) map[string][]weightedOption {
	lists := map[string][]weightedOption{}
	turn := 0
	for s, weight := range t {
		turn++
		if checkEvery(ctx, turn) != nil {
			return nil
		}
		lists[s.context] = append(lists[s.context], weightedOption{s.option, weight})
	}
	for _, list := range lists {
		turn++
		if checkEvery(ctx, turn) != nil {
			return nil
		}
		slices.SortFunc(list, func(a, b weightedOption) int {
			if a.weight != b.weight {
				return cmp.Compare(b.weight, a.weight)
			}
			return cmp.Or(strings.Compare(a.text, b.text), strings.Compare(a.format, b.format))
		})
	}
	return lists
}

// table makes a table whose name sets it apart from the others. With leads, each option is followed by its format's.
func (t tally) table(ctx context.Context, name string, leads map[string]*leads) table {
	result := table{}
	for context, list := range t.ranked(ctx) {
		list = list[:min(len(list), maxOptions)]
		o := &options{id: mix(0, name, context), texts: make([]string, 0, len(list))}
		for _, w := range list {
			if leads == nil {
				o.texts = append(o.texts, w.text)
			} else if l := leads[w.format]; l != nil {
				o.texts = append(o.texts, w.text)
				o.leads = append(o.leads, l)
			}
		}
		result[context] = o
	}
	return result
}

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

// substitutes tallies, under each option's text, the others of its groups.
func (g *groups) substitutes(ctx context.Context) tally {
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
	t := make(tally, len(pairs))
	for pair, weight := range pairs {
		// Options that share a text meet here. Unlike a sum, the greatest does not depend on the map's order.
		s := tallyKey{g.options[pair>>32].text, g.options[uint32(pair)]}
		t[s] = max(t[s], weight)
	}
	return t
}
