package vorbis

// This file generates the table of codebooks, and the samples' doorbell. It needs oggenc, from vorbis-tools:
//
//	go test ./core/internal/format/vorbis -run Generated -update
//
// Without -update it checks the committed table against this computer's libvorbis.

import (
	"bytes"
	"compress/zlib"
	"flag"
	"fmt"
	"hash/fnv"
	"math"
	"math/bits"
	"os"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/packice/packice/core/internal/format/codec"
)

var update = flag.Bool("update", false, "write the generated files")

const bellWem, bellOgg = "../../../sample/games/doorbell.wem", "testdata/doorbell.ogg"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func encode(t *testing.T, options string, samples []int16) []byte {
	t.Helper()
	if _, err := exec.LookPath("oggenc"); err != nil && !*update {
		t.Skip("oggenc is not installed")
	}
	cmd := exec.CommandContext(t.Context(), "oggenc", strings.Fields("-Q -r -s 1 -o - "+options+" -")...)
	cmd.Stdin = bytes.NewReader(codec.Put(nil, samples))
	return must(cmd.Output())
}

// packetsOf takes an .ogg file apart, and also gives its last granule.
func packetsOf(ogg []byte) (packets [][]byte, samples int) {
	var packet []byte
	for c := (codec.Cursor{Data: ogg}); c.Left() > 0; {
		c.Take(6)
		samples = c.U32()
		c.Take(16)
		for _, size := range c.Take(c.U8()) {
			packet = append(packet, c.Take(int(size))...)
			if size < fullSegment {
				packets, packet = append(packets, packet), nil
			}
		}
	}
	return packets, samples
}

// readBook reads a codebook as section 3.2.1 of the specification describes it, and gives the numbers that define it.
func readBook(in *bitReader) (numbers []int) {
	in.read(24) // the sync pattern
	dimensions, entries := in.read(16), in.read(24)
	var lengths []int
	if isOrdered := in.read(1) == 1; isOrdered {
		for length := in.read(5) + 1; len(lengths) < entries; length++ {
			lengths = append(lengths, slices.Repeat([]int{length}, in.read(bits.Len(uint(entries-len(lengths)))))...)
		}
	} else {
		isSparse := in.read(1) == 1
		lengths = make([]int, entries)
		for i := range lengths {
			if !isSparse || in.read(1) == 1 {
				lengths[i] = in.read(5) + 1
			}
		}
	}
	numbers = append([]int{dimensions, entries}, lengths...)
	// libvorbis has only the first type of lookup table, whose size is a root of the number of entries.
	if in.read(4) == 0 {
		return numbers
	}
	least, delta, width := in.read(32), in.read(32), in.read(4)+1
	numbers = append(numbers, least, delta, width, in.read(1))
	for range int(math.Pow(float64(entries)+0.5, 1/float64(dimensions))) {
		numbers = append(numbers, in.read(width))
	}
	return numbers
}

// booksOf cuts the codebooks out of a standard setup, and gives a reader of what follows them.
func booksOf(setup []byte) (books []book, rest *bitReader) {
	rest = &bitReader{data: setup[len("\x05vorbis"):]}
	for range rest.read(8) + 1 {
		var out bitWriter
		start := rest.at
		readBook(rest)
		out.writeSpan(rest.data, start, rest.at)
		books = append(books, book{out.data, out.at})
	}
	return books, rest
}

func TestGeneratedTableIsCommitted(t *testing.T) {
	table := make([]book, bookCount)
	for line := range strings.Lines(string(must(os.ReadFile("testdata/encodings.txt")))) {
		if line[0] == '#' {
			continue
		}
		options, runs, _ := strings.Cut(line, ":")
		packets, _ := packetsOf(encode(t, options, make([]int16, 6000)))
		books, _ := booksOf(packets[2])
		for run := range strings.FieldsSeq(runs) {
			var id, count, position int
			must(fmt.Sscanf(run, "%d+%d@%d", &id, &count, &position))
			copy(table[id:], books[position:position+count])
		}
	}
	if *update {
		var file bytes.Buffer
		out := must(zlib.NewWriterLevel(&file, zlib.BestCompression))
		for _, b := range table {
			must(out.Write(codec.Put(nil, uint32(b.bits), b.data)))
		}
		must(0, out.Close())
		must(0, os.WriteFile(TableFile, file.Bytes(), 0o644))
		builtInTable = file.Bytes()
	}
	if !reflect.DeepEqual(table, must(codebooks())) {
		t.Error("this libvorbis gives another table than the committed one")
	}
}

