package kernel

import (
	"bytes"
	"crypto/md5"
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/packice/packice/core/glacier/bulk"
	"github.com/packice/packice/core/glacier/rrid"
)

func TestPlainGoAgreesWithTheStandardLibrary(t *testing.T) {
	bulk.Use(nil)
	checkAgainstOracles(t)
}

// checkAgainstOracles holds package bulk, with whatever kernel is in use, equal to crypto/md5 and package bytes.
func checkAgainstOracles(t *testing.T) {
	t.Run("hash at every length", hashAtEveryLength)
	t.Run("endings after every length of prefix", endingsAfterEveryPrefix)
	t.Run("index and lines", indexAndLines)
}

func lowered(text []byte) []byte {
	out := bytes.Clone(text)
	for i, c := range out {
		if 'A' <= c && c <= 'Z' {
			out[i] = c + 'a' - 'A'
		}
	}
	return out
}

func oracle(text []byte) rrid.ID {
	sum := md5.Sum(lowered(text))
	return rrid.ID(binary.BigEndian.Uint64(sum[:]) << 8 >> 8)
}

// noise has bytes below limit. With 256 that is capitals, their neighbours, and all that is not ASCII.
func noise(random *rand.Rand, n, limit int) []byte {
	text := make([]byte, n)
	for i := range text {
		text[i] = byte(random.IntN(limit))
	}
	return text
}

func hashAtEveryLength(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var text []byte
	var spans []bulk.Span
	for _, length := range random.Perm(1401) {
		spans, text = append(spans, bulk.Span{Start: uint32(len(text)), Length: uint32(length)}),
			append(text, noise(random, length, 256)...)
	}
	ids := make([]rrid.ID, len(spans))
	// Clipped, so that the last batch has no slack.
	new(bulk.Hasher).Hash(slices.Clip(text), spans, ids)
	for i, span := range spans {
		if want := oracle(span.In(text)); ids[i] != want {
			t.Fatalf("at length %d: got %s, want %s", span.Length, ids[i], want)
		}
	}
}

func endingsAfterEveryPrefix(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for length := range 140 {
		prefix := string(lowered(noise(random, length, 256)))
		var endings, want, got []string
		var ids []rrid.ID
		for n := range []int{3, 1100, 139}[min(length%9, 2)] {
			endings = append(endings, string(lowered(noise(random, n, 256))))
			if n%5 != 2 {
				want, ids = append(want, prefix+endings[n]), append(ids, 1<<56|oracle([]byte(prefix+endings[n])))
			}
		}
		prober := bulk.NewProber(bulk.NewTargets(ids), func(path string, id rrid.ID) {
			got = append(got, path)
			if id != 1<<56|oracle([]byte(path)) {
				t.Errorf("%q is not %s", path, id)
			}
		})
		prober.TryEndings(prefix, bulk.NewEndings(endings))
		prober.Try(prefix, "no such ", "ending")
		prober.Flush()
		if !slices.Equal(got, want) || prober.Tried != int64(len(endings)+1) {
			t.Fatalf("after %d bytes: found %d of %d in %d tries", length, len(got), len(want), prober.Tried)
		}
	}
}

func indexAndLines(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	var hasher bulk.Hasher
	for range 3000 {
		// Few different bytes make near misses common. The eleventh is the newline.
		text := noise(random, random.IntN(400), []int{2, 11, 256}[random.IntN(3)])
		from := random.IntN(len(text) + 1)
		for _, needle := range [][]byte{
			text[from:], text[from:min(from+random.IntN(9), len(text))], noise(random, 1+random.IntN(7), 2),
		} {
			if got, want := bulk.Index(text, needle), bytes.Index(text, needle); got != want {
				t.Fatalf("%q in %q: got %d, want %d", needle, text, got, want)
			}
		}
		var got, want [][]byte
		for at, room := 0, make([]bulk.Span, 1+random.IntN(5)); at < len(text); {
			var lines []bulk.Span
			lines, at = hasher.Lines(text, at, room)
			for _, line := range lines {
				got = append(got, line.In(text))
			}
		}
		for line := range bytes.Lines(text) {
			want = append(want, bytes.TrimSuffix(line, []byte("\n")))
		}
		if !slices.EqualFunc(got, want, bytes.Equal) {
			t.Fatalf("lines of %q: got %q", text, got)
		}
	}
}
