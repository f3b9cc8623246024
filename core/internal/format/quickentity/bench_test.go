package quickentity_test

import (
	"crypto/md5"
	"fmt"
	"testing"

	"github.com/packice/packice/core/internal/format/quickentity"
)

// BenchmarkOneEditToALargeScene reads, patches and writes both halves of a scene as large as the game's largest.
func BenchmarkOneEditToALargeScene(b *testing.B) {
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
}
