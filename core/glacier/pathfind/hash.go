package pathfind

import "sync/atomic"

// hashTexts adds texts to a hash. Unlike hash/maphash it gives the same result in every process, which the shards need
// in order to agree on who tries which guess.
func mix(hash uint64, texts ...string) uint64 {
	const odd = 0x9E3779B97F4A7C15
	for _, t := range texts {
		hash = (hash + uint64(len(t)) + 1) * odd
		for ; len(t) >= 8; t = t[8:] {
			word := uint64(t[0]) | uint64(t[1])<<8 | uint64(t[2])<<16 | uint64(t[3])<<24 |
				uint64(t[4])<<32 | uint64(t[5])<<40 | uint64(t[6])<<48 | uint64(t[7])<<56
			hash = (hash ^ hash>>32 ^ word) * odd
		}
		var rest uint64
		for i := range len(t) {
			rest = rest<<8 | uint64(t[i])
		}
		hash = (hash ^ hash>>32 ^ rest) * odd
		hash ^= hash >> 29
	}
	return hash
}

// seenSet is a set of hashes with a fixed size. The low half of a hash picks a bucket of eight slots, and the high half
// is stored there. A full bucket forgets one of its hashes, which at worst makes the search repeat some work.
type seenSet []atomic.Uint32

func newSeenSet(paths int) seenSet { return make(seenSet, min(max(32*paths, 1<<14), 1<<23)) }

// add reports whether the hash is new. It is safe for concurrent use.
func (s seenSet) add(hash uint64) bool {
	const ways = 8
	mark := uint32(hash>>32) | 1
	bucket := s[uint64(uint32(hash))*uint64(len(s)/ways)>>32*ways:][:ways]
	for i := range bucket {
		if bucket[i].Load() == 0 && bucket[i].CompareAndSwap(0, mark) {
			return true
		}
		if bucket[i].Load() == mark {
			return false
		}
	}
	bucket[mark>>1%ways].Store(mark)
	return true
}
