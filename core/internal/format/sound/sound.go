// Package sound lists the sounds in a resource, saves them as .wem, and replaces them. It decodes none.
package sound

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/words"
)

// Codec shows the types that hold sounds, and replaces the sounds in an event.
var Codec = codec.Codec{
	Matches: codec.OfTypes("WWES", "WWEM", "WWEV"), Read: read, Operations: []string{SetSound}, Apply: applyEdits,
	Places: placeRules,
}

// FileCodec shows any resource that is a .wem, since mods give sounds other types too.
var FileCodec = codec.Codec{Matches: func(_ codec.Resource, head []byte) bool { return isWem(head) }, Read: readWem}

const (
	notPlayed = "Sounds are not played: the games' Wwise Vorbis needs codebooks that Packice does not have. " +
		"vgmstream plays a saved .wem."
	// headSize holds all that comes before a sound's samples.
	headSize = 16 << 10
	// maxSounds is for one event, each of whose sounds may be another resource to read.
	maxSounds = 4096
	// unknownFormat is that of an event's item which is not a .wem. Those in published mods seem to be MIDI.
	unknownFormat = "unknown"
)

// recording is a sound, and its file if all of that is at hand.
type recording struct {
	codec.Sound
	file *codec.Resource
}

func readWem(_ context.Context, r codec.Resource) (codec.Contents, error) {
	head, err := r.Head(headSize)
	if err != nil {
		return codec.Contents{}, err
	}
	s, err := Describe(head)
	return contentsOf(s.Name, []recording{{s.Sound, &r}}), err
}

func read(ctx context.Context, r codec.Resource) (codec.Contents, error) {
	if r.Type != "WWEV" {
		return readWem(ctx, r)
	}
	data, err := r.Bytes()
	if err != nil {
		return codec.Contents{}, err
	}
	e, err := readEvent(data)
	if err != nil {
		return codec.Contents{}, err
	}
	var all []recording
	for _, each := range e.own {
		own, err := item(codec.Of(r.ID, "WWEM", each.wem))
		if err != nil {
			return codec.Contents{}, err
		}
		all = append(all, own)
	}
	for _, s := range e.streams {
		all = append(all, streamed(r, s))
	}
	return contentsOf(e.name, all), nil
}

// item describes one of an event's sounds, all of which is at hand.
func item(r codec.Resource) (recording, error) {
	head, err := r.Head(headSize)
	if err != nil {
		return recording{}, err
	}
	if !isWem(head) {
		return recording{codec.Sound{Format: unknownFormat}, &r}, nil
	}
	s, err := Describe(head)
	return recording{s.Sound, &r}, err
}

// streamed falls back on the first bytes that the event has.
func streamed(r codec.Resource, s stream) recording {
	if other, found := r.Referred(s.reference); found {
		if all, err := item(other); err == nil {
			return all
		}
	}
	known, _ := Describe(s.start) // with no first bytes, nothing is known
	return recording{Sound: known.Sound}
}

func contentsOf(name string, all []recording) codec.Contents {
	contents := codec.Contents{View: codec.View{
		Kind: codec.Sounds, Hint: name, Note: notPlayed, Summary: words.Count(len(all), "sound"),
		Sounds: []codec.Sound{},
	}}
	var fields []codec.Field
	for i, each := range all {
		each.Name = cmp.Or(each.Name, name)
		title := cmp.Or(each.Name, "Sound")
		file, suffix := ".wem", ".wem"
		if each.Format == unknownFormat {
			file, suffix = ".bin", ".bin"
		}
		if len(all) > 1 {
			title += " " + strconv.Itoa(i+1)
			file += " of sound " + strconv.Itoa(i+1)
			suffix = "." + strconv.Itoa(i+1) + suffix
		}
		contents.Sounds = append(contents.Sounds, each.Sound)
		fields = append(fields, codec.TextField(title, each.caption()))
		if each.file != nil {
			contents.Files = append(contents.Files, each.file.AsItIs(suffix, file))
		}
	}
	contents.Outline = codec.Flat(fields)
	return contents
}

func (r recording) caption() string {
	const elsewhere = "streamed from a resource that is not open"
	switch r.Format {
	case "":
		return elsewhere
	case unknownFormat:
		return words.Count(r.file.Size, "byte") + ", not a .wem; it may be MIDI"
	}
	caption := fmt.Sprintf("%.2f s, %s, %s, %s Hz", r.Seconds, r.Format, words.Count(r.Channels, "channel"),
		words.Number(r.Rate))
	if r.file == nil {
		caption += "; " + elsewhere
	}
	return caption
}
