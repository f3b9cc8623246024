package pathfind

// hashTexts adds texts to a hash. Unlike hash/maphash it gives the same result in every process, which the shards need
// in order to agree on who tries which guess.
func hashTexts(hash uint64, texts ...string) uint64 {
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
