package vorbis

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/property"
	"github.com/packice/packice/core/internal/base/realfiles"
	"github.com/packice/packice/core/internal/format/codec"
)

func TestEveryBookHasTheChecksumOfWwises(t *testing.T) {
	lines := strings.Split(string(must(os.ReadFile(realfiles.Path(t, "media/codebook-index.tsv")))), "\n")[1:]
	for id, b := range must(codebooks()) {
		numbers := strings.Trim(fmt.Sprint(readBook(&bitReader{data: b.data})), "[]")
		got := fmt.Sprintf("%d\t%08X\t", id, crc32.ChecksumIEEE([]byte(numbers)))
		if !strings.HasPrefix(lines[id], got) {
			t.Errorf("got %s, want %s", got, lines[id])
		}
	}
}

// expectRestored allows a packet to have gained zeros at its end, since bits were moved across its bytes.
func expectRestored(t *testing.T, original []byte) {
	t.Helper()
	var rebuilt bytes.Buffer
	must(0, strip(original).WriteOgg(t.Context(), &rebuilt))
	got, gotSamples := packetsOf(rebuilt.Bytes())
	want, wantSamples := packetsOf(original)
	if len(got) != len(want) || gotSamples != wantSamples {
		t.Fatalf("%d packets and %d samples, want %d and %d", len(got), gotSamples, len(want), wantSamples)
	}
	// The identification's bit rates and the comments are not kept, and nothing follows the last packet's window.
	for i := 2; i < len(want)-1; i++ {
		if !bytes.Equal(bytes.TrimRight(got[i], "\x00"), bytes.TrimRight(want[i], "\x00")) {
			t.Fatalf("packet %d of %d is %x, want %x", i, len(want), got[i], want[i])
		}
	}
}

func TestWhatWasStrippedIsRestored(t *testing.T) {
	expectRestored(t, must(os.ReadFile(bellOgg)))
	// The second of these has one block size.
	for _, c := range []struct{ channels, rate, quality int }{{2, 48000, 4}, {1, 8000, 3}, {2, 44100, 10}} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			expectRestored(t, encode(t, fmt.Sprintf("-C %d -R %d -q %d", c.channels, c.rate, c.quality),
				bell(c.rate, c.channels)))
		})
	}
}

func TestAPageHasTheChecksumThatLibOggGives(t *testing.T) {
	const firstPageSize = 58
	page := must(os.ReadFile(bellOgg))[:firstPageSize]
	want := (&codec.Cursor{Data: page, At: 22}).U32()
	clear(page[22:26])
	if got := checksum(page); int(got) != want {
		t.Errorf("got %08X, want %08X", got, want)
	}
}

func TestPacketsOfAnySizeSurviveTheirPages(t *testing.T) {
	sizes := rapid.SampledFrom([]int{1, 254, 255, 256, 510, 4096, 255 * 254, 255 * 255, 1 << 16})
	property.Check(t, func(t *rapid.T) {
		var file bytes.Buffer
		var packets [][]byte
		w := oggWriter{out: &file}
		for i, size := range rapid.SliceOfN(sizes, 1, 6).Draw(t, "sizes") {
			packets = append(packets, bytes.Repeat([]byte{byte(i)}, size))
			w.add(packets[i], int64(i))
		}
		w.endPage(lastFlag)
		got, granule := packetsOf(file.Bytes())
		if !slices.EqualFunc(got, packets, bytes.Equal) || granule != len(got)-1 {
			t.Fatalf("%d packets, and the granule %d", len(got), granule)
		}
	})
}

func TestDamageIsNamed(t *testing.T) {
	for want, damage := range map[string]func(*Stream){
		"it claims 0 channels":            func(s *Stream) { s.Channels = 0 },
		"no such block sizes":             func(s *Stream) { s.LongBlock = 14 },
		"it names codebook 1023":          func(s *Stream) { s.Setup[3], s.Setup[4] = 0xFF, 0xFF },
		"its Vorbis setup is damaged":     func(s *Stream) { s.Setup[0]-- },
		"an audio packet runs past":       func(s *Stream) { s.Audio = s.Audio[:len(s.Audio)-1] },
		"hold 0 of its 48,000 samples":    func(s *Stream) { s.Audio = nil },
		"of its 96,000 samples":           func(s *Stream) { s.Samples *= 2 },
		"an audio packet is of no known ": func(s *Stream) { s.ShortBlock = s.LongBlock },
	} {
		s := strip(must(os.ReadFile(bellOgg)))
		damage(&s)
		for _, err := range []error{s.Check(), s.WriteOgg(t.Context(), io.Discard)} {
			if !errors.Is(err, fault.ErrDamaged) || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		}
	}
}

func TestATableThatCouldNotBeLoadedIsAskedForAgain(t *testing.T) {
	s, read := strip(must(os.ReadFile(bellOgg))), ReadTable
	loaded.table, ReadTable = nil, func() ([]byte, error) { return []byte("<!DOCTYPE html>"), nil }
	err := s.WriteOgg(t.Context(), io.Discard)
	ReadTable = read
	if !strings.Contains(fmt.Sprint(err), "codebooks could not be loaded") {
		t.Error(err)
	}
	must(0, s.WriteOgg(t.Context(), io.Discard))
}

// FuzzWrittenOgg holds that any stream that converts gives a file whose pages hold its packets again.
func FuzzWrittenOgg(f *testing.F) {
	seed := strip(must(os.ReadFile(bellOgg)))
	f.Add(seed.Setup, seed.Audio, seed.Samples)
	f.Fuzz(func(t *testing.T, setupPacket, audio []byte, samples int) {
		s := seed
		s.Setup, s.Audio, s.Samples = setupPacket, audio, samples
		var file bytes.Buffer
		if samples < 1 || s.WriteOgg(t.Context(), &file) != nil {
			return
		}
		setup := must(s.readSetup())
		want := [][]byte{setup.header(must(codebooks()))}
		must(0, s.eachPacket(setup, func(p packet) error {
			want = append(want, bytes.Clone(s.restore(setup, p)))
			return nil
		}))
		got, gotSamples := packetsOf(file.Bytes())
		if !slices.EqualFunc(got[2:], want, bytes.Equal) || gotSamples != samples {
			t.Fatalf("%d packets and %d samples, want %d and %d", len(got)-2, gotSamples, len(want), samples)
		}
	})
}
