package sound

import (
	"bytes"
	"cmp"
	"fmt"
	"math"

	"github.com/packice/packice/core/internal/format/codec"
)

const pcm, extensiblePCM, wwiseVorbis = 0x0001, 0xFFFE, 0xFFFF

var formatNames = map[int]string{
	pcm: "PCM", extensiblePCM: "PCM", wwiseVorbis: "Wwise Vorbis",
	0x0002: "Wwise ADPCM", 0x8311: "Wwise ADPCM", 0x3040: "Wwise Opus", 0x3041: "Wwise Opus",
}

const riffHeaderSize = 12

// These are places in the "fmt " chunk. Those from samplesAt on are only in Wwise Vorbis.
const (
	bitsAt, plainFormatSize        = 14, 16
	samplesAt, setupAt, firstAudio = 24, 40, 44
	blockSizesAt, vorbisFormatSize = 64, 66
)

// Wem is what the chunks before a .wem's audio say about it.
type Wem struct {
	// Sound has the name of its codec as Format, and its channels and length.
	codec.Sound
	// HasMarkers is true if a "cue " or "LIST" chunk comes before the audio.
	HasMarkers bool
	// AudioAt is the offset in the file of the first audio packet, or for PCM the first sample. It is 0 if the bytes
	// that were read end before the "data" chunk.
	AudioAt int

	code   int
	format []byte
	// samples counts those of one channel. It is known only for Vorbis and PCM.
	samples int
	// dataAt and dataSize locate the body of the "data" chunk, which a cut file does not have all of.
	dataAt, dataSize int
}

func isWem(head []byte) bool {
	return len(head) >= riffHeaderSize && string(head[:4]) == "RIFF" && string(head[8:riffHeaderSize]) == "WAVE"
}

// Describe reads the chunks before a .wem's audio, so its first bytes are enough. They are not padded.
func Describe(wem []byte) (w Wem, err error) {
	if !isWem(wem) {
		return w, codec.Unreadable("it is not a .wem")
	}
	c := &codec.Cursor{Data: wem, At: riffHeaderSize}
	for c.Left() >= 8 {
		name := string(c.Take(4))
		size := c.U32()
		at := c.At
		body := c.Take(size)
		switch name {
		case "fmt ":
			w.format = body
		case "LIST", "cue ":
			w.Name = cmp.Or(label(body), w.Name)
			w.HasMarkers = w.HasMarkers || w.dataAt == 0
		case "data":
			w.dataAt, w.dataSize = at, size
		}
	}
	if len(w.format) < plainFormatSize {
		return Wem{}, codec.Unreadable("it is cut short or damaged before the end of its header")
	}
	w.readFormat()
	return w, nil
}

func (w *Wem) readFormat() {
	format := &codec.Cursor{Data: w.format}
	w.code, w.Channels, w.Rate = format.U16(), format.U16(), format.U32()
	w.Format = cmp.Or(formatNames[w.code], fmt.Sprintf("format %04X", w.code))
	w.AudioAt = w.dataAt
	amount, perSecond := w.dataSize, format.U32()
	switch w.code {
	case pcm, extensiblePCM:
		w.samples = w.dataSize / max(1, w.Channels*w.bits()/8)
		amount, perSecond = w.samples, w.Rate
	case wwiseVorbis:
		w.samples = format.Seek(samplesAt).U32()
		amount, perSecond = w.samples, w.Rate
		if w.dataAt > 0 {
			w.AudioAt += format.Seek(firstAudio).U32()
		}
	}
	w.Seconds = math.Round(1000*float64(amount)/float64(max(1, perSecond))) / 1000
}

// bits is the size of one PCM sample.
func (w *Wem) bits() int { return (&codec.Cursor{Data: w.format, At: bitsAt}).U16() }

func label(list []byte) string {
	const textAt = 16
	if !bytes.HasPrefix(list, []byte("adtllabl")) || len(list) < textAt {
		return ""
	}
	text, _, _ := bytes.Cut(list[textAt:], []byte{0})
	return string(text)
}

// NewWem writes one channel of 16-bit samples, with a name.
func NewWem(name string, rate int, samples []int16) []byte {
	chunk := func(kind string, values ...any) []byte {
		body := codec.Put(nil, values...)
		return codec.Put([]byte(kind), uint32(len(body)), body)
	}
	padded := append([]byte(name), make([]byte, 2-len(name)%2)...)
	return chunk("RIFF", []byte("WAVE"),
		chunk("fmt ", uint16(pcm), uint16(1), uint32(rate), uint32(2*rate), uint16(2), uint16(16)),
		chunk("LIST", []byte("adtl"), chunk("labl", uint32(0), padded)),
		chunk("data", samples))
}
