// Package codec defines the interface between the formats and the rest of Packice. A [Codec] is given a [Resource], and
// returns its [Contents] or applies edits to it. It knows nothing of packages or of the page.
package codec

import (
	"context"
	"io"
	"slices"

	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/memory"
	"github.com/packice/packice/core/internal/format/typetable"
	"github.com/packice/packice/core/words"
)

// MaxSize is the most of a resource that is decoded.
const MaxSize = 256 << 20

// ErrTooLarge refuses a resource over that.
var ErrTooLarge = Unreadable("it is larger than %d MiB", MaxSize>>20)

// MaxItems is the most lines, items or parts in one resource, or strings in all its languages.
const MaxItems = 1 << 18

// TooMany refuses a resource that has over a limit of something.
func TooMany(limit int, noun string) error {
	return Unreadable("it has over %s", words.Count(limit, noun))
}

// Codec reads one family of resources, and may also change them.
type Codec struct {
	// Matches reports whether the codec handles a resource, judging by its type, size and first bytes.
	Matches func(r Resource, head []byte) bool
	// Read says what is inside. After an error the next codec that matches is tried. If there is none, the
	// resource is shown as bytes, with the reason. It is nil for a codec that only edits.
	Read func(ctx context.Context, r Resource) (Contents, error)

	// Operations names the edits that Apply can make. No two codecs share a name.
	Operations []string
	// Apply makes some edits, in order, in a resource that matches. What they do not touch keeps its bytes.
	// It returns an error only if it can make none of them, as when the resource cannot be read.
	Apply func(r Resource, edits []Edit) (Applied, error)
	// Places is set if the codec can say where in a resource each edit acts, which shows whether two edits conflict.
	Places *PlaceRules
	// Draft is set if a resource can be changed in the viewer. game is the version that r is compared with.
	Draft func(r, game Resource) (Draft, error)
}

// OfTypes is the Matches of a codec that goes by the type alone.
func OfTypes(types ...string) func(Resource, []byte) bool {
	return func(r Resource, _ []byte) bool { return slices.Contains(types, r.Type) }
}

// Resource is one copy, as one partition sees it.
type Resource struct {
	ID         rrid.ID
	Type       string
	Size       int64
	References rpkg.References
	// Head reads at most n decoded bytes from the start. They may be shared, and must not be changed.
	Head func(n int) ([]byte, error)
	// Neighbour finds the copy of another resource that goes with this one.
	Neighbour func(rrid.ID) (Resource, bool)
	// Label gives the name behind a CRC-32, or "".
	Label func(uint32) string
	// Other is the resource that an edit changes together with this one, such as a TEMP's TBLU. It may be nil.
	Other *Resource
	// Types is the user's type table, or nil.
	Types *typetable.Table
	// StandIn is set if the bytes are not those that the game would get, because Packice cannot make those.
	// It says so in a sentence.
	StandIn string
}

// Bytes reads all of it.
func (r Resource) Bytes() ([]byte, error) {
	if r.Size > MaxSize {
		return nil, ErrTooLarge
	}
	// Decoding the bytes and converting the result take several times their size.
	if err := memory.Need(6*r.Size, "reading it"); err != nil {
		return nil, err
	}
	return r.Head(MaxSize)
}

// FirstLight reports whether it is First Light's, which only its ID tells.
func (r Resource) FirstLight() bool { return r.ID.Top() != 0 }

// ReferenceIDs lists what it refers to, for formats that count their references.
func (r Resource) ReferenceIDs() []rrid.ID {
	ids := make([]rrid.ID, 0, r.References.Len())
	for reference := range r.References.All() {
		ids = append(ids, reference.ID)
	}
	return ids
}

// NoReferences explains why a resource lacks the references that it needs. The usual cause is a loose resource without
// its side file.
const NoReferences = "it has no references (a loose resource needs its .meta file for those)"

// Referred returns the resource that one of its references leads to.
func (r Resource) Referred(index int) (Resource, bool) {
	ids := r.ReferenceIDs()
	if index < 0 || index >= len(ids) {
		return Resource{}, false
	}
	return r.Neighbour(ids[index])
}

// CutNote says that only the first bytes are shown, unless those are all.
func (r Resource) CutNote(shown int) string {
	if int64(shown) >= r.Size {
		return ""
	}
	return "The first " + words.Number(shown) + " of " + words.Count(r.Size, "byte") + "."
}

// AsItIs returns a [File] that saves the resource's bytes unchanged.
func (r Resource) AsItIs(suffix, label string) File {
	return File{suffix, label, func(_ context.Context, out io.Writer) error {
		data, err := r.Bytes()
		if err == nil {
			_, err = out.Write(data)
		}
		return err
	}}
}

// Of makes a resource from bytes in memory. It refers to the resources in beside, in that order, and can find no
// others.
func Of(id rrid.ID, kind string, data []byte, beside ...Resource) Resource {
	references := make([]rpkg.Reference, len(beside))
	for i, other := range beside {
		references[i].ID = other.ID
	}
	return Resource{
		ID: id, Type: kind, Size: int64(len(data)), References: rpkg.NewReferences(rpkg.FlagsFirst, references...),
		Head:  func(n int) ([]byte, error) { return data[:min(n, len(data))], nil },
		Label: func(uint32) string { return "" },
		Neighbour: func(id rrid.ID) (Resource, bool) {
			at := slices.IndexFunc(beside, func(other Resource) bool { return other.ID == id })
			if at < 0 {
				return Resource{}, false
			}
			return beside[at], true
		},
	}
}
