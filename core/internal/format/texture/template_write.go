package texture

import (
	"context"
	"image"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/codec"
)

// Part is a resource that replaces the one with its ID. It is stored in a package without compression.
type Part struct {
	ID   rrid.ID
	Type string
	Data []byte
	// side is nil if the old copy's side data is kept.
	side *rpkg.Entry
}

// Entry returns the part's storage flags, memory figures and references. It needs those of the copy that is replaced,
// because only a Hitman 3 texture's can be worked out.
func (p Part) Entry(old rpkg.Entry) rpkg.Entry {
	if p.side != nil {
		old = *p.side
	}
	return rpkg.Entry{
		ID: p.ID, Type: rpkg.TypeOf(p.Type), Size: uint32(len(p.Data)), Scrambled: old.Scrambled,
		SystemMemory: old.SystemMemory, VideoMemory: old.VideoMemory, References: old.References,
	}
}

const texdFlag = 0x9F

// Write makes the new TEXT and then, if it has one, its TEXD. encoded is all the mips that [Template.MipSizes] lists,
// one after another, in the template's format.
func (t *Template) Write(ctx context.Context, size image.Point, encoded []byte) ([]Part, error) {
	mips, err := t.Format.cut(encoded, t.MipSizes(size))
	if err != nil {
		return nil, err
	}
	if t.NearestSize(size) != size {
		return nil, fault.New(fault.ErrUsage, "Scale the picture.", "the texture cannot be %d × %d", size.X, size.Y)
	}
	first, head, stored := t.firstMip(size), t.head, mips
	// Before Hitman 3 only the pixels change, and the TEXD repeats the header.
	texdHead := head
	if t.h.Layout == Hitman3 {
		stored, err = t.store(ctx, mips)
		if err != nil {
			return nil, err
		}
		head, texdHead = t.newHead(size, mips, stored), nil
	}
	parts := []Part{{ID: t.old.ID, Type: "TEXT", Data: slices.Concat(head, slices.Concat(stored[first:]...))}}
	var references rpkg.References
	if t.hasTEXD(size) {
		texd := slices.Concat(append([][]byte{texdHead}, stored...)...)
		parts = append(parts, Part{ID: t.texd, Type: "TEXD", Data: texd})
		references = rpkg.NewReferences(rpkg.FlagsFirst, rpkg.Reference{ID: t.texd, Flag: texdFlag})
	}
	if t.Resizable() {
		for i := range parts {
			parts[i].side = &rpkg.Entry{SystemMemory: rpkg.NoMemory, VideoMemory: totalLength(mips[:first])}
		}
		parts[0].side.Scrambled, parts[0].side.References = true, references
	}
	return parts, nil
}

// cut divides encoded pixels into mips.
func (f Format) cut(encoded []byte, sizes []image.Point) (mips [][]byte, err error) {
	c := &codec.Cursor{Data: encoded}
	for _, size := range sizes {
		mips = append(mips, c.Take(f.Length(size)))
	}
	if c.Short || c.Left() > 0 {
		return nil, fault.New(fault.ErrUsage, "Encode the picture again.",
			"the encoded pixels have the wrong length for its mips in %s", f.Name)
	}
	return mips, nil
}

func totalLength(mips [][]byte) (total uint32) {
	for _, each := range mips {
		total += uint32(len(each))
	}
	return total
}

// store compresses each mip by itself, if the texture is one that is compressed.
func (t *Template) store(ctx context.Context, mips [][]byte) ([][]byte, error) {
	if !t.usesLZ4() {
		return mips, nil
	}
	stored := make([][]byte, len(mips))
	for level, pixels := range mips {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		stored[level] = compressed(pixels)
		switch {
		case t.storesRaw && len(stored[level]) >= len(pixels):
			stored[level] = pixels
		case len(mips) == 1 && len(stored[level]) == len(pixels):
			// The header's two tables would be equal, which tells a reader that nothing is compressed.
			stored[level] = literalBlock(pixels)
		}
	}
	return stored, nil
}

// literalBlock is an LZ4 block with no matches, and so always longer than its data.
func literalBlock(data []byte) []byte {
	block := []byte{byte(min(len(data), 15) << 4)}
	for rest := len(data) - 15; rest >= 0; rest -= 255 {
		block = append(block, byte(min(rest, 255)))
	}
	return append(block, data...)
}

// newHead is the old header and atlas in Hitman 3's layout, with the fields that follow from the mips set afresh.
func (t *Template) newHead(size image.Point, mips, stored [][]byte) []byte {
	head, first := slices.Clone(t.head), t.firstMip(size)
	le.PutUint32(head[4:], uint32(len(head))+totalLength(stored))
	fields := head[t.h.dimensions:]
	le.PutUint16(fields, uint16(size.X))
	le.PutUint16(fields[2:], uint16(size.Y))
	fields[mipCountAt], fields[defaultMipAt] = byte(len(mips)), min(fields[defaultMipAt], byte(len(mips)-1))
	clear(head[t.h.decoded:t.h.atlas])
	for level := range mips {
		le.PutUint32(head[t.h.decoded+4*level:], totalLength(mips[:level+1]))
		le.PutUint32(head[storedAt+4*level:], totalLength(stored[:level+1]))
	}
	copy(head[firstAt:], []byte{byte(first), byte(first), byte(len(mips) - first)})
	return head
}
