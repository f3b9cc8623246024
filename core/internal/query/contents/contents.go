// Package contents looks inside Glacier resources, through a table of codecs.
package contents

import (
	"context"
	"io"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/jsonout"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/codecs"
	"github.com/packice/packice/core/internal/format/hexdump"
	"github.com/packice/packice/core/internal/game"
)

// headSize is how much of a resource decides its codec.
const headSize = 32 << 10

// Copy is a resource, and the package or file that it is in.
type Copy struct {
	codec.Resource
	Source string

	// tooLarge is true of an LZ4 block over the limit, since one is only decoded whole.
	tooLarge bool
}

// Opened is a copy that has been read.
type Opened struct {
	Copy
	codec.Contents
	// Unreadable is why its codec could not read it, or "".
	Unreadable string
}

// Shown is all that is inside a copy, as the command prints it.
type Shown struct {
	ID     rrid.ID `json:"id"`
	Type   string  `json:"type"`
	Source string  `json:"source"`
	codec.View
}

// Open fails only if the copy's bytes cannot be had. What its codec cannot read is shown as bytes, with the reason.
func (c Copy) Open(ctx context.Context) (*Opened, error) {
	o := &Opened{Copy: c}
	o.Kind = codec.Bytes
	switch {
	case c.Size == 0:
		o.Note = "This resource is empty."
	case c.tooLarge:
		o.Note = "This resource is too large to show: " + fault.In("", codec.ErrTooLarge).Cause + "."
	default:
		if err := o.read(ctx); err != nil {
			return nil, fault.In(c.Source, err)
		}
	}
	switch {
	case o.Files != nil && !o.AlsoAsView:
	case o.Kind != codec.Bytes:
		o.Files = append(o.Files, codec.File{Suffix: ".json", Label: "JSON", Write: o.writeJSON})
	case c.Size > 0 && c.Size <= codec.MaxSize && c.StandIn == "":
		o.Files = []codec.File{c.AsItIs("."+extensionFor(c.Type), "it is")}
	}
	return o, ctx.Err()
}

// extensionFor returns a type as a file's extension. A type can be any four bytes, so one that is not letters and
// digits is replaced.
func extensionFor(kind string) string {
	if kind == "" || strings.Trim(strings.ToUpper(kind), "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789") != "" {
		return "BIN"
	}
	return kind
}

func (o *Opened) read(ctx context.Context) error {
	head, err := o.Head(headSize)
	if err != nil {
		return err
	}
	var unreadable error
	for _, c := range codecs.All {
		if c.Read == nil || !c.Matches(o.Resource, head) {
			continue
		}
		o.Contents, unreadable = c.Read(ctx, o.Resource)
		if unreadable == nil {
			return nil
		}
	}
	o.Contents, err = hexdump.Read(o.Resource)
	if unreadable != nil {
		o.Unreadable = fault.In("", unreadable).Cause
		o.Note = strings.TrimSpace("It is shown as bytes: " + o.Unreadable + ". " + o.Note)
	}
	return err
}

// FullNote joins all that there is to say about the copy: why it is only a preview, its codec's note, and any flaw in a
// picture's largest mip.
func (o *Opened) FullNote() string {
	note := strings.TrimSpace(o.StandIn + " " + o.Note)
	if o.Picture == nil || o.Picture.Flaw == nil {
		return note
	}
	return strings.TrimSpace(note + " " + o.Picture.Flaw())
}

// Show returns everything in the copy, including the long lists that the page fetches a part at a time.
func (o *Opened) Show() Shown {
	shown := Shown{ID: o.ID, Type: o.Type, Source: o.Source, View: o.View}
	shown.Note = strings.TrimSpace(o.FullNote() + " " + o.soundProblems())
	if o.Complete != nil {
		o.Complete(&shown.View)
	}
	return shown
}

func (o *Opened) writeJSON(_ context.Context, out io.Writer) error {
	return jsonout.Write(out, o.Show())
}

// OpenTyped opens what a typed name stands for: the copy that wins or, if source names a package,
// the one in that. If there is no such copy it reports false, and the note says why.
func OpenTyped(ctx context.Context, g *game.Game, name, from, source string) (*Opened, bool, error) {
	if err := g.NeedUnconcealed(); err != nil {
		return nil, false, err
	}
	choice := game.Choice{Name: name, From: from}
	if source != "" {
		found, err := g.Source(source)
		if err != nil {
			return nil, false, err
		}
		choice.Source = found.OnDisk
	}
	chosen, err := g.Find(choice)
	if err != nil {
		return nil, false, err
	}
	opened := &Opened{}
	opened.ID, opened.Kind = g.Glacier.ParseID(name), codec.Bytes
	if chosen.HasCopy() {
		opened, err = InGame(g, chosen.Copy(), chosen.Viewpoint).Open(ctx)
	}
	if err != nil || source != "" || g.Wins(chosen) {
		return opened, true, err
	}
	why, err := g.Resolve(name, from)
	note := why.Summary
	if chosen.HasCopy() {
		note += " This is the strongest copy, which is in " + chosen.Source + "."
	}
	opened.Note = strings.TrimSpace(note + " " + opened.Note)
	return opened, false, err
}
