package unpacked

import (
	"math/bits"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
)

const (
	// A .meta has this much before its references. First Light's is shorter by the states size.
	metaFixedSize      = 44
	shortMetaFixedSize = 40
	formMask           = 0xC0000000
)

func badSideFile(format string, args ...any) error {
	return fault.New(fault.ErrDamaged, "Correct it, or extract the resource again for a new side file.",
		format, args...)
}

// appendMeta appends a .meta file. Flags come first in either form; only the count word tells the forms apart.
func appendMeta(out []byte, e rpkg.Entry, layout rpkg.Layout) []byte {
	out = le.AppendUint64(le.AppendUint64(out, uint64(e.ID)), uint64(e.Offset))
	words := []uint32{e.SizeWord(), bits.ReverseBytes32(uint32(e.Type)), chunkSize(e.References)}
	if layout != rpkg.FirstLight {
		words = append(words, 0)
	}
	for _, word := range append(words, e.Size, e.SystemMemory, e.VideoMemory) {
		out = le.AppendUint32(out, word)
	}
	if e.References.Len() == 0 {
		return out
	}
	out = le.AppendUint32(out, uint32(e.References.Form())|uint32(e.References.Len()))
	for ref := range e.References.All() {
		out = append(out, ref.Flag)
	}
	for ref := range e.References.All() {
		out = le.AppendUint64(out, uint64(ref.ID))
	}
	return out
}

func chunkSize(references rpkg.References) uint32 {
	if references.Len() == 0 {
		return 0
	}
	return uint32(4 + 9*references.Len())
}

func parseMeta(data []byte) (rpkg.Entry, error) {
	if len(data) < shortMetaFixedSize {
		return rpkg.Entry{},
			badSideFile("it has %d bytes, and a side file has at least %d", len(data), shortMetaFixedSize)
	}
	statedChunkSize := int64(le.Uint32(data[24:]))
	fixedSize := metaFixedSize
	if int64(len(data)) == shortMetaFixedSize+statedChunkSize {
		fixedSize = shortMetaFixedSize
	}
	if len(data) < fixedSize {
		return rpkg.Entry{}, badSideFile("it is cut short in the middle of its sizes")
	}
	sizes := data[fixedSize-12:]
	e := rpkg.Entry{
		ID: rrid.ID(le.Uint64(data)), Offset: int64(le.Uint64(data[8:])),
		Type: rpkg.Type(bits.ReverseBytes32(le.Uint32(data[20:]))),
		Size: le.Uint32(sizes), SystemMemory: le.Uint32(sizes[4:]), VideoMemory: le.Uint32(sizes[8:]),
	}
	e.SetSizeWord(le.Uint32(data[16:]))
	if statedChunkSize == 0 {
		return e, nil
	}
	chunk := data[fixedSize:]
	if len(chunk) < 4 || int64(len(chunk)) < 4+9*int64(le.Uint32(chunk)&^formMask) {
		return rpkg.Entry{}, badSideFile("it is cut short in the middle of its list of references")
	}
	list := make([]rpkg.Reference, le.Uint32(chunk)&^formMask)
	flags := chunk[4:]
	ids := chunk[4+len(list):]
	for i := range list {
		list[i] = rpkg.Reference{ID: rrid.ID(le.Uint64(ids[8*i:])), Flag: flags[i]}
	}
	form := rpkg.FlagsFirst
	if rpkg.Form(le.Uint32(chunk)&formMask) == rpkg.IDsFirst {
		form = rpkg.IDsFirst
	}
	e.References = rpkg.NewReferences(form, list...)
	return e, nil
}

// packAlike reports whether two side files would put the same things in a package.
func packAlike(a, b rpkg.Entry) bool {
	return a.Type == b.Type && a.Compressed() == b.Compressed() && a.Scrambled == b.Scrambled &&
		a.SystemMemory == b.SystemMemory && a.VideoMemory == b.VideoMemory &&
		slices.Equal(slices.Collect(a.References.All()), slices.Collect(b.References.All()))
}
