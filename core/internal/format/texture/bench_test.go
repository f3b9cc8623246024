package texture_test

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/packice/packice/core/internal/format/texture"
)

func BenchmarkBC7(b *testing.B) {
	size := image.Pt(1024, 1024)
	data := make([]byte, texture.BC7.Length(size))
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	for at := 0; at < len(data); at += 16 {
		data[at] = (data[at] | 1) << (data[at+1] % 8)
	}
	for b.Loop() {
		if _, err := texture.BC7.Decode(b.Context(), data, size); err != nil {
			b.Fatal(err)
		}
	}
}
