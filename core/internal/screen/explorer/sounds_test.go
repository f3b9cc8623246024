package explorer

import (
	"testing"

	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/query/contents"
)

func TestASoundThatWouldFillTheBrowsersMemoryIsNotPlayed(t *testing.T) {
	for samples, isPlayed := range map[int]bool{maxPlayed / 2: true, maxPlayed/2 + 1: false} {
		var stereo contents.Opened
		stereo.Sounds, stereo.Recordings = []codec.Sound{{Channels: 2}}, []codec.Recording{{Samples: samples}}
		if problem := soundsOf(&stereo)[0].Problem; (problem == nil) != isPlayed {
			t.Errorf("with %d samples, the problem is %v", samples, problem)
		}
	}
}
