package texture

import (
	"image"
	"math/bits"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/codec"
)

// MaxSide is the longest side of a new texture. The header has no room for the mips of a longer one.
const MaxSide = 8192

// Kind is what a texture's header says that it is for.
type Kind uint16

// These are the kinds that are treated apart from the rest.
const (
	Colour    Kind = 0
	Normals   Kind = 1
	Billboard Kind = 4

	cubeMap Kind = 0x100
	// unsplit is a kind whose purpose is not known. As with a billboard, its TEXT holds every mip.
	unsplit Kind = 0x200
)

// These are offsets from a header's width.
const mipCountAt, defaultMipAt, interpretationAt, dimensionsAt = 6, 7, 8, 9

// Template is a texture that is to be replaced. It knows all that the new one must keep.
type Template struct {
	Format Format
	Kind   Kind
	Size   image.Point

	old codec.Resource
	h   *header
	// head is the header and the atlas.
	head []byte
	// texd is 0 if the old texture refers to none.
	texd rrid.ID
	// storesRaw is set if a mip that LZ4 does not shrink is to be stored as it is.
	storesRaw bool
}

func cannotReplace(cause string) error {
	return fault.New(fault.ErrUnsupported, "Choose an ordinary flat texture, or make this one with another tool.",
		"%s, which Packice cannot replace", cause)
}

// NewTemplate reads a TEXT, and refuses one that cannot be replaced.
func NewTemplate(old codec.Resource) (*Template, error) {
	if old.StandIn != "" {
		return nil, fault.New(fault.ErrUsage, "Replace the game's own copy of the texture.",
			"this copy is a framework mod's picture, and not a texture")
	}
	data, err := old.Bytes()
	if err != nil {
		return nil, err
	}
	h, err := readHeader(data, old.FirstLight())
	if err != nil {
		return nil, err
	}
	t := &Template{
		Format: h.format, Kind: Kind(le.Uint16(data[2:])), Size: h.sizes[0], old: old, h: h, head: data[:h.start],
	}
	if old.References.Len() > 0 {
		t.texd = old.ReferenceIDs()[0]
	}
	switch {
	case h.faces == cubeFaces || t.Kind == cubeMap:
		return nil, cannotReplace("the texture is a cube map")
	case t.isVolume():
		return nil, cannotReplace("the texture is a volume")
	case h.first == len(h.sizes):
		return nil, codec.Unreadable("it has no complete mip")
	case t.texd == 0 && h.first > 0:
		return nil, fault.New(fault.ErrUsage, "Put the texture's .meta beside it, or open the game.",
			"the texture's TEXD is not known: %s", codec.NoReferences)
	}
	// First Light's tools disagree about mips that do not shrink, so the old texture decides.
	for i, own := range h.ownMips(data) {
		length := h.mipLength(h.first + i)
		isRaw := len(own.stored) == length && blockLength(own.stored, length) != length
		t.storesRaw = t.storesRaw || isRaw && old.FirstLight()
	}
	return t, nil
}

// isVolume goes by the header's codes, and by a largest mip that is longer than one picture. No real volume has
// been seen.
func (t *Template) isVolume() bool {
	const interpretedAsVolume, threeDimensions = 64, 2
	fields := t.head[t.h.dimensions:]
	// Hitman 2 has neither code.
	if t.h.Layout != Hitman2 &&
		(fields[interpretationAt] == interpretedAsVolume || fields[dimensionsAt] == threeDimensions) {
		return true
	}
	return int(le.Uint32(t.head[t.h.decoded:])) > t.h.mipLength(0)
}

// Resizable reports whether the new texture may have another size. The rules for that are known only for Hitman 3.
func (t *Template) Resizable() bool { return t.h.Layout == Hitman3 && !t.old.FirstLight() }

// NearestSize returns the size itself if the new texture can have it, and otherwise the nearest that it can.
func (t *Template) NearestSize(size image.Point) image.Point {
	if !t.Resizable() || size == t.Size {
		return t.Size
	}
	for max(size.X, size.Y) > MaxSide {
		size = size.Div(2)
	}
	return image.Pt(nearestPowerOfTwo(size.X), nearestPowerOfTwo(size.Y))
}

// nearestPowerOfTwo goes by ratio, so that the picture is stretched as little as it can be.
func nearestPowerOfTwo(side int) int {
	below := 1 << (bits.Len(uint(max(1, side))) - 1)
	if side*side > 2*below*below {
		return 2 * below
	}
	return below
}

// MipSizes lists the mips that a new texture of some size has, largest first.
func (t *Template) MipSizes(size image.Point) []image.Point {
	if !t.Resizable() || len(t.h.sizes) == 1 {
		return mipSizes(size, len(t.h.sizes))
	}
	return mipSizes(size, min(maxMips, bits.Len(uint(max(size.X, size.Y)))))
}

// hasTEXD reports whether a new texture of some size has one. In Hitman 3 a texture with one mip never does.
func (t *Template) hasTEXD(size image.Point) bool {
	return t.texd != 0 && (!t.Resizable() || len(t.MipSizes(size)) > 1)
}

// firstMip returns the level of the largest mip that the new TEXT holds itself. The larger ones are only in the TEXD.
func (t *Template) firstMip(size image.Point) int {
	switch {
	case !t.Resizable():
		return t.h.first
	case !t.hasTEXD(size) || slices.Contains([]Kind{Billboard, unsplit}, t.Kind):
		return 0
	case t.Format.Name == BC1.Name && size == image.Pt(4, 4):
		return 1
	}
	// Each level has a quarter of the pixels of the one before. Take the first that has at most 2^14 of them.
	return max(0, (bits.Len(uint(size.X*size.Y))-1-13)/2)
}

func (t *Template) flags() uint32 { return le.Uint32(t.head[t.h.flags:]) }

func (t *Template) usesLZ4() bool {
	return t.h.Layout == Hitman3 && (t.flags()&withLZ4 != 0 || t.h.compressed)
}
