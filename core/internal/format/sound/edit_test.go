package sound_test

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/property"
	"github.com/packice/packice/core/internal/base/realfiles"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/sound"
)

// layouts give what follows an event's name, and how many bytes identify a sound.
var layouts = map[string]struct {
	afterName []byte
	ids       int
}{
	"Hitman 3":    {codec.Put(nil, float32(-1)), 4},
	"Hitman 2016": {codec.Put(nil, float32(-1), int32(-1)), 4},
	"First Light": {codec.Put(nil, byte(1), float32(-1), int32(-1)), 8},
}

// An event that is edited equals one that was written with those sounds, so everything else keeps its bytes.
func TestSetSoundChangesItsSoundAndNothingElse(t *testing.T) {
	wems := rapid.Map(rapid.SliceOfN(rapid.Int16(), 0, 9), func(s []int16) []byte { return sound.NewWem("a", 8000, s) })
	for name, layout := range layouts {
		id := bytes.Repeat([]byte{0xAB}, layout.ids)
		// An event may stream no sound or one, or lack their count.
		ends := [][]byte{{0, 0, 0, 0}, codec.Put(nil, uint32(1), uint32(0), id, uint32(2), []byte("RI")), {}}
		t.Run(name, func(t *testing.T) {
			property.Check(t, func(r *rapid.T) {
				sounds, end := rapid.SliceOfN(wems, 1, 4).Draw(r, "sounds"), rapid.SampledFrom(ends).Draw(r, "end")
				write := func() []byte {
					out := codec.Put(nil, uint32(5), []byte("Play\x00"), layout.afterName, uint32(len(sounds)))
					for _, wem := range sounds {
						out = codec.Put(out, id, uint32(len(wem)), wem)
					}
					return append(out, end...)
				}
				before := write()
				given := slices.Clone(before)
				var edits []codec.Edit
				indexes := rapid.SliceOfN(rapid.IntRange(-1, 4), 0, 5).Draw(r, "indexes")
				for _, index := range indexes {
					wem := wems.Draw(r, "wem")
					edits = append(edits, setSound(index, wem))
					if index >= 0 && index < len(sounds) {
						sounds[index] = wem
					}
				}
				applied, err := sound.Codec.Apply(codec.Of(1, "WWEV", given), edits)
				if err != nil || !bytes.Equal(applied.Data, write()) || !bytes.Equal(given, before) {
					r.Fatalf("got %x, %v", applied.Data, err)
				}
				for i, index := range indexes {
					lacked := index < 0 || index >= len(sounds)
					if errors.Is(applied.Failed[i], fault.ErrUsage) != lacked {
						r.Fatalf("edit %d: %v", i, applied.Failed[i])
					}
				}
			})
		})
	}
}

func setSound(index int, wem []byte) codec.Edit {
	return codec.Edit{Operation: sound.SetSound, Place: strconv.Itoa(index), Value: string(wem)}
}

func TestSetSoundNeedsAnEvent(t *testing.T) {
	wem := sound.NewWem("a", 8000, nil)
	for kind, want := range map[string]error{"WWEM": fault.ErrUsage, "WWEV": fault.ErrDamaged} {
		if _, err := sound.Codec.Apply(codec.Of(1, kind, wem), []codec.Edit{setSound(0, wem)}); !errors.Is(err, want) {
			t.Errorf("%s: %v", kind, err)
		}
	}
}

func TestARealEventIsWholeOnceItsSoundIsPutBack(t *testing.T) {
	firstSound := func(data []byte) []byte {
		var saved bytes.Buffer
		contents, err := sound.Codec.Read(t.Context(), codec.Of(1, "WWEV", data))
		if err == nil && contents.Files != nil {
			_ = contents.Files[0].Write(t.Context(), &saved) // A failure leaves it empty.
		}
		return saved.Bytes()
	}
	replaced, other := 0, sound.NewWem("a", 8000, nil)
	err := filepath.WalkDir(realfiles.Path(t, "."), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !strings.HasSuffix(path, ".WWEV") {
			return err
		}
		data, err := os.ReadFile(path)
		if old := firstSound(data); len(old) > 0 {
			changed, _ := sound.Codec.Apply(codec.Of(1, "WWEV", data), []codec.Edit{setSound(0, other)})
			back, _ := sound.Codec.Apply(codec.Of(1, "WWEV", changed.Data), []codec.Edit{setSound(0, old)})
			if !bytes.Equal(firstSound(changed.Data), other) || !bytes.Equal(back.Data, data) {
				t.Errorf("%s came out wrong", path)
			}
			replaced++
		}
		return err
	})
	if err != nil || replaced == 0 {
		t.Fatal(replaced, err)
	}
	t.Log(replaced, "events")
}

func TestAMissingReferenceDoesNotHideAnEventsOwnSounds(t *testing.T) {
	data := sound.NewEvent("Play", sound.NewWem("a", 8000, nil))
	// It streams one sound, from reference 0.
	event := codec.Of(1, "WWEV", codec.Put(data[:len(data)-4], []uint32{1, 0, 0, 0}))
	if slot, err := sound.Find(event, 1); slot.Place != "0" || err != nil {
		t.Errorf("its own sound is at %q, %v", slot.Place, err)
	}
	if _, err := sound.Find(event, 2); !errors.Is(err, fault.ErrDamaged) {
		t.Errorf("its streamed sound gives %v", err)
	}
}
