package entity_test

import (
	"os"
	"testing"

	"github.com/packice/packice/core/internal/base/realfiles"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/entity"
)

func BenchmarkALargeBlueprint(b *testing.B) {
	data, err := os.ReadFile(realfiles.Path(b, "contents/entities/large/004C87571BC821AA.TBLU"))
	if err != nil {
		b.Fatal(err)
	}
	b.ReportAllocs()
	for b.Loop() {
		if _, err := entity.Codec.Read(b.Context(), codec.Of(1, "TBLU", data)); err != nil {
			b.Fatal(err)
		}
	}
}
