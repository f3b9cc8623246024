package savedtext

import "github.com/aymanbagabas/go-udiff/lcs"

// noOrigin marks a new line that stems from no old one.
const noOrigin = -1

// hunk says that before[oldStart:oldEnd] became after[newStart:newEnd].
type hunk struct{ oldStart, oldEnd, newStart, newEnd int }

// diff returns the runs of lines that differ, in order.
func diff(before, after []string) []hunk {
	// The search gives up after 100 differences. Lines that only one side has
	// are most of any real edit, and need no search.
	oldShared, oldIndex := sharedLines(before, after)
	newShared, newIndex := sharedLines(after, before)

	var hunks []hunk
	var next hunk
	keep := func(oldLine, newLine int) {
		if next.oldEnd, next.newEnd = oldLine, newLine; next.oldStart < oldLine || next.newStart < newLine {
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
			shared, index = append(shared, text), append(index, i)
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

// origins returns, for each line of after, the line of before that it is or
// was changed from, or noOrigin.
func origins(before, after []string) []int {
	result := make([]int, 0, len(after))
	keepUntil := func(oldLine, end int) {
		for ; oldLine < end; oldLine++ {
			result = append(result, oldLine)
		}
	}
	oldLine := 0
	for _, h := range diff(before, after) {
		keepUntil(oldLine, h.oldStart)
		for _, origin := range pair(before[h.oldStart:h.oldEnd], after[h.newStart:h.newEnd]) {
			if origin != noOrigin {
				origin += h.oldStart
			}
			result = append(result, origin)
		}
		oldLine = h.oldEnd
	}
	keepUntil(oldLine, len(before))
	return result
}

// pair gives the origins within one hunk: the pairing, in order, that keeps the
// most bytes. A hunk too large for that is paired by position.
func pair(before, after []string) []int {
	const maxComparisons = 1 << 14
	result := make([]int, len(after))
	byPosition := len(before) > maxComparisons/max(len(after), 1)
	for j := range result {
		result[j] = noOrigin
		if byPosition && j < len(before) {
			result[j] = j
		}
	}
	if byPosition {
		return result
	}

	// kept[i][j] is the most that before[i:] and after[j:] can keep.
	kept := make([][]int, len(before)+1)
	for i := range kept {
		kept[i] = make([]int, len(after)+1)
	}
	ifPaired := func(i, j int) int {
		const ending = 1
		prefix, suffix := sharedEnds(before[i], after[j])
		return prefix + suffix + ending + kept[i+1][j+1]
	}
	for i := len(before) - 1; i >= 0; i-- {
		for j := len(after) - 1; j >= 0; j-- {
			kept[i][j] = max(ifPaired(i, j), kept[i+1][j], kept[i][j+1])
		}
	}
	for i, j := 0, 0; i < len(before) && j < len(after); {
		switch kept[i][j] {
		case ifPaired(i, j):
			result[j] = i
			i, j = i+1, j+1
		case kept[i+1][j]:
			i++
		default:
			j++
		}
	}
	return result
}
