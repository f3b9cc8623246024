// Package resource looks inside Glacier resources, through a table of codecs.
package resource

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/resource/codec"
	"github.com/packice/packice/core/internal/resource/hexdump"
)

const (
	// headSize is how much of a resource decides its codec.
	headSize = 32 << 10
	// MaxSize is the most that is decoded or shown. An LZ4 block can only be decoded whole.
	MaxSize = 64 << 20
)

// Shown is a copy, and what is inside it.
type Shown struct {
	ID     rrid.ID `json:"id"`
	Type   string  `json:"type"`
	Source string  `json:"source"`
	codec.View

	resource codec.Resource
	codec    codec.Codec
}

// Show reads the chosen copy, which must exist. Of a text it shows at most limit bytes.
// It fails only if the copy's bytes cannot be had.
func Show(ctx context.Context, g *game.Game, chosen game.Chosen, limit int) (Shown, error) {
	if err := g.NeedUnconcealed(); err != nil {
		return Shown{}, err
	}
	p, i := g.Glacier.Locate(chosen.Copy())
	r := open(g.Glacier, chosen.Copy(), cmp.Or(chosen.Viewpoint, p.Partition))
	s := Shown{ID: r.ID, Type: r.Type, Source: p.File, resource: r, codec: hexdump.Codec}
	switch e := p.Entry(i); {
	case e.Size == 0:
		s.View = codec.View{Kind: codec.Bytes, Note: "This resource is empty."}
	case e.Compressed() && max(e.Size, e.CompressedSize) > MaxSize:
		s.View = codec.View{Kind: codec.Bytes, Note: "This resource is too large to show."}
	default:
		if err := s.view(ctx, limit); err != nil {
			return Shown{}, fault.In(p.File, err)
		}
	}
	return s, ctx.Err()
}

// ShowTyped is [Show] for a typed name: the copy that wins or, if source names a package, the
// one in that. If there is no such copy it reports false, and the note says why.
func ShowTyped(ctx context.Context, g *game.Game, name, from, source string) (Shown, bool, error) {
	if err := g.NeedUnconcealed(); err != nil {
		return Shown{}, false, err
	}
	choice := game.Choice{Name: name, From: from}
	if source != "" {
		found, err := g.Source(source)
		if err != nil {
			return Shown{}, false, err
		}
		choice.Source = found.OnDisk
	}
	chosen, err := g.Find(choice)
	if err != nil {
		return Shown{}, false, err
	}
	if source == "" && !g.Wins(chosen) {
		why, err := g.Resolve(name, from)
		return Shown{ID: g.Glacier.ParseID(name), View: codec.View{Kind: codec.Bytes, Note: why.Summary}}, false, err
	}
	shown, err := Show(ctx, g, chosen, MaxSize)
	return shown, true, err
}

func (s *Shown) view(ctx context.Context, limit int) error {
	head, err := s.resource.Head(headSize)
	if err != nil {
		return err
	}
	s.codec = codecs[slices.IndexFunc(codecs, func(c codec.Codec) bool { return c.Matches(s.resource, head) })]
	var unreadable error
	s.View, unreadable = s.codec.View(ctx, s.resource, limit)
	if unreadable == nil {
		return nil
	}
	s.codec = hexdump.Codec
	s.View, err = s.codec.View(ctx, s.resource, limit)
	s.Note = strings.TrimSpace("It is shown as bytes: " + fault.In("", unreadable).Cause + ". " + s.Note)
	return err
}

// Export writes the resource as a file that other programs open.
func (s Shown) Export(ctx context.Context, out io.Writer) error {
	if err := s.codec.Export(ctx, s.resource, out); err != nil {
		return fault.In(s.Source, err)
	}
	return nil
}

func open(g *mount.Game, c mount.Copy, from *mount.Partition) codec.Resource {
	p, i := g.Locate(c)
	e := p.Entry(i)
	r := codec.Resource{ID: e.ID, Type: e.Type.String(), Size: int64(e.Size), References: e.References, Game: g.Scheme}
	r.Open = func() (io.Reader, error) { return p.Open(e) }
	if e.Compressed() {
		r.Open = decodedOnce(r)
	}
	r.Neighbour = func(id rrid.ID) (codec.Resource, bool) {
		winner, loads := g.Winner(id, from)
		if !loads {
			return codec.Resource{}, false
		}
		return open(g, winner, from), true
	}
	return r
}

// decodedOnce keeps a block's bytes, since matching, viewing and exporting each start from the beginning.
func decodedOnce(r codec.Resource) func() (io.Reader, error) {
	decode := sync.OnceValues(func() ([]byte, error) { return r.Head(int(r.Size)) })
	return func() (io.Reader, error) {
		data, err := decode()
		return bytes.NewReader(data), err
	}
}
