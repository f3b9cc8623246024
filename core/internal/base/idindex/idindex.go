// Package idindex finds RRIDs in a flat array, by open addressing. For millions
// of IDs it is several times smaller and faster than a map.
package idindex

import (
	"math/rand/v2"
	"slices"

	"github.com/packice/packice/core/glacier/rrid"
)

// Index maps IDs to their positions in the array that it was made for.
type Index struct {
	ids []rrid.ID
	// slots holds a position plus one, or 0.
	slots []uint32
	// multiplier scatters the IDs over the slots. Real IDs are random already, but a file may number its resources 1,
	// 2, 3, or be made to collide. A random multiplier makes both harmless.
	multiplier uint64
	// warmed keeps the compiler from dropping the loads of Warm.
	warmed uint32
}

// New returns an empty index with room for all of ids, which may be filled in later.
func New(ids []rrid.ID) Index {
	return Index{ids: ids, slots: make([]uint32, 3*len(ids)+1), multiplier: rand.Uint64() | 1}
}

// Extended returns a copy of the index for ids, which begin with its own. It reports false if they are too many.
func (x *Index) Extended(ids []rrid.ID) (Index, bool) {
	if 2*len(ids) >= len(x.slots) {
		return Index{}, false
	}
	return Index{ids: ids, slots: slices.Clone(x.slots), multiplier: x.multiplier}, true
}

// home returns the first slot to try for an ID. It takes 32 bits of the ID's hash as a fraction of the table's length,
// which avoids a division.
func (x *Index) home(id rrid.ID) uint64 {
	return (uint64(id) * x.multiplier >> 32) * uint64(len(x.slots)) >> 32
}

// Batch is how many IDs are worth warming at a time.
const Batch = 64

// Warm loads these IDs' slots into the processor's cache, to speed up the calls of Put that follow. Its loads do not
// depend on each other, so the processor can wait for all of them at once. A series of Puts has to wait for each in
// turn.
func (x *Index) Warm(ids []rrid.ID) {
	var sum uint32
	for _, id := range ids {
		sum += x.slots[x.home(id)]
	}
	x.warmed = sum
}

func (x *Index) slot(id rrid.ID) *uint32 {
	at := x.home(id)
	for {
		if slot := &x.slots[at]; *slot == 0 || x.ids[*slot-1] == id {
			return slot
		}
		at++
		if at == uint64(len(x.slots)) {
			at = 0
		}
	}
}

// Put records the ID at a position, and returns the position that it had, or -1.
func (x *Index) Put(position int) int {
	slot := x.slot(x.ids[position])
	previous := int(*slot) - 1
	*slot = uint32(position + 1)
	return previous
}

// Find returns the position last put for the ID, or -1.
func (x *Index) Find(id rrid.ID) int { return int(*x.slot(id)) - 1 }
