package savedtext

import "github.com/aymanbagabas/go-udiff/lcs"

// hunk says that before[oldStart:oldEnd] became after[newStart:newEnd].
type hunk struct{ oldStart, oldEnd, newStart, newEnd int }

// diff returns the runs of lines that differ, in order.
func diff(before, after []string) []hunk {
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

func compareInPlace(before, after []string) []hunk {
	var hunks []hunk
	for end := 0; end < len(before); end++ {
		start := end
		for end < len(before) && before[end] != after[end] {
			end++
		}
		if start < end {
			hunks = append(hunks, hunk{start, end, start, end})
		}
	}
	return hunks
}

func linesReplaced(hunks []hunk) int {
	count := 0
	for _, h := range hunks {
		count += h.oldEnd - h.oldStart
	}
	return count
}

// search finds the hunks that leave the most lines alone.
func search(before, after []string) []hunk {
	// The search gives up after 100 differences. Lines that only one side has
	// are most of any real edit, and need no search.
	oldShared, oldIndex := sharedLines(before, after)
	newShared, newIndex := sharedLines(after, before)

	var hunks []hunk
	var next hunk
	keep := func(oldLine, newLine int) {
		next.oldEnd = oldLine
		next.newEnd = newLine
		if next.oldStart < oldLine || next.newStart < newLine {
			hunks = append(hunks, next)
		}
		next = hunk{oldStart: oldLine + 1, newStart: newLine + 1}
	}
	m := matcher{before: oldShared, after: newShared, searches: maxSearches}
	m.match(hunk{0, len(oldShared), 0, len(newShared)}, func(i, j int) { keep(oldIndex[i], newIndex[j]) })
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
func (m *matcher) match(h hunk, keep func(oldLine, newLine int)) {
	if m.searches == 0 || h.oldStart == h.oldEnd || h.newStart == h.newEnd {
		return
	}
	m.searches--
	i, j := h.oldStart, h.newStart
	keepUntil := func(end int) {
		for ; i < end; i, j = i+1, j+1 {
			keep(i, j)
		}
	}
	for _, d := range lcs.DiffLines(m.before[h.oldStart:h.oldEnd], m.after[h.newStart:h.newEnd]) {
		inner := hunk{h.oldStart + d.Start, h.oldStart + d.End, h.newStart + d.ReplStart, h.newStart + d.ReplEnd}
		keepUntil(inner.oldStart)
		if inner != h { // A search that gave up leaves its middle as one hunk.
			m.match(inner, keep)
		}
		i, j = inner.oldEnd, inner.newEnd
	}
	keepUntil(h.oldEnd)
}
