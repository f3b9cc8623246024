package rows

import (
	"math/rand/v2"
	"slices"
)

// keyFunc returns the eight bytes of a row's key at some depth, and whether the key goes on after them.
type keyFunc func(row, depth int) (key uint64, more bool)

// sort is a multi-key quicksort. It sorts rows by the eight bytes at depth, and then sorts each run of ties by the next
// eight. Paths share long beginnings, which a comparison sort would read again and again, but this reads each part of a
// key once. Rows whose whole keys are equal go in load order. keys is scratch space.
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

// partition is a three-way quicksort of rows by keys. It calls tie with each run of equal keys.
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
