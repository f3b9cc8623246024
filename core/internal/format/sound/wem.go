package sound

import (
	"bytes"
	"cmp"
	"fmt"
	"math"

	"github.com/packice/packice/core/internal/format/codec"
)

const pcm, extensiblePCM, vorbis = 0x0001, 0xFFFE, 0xFFFF

var formatNames = map[int]string{
	pcm: "PCM", extensiblePCM: "PCM", 0x0002: "Wwise ADPCM", 0x3041: "Wwise Opus", vorbis: "Wwise Vorbis",
}

const riffHeaderSize = 12

func isWem(head []byte) bool {
	return len(head) >= riffHeaderSize && string(head[:4]) == "RIFF" && string(head[8:riffHeaderSize]) == "WAVE"
}

// describe reads the chunks before a .wem's samples, so its first bytes are enough. They are not padded.
func describe(wem []byte) (s codec.Sound, err error) {
	if !isWem(wem) {
		return s, codec.Unreadable("it is no .wem")
	}
	c := &codec.Cursor{Data: wem, At: riffHeaderSize}
	var format *codec.Cursor
	dataSize := 0
	for c.Left() >= 8 {
		name := string(c.Take(4))
		size := c.U32()
		body := c.Take(size)
		switch name {
		case "fmt ":
			format = &codec.Cursor{Data: body}
		case "LIST":
			s.Name = label(body)
		case "data":
			dataSize = size
		}
	}
	if format == nil || format.Left() < 16 {
		return s, codec.Unreadable("it is cut short")
	}
	code := format.U16()
	s.Format = cmp.Or(formatNames[code], fmt.Sprintf("format %04X", code))
	s.Channels = format.U16()
	s.Rate = format.U32()
	amount, perSecond := dataSize, format.U32()
	if code == vorbis {
		amount, perSecond = format.Seek(24).U32(), s.Rate
	}
	s.Seconds = math.Round(1000*float64(amount)/float64(max(1, perSecond))) / 1000
	return s, nil
}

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
