package codec

import (
	"slices"
	"strconv"
)

// Matched is where one thing is in each of two lists, or -1.
type Matched struct{ Old, New int }

// Match pairs the items of two lists by key. The result is in the newer list's order, followed by the items that only
// the older list has. If a key repeats, its first use is paired with its first, its second with its second, and so on.
func Match[T any](older, newer []T, key func(T) string) []Matched {
	// Most lists have the same keys in the same order, and need no maps.
	if slices.EqualFunc(older, newer, func(a, b T) bool { return key(a) == key(b) }) {
		places := make([]Matched, len(newer))
		for i := range places {
			places[i] = Matched{i, i}
		}
		return places
	}
	olderKeys := distinct(older, key)
	unmatched := make(map[string]int, len(older))
	for i, k := range olderKeys {
		unmatched[k] = i
	}
	var places []Matched
	for i, k := range distinct(newer, key) {
		at, found := unmatched[k]
		if !found {
			at = -1
		}
		delete(unmatched, k)
		places = append(places, Matched{at, i})
	}
	for i, k := range olderKeys {
		if _, gone := unmatched[k]; gone {
			places = append(places, Matched{i, -1})
		}
	}
	return places
}

// distinct returns the items' keys, with a number added to each repeat so that they are all different.
func distinct[T any](list []T, key func(T) string) []string {
	keys := make([]string, len(list))
	seen := make(map[string]int, len(list))
	for i, item := range list {
		k := key(item)
		keys[i] = k
		if seen[k] > 0 {
			keys[i] += "\x00" + strconv.Itoa(seen[k])
		}
		seen[k]++
	}
	return keys
}
