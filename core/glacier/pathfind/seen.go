package pathfind

import "sync/atomic"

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
