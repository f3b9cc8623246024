package unpacked

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
)

// Resource is one entry of a [Package], and where its bytes come from.
type Resource struct {
	rpkg.Entry
	Compress bool
	// Stored, if set, is the package that Entry lies in. The bytes are copied
	// without recompressing, with whatever References the entry now has.
	Stored *rpkg.Reader
	// Open otherwise gives Entry.Size decoded bytes. It may be called on any goroutine.
	Open func() (io.ReadCloser, error)
	// File names the bytes' source in messages.
	File string
	// Bare is true of a file that [Read] found with no side file, so that only its name describes it.
	Bare bool
}

// The types that the games store differently from the rest, after the hitman-commons library.
var (
	unscrambledTypes  = strings.Fields("GFXV TEXD")
	uncompressedTypes = strings.Fields("LINE WWES WWEM TEXT ERES GFXV TEXD WSGT ASET CLNG ECPT UICT WSWT AIBX ASEB")
)

// NewResource is a resource with no references, stored as is usual for its type.
func NewResource(id rrid.ID, kind rpkg.Type, size uint32, open func() (io.ReadCloser, error)) Resource {
	return Resource{
		Entry: rpkg.Entry{
			ID: id, Type: kind, Size: size, SystemMemory: size, VideoMemory: rpkg.NoMemory,
			Scrambled: !slices.Contains(unscrambledTypes, kind.String()),
		},
		Compress: !slices.Contains(uncompressedTypes, kind.String()),
		Open:     open,
	}
}

// OpenDecoded reads the resource's decoded bytes, from Stored if that is set and otherwise through Open.
func (r Resource) OpenDecoded() (io.ReadCloser, error) {
	if r.Stored == nil {
		return r.Open()
	}
	data, err := r.Stored.Open(r.Entry)
	return io.NopCloser(data), err
}

// Replaced is the resource with other bytes, stored the same way. Its system memory scales with its size.
func (r Resource) Replaced(size uint32, open func() (io.ReadCloser, error)) Resource {
	switch {
	case r.SystemMemory == rpkg.NoMemory || size == r.Size:
	case r.Size == 0:
		r.SystemMemory = min(max(r.SystemMemory, size), rpkg.NoMemory-1)
	default:
		r.SystemMemory = uint32(min(uint64(r.SystemMemory)*uint64(size)/uint64(r.Size), rpkg.NoMemory-1))
	}
	r.Compress = r.Compress || r.Compressed()
	r.Size = size
	r.CompressedSize = 0
	r.Offset = 0
	r.Stored = nil
	r.Open = open
	return r
}

// plain is the resource neither compressed nor scrambled, as the alpha layout needs.
func (r Resource) plain() Resource {
	if source := r.Stored; source != nil {
		entry := r.Entry
		r = r.Replaced(r.Size, func() (io.ReadCloser, error) {
			data, err := source.Open(entry)
			return io.NopCloser(data), err
		})
	}
	r.Compress = false
	r.Scrambled = false
	return r
}

func (r *Resource) failure(err error) error { return fault.In(cmp.Or(r.File, r.ID.String()), err) }
