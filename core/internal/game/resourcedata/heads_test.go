package resourcedata_test

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/internal/base/property"
	"github.com/packice/packice/core/internal/game/resourcedata"
)

func TestAHeadIsTheStartOfTheResourceHoweverItIsStored(t *testing.T) {
	noise := make([]byte, 300_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	pieces := []string{
		"a", "abcd", "PNG\r\n", strings.Repeat("ab", 200), string(noise[:20]), string(noise[:300]), string(noise),
	}
	property.Check(t, func(r *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 8).Draw(r, "pieces"), "")
		n := rapid.IntRange(1, 100).Draw(r, "n")
		d := write(t, everyStorage(text)...)
		visited := 0
		err := resourcedata.Heads(t.Context(), []resourcedata.Resource{d.at(3), d.at(0), d.at(2), d.at(1)}, n, nil,
			func(i int, head []byte) {
				visited++
				if want := text[:min(n, len(text))]; string(head) != want {
					r.Fatalf("resource %d begins %q, want %q", i, head, want)
				}
			})
		if err != nil || visited != 4 {
			r.Fatalf("%d were visited: %v", visited, err)
		}
	})
}

func FuzzHeadOfADamagedBlock(f *testing.F) {
	f.Add([]byte("\xF0\xFF\xFF\x01abc"))
	f.Add([]byte("\x1Fa\x01\x00\xFF\x00"))
	f.Add([]byte("\x10a\x09\x00"))
	f.Fuzz(func(t *testing.T, block []byte) {
		d := write(t, rpkg.Resource{
			Compress: true, Data: bytes.Repeat([]byte("0123456789abcdefghijklmnopqrstuvwxyz"), 9),
		})
		copy(d.data[d.Entry(0).Offset:], block)
		err := resourcedata.Heads(t.Context(), []resourcedata.Resource{d.at(0)}, 64, nil, func(_ int, head []byte) {
			if len(head) > 64 {
				t.Fatalf("got %d bytes", len(head))
			}
		})
		if err != nil {
			t.Fatal(err)
		}
	})
}
