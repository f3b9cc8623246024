// Package codec is what a viewer is given, and what it gives back. A viewer knows no package and no page.
package codec

import (
	"context"
	"io"

	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/words"
)

// Codec reads one family of resources.
type Codec struct {
	// Matches goes by a resource's type, size and first bytes.
	Matches func(r Resource, head []byte) bool
	// View says what is inside. Where it shows a resource's own bytes, it shows at most limit of them.
	// After an error the resource is shown as bytes, with the reason.
	View func(ctx context.Context, r Resource, limit int) (View, error)
	// Export writes the resource as a file that other programs open.
	Export func(ctx context.Context, r Resource, out io.Writer) error
}

// Resource is one copy, as one partition sees it.
type Resource struct {
	ID         rrid.ID
	Type       string
	Size       int64
	References rpkg.References
	// Game is the game and platform that it is from.
	Game rrid.Scheme
	// Open gives the decoded bytes from their start.
	Open func() (io.Reader, error)
	// Neighbour finds the copy of another resource that loads from the same point of view.
	Neighbour func(rrid.ID) (Resource, bool)
}

// Head reads at most n bytes from the start.
func (r Resource) Head(n int) ([]byte, error) {
	data, err := r.Open()
	if err != nil {
		return nil, err
	}
	head := make([]byte, min(r.Size, int64(n)))
	_, err = io.ReadFull(data, head)
	return head, err
}

// CutNote says that only the first bytes are shown, unless those are all.
func (r Resource) CutNote(shown int) string {
	if int64(shown) >= r.Size {
		return ""
	}
	return "The first " + words.Number(shown) + " of " + words.Count(r.Size, "byte") + "."
}

// Copy is the Export of a resource that other programs open as it is.
func Copy(_ context.Context, r Resource, out io.Writer) error {
	data, err := r.Open()
	if err == nil {
		_, err = io.Copy(out, data)
	}
	return err
}

// Kind is a way of drawing a view. The page draws each once, and never learns a resource's type.
type Kind string

// The kinds.
const (
	Text  Kind = "text"
	Bytes Kind = "bytes"
	Image Kind = "image"
)

// View is what is inside a resource. Its kind says which fields are set.
type View struct {
	Kind Kind   `json:"kind"`
	Note string `json:"note"`

	Text string `json:"text,omitempty"`

	// Hex is a dump of the first bytes.
	Hex string `json:"hex,omitempty"`

	Width  int    `json:"width,omitempty"`
	Height int    `json:"height,omitempty"`
	Format string `json:"format,omitempty"`
}
