package edit

import (
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/sound"
)

// SoundKey names a sound by where its bytes are kept: a whole resource, or a place inside an event.
type SoundKey struct {
	ID    rrid.ID `json:"id"`
	Place string  `json:"place,omitempty"`
}

// Sound is the sound that an edit replaces, if its resource holds any. A streamed sound and the start of it that an
// event keeps are one sound, since neither works without the other.
func (e *Edit) Sound() SoundKey {
	switch e.Operation {
	case Replace, sound.SetSound:
		return SoundKey{e.ID, e.Place}
	case sound.SetStart:
		streamed, _ := rrid.Parse(e.Place) // The edit fails when it is made.
		return SoundKey{ID: streamed}
	}
	return SoundKey{}
}
