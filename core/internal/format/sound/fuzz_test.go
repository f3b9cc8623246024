package sound_test

import (
	"bytes"
	"testing"

	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/sound"
)

// In any event that takes a new sound, that sound is the one that is saved from it afterwards.
func FuzzSetSound(f *testing.F) {
	beep := sound.NewWem("a", 8000, []int16{1, 2, 3})
	f.Add(sound.NewEvent("Play", beep, beep), []byte("sound"))
	f.Fuzz(func(t *testing.T, event, samples []byte) {
		wem := sound.NewWem(string(samples), 8000, make([]int16, len(samples)))
		applied, err := sound.Codec.Apply(codec.Of(1, "WWEV", event), []codec.Edit{setSound(0, wem)})
		if err != nil || applied.Failed != nil {
			return
		}
		contents, err := sound.Codec.Read(t.Context(), codec.Of(1, "WWEV", applied.Data))
		if err != nil {
			t.Fatal("the result cannot be read:", err)
		}
		var saved bytes.Buffer
		if err := contents.Files[0].Write(t.Context(), &saved); err != nil || !bytes.Equal(saved.Bytes(), wem) {
			t.Fatalf("the sound is %x, %v", saved.Bytes(), err)
		}
	})
}
