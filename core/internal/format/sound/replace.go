package sound

// This file finds the sound that a user's .wem is to replace, and says how the two differ.

import (
	"fmt"
	"math"
	"strconv"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/words"
)

// HeadSize is how much of a .wem [Describe] and [DescribeNew] need.
const HeadSize = headSize

// Slot is where one of a resource's sounds is kept. If Place is empty and Streamed is 0, it is the resource itself.
type Slot struct {
	// Old is the sound that is there. It is not set for a streamed sound.
	Old codec.Resource
	// Place is that of [SetSound], for a sound that is inside its event.
	Place string
	// Streamed is the resource that an event streams the sound from.
	Streamed rrid.ID
}

// missingReference is the place of a streamed sound whose reference is missing, as when an event was packed without its
// .meta.
const missingReference = "nowhere"

// Unmatched is the reason why a file matches no sound, worded to follow "because".
type Unmatched string

func (u Unmatched) Error() string { return string(u) }

// Slots lists a resource's sounds in the order that the viewer and extracting number them.
func Slots(r codec.Resource) ([]Slot, error) {
	if r.Type != "WWEV" {
		if Codec.Matches(r, nil) {
			return []Slot{{Old: r}}, nil
		}
		if head, err := r.Head(headSize); err != nil || isWem(head) {
			return []Slot{{Old: r}}, err
		}
		return nil, nil
	}
	e, err := eventIn(r)
	var slots []Slot
	for i, own := range e.own {
		slots = append(slots, Slot{Old: codec.Of(r.ID, "WWEM", own.wem), Place: strconv.Itoa(i)})
	}
	ids := r.ReferenceIDs()
	for _, s := range e.streams {
		if s.reference < 0 || s.reference >= len(ids) {
			slots = append(slots, Slot{Place: missingReference})
			continue
		}
		slots = append(slots, Slot{Streamed: ids[s.reference]})
	}
	return slots, err
}

// Find returns sound number n of a resource, counted from 1. With n as 0, the resource must have only one.
func Find(r codec.Resource, n int) (Slot, error) {
	switch slots, err := Slots(r); {
	case err != nil:
		return Slot{}, err
	case slots == nil:
		return Slot{}, Unmatched("the resource with that RRID holds no sound")
	case n == 0 && len(slots) > 1:
		return Slot{}, Unmatched("the event has several sounds, and the name gives no number")
	case n > len(slots):
		return Slot{}, Unmatched("the resource has no sound with that number")
	case slots[max(n, 1)-1].Place == missingReference:
		return Slot{}, codec.Unreadable("the event streams that sound from a resource that is not among its references")
	default:
		return slots[max(n, 1)-1], nil
	}
}

func eventIn(r codec.Resource) (event, error) {
	data, err := r.Bytes()
	if err != nil {
		return event{}, err
	}
	return readEvent(data)
}

// DescribeNew is [Describe] for a user's file of some size. It refuses one that the game could not play to its end.
func DescribeNew(head []byte, size int64) (Wem, error) {
	const again = "Copy it again, or convert it again with Wwise."
	if !isWem(head) {
		return Wem{}, fault.New(fault.ErrFormat, "Convert it with Wwise. Renaming a file does not convert it.",
			"it is not a .wem")
	}
	w, err := Describe(head)
	// The audio may begin beyond the head, after a long list of markers.
	if err != nil || w.dataAt == 0 && int64(len(head)) == size {
		return w, fault.New(fault.ErrDamaged, again, "it is cut short or damaged before its audio begins")
	}
	if end := int64(w.dataAt) + int64(w.dataSize); end > size {
		return w, fault.New(fault.ErrDamaged, again, "it is cut short: it has only %s of its %s", words.Number(size),
			words.Count(end, "byte"))
	}
	// A dub has thousands of these, and each would keep its head in memory.
	w.format = nil
	return w, nil
}

// Differences are the ways in which a new sound differs from the old that may matter in the game. Each pair has the old
// value and the new, and is zero if they are the same.
type Differences struct {
	Codec    [2]string  `json:"codec,omitzero"`
	Channels [2]int     `json:"channels,omitzero"`
	Seconds  [2]float64 `json:"seconds,omitzero"`
	// LosesMarkers is true if only the old sound has markers before its audio.
	LosesMarkers bool `json:"losesMarkers,omitempty"`
}

// Compare passes over a change in length of less than a hundredth of a second.
func Compare(old, replacement Wem) Differences {
	d := Differences{LosesMarkers: old.HasMarkers && !replacement.HasMarkers}
	if old.Format != replacement.Format {
		d.Codec = [2]string{old.Format, replacement.Format}
	}
	if old.Channels != replacement.Channels {
		d.Channels = [2]int{old.Channels, replacement.Channels}
	}
	if math.Abs(old.Seconds-replacement.Seconds) >= 0.01 {
		d.Seconds = [2]float64{old.Seconds, replacement.Seconds}
	}
	return d
}

// CheckStart reports whether an event keeps the first bytes of a sound that it streams. It fails if a new sound, of
// which it is given the head and the size, cannot take their place.
func CheckStart(r codec.Resource, streamed rrid.ID, head []byte, size int64) (keepsStart bool, err error) {
	e, err := eventIn(r)
	if err != nil {
		return false, fault.In(r.ID.String(), err)
	}
	for _, s := range e.startsOf(r, streamed) {
		if err := fitsStart(r.ID, len(s.start), head, size); err != nil {
			return true, err
		}
		keepsStart = true
	}
	return keepsStart, nil
}

// startsOf lists the items that hold the first bytes of a streamed resource.
func (e event) startsOf(r codec.Resource, streamed rrid.ID) (all []stream) {
	ids := r.ReferenceIDs()
	for _, s := range e.streams {
		if len(s.start) > 0 && s.reference >= 0 && s.reference < len(ids) && ids[s.reference] == streamed {
			all = append(all, s)
		}
	}
	return all
}

// fitsStart checks that a new sound can replace the first bytes that an event keeps of a streamed sound. The number of
// those bytes cannot change, because the event's bank stores it too. So the new sound must be at least that long, and
// its whole header must fit within them.
func fitsStart(event rrid.ID, length int, head []byte, size int64) error {
	keeps := fmt.Sprintf("the event %s keeps the first %s of this streamed sound", event, words.Count(length, "byte"))
	if size < int64(length) {
		return fault.New(fault.ErrUnsupported, "Add some silence to the end of the recording.",
			"%s, and the new one has only %s", keeps, words.Number(size))
	}
	w, err := Describe(head)
	if err == nil && (w.AudioAt == 0 || w.AudioAt > length) {
		return fault.New(fault.ErrUnsupported, "Convert it again with fewer markers, a smaller seek table or "+
			"another quality, so that its header is shorter.",
			"%s, and the new one's audio begins later than that", keeps)
	}
	return err
}
