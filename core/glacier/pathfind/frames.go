package pathfind

import "iter"

// A frame is a path with part of its name cut out, and a filling is the part that was cut out. What fills one frame
// often fills another: big_X.jpg may go with icon_X.png, and an aspect wraps the path of a template.

// fillings yields the start and end of each part of a path that another path may share. These are its name with up to
// two words left off each end, and its whole source path.
func fillings(s shape) iter.Seq2[int, int] {
	const maxLeft, leastLength = 2, 4
	return func(yield func(int, int) bool) {
		starts := make([]int, 0, 16)
		ends := make([]int, 0, 16)
		for start, end := range wordsIn(s.text, s.leaf, s.leafDot) {
			starts = append(starts, start)
			ends = append(ends, end)
		}
		for _, start := range starts[:min(len(starts), maxLeft+1)] {
			for _, end := range ends[max(len(ends)-maxLeft-1, 0):] {
				if end-start >= leastLength && !yield(start, end) {
					return
				}
			}
		}
		if s.start < s.leaf {
			yield(s.start, s.leafDot)
		}
	}
}

func frameKey(before, after string) uint64 { return hashTexts(0, before, after) }

func (l *learner) learnFrames() {
	// Most frames occur only once, and teach nothing. A first pass counts them in a small table, by hash, so that only
	// those that occur three times or more take room in the maps.
	const leastUses = 3
	uses := make([]uint8, 64*len(l.examples)+1)
	usesOf := func(e example, start, end int) *uint8 {
		return &uses[frameKey(e.text[:start], e.text[end:])%uint64(len(uses))]
	}
	for e := range l.each(l.examples) {
		for start, end := range fillings(e.shape) {
			count := usesOf(e, start, end)
			*count = min(*count+1, leastUses)
		}
	}
	var frames groups
	for e := range l.each(l.examples) {
		for start, end := range fillings(e.shape) {
			if *usesOf(e, start, end) == leastUses {
				frames.add(hashTexts(0, e.text[start:end]), option{e.text[:start], e.text[end:]})
			}
		}
	}
	l.frames = frames.framesByFrame(l.ctx)
}

func (g *guesser) otherFrames(s shape) {
	for start, end := range fillings(s) {
		g.add(guess{options: g.frames[frameKey(s.text[:start], s.text[end:])], after: s.text[start:end]})
	}
}
