package savedtext

// noOrigin marks a new line that stems from no old one.
const noOrigin = -1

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
