package pathfind

import (
	"math/bits"
	"strings"

	"github.com/packice/packice/core/glacier/bulk"
	"github.com/packice/packice/core/internal/base/sorting"
)

// A nesting is a way to make folders from a name's first words: cow_bell_big_ring may lie in cow_bell/cow_bell_big/.
type nesting struct {
	// lengths has one bit for each folder. Bit n stands for a folder that is named after the first n+1 words, plus
	// however many the folders above have used already.
	lengths  uint
	spelling spelling
}

// A spelling is the way in which a folder's name is made from a hint's first words.
type spelling int

const (
	asNamed spelling = iota
	writtenOut
	writtenOutButLast
	withoutFirstWord
)

// nestings has them all, simplest first.
var nestings = listNestings()

func listNestings() *options {
	const maxWords, maxFolders = 6, 4
	o := &options{id: 3, nestings: []nesting{{}}}
	for lengths := uint(1); lengths < 1<<maxWords; lengths++ {
		if bits.OnesCount(lengths) > maxFolders {
			continue
		}
		for s := range withoutFirstWord + 1 {
			o.nestings = append(o.nestings, nesting{lengths, s})
		}
	}
	sorting.Stable(o.nestings, func(a, b nesting) int { return a.cost() - b.cost() })
	o.texts = make([]string, len(o.nestings))
	return o
}

func (n nesting) cost() int { return bits.Len(n.lengths) + bits.OnesCount(n.lengths) + int(n.spelling) }

// appendFolders fails if the name is too short, or if a simpler nesting gives the same folders.
func (n nesting) appendFolders(parts []string, h hint, used int) (_ []string, ok bool) {
	differs := n.spelling == asNamed
	for rest := n.lengths; rest != 0; rest &= rest - 1 {
		words := used + 1 + bits.TrailingZeros(rest)
		named := firstWords(h.name, words)
		folder := named
		isLast := rest&(rest-1) == 0
		switch {
		case n.spelling == withoutFirstWord:
			_, folder, _ = strings.Cut(named, "_")
		case n.spelling == writtenOut, n.spelling == writtenOutButLast && !isLast:
			folder = firstWords(h.long, words)
		}
		if folder == "" {
			return parts, false
		}
		differs = differs || folder != named
		parts = append(parts, folder, "/")
	}
	return parts, differs
}

// A nest is a family of hints to try below a folder, each in subfolders that are named after its first words.
type nest struct {
	hints []hint
	// shared is the words that all the hints start with. used is how many of them the folder's own name covers.
	shared string
	used   int
	// nestings are tried with each of the guess's options. It is nil if the options are themselves nestings.
	nestings []nesting
}

func (g guess) tryNest(prober *bulk.Prober, start, end int) {
	parts := make([]string, 0, 16)
	for i := start; i < end; i++ {
		ways := g.nest.nestings
		if ways == nil {
			ways = g.options.nestings[i : i+1]
		}
		for _, way := range ways {
			for _, h := range g.nest.hints {
				folders, ok := way.appendFolders(append(parts, g.before, g.options.texts[i]), h, g.nest.used)
				if ok {
					prober.Try(append(folders, h.name, g.after)...)
				}
			}
		}
	}
}
