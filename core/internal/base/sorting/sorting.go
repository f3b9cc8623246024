// Package sorting sorts short lists of structs without making the page's download larger.
//
// [slices.SortFunc] and [slices.SortStableFunc] are compiled again for each type of struct, at about 17 KB of
// WebAssembly each time. They are faster, so use them for long lists, and for pointers, numbers and strings, whose code
// is shared.
package sorting

import "sort"

// Stable sorts a list as [slices.SortStableFunc] does.
func Stable[T any](list []T, compare func(a, b T) int) {
	sort.SliceStable(list, func(i, j int) bool { return compare(list[i], list[j]) < 0 })
}
