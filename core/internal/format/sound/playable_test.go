package sound_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/packice/packice/core/internal/base/realfiles"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/sound"
)

func fileAt(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func doorbell(t testing.TB) []byte { return fileAt(t, "../../../sample/games/doorbell.wem") }

// playable converts one of a resource's sounds, or says why it cannot.
func playable(t *testing.T, kind string, data []byte, index int) (file []byte, suffix string, err error) {
	t.Helper()
	contents, err := sound.Codec.Read(t.Context(), codec.Of(1, kind, data))
	if err != nil {
		return nil, "", err
	}
	r := contents.Recordings[index]
	if r.Problem != nil {
		return nil, "", r.Problem
	}
	var out bytes.Buffer
	at := slices.IndexFunc(contents.Files, func(f codec.File) bool { return f.Suffix == r.Playable })
	err = contents.Files[at].Write(t.Context(), &out)
	if checked := r.Check(); fmt.Sprint(checked) != fmt.Sprint(err) {
		t.Fatalf("checking gives %v, and converting gives %v", checked, err)
	}
	return out.Bytes(), r.Playable, err
}

// decoded gives a playable file's samples, with the channels interleaved.
func decoded(t *testing.T, file []byte, suffix string) []int16 {
	t.Helper()
	const waveHeaderSize = 44
	body := file[waveHeaderSize:]
	if strings.HasSuffix(suffix, ".ogg") {
		cmd := exec.CommandContext(t.Context(), "oggdec", "-Q", "-R", "-o", "-", "-")
		cmd.Stdin = bytes.NewReader(file)
		var err error
		body, err = cmd.Output()
		if errors.Is(err, exec.ErrNotFound) {
			t.Skip("oggdec is not installed")
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	samples := make([]int16, len(body)/2)
	if _, err := binary.Decode(body, binary.LittleEndian, samples); err != nil {
		t.Fatal(err)
	}
	return samples
}

type expectedSound struct {
	File                    string
	Item, Channels, Samples int
	PrefetchOnly            bool
	// RMS has each channel's loudness in each tenth. A probe is an index, and then each channel's sample there.
	RMS    [][]float64
	Probes [][]int
}

func (want expectedSound) check(t *testing.T, got []int16) {
	t.Helper()
	if len(got) != want.Samples*want.Channels {
		t.Fatalf("%d samples, want %d in each of %d channels", len(got), want.Samples, want.Channels)
	}
	for channel, tenths := range want.RMS {
		at := func(i int) float64 { return float64(got[i*want.Channels+channel]) }
		for _, probe := range want.Probes {
			if math.Abs(at(probe[0])-float64(probe[1+channel])) > 3 {
				t.Errorf("channel %d has %v, want %v", channel, at(probe[0]), probe)
			}
		}
		for tenth, rms := range tenths {
			from, to, sum := want.Samples*tenth/10, want.Samples*(tenth+1)/10, 0.0
			for i := from; i < to; i++ {
				sum += at(i) * at(i)
			}
			if got := math.Sqrt(sum / float64(to-from)); math.Abs(got-rms) > 1 {
				t.Errorf("tenth %d of channel %d has an RMS of %v, want %v", tenth, channel, got, rms)
			}
		}
	}
}

func TestRealSoundsDecodeAsVgmstreamDecodesThem(t *testing.T) {
	var expected struct{ Sounds []expectedSound }
	err := json.Unmarshal(fileAt(t, realfiles.Path(t, "media/expected-sounds.json")), &expected)
	if err != nil || expected.Sounds == nil {
		t.Fatal("no sounds are listed:", err)
	}
	for _, want := range slices.DeleteFunc(expected.Sounds, func(s expectedSound) bool { return s.PrefetchOnly }) {
		t.Run(fmt.Sprint(want.File, "/", want.Item), func(t *testing.T) {
			kind := strings.Split(want.File, ".")[1]
			file, suffix, err := playable(t, kind, fileAt(t, realfiles.Path(t, want.File)), want.Item)
			if err != nil {
				t.Fatal(err)
			}
			want.check(t, decoded(t, file, suffix))
		})
	}
}

func TestTheDoorbellDecodesAsTheFileThatItWasMadeOf(t *testing.T) {
	file, suffix, err := playable(t, "WWES", doorbell(t), 0)
	if err != nil {
		t.Fatal(err)
	}
	got, want := decoded(t, file, suffix), decoded(t, fileAt(t, "../vorbis/testdata/doorbell.ogg"), ".ogg")
	if !slices.Equal(got, want) || slices.Max(got) < 8000 {
		t.Errorf("%d samples, want %d", len(got), len(want))
	}
}

func TestPCMBecomesAPlainWave(t *testing.T) {
	file, suffix, err := playable(t, "WWES", sound.NewWem("beep", 8000, []int16{1, -2}), 0)
	const want = "RIFF\x28\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x40\x1f\x00\x00\x80\x3e\x00\x00" +
		"\x02\x00\x10\x00data\x04\x00\x00\x00\x01\x00\xfe\xff"
	if string(file) != want || suffix != ".wav" || err != nil {
		t.Errorf("%s: %q, %v", suffix, file, err)
	}
}

func TestASoundThatCannotBePlayedSaysWhyAndIsStillSaved(t *testing.T) {
	const formatAt = 20
	bell, beep := doorbell(t), sound.NewWem("beep", 8000, make([]int16, 100))
	with := func(wem []byte, at int, value any) []byte {
		changed := slices.Clone(wem)
		copy(changed[formatAt+at:], codec.Put(nil, value))
		return changed
	}
	for want, wem := range map[string][]byte{
		"its codec is Wwise Opus":              with(bell, 0, uint16(0x3040)),
		"its codec is Wwise ADPCM":             with(beep, 0, uint16(0x8311)),
		"its codec is format 0166":             with(beep, 0, uint16(0x0166)),
		"it has only 1,000 of its 3,171 bytes": bell[:1000],
		"before its audio begins":              bell[:90],
		"before the end of its header":         bell[:30],
		"it claims 33 channels":                with(bell, 2, uint16(33)),
		"at 384,001 Hz":                        with(beep, 4, uint32(384_001)),
		"its samples have 12 bits":             with(beep, 14, uint16(12)),
		"its header has 16 bytes":              with(beep, 0, uint16(0xFFFF)),
		"it has no samples":                    with(bell, 24, uint32(0)),
		"of its 99,000 samples":                with(bell, 24, uint32(99_000)),
		"it places the audio outside the f":    with(bell, 44, uint32(1<<20)),
	} {
		event := sound.NewEvent("Play", wem, bell)
		if _, _, err := playable(t, "WWEV", event, 0); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if _, suffix, err := playable(t, "WWEV", event, 1); suffix != ".2.ogg" || err != nil {
			t.Errorf("%s: the event's other sound gives %q, %v", want, suffix, err)
		}
		var saved bytes.Buffer
		contents, _ := sound.Codec.Read(t.Context(), codec.Of(1, "WWEV", event))
		if err := contents.Files[0].Write(t.Context(), &saved); err != nil || !bytes.Equal(saved.Bytes(), wem) {
			t.Errorf("%s: its bytes are not saved: %v", want, err)
		}
	}
}

func TestAudioIsFoundAfterVeryLongMarkers(t *testing.T) {
	wem := sound.NewWem(strings.Repeat("a", 20_000), 8000, []int16{7})
	file, suffix, err := playable(t, "WWES", wem, 0)
	if err != nil || !slices.Equal(decoded(t, file, suffix), []int16{7}) {
		t.Error(err)
	}
}

// FuzzPlayable holds that any bytes give a file or a reason, and that the check and the conversion agree on which.
func FuzzPlayable(f *testing.F) {
	f.Add(doorbell(f))
	f.Add(sound.NewWem("beep", 8000, []int16{1, 2, 3}))
	f.Fuzz(func(t *testing.T, wem []byte) {
		file, _, err := playable(t, "WWES", wem, 0)
		// The most that a file can grow by is 256 codebooks, and a little for each packet.
		if err == nil && (len(file) == 0 || len(file) > 2*len(wem)+4<<20) {
			t.Fatalf("%d bytes became %d", len(wem), len(file))
		}
	})
}
