package quickentity_test

import (
	"crypto/md5"
	"fmt"
	"testing"

	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/quickentity"
)

// BenchmarkPatchingALargeScene reads, patches and writes both halves of a scene as large as the game's largest.
func BenchmarkPatchingALargeScene(b *testing.B) {
	file := sample()
	for i := range 13_390 {
		file.Get("entities").Set(fmt.Sprintf("%x", 16+i), jsonOf(bare).Set("properties", jsonOf(someProperties)).
			Set("events", jsonOf(`{'Out':{'In':[@B]}}`)))
	}
	r, edits := binaryOf(b, file, madeUpTypes), editsOf(on(`@B`, "SetName", `'Edited'`))
	b.Run("MD5", func(b *testing.B) {
		for b.Loop() {
			md5.Sum(must(r.Bytes()))
			md5.Sum(must(r.Other.Bytes()))
		}
	})
	b.Run("patch", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			must(quickentity.Codec.Apply(r, edits))
		}
	})
	b.Run("remove 10,000", func(b *testing.B) {
		var removals []*jsontree.Value
		for i := range 10_000 {
			removals = append(removals, jsonOf(fmt.Sprintf(`{'RemoveEntityByID':'%x'}`, 16+i)))
		}
		edits := editsOf(removals...)
		for b.Loop() {
			if failed := must(quickentity.Codec.Apply(r, edits)).Failed; len(failed) > 0 {
				b.Fatal(failed)
			}
		}
	})
}
