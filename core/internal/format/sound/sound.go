// Package sound lists the sounds in a resource, saves them as .wem and in forms that play, and replaces them.
package sound

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/words"
)

// Codec shows the types that hold sounds, and replaces the sounds in an event.
var Codec = codec.Codec{
	Matches: codec.OfTypes("WWES", "WWEM", "WWEV"), Read: read, Operations: []string{SetSound, SetStart},
	Apply: applyEdits, Places: placeRules,
}

// FileCodec shows any resource that is a .wem, since mods give sounds other types too.
var FileCodec = codec.Codec{Matches: func(_ codec.Resource, head []byte) bool { return isWem(head) }, Read: readWem}

const (
	// headSize holds all that comes before a sound's samples, unless it has hundreds of markers.
	headSize = 16 << 10
	// maxSounds is for one event, each of whose sounds may be another resource to read.
	maxSounds = 4096
	// unknownFormat is that of an event's item which is not a .wem. Those in published mods seem to be MIDI.
	unknownFormat = "unknown"
)

var (
	errElsewhere = fault.New(fault.ErrUsage, "Open the package that has its WWEM.",
		"it is streamed from a resource that is not open")
	errNotWem = fault.New(fault.ErrUnsupported, "Save it, and try another program.", "it is not a .wem")
)

// recording is a sound, and its file if that is at hand.
type recording struct {
	Wem
	file *codec.Resource
	// problem is why it cannot be played, or nil.
	problem    error
	isStreamed bool
}

func readWem(_ context.Context, r codec.Resource) (codec.Contents, error) {
	only, err := describeRecording(r)
	if err == nil && only.format == nil {
		err = only.problem
	}
	return contentsOf(only.Name, []recording{only}), err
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
		own, err := describeRecording(codec.Of(r.ID, "WWEM", each.wem))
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

// describeRecording describes a sound whose file is available. It fails only if the bytes cannot be read. Damage is
// noted in the result instead, so that one damaged sound does not hide an event's others.
func describeRecording(r codec.Resource) (recording, error) {
	head, err := r.Head(headSize)
	if err != nil {
		return recording{}, err
	}
	s := recording{file: &r}
	if !isWem(head) {
		s.Format, s.problem = unknownFormat, errNotWem
		return s, nil
	}
	s.Wem, s.problem = Describe(head)
	if s.dataAt == 0 && r.Size > headSize {
		whole, err := r.Bytes()
		if err != nil {
			return recording{}, err
		}
		s.Wem, s.problem = Describe(whole)
	}
	if s.problem == nil {
		s.problem = s.whyNotPlayable(r.Size)
	}
	return s, nil
}

// streamed describes a sound that an event streams. If that resource is not open, it uses the first bytes of the sound
// that the event itself keeps.
func streamed(r codec.Resource, s stream) recording {
	problem := error(errElsewhere)
	if other, found := r.Referred(s.reference); found {
		all, err := describeRecording(other)
		if err == nil {
			all.isStreamed = true
			return all
		}
		problem = err
	}
	known, _ := Describe(s.start) // with no first bytes, nothing is known
	return recording{Wem: known, problem: problem}
}

func contentsOf(name string, all []recording) codec.Contents {
	contents := codec.Contents{View: codec.View{
		Kind: codec.Sounds, Hint: name, Summary: words.Count(len(all), "sound"), Sounds: []codec.Sound{},
	}}
	var fields []codec.Field
	var playable []codec.File
	for i, each := range all {
		each.Name = cmp.Or(each.Name, name)
		shown := codec.Recording{
			Title: cmp.Or(each.Name, "Sound"), Caption: each.caption(), Samples: each.samples, Problem: each.problem,
		}
		before, after := "", ""
		if len(all) > 1 {
			number := strconv.Itoa(i + 1)
			before, after = "."+number, " of sound "+number
			// The number comes first, where a narrow list does not cut it off.
			shown.Title = strings.TrimSuffix("Sound "+number+" ("+each.Name+")", " ()")
		}
		if each.file != nil {
			extension := ".wem"
			if each.Format == unknownFormat {
				extension = ".bin"
			}
			shown.Stored = before + extension
			contents.Files = append(contents.Files, each.file.AsItIs(shown.Stored, extension+after))
		}
		if each.problem == nil {
			shown.Playable = before + each.playableExtension()
			playable = append(playable, codec.File{
				Suffix: shown.Playable, Label: each.playableExtension() + after,
				Write: func(ctx context.Context, out io.Writer) error {
					return each.writePlayable(ctx, out, each.file)
				},
			})
		}
		// An event may stream hundreds of long sounds, and each of those is checked when its own resource is shown.
		if each.problem == nil && !each.isStreamed {
			shown.Check = func() error { return each.check(each.file) }
		}
		contents.Sounds = append(contents.Sounds, each.Sound)
		contents.Recordings = append(contents.Recordings, shown)
		fields = append(fields, codec.TextField(shown.Title, shown.Caption))
	}
	contents.Files = append(contents.Files, playable...)
	contents.Outline = codec.Flat(fields)
	// A replacement has a name of its own, so two copies' sounds are paired by number.
	for i := range contents.Outline.Nodes {
		contents.Outline.Nodes[i].Key = strconv.Itoa(i + 1)
	}
	return contents
}

func (r recording) caption() string {
	const elsewhere = "streamed from a resource that is not open"
	switch {
	case r.Format == "" && r.file == nil:
		return elsewhere
	case r.Format == "":
		return words.Count(r.file.Size, "byte") + ", damaged"
	case r.Format == unknownFormat:
		return words.Count(r.file.Size, "byte") + ", not a .wem; it may be MIDI"
	}
	caption := fmt.Sprintf("%.2f s, %s, %s, %s Hz", r.Seconds, r.Format, words.Count(r.Channels, "channel"),
		words.Number(r.Rate))
	if r.file == nil {
		caption += "; " + elsewhere
	}
	return caption
}