// strip does to an .ogg file what Wwise would. No game is known to play the result, so this is only for tests.
func strip(ogg []byte) Stream {
	packets, samples := packetsOf(ogg)
	header := codec.Cursor{Data: packets[0], At: 11}
	s := Stream{Channels: header.U8(), Rate: header.U32(), Samples: samples}
	sizes := header.Seek(28).U8()
	s.ShortBlock, s.LongBlock = sizes&15, sizes>>4

	var out bitWriter
	books, rest := booksOf(packets[2])
	out.write(len(books)-1, 8)
	for _, b := range books {
		out.write(slices.IndexFunc(must(codebooks()), func(known book) bool { return bytes.Equal(known.data, b.data) }),
			bookIDBits)
	}
	copier := setupCopier{in: rest, out: &out, omitted: func(_, width int) { rest.read(width) }}
	modes := setup{isLong: copier.copyAll(len(books), s.Channels)}
	s.Setup = codec.Put(nil, uint16(len(out.data)), out.data)

	for _, data := range packets[3:] {
		if !s.isStandard() {
			in, out := bitReader{data: data, at: 1}, bitWriter{}
			mode := in.read(modes.modeBits())
			out.write(mode, modes.modeBits())
			if modes.isLong[mode] {
				in.read(2)
			}
			out.writeSpan(data, in.at, 8*len(data))
			data = out.data
		}
		s.Audio = codec.Put(s.Audio, uint16(len(data)), data)
	}
	return s
}

// bell is two notes, each struck and left to fade. The strikes make the encoder use both block sizes.
func bell(rate, channels int) []int16 {
	samples := make([]int16, rate*3/2*channels)
	for i := range samples {
		for note, pitch := range []float64{659.3, 523.3} {
			since := float64(i/channels)/float64(rate) - 0.05 - 0.45*float64(note)
			if since >= 0 {
				turn := 2 * math.Pi * pitch * since
				wave := math.Sin(turn)*math.Exp(-4*since) + math.Cos(2.76*turn)*math.Exp(-12*since)/3
				samples[i] += int16(12000 * wave / float64(1+i%channels))
			}
		}
	}
	return samples
}

// wemOf leaves zeros in the fields that only Wwise's own decoder reads.
func wemOf(s Stream) []byte {
	hash, body := fnv.New32(), slices.Concat(s.Setup, s.Audio)
	must(hash.Write(s.Setup[2:]))
	const mono = 0x4101
	format := codec.Put(nil, []uint16{0xFFFF, uint16(s.Channels)}, uint32(s.Rate), uint32(len(body)*s.Rate/s.Samples),
		[]uint16{0, 0, 48, 0}, []uint32{mono, uint32(s.Samples), uint32(len(s.Setup)), uint32(len(body)), 0},
		[]uint32{0, uint32(len(s.Setup)), 0, 0, 0, hash.Sum32()}, byte(s.ShortBlock), byte(s.LongBlock))
	chunks := codec.Put([]byte("WAVEfmt "), uint32(len(format)), format, []byte("data"), uint32(len(body)), body)
	return codec.Put([]byte("RIFF"), uint32(len(chunks)), chunks)
}

func TestGeneratedDoorbellIsCommitted(t *testing.T) {
	if *update {
		ogg := encode(t, "-C 1 -R 32000 -q 0", bell(32000, 1))
		must(0, os.WriteFile(bellOgg, ogg, 0o644))
		must(0, os.WriteFile(bellWem, wemOf(strip(ogg)), 0o644))
	}
	if !bytes.Equal(must(os.ReadFile(bellWem)), wemOf(strip(must(os.ReadFile(bellOgg))))) {
		t.Error("the samples' doorbell is not made of", bellOgg)
	}
}
