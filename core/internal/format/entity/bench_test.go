package entity_test

import (
	"crypto/md5"
	"os"
	"testing"

	"github.com/packice/packice/core/internal/base/realfiles"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/entity"
)

// largeBlueprint has 13,390 entities.
func largeBlueprint(tb testing.TB) []byte {
	return must(os.ReadFile(realfiles.Path(tb, "contents/entities/large/004C87571BC821AA.TBLU")))
}

func BenchmarkALargeBlueprint(b *testing.B) {
	data := largeBlueprint(b)
	r := codec.Of(1, "TBLU", data)
	blueprint := must(entity.ReadBlueprint(r))
	editAndWrite := func(blueprint *entity.Blueprint) {
		blueprint.Entities[7].Name = "Edited"
		blueprint.Write(entity.AsRead)
	}
	for _, c := range []struct {
		name string
		run  func()
	}{
		{"MD5", func() { md5.Sum(data) }},
		{"show", func() { must(entity.Codec.Read(b.Context(), r)) }},
		{"edit and write", func() { editAndWrite(blueprint) }},
		{"read, edit and write", func() { editAndWrite(must(entity.ReadBlueprint(r))) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				c.run()
			}
		})
	}
}
