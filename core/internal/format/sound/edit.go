package sound

import (
	"bytes"
	"strconv"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/words"
)

// SetSound is the operation that replaces one of the sounds inside a WWEV. Its place is the sound's index in decimal,
// and its value is the bytes of a .wem. Like Simple Mod Framework, it counts from 0 and leaves out streamed sounds.
const SetSound = "set-sound"

// SetStart is the operation that replaces the first bytes that a WWEV keeps of a sound that it streams. Its place is
// the streamed resource's RRID, and its value is the whole new .wem, of which it takes as many bytes as were there.
const SetStart = "set-sound-start"

func applyEdits(r codec.Resource, edits []codec.Edit) (applied codec.Applied, err error) {
	if r.Type != "WWEV" {
		return applied, fault.New(fault.ErrUsage, "Replace the whole resource instead.",
			"it is a %s, and only a WWEV has numbered sounds", r.Type)
	}
	data, err := r.Bytes()
	if err != nil {
		return applied, err
	}
	e, err := readEvent(data)
	if err != nil {
		return applied, err
	}
	replacements := map[int]string{}
	// The starts keep their lengths, so they are changed first, and in place.
	data = bytes.Clone(data)
	for i, edit := range edits {
		if edit.Operation == SetStart {
			if err := e.setStart(r, data, edit); err != nil {
				applied.Fail(i, err)
			}
			continue
		}
		index, err := strconv.Atoi(edit.Place)
		if err != nil || index < 0 || index >= len(e.own) {
			applied.Fail(i, e.lacks(edit.Place))
			continue
		}
		replacements[index] = edit.Value
	}
	copied := 0
	for index, old := range e.own {
		if wem, replaced := replacements[index]; replaced {
			applied.Data = append(codec.Put(append(applied.Data, data[copied:old.sizeAt]...), uint32(len(wem))), wem...)
			copied = old.sizeAt + 4 + len(old.wem)
		}
	}
	applied.Data = append(applied.Data, data[copied:]...)
	return applied, nil
}

func (e event) setStart(r codec.Resource, data []byte, edit codec.Edit) error {
	streamed, _ := rrid.Parse(edit.Place) // What is not an RRID matches no item.
	starts := e.startsOf(r, streamed)
	if starts == nil {
		return fault.New(fault.ErrUsage, "Add the sound again.", "it does not keep the start of %s", edit.Place)
	}
	head := []byte(edit.Value[:min(len(edit.Value), headSize)])
	for _, s := range starts {
		if err := fitsStart(r.ID, len(s.start), head, int64(len(edit.Value))); err != nil {
			return err
		}
	}
	for _, s := range starts {
		copy(data[s.startAt:][:len(s.start)], edit.Value)
	}
	return nil
}

func (e event) lacks(place string) error {
	fix := "Correct the number, or remove the edit."
	if len(e.streams) > 0 {
		fix = "To change a sound that it streams, replace that WWEM."
	}
	return fault.New(fault.ErrUsage, fix, "it has no sound %s: it holds %s, numbered from 0", place,
		words.Count(len(e.own), "sound"))
}
