package contents

import (
	"os"
	"strings"
	"testing"

	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/sound"
)

func TestShowingAnEventNamesEachSoundThatCannotBePlayed(t *testing.T) {
	bell, err := os.ReadFile("../../../sample/games/doorbell.wem")
	if err != nil {
		t.Fatal(err)
	}
	// This damage is in the length of the setup, so the header does not show it.
	damaged := []byte(string(bell[:94]) + "\x05" + string(bell[95:]))
	note := mustOpen(t, codec.Of(1, "WWEV", sound.NewEvent("Ring", bell, bell[:500], damaged))).Show().Note
	want := []string{
		"Sound 2 (Ring) cannot be played: it is cut short: it has only 500 of its 3,171 bytes.",
		"Sound 3 (Ring) cannot be played: its Vorbis setup is damaged.",
	}
	if note != strings.Join(want, " ") {
		t.Error(note)
	}
}
