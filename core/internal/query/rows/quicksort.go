package rows

import (
	"math/rand/v2"
	"slices"
)

// keyFunc gives eight bytes of a row's key, for a multi-key quicksort. Paths share long beginnings, which a
// comparison sort would read again and again; this reads each eight bytes once.
type keyFunc func(row, depth int) (key uint64, more bool)

func (k keyFunc) sort(rows []uint32, keys []uint64, depth int) {
	deeper := false
	for i, row := range rows {
		key, more := k(int(row), depth)
		keys[i] = key
		deeper = deeper || more
	}
	partition(rows, keys, func(tied []uint32, keys []uint64) {
		if deeper && len(tied) > 1 {
			k.sort(tied, keys, depth+1)
			return
		}
		slices.Sort(tied)
	})
}

// partition orders rows by keys, and hands each run of equal keys to tie.
func partition(rows []uint32, keys []uint64, tie func([]uint32, []uint64)) {
	for len(rows) > 0 {
		pivot := keys[len(keys)/2]
		if len(keys) > 32 {
			pivot = keys[rand.IntN(len(keys))]
		}
		low, high := 0, len(rows)
		for at := 0; at < high; {
			switch key := keys[at]; {
			case key < pivot:
				rows[at], rows[low] = rows[low], rows[at]
				keys[at], keys[low] = keys[low], key
				low++
				at++
			case key > pivot:
				high--
				rows[at], rows[high] = rows[high], rows[at]
				keys[at], keys[high] = keys[high], key
			default:
				at++
			}
		}
		partition(rows[:low], keys[:low], tie)
		tie(rows[low:high], keys[low:high])
		rows, keys = rows[high:], keys[high:]
	}
}
