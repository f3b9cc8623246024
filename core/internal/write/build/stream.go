package build

// A package's tables come first in its file, but are known only when its resources have been compressed. A ZIP and a
// digest both need the bytes from start to end. This file writes a package in that order, unless it goes to a file on
// disk, which can be written in any order and read again for its digest.

import (
	"bytes"
	"context"
	"io"
	"math"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/format/receipt"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/stage"
)

// largestInMemory is the most that a package may hold to be put together in memory. A larger one is built twice.
const largestInMemory = 32 << 20

func sizeOf(p *stage.Package) (total int64) {
	for _, r := range p.Resources {
		total += int64(r.Size)
	}
	return total
}

// diskFile is what an [os.File] has, and a member of a ZIP lacks.
type diskFile interface {
	io.WriterAt
	io.ReaderAt
}

// describe lets fill write a file, and returns its line for the receipt.
func describe(name string, out io.Writer, fill func(io.Writer) error) (receipt.BuiltFile, error) {
	file, isOnDisk := out.(diskFile)
	if !isOnDisk {
		return receipt.Describe(name, out, fill)
	}
	if err := fill(out); err != nil {
		return receipt.BuiltFile{}, err
	}
	return receipt.Describe(name, io.Discard, func(digest io.Writer) error {
		_, err := io.Copy(digest, io.NewSectionReader(file, 0, math.MaxInt64))
		return err
	})
}

func stream(ctx context.Context, p *stage.Package, out io.Writer, progress game.Progress) error {
	if file, isOnDisk := out.(diskFile); isOnDisk {
		return p.Write(ctx, file, progress)
	}
	if sizeOf(p) <= largestInMemory {
		var file memoryFile
		if err := p.Write(ctx, &file, progress); err != nil {
			return err
		}
		_, err := out.Write(file)
		return err
	}
	// The same resources always give the same bytes, so the first pass learns the tables of the second.
	first := &splitFile{data: io.Discard}
	if err := p.Write(ctx, first, progressOfPass(progress, 0)); err != nil {
		return err
	}
	if _, err := out.Write(first.tables); err != nil {
		return err
	}
	second := &splitFile{data: out}
	if err := p.Write(ctx, second, progressOfPass(progress, 1)); err != nil {
		return err
	}
	if !bytes.Equal(first.tables, second.tables) {
		return fault.In(p.File, fault.New(fault.ErrDamaged, "Try again once nothing else is writing to them.",
			"its files changed while it was being built"))
	}
	return nil
}

// progressOfPass reports the progress of pass 0 or pass 1 as half of the whole.
func progressOfPass(progress game.Progress, pass int64) game.Progress {
	if progress == nil {
		return nil
	}
	return func(done, total int64) { progress(pass*total+done, 2*total) }
}

// splitFile takes a package as [rpkg.Writer] writes it: the data in order, and then the tables at the start.
type splitFile struct {
	tables []byte
	data   io.Writer
}

func (f *splitFile) WriteAt(p []byte, offset int64) (int, error) {
	if offset == 0 {
		f.tables = bytes.Clone(p)
		return len(p), nil
	}
	return f.data.Write(p)
}

type memoryFile []byte

func (m *memoryFile) WriteAt(p []byte, offset int64) (int, error) {
	*m = append(*m, make([]byte, max(0, int(offset)+len(p)-len(*m)))...)
	return copy((*m)[offset:], p), nil
}
