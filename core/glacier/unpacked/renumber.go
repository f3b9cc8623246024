package unpacked

import (
	"bytes"
	"context"
	"io"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rpkg"
)

// Renumbered is a patch under another number.
type Renumbered struct {
	// File is its new name.
	File string

	oldFile string
	head    []byte
	rest    *io.SectionReader
}

// Renumber gives the patch in source, whose file has this name, another number.
// Only the name and the numbers in a version 2 header change.
func Renumber(source io.ReaderAt, size int64, file string, number int) (*Renumbered, error) {
	r, err := rpkg.NewReader(source, size)
	if err != nil {
		return nil, err
	}
	name := mount.IntendedName(file)
	switch {
	case number < 1:
		return nil, fault.New(fault.ErrUsage, "Give a whole number from 1 up.", "%d is not a patch number", number)
	case !r.Patch:
		return nil, fault.New(fault.ErrUsage, "Extract it, delete the <package>.meta, "+
			"and pack the folder under a patch's name.", "it is a base package, which has no patch number")
	case name.Partition == "":
		return nil, fault.New(fault.ErrUsage, "Rename it after its partition first, such as chunk0patch1.rpkg.",
			"its name does not say which partition it patches")
	}
	name.Role = mount.Patch
	name.Number = number
	var head []byte
	if r.Version == 2 {
		const chunkAt, patchAt = 8, 10
		head = make([]byte, patchAt+1)
		if err := readStored(r, 0, head); err != nil {
			return nil, err
		}
		head[chunkAt] = uint8(name.Chunk())
		head[patchAt] = uint8(number)
	}
	return &Renumbered{
		name.String(), file, head, io.NewSectionReader(source, int64(len(head)), size-int64(len(head))),
	}, nil
}

// Write copies the package. Its start goes last, so that after an error out holds no package. progress may be nil.
func (r *Renumbered) Write(ctx context.Context, out io.WriterAt, progress func(done, total int64)) error {
	const signatureSize = 4
	m := meter{ctx: ctx, report: progress, total: int64(len(r.head)) + r.rest.Size()}
	whole := io.MultiReader(bytes.NewReader(r.head), io.NewSectionReader(r.rest, 0, r.rest.Size()))
	in := m.watch(whole, m.total, func(err error) error { return fault.In(r.oldFile, err) })
	signature := make([]byte, signatureSize)
	if err := fill(in, signature); err != nil {
		return err
	}
	if _, err := io.CopyBuffer(io.NewOffsetWriter(out, signatureSize), in, make([]byte, maxBuffered)); err != nil {
		return err
	}
	_, err := out.WriteAt(signature, 0)
	return err
}
