package bulk

import (
	"slices"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/idindex"
)

// Targets is a set of IDs whose paths are sought. It is safe for concurrent use.
type Targets struct {
	// With 100,000 targets, filter turns away all but one candidate in 200.
	filter Filter
	// byHash leads from an ID without its top byte to its place in ids.
	byHash idindex.Index
	ids    []rrid.ID
}

// NewTargets makes a set. The IDs may have any top bytes.
func NewTargets(ids []rrid.ID) *Targets {
	hashes := make([]rrid.ID, len(ids))
	t := &Targets{byHash: idindex.New(hashes), ids: slices.Clone(ids)}
	for i, id := range ids {
		t.filter[uint16(id)] |= filterBits(uint32(id))
		hashes[i] = id << 8 >> 8
		t.byHash.Put(i)
	}
	return t
}

func (t *Targets) mayHold(second uint32) bool {
	return filterBits(second)&^t.filter[uint16(second)] == 0
}

func filterBits(second uint32) uint32 {
	return 1<<(second>>16&31) | 1<<(second>>21&31) | 1<<(second>>27)
}
