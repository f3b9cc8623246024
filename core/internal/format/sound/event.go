package sound

import (
	"strings"

	"github.com/packice/packice/core/internal/format/codec"
)

// event is a WWEV: some sounds of its own, and some that it streams from other resources.
type event struct {
	name    string
	own     []embedded
	streams []stream
}

// embedded is a sound that is inside its event, where its size comes just before it.
type embedded struct {
	sizeAt int
	wem    []byte
}

type stream struct {
	reference int
	// start is the first bytes of the sound, if the event has them.
	start   []byte
	startAt int
}

// eventLayouts are those of Hitman 2 and 3, Hitman 2016 and First Light, in that order. Each gives the number of bytes
// between the event's name and its sounds, and the size of each sound's IDs.
var eventLayouts = []struct{ afterName, ids int }{{4, 4}, {8, 4}, {9, 8}}

// readEvent tries each layout, since nothing in the file names it, and takes the one that ends exactly where the file
// does.
func readEvent(data []byte) (event, error) {
	failure := codec.Unreadable("it is damaged, or is a kind of sound event that Packice does not read")
	for _, layout := range eventLayouts {
		c := &codec.Cursor{Data: data}
		e := event{name: strings.TrimRight(string(c.Take(c.U32())), "\x00")}
		c.Take(layout.afterName)
		for range min(c.Count(layout.ids+4), maxSounds+1) {
			c.Take(layout.ids)
			sizeAt := c.At
			e.own = append(e.own, embedded{sizeAt, c.Take(c.U32())})
		}
		// One tool leaves out the count of streams.
		if c.Left() > 0 {
			for range min(c.Count(layout.ids+8), maxSounds+1) {
				reference := c.U32()
				c.Take(layout.ids)
				start := c.Take(c.U32())
				e.streams = append(e.streams, stream{reference, start, c.At - len(start)})
			}
		}
		switch {
		case c.Short:
		case len(e.own)+len(e.streams) > maxSounds:
			failure = codec.TooMany(maxSounds, "sound")
		case c.Left() == 0:
			return e, nil
		}
	}
	return event{}, failure
}

// NewEvent writes a WWEV that holds its sounds.
func NewEvent(name string, wems ...[]byte) []byte {
	out := codec.Put(nil, uint32(len(name)+1), []byte(name+"\x00"), float32(-1), uint32(len(wems)))
	for i, wem := range wems {
		out = codec.Put(out, uint32(i), uint32(len(wem)), wem)
	}
	return codec.Put(out, uint32(0))
}
