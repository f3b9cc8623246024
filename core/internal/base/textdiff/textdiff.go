// Package textdiff finds where two texts differ.
package textdiff

import "github.com/aymanbagabas/go-udiff/lcs"

// Hunk says that before[OldStart:OldEnd] became after[NewStart:NewEnd].
type Hunk struct{ OldStart, OldEnd, NewStart, NewEnd int }

// Lines returns the runs of lines that differ, in order.
func Lines(before, after []string) []Hunk {
	hunks := search(before, after)
	// Among repeated lines, a search can take a line that was changed in place
	// for one removed here and added there, which would move its bytes.
	if len(before) == len(after) {
		if inPlace := compareInPlace(before, after); linesReplaced(inPlace) <= linesReplaced(hunks) {
			return inPlace
		}
	}
	return hunks
}

func compareInPlace(before, after []string) []Hunk {
	var hunks []Hunk
	for end := 0; end < len(before); end++ {
		start := end
		for end < len(before) && before[end] != after[end] {
			end++
		}
		if start < end {
			hunks = append(hunks, Hunk{start, end, start, end})
		}
	}
	return hunks
}

func linesReplaced(hunks []Hunk) int {
	count := 0
	for _, h := range hunks {
		count += h.OldEnd - h.OldStart
	}
	return count
}

// search finds the hunks that leave the most lines alone.
func search(before, after []string) []Hunk {
	// The diff library gives up after 100 differences. Most of those in a real edit are lines that only one side has,
	// which can never match. So drop those first, and search among the lines that both sides have.
	oldShared, oldIndex := sharedLines(before, after)
	newShared, newIndex := sharedLines(after, before)

	var hunks []Hunk
	var next Hunk
	keep := func(oldLine, newLine int) {
		next.OldEnd = oldLine
		next.NewEnd = newLine
		if next.OldStart < oldLine || next.NewStart < newLine {
			hunks = append(hunks, next)
		}
		next = Hunk{OldStart: oldLine + 1, NewStart: newLine + 1}
	}
	m := matcher{before: oldShared, after: newShared, searches: maxSearches}
	m.match(Hunk{0, len(oldShared), 0, len(newShared)}, func(i, j int) { keep(oldIndex[i], newIndex[j]) })
	keep(len(before), len(after))
	return hunks
}

// sharedLines returns those of lines that others has too, and where they were.
func sharedLines(lines, others []string) (shared []string, index []int) {
	present := make(map[string]bool, len(others))
	for _, text := range others {
		present[text] = true
	}
	for i, text := range lines {
		if present[text] {
			shared = append(shared, text)
			index = append(index, i)
		}
	}
	return shared, index
}

// maxSearches bounds the time that a diff takes. Beyond it, hunks are still
// right, but larger than they need be.
const maxSearches = 200

type matcher struct {
	before, after []string
	searches      int
}

// match calls keep, in order, for each pair of lines within h that is unchanged.
func (m *matcher) match(h Hunk, keep func(oldLine, newLine int)) {
	if m.searches == 0 || h.OldStart == h.OldEnd || h.NewStart == h.NewEnd {
		return
	}
	m.searches--
	i, j := h.OldStart, h.NewStart
	keepUntil := func(end int) {
		for ; i < end; i, j = i+1, j+1 {
			keep(i, j)
		}
	}
	for _, d := range lcs.DiffLines(m.before[h.OldStart:h.OldEnd], m.after[h.NewStart:h.NewEnd]) {
		inner := Hunk{h.OldStart + d.Start, h.OldStart + d.End, h.NewStart + d.ReplStart, h.NewStart + d.ReplEnd}
		keepUntil(inner.OldStart)
		if inner != h { // A search that gave up leaves its middle as one hunk.
			m.match(inner, keep)
		}
		i, j = inner.OldEnd, inner.NewEnd
	}
	keepUntil(h.OldEnd)
}
