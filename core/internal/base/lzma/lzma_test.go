package lzma_test

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/iotest"

	other "github.com/ulikunitz/xz/lzma"
	"pgregory.net/rapid"

	"github.com/packice/packice/core/internal/base/lzma"
	"github.com/packice/packice/core/internal/base/property"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// mixed has noise, which LZMA2 stores as it is, and text with repeats at every distance.
func mixed(seed uint64, size int) []byte {
	random := rand.New(rand.NewPCG(seed, 1))
	data := []byte{0}
	for len(data) < size {
		if random.IntN(3000) == 0 {
			for range 100_000 {
				data = append(data, byte(random.Uint32()))
			}
		}
		for range random.IntN(8) {
			data = append(data, 'a'+byte(random.IntN(20)))
		}
		distance := min(len(data), 1<<random.IntN(18)+random.IntN(2))
		for range random.IntN(1 << random.IntN(10)) {
			data = append(data, data[len(data)-distance])
		}
	}
	return data[:size]
}

// packed is a stream as a 7z holds it.
type packed struct {
	header, stream []byte
	chunked        bool
}

// pack uses another library's encoder. dictionary is LZMA2's code for a size.
func pack(data []byte, p other.Properties, dictionary byte, chunked bool) packed {
	var out bytes.Buffer
	size := int(2|dictionary&1) << (dictionary/2 + 11)
	var w io.WriteCloser
	if chunked {
		w = must(other.Writer2Config{Properties: &p, DictCap: size}.NewWriter2(&out))
	} else {
		w = must(other.WriterConfig{Properties: &p, DictCap: size}.NewWriter(&out))
	}
	must(w.Write(data))
	must(0, w.Close())
	if chunked {
		return packed{[]byte{dictionary}, out.Bytes(), true}
	}
	return packed{out.Bytes()[:5], out.Bytes()[other.HeaderLen:], false}
}

func (p packed) unpack(size int) ([]byte, error) {
	open := lzma.NewReader
	if p.chunked {
		open = lzma.NewReader2
	}
	r, err := open(iotest.HalfReader(bytes.NewReader(p.stream)), p.header, uint64(size))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(r)
}

var usual = other.Properties{LC: 3, PB: 2}

func TestWhatAnotherEncoderWroteComesBack(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		data := mixed(rapid.Uint64().Draw(t, "seed"), rapid.SampledFrom([]int{1, 17, 5000, 300_000}).Draw(t, "size"))
		p := other.Properties{LC: rapid.IntRange(0, 4).Draw(t, "lc"), PB: rapid.IntRange(0, 4).Draw(t, "pb")}
		p.LP = rapid.IntRange(0, 4-p.LC).Draw(t, "lp")
		chunked := rapid.Bool().Draw(t, "chunked")
		// The encoder cannot store a chunk that is larger than its dictionary.
		smallest := map[bool]byte{true: 10}[chunked]
		stream := pack(data, p, rapid.ByteRange(smallest, 14).Draw(t, "dictionary"), chunked)
		wanted := rapid.SampledFrom([]int{len(data), len(data) / 2}).Draw(t, "wanted")
		if got, err := stream.unpack(wanted); err != nil || !bytes.Equal(got, data[:wanted]) {
			t.Fatalf("got %d bytes and %v", len(got), err)
		}
	})
}

// 7-Zip packs with several threads by joining streams, each of which starts with an empty dictionary.
func TestJoinedStreams(t *testing.T) {
	first, second := mixed(1, 70_001), mixed(2, 9_000)
	joined := pack(first, usual, 10, true)
	joined.stream = append(joined.stream[:len(joined.stream)-1], pack(second, usual, 10, true).stream...)
	want := slices.Concat(first, second)
	if got, err := joined.unpack(len(want)); err != nil || !bytes.Equal(got, want) {
		t.Errorf("got %d bytes and %v", len(got), err)
	}
}

func TestAStreamThatIsCutShortFails(t *testing.T) {
	data := mixed(1, 3000)
	for _, chunked := range []bool{false, true} {
		stream := pack(data, usual, 10, chunked)
		// The last bytes only mark the end.
		for whole, cut := stream.stream, 0; cut < len(whole)-16; cut++ {
			stream.stream = whole[:cut]
			_, err := stream.unpack(len(data))
			if !errors.Is(err, io.ErrUnexpectedEOF) && !errors.Is(err, lzma.ErrDamaged) {
				t.Fatalf("chunked %v, cut at %d: got %v", chunked, cut, err)
			}
		}
	}
}

func FuzzReaders(f *testing.F) {
	const size = 20_000
	for _, chunked := range []bool{false, true} {
		seed := pack(mixed(1, size), usual, 0, chunked)
		f.Add(seed.header, seed.stream, chunked)
	}
	f.Fuzz(func(t *testing.T, header, stream []byte, chunked bool) {
		if got, err := (packed{header, stream, chunked}).unpack(size); err == nil && len(got) != size {
			t.Errorf("got %d bytes and no error", len(got))
		}
	})
}
