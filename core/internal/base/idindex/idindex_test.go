package idindex_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/idindex"
	"github.com/packice/packice/core/internal/base/property"
)

func TestAgreesWithAMap(t *testing.T) {
	anyID := rapid.Map(rapid.OneOf(rapid.Uint64Max(20), rapid.Uint64()), func(n uint64) rrid.ID { return rrid.ID(n) })
	property.Check(t, func(t *rapid.T) {
		ids := rapid.SliceOf(anyID).Draw(t, "ids")
		index := idindex.New(ids)
		positionPlusOne := map[rrid.ID]int{}
		for at, id := range ids {
			if got, want := index.Put(at), positionPlusOne[id]-1; got != want {
				t.Fatalf("Put(%d) = %d, want %d", at, got, want)
			}
			positionPlusOne[id] = at + 1
		}
		for _, id := range append(rapid.SliceOf(anyID).Draw(t, "others"), ids...) {
			if got, want := index.Find(id), positionPlusOne[id]-1; got != want {
				t.Fatalf("Find(%s) = %d, want %d", id, got, want)
			}
		}
	})
}

func TestIDsMayBeFilledInLater(t *testing.T) {
	ids := make([]rrid.ID, 100_000)
	index := idindex.New(ids)
	for at := range ids {
		ids[at] = rrid.ID(at) << 32
		index.Put(at)
	}
	for at, id := range ids {
		if got := index.Find(id); got != at {
			t.Fatalf("Find(%s) = %d, want %d", id, got, at)
		}
	}
}
