package sound_test

import (
	"testing"

	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/sound"
)

// FuzzStart holds that the start of a streamed sound is replaced exactly when the check says that it can be, and that
// the event keeps its size.
func FuzzStart(f *testing.F) {
	wem := sound.NewWem("a", 8000, make([]int16, 100))
	f.Add(codec.Put(nil, uint32(1), byte(0), []uint32{0, 0, 1, 0, 7, 100}, make([]byte, 100)), wem)
	f.Add(sound.NewEvent("a", wem), wem[:30])
	f.Fuzz(func(t *testing.T, data, wem []byte) {
		streamed := codec.Of(2, "WWEM", nil)
		event := codec.Of(1, "WWEV", data, streamed)
		_, _ = sound.Find(event, 1)
		if _, err := sound.DescribeNew(wem, int64(len(wem))); err != nil || len(wem) > sound.HeadSize {
			return
		}
		keepsStart, err := sound.CheckStart(event, streamed.ID, wem, int64(len(wem)))
		applied, applyErr := sound.Codec.Apply(event,
			[]codec.Edit{{Operation: sound.SetStart, Place: streamed.ID.String(), Value: string(wem)}})
		if isMade := applyErr == nil && applied.Failed == nil; isMade != (keepsStart && err == nil) {
			t.Fatalf("the check gives %t and %v, and the edit %v and %v", keepsStart, err, applyErr, applied.Failed)
		}
		if applyErr == nil && len(applied.Data) != len(data) {
			t.Fatalf("%d bytes became %d", len(data), len(applied.Data))
		}
	})
}
