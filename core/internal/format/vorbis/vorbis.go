// Package vorbis rebuilds Wwise's Vorbis as standard Ogg Vorbis. It decodes no audio, so nothing is lost.
//
// Wwise saves space in three ways, which are undone here. It names codebooks by their numbers in a table that is built
// into the game. It leaves constant fields out of the setup. And it leaves out of each audio packet the bits that a
// decoder can work out from the packets around it.
package vorbis

import (
	"context"
	"io"
	"math/bits"

	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/words"
)

// These are the specification's limits. Block sizes are powers of two, and are given as their exponents.
const maxChannels, leastBlock, mostBlock = 255, 6, 13

// Stream is the Vorbis in a .wem.
type Stream struct {
	Channels, Rate int
	// Samples counts those of one channel.
	Samples int
	// ShortBlock and LongBlock are the exponents of the two block sizes.
	ShortBlock, LongBlock int
	// Setup begins with the setup packet, and Audio has all the others. Each packet follows its 16-bit length.
	Setup, Audio []byte
}

// packet is an audio packet as Wwise stores it, and what the standard form needs to know about it.
type packet struct {
	data                          []byte
	isLong, afterLong, beforeLong bool
	// granule is the number of samples that have been decoded once it has.
	granule int
}

// Check returns the error that [Stream.WriteOgg] would give for damage. It needs no codebooks.
func (s Stream) Check() error {
	setup, err := s.readSetup()
	if err != nil {
		return err
	}
	return s.eachPacket(setup, func(packet) error { return nil })
}

// WriteOgg writes the stream as an .ogg file. After an error, what it has written is of no use.
func (s Stream) WriteOgg(ctx context.Context, out io.Writer) error {
	setup, err := s.readSetup()
	if err != nil {
		return err
	}
	table, err := codebooks()
	if err != nil {
		return err
	}
	const vendor, framing = "Packice", byte(1)
	ogg := &oggWriter{out: out}
	ogg.add(codec.Put([]byte("\x01vorbis"), uint32(0), byte(s.Channels), uint32(s.Rate), make([]uint32, 3),
		byte(s.LongBlock<<4|s.ShortBlock), framing), 0)
	ogg.endPage(firstFlag)
	ogg.add(codec.Put([]byte("\x03vorbis"), uint32(len(vendor)), []byte(vendor), uint32(0), framing), 0)
	ogg.add(setup.header(table), 0)
	ogg.endPage(0)
	written := 0
	err = s.eachPacket(setup, func(p packet) error {
		// The first two packets get a page of their own. Otherwise a player could take the samples that the last page
		// of a short sound cuts from its end as missing from its start.
		if written == 2 {
			ogg.endPage(0)
		}
		written++
		ogg.add(s.restore(setup, p), int64(p.granule))
		return ctx.Err()
	})
	if err != nil {
		return err
	}
	ogg.endPage(lastFlag)
	return ogg.err
}

func (s Stream) readSetup() (*setup, error) {
	switch {
	case s.Channels < 1 || s.Channels > maxChannels:
		return nil, codec.Unreadable("its header is damaged: it claims %s", words.Count(s.Channels, "channel"))
	case s.ShortBlock < leastBlock || s.ShortBlock > s.LongBlock || s.LongBlock > mostBlock:
		return nil, codec.Unreadable("its header is damaged: Vorbis has no such block sizes")
	}
	c := codec.Cursor{Data: s.Setup}
	return readSetup(c.Take(c.U16()), s.Channels)
}

// isStandard is true of a stream with one block size, whose audio packets Wwise leaves as they are.
func (s Stream) isStandard() bool { return s.ShortBlock == s.LongBlock }

func (s *setup) modeBits() int { return bits.Len(uint(len(s.isLong) - 1)) }

// eachPacket gives the audio packets in turn, up to the one that completes the sound.
func (s Stream) eachPacket(setup *setup, use func(packet) error) error {
	blockOf := func(p packet) int {
		if p.isLong {
			return 1 << s.LongBlock
		}
		return 1 << s.ShortBlock
	}
	c := &codec.Cursor{Data: s.Audio}
	current, err := s.nextPacket(setup, c)
	for decoded := 0; err == nil; {
		if current.data == nil {
			return codec.Unreadable("it is damaged: its packets hold %s of its %s", words.Number(decoded),
				words.Count(s.Samples, "sample"))
		}
		var next packet
		next, err = s.nextPacket(setup, c)
		decoded = current.granule
		// The last granule is the true length, which makes a player drop what fills up the last block.
		current.beforeLong, current.granule = next.isLong, min(decoded, s.Samples)
		if err := use(current); err != nil || decoded >= s.Samples {
			return err
		}
		// Blocks overlap by half, and a packet yields the samples from the middle of the last one to its own middle.
		next.afterLong, next.granule = current.isLong, decoded+(blockOf(current)+blockOf(next))/4
		current = next
	}
	return err
}

// nextPacket passes over empty packets, as a decoder does. At the end it gives a packet with no data.
func (s Stream) nextPacket(setup *setup, c *codec.Cursor) (packet, error) {
	for c.Left() > 0 {
		in := bitReader{data: c.Take(c.U16())}
		if c.Short {
			return packet{}, codec.Unreadable("it is damaged: an audio packet runs past its end")
		}
		if len(in.data) == 0 {
			continue
		}
		isAudio := !s.isStandard() || in.read(1) == 0
		mode := in.read(setup.modeBits())
		if !isAudio || mode >= len(setup.isLong) {
			return packet{}, codec.Unreadable("it is damaged: an audio packet is of no known kind")
		}
		return packet{data: in.data, isLong: setup.isLong[mode]}, nil
	}
	return packet{}, nil
}

// restore puts back the bit that marks a packet as audio, and for a long block the two that give its window's shape.
func (s Stream) restore(setup *setup, p packet) []byte {
	if s.isStandard() {
		return p.data
	}
	out := bitWriter{data: make([]byte, 0, len(p.data)+1)}
	out.write(0, 1)
	out.writeSpan(p.data, 0, setup.modeBits())
	if p.isLong {
		for _, isLong := range []bool{p.afterLong, p.beforeLong} {
			flag := 0
			if isLong {
				flag = 1
			}
			out.write(flag, 1)
		}
	}
	out.writeSpan(p.data, setup.modeBits(), 8*len(p.data))
	return out.data
}
