package sound

// This file turns a .wem into a file that ordinary programs play: .ogg for Vorbis, and .wav for PCM.

import (
	"context"
	"io"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/vorbis"
	"github.com/packice/packice/core/words"
)

// maxRate and maxChannels are far above what any game uses.
const maxRate, maxChannels = 384_000, 32

// whyNotPlayable goes by the header alone. size is that of the whole file.
func (w *Wem) whyNotPlayable(size int64) error {
	const useAnother = "Save the .wem, and open it with vgmstream."
	isPCM := w.code == pcm || w.code == extensiblePCM
	end := int64(w.dataAt) + int64(w.dataSize)
	switch {
	case w.dataAt == 0:
		return codec.Unreadable("it is cut short or damaged before its audio begins")
	case end > size:
		return codec.Unreadable("it is cut short: it has only %s of its %s", words.Number(size), words.Count(end,
			"byte"))
	case !isPCM && w.code != wwiseVorbis:
		return fault.New(fault.ErrUnsupported, useAnother,
			"its codec is %s, and Packice plays only Wwise Vorbis and PCM", w.Format)
	case w.Channels < 1 || w.Channels > maxChannels || w.Rate < 1 || w.Rate > maxRate:
		return codec.Unreadable("its header is damaged: it claims %s at %s Hz", words.Count(w.Channels, "channel"),
			words.Number(w.Rate))
	case isPCM && !slices.Contains([]int{8, 16, 24}, w.bits()):
		return fault.New(fault.ErrUnsupported, useAnother, "its samples have %d bits, not 8, 16 or 24", w.bits())
	case !isPCM && len(w.format) != vorbisFormatSize:
		return fault.New(fault.ErrUnsupported, useAnother,
			"it uses a version of Wwise Vorbis that Packice does not play (its header has %s instead of %d)",
			words.Count(len(w.format), "byte"),
			vorbisFormatSize)
	case w.samples == 0:
		return codec.Unreadable("it has no samples")
	}
	return nil
}

func (w *Wem) playableExtension() string {
	if w.code == wwiseVorbis {
		return ".ogg"
	}
	return ".wav"
}

// audio reads the body of the "data" chunk of a sound that is playable.
func (w *Wem) audio(r *codec.Resource) ([]byte, error) {
	file, err := r.Bytes()
	return (&codec.Cursor{Data: file}).Seek(w.dataAt).Take(w.dataSize), err
}

func (w *Wem) stream(audio []byte) (vorbis.Stream, error) {
	format := &codec.Cursor{Data: w.format}
	setup, first := format.Seek(setupAt).U32(), format.U32()
	if setup > first || first > len(audio) {
		return vorbis.Stream{}, codec.Unreadable("its header is damaged: it places the audio outside the file")
	}
	return vorbis.Stream{
		Channels: w.Channels, Rate: w.Rate, Samples: w.samples, Setup: audio[setup:first], Audio: audio[first:],
		ShortBlock: int(w.format[blockSizesAt]), LongBlock: int(w.format[blockSizesAt+1]),
	}, nil
}

// check finds the damage that shows only when all of a sound is read.
func (w *Wem) check(r *codec.Resource) error {
	if w.code != wwiseVorbis {
		return nil
	}
	audio, err := w.audio(r)
	if err != nil {
		return err
	}
	stream, err := w.stream(audio)
	if err != nil {
		return err
	}
	return stream.Check()
}

func (w *Wem) writePlayable(ctx context.Context, out io.Writer, r *codec.Resource) error {
	audio, err := w.audio(r)
	if err != nil {
		return err
	}
	if w.code != wwiseVorbis {
		audio = audio[:w.samples*w.Channels*w.bits()/8]
		// A chunk of a standard RIFF file is padded to an even length.
		_, err = out.Write(slices.Concat(WaveHeader(w.Channels, w.Rate, w.bits(), w.samples), audio,
			make([]byte, len(audio)%2)))
		return err
	}
	stream, err := w.stream(audio)
	if err != nil {
		return err
	}
	return stream.WriteOgg(ctx, out)
}

// WaveHeader is all that comes before the samples in a .wav file. samples counts those of one channel.
func WaveHeader(channels, rate, bits, samples int) []byte {
	const restOfHeader = 36
	frame := channels * bits / 8
	size := samples * frame
	return codec.Put([]byte("RIFF"), uint32(restOfHeader+size+size%2), []byte("WAVEfmt "), uint32(plainFormatSize),
		[]uint16{pcm, uint16(channels)}, []uint32{uint32(rate), uint32(rate * frame)},
		[]uint16{uint16(frame), uint16(bits)}, []byte("data"), uint32(size))
}
