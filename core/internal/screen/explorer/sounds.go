package explorer

import (
	"context"
	"path"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/format/sound"
	"github.com/packice/packice/core/internal/query/contents"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/words"
)

// maxPlayed is the most samples, in all its channels, of a sound that the page decodes. A browser takes four bytes for
// each. It is 23 minutes of stereo at 48 kHz.
const maxPlayed = 1 << 27

// Sound is one of a copy's recordings.
type Sound struct {
	Title   string `json:"title"`
	Caption string `json:"caption"`
	Rate    int    `json:"rate"`
	// Samples counts those of one channel.
	Samples int `json:"samples"`
	// Problem is why the page cannot play it.
	Problem *fault.Error `json:"problem,omitempty"`
	// Playable is its file that browsers decode, and Stored has its own bytes.
	Playable *SoundFile `json:"playable,omitempty"`
	Stored   *SoundFile `json:"stored,omitempty"`
	// WaveName is set if it can be saved as a .wav only once the browser has decoded it.
	WaveName string `json:"waveName,omitempty"`
}

// SoundFile is a file, and the index to give [Session.SaveAs] for it.
type SoundFile struct {
	Saveable
	Index int `json:"index"`
}

func soundsOf(o *contents.Opened) []Sound {
	files := map[string]*SoundFile{}
	for i, file := range o.Files {
		files[file.Suffix] = &SoundFile{Saveable{o.ID.String() + file.Suffix, path.Ext(file.Suffix)}, i}
	}
	sounds := make([]Sound, len(o.Recordings))
	for i, r := range o.Recordings {
		s := Sound{
			Title: r.Title, Caption: r.Caption, Rate: o.Sounds[i].Rate, Samples: r.Samples,
			Playable: files[r.Playable], Stored: files[r.Stored],
		}
		switch {
		case r.Problem != nil:
			s.Problem = fault.In("", r.Problem)
		case r.Samples*o.Sounds[i].Channels > maxPlayed:
			s.Problem = fault.In("", fault.New(fault.ErrUnsupported, "Save it, and open it in a player.",
				"it has over %s, which is too long for the page", words.Count(maxPlayed, "sample")))
		case strings.HasSuffix(r.Playable, ".ogg"):
			s.WaveName = strings.TrimSuffix(s.Playable.Name, ".ogg") + ".wav"
		}
		sounds[i] = s
	}
	return sounds
}

// Decoded describes the 16-bit samples that a browser has made of a sound.
type Decoded struct {
	Channels int `json:"channels"`
	Rate     int `json:"rate"`
	Samples  int `json:"samples"`
}

// WaveHeader writes to the call's output what comes before such samples in a .wav file.
func (s *Session) WaveHeader(_ context.Context, d Decoded) (bool, error) {
	_, err := host.Output(s.host).Write(sound.WaveHeader(d.Channels, d.Rate, 16, d.Samples))
	return true, err
}
