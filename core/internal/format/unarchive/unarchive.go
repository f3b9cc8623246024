// Package unarchive rewrites a 7z or RAR archive as a ZIP that is not compressed, whose members can be read
// in any order. Its decoders allocate what a file tells them to, so it is run apart: in a worker of its own,
// or in a child process.
package unarchive

import (
	"archive/zip"
	"cmp"
	"context"
	"errors"
	"hash/crc32"
	"io"
	"strings"
	"time"

	"github.com/bodgit/sevenzip"
	"github.com/nwaples/rardecode/v2"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/signature"
	"github.com/packice/packice/core/internal/base/zipfs"
)

// Limits, far above any mod's.
const (
	// Up to smallSize, any ratio is harmless.
	maxExpansion, smallSize = 200, 256 << 20
	maxMembers              = 250_000
	maxDictionary           = 1 << 30
)

const unpackIt = "Unpack it with a program such as 7-Zip, and open the folder."

var (
	errBomb = fault.New(fault.ErrUnsupported, "If you trust it, unpack it and open the folder.",
		"it unpacks to over %d times its size, or to over %d files", maxExpansion, maxMembers)
	errPassword = fault.New(fault.ErrUnsupported, unpackIt, "the archive has a password")
	errVolumes  = fault.New(fault.ErrUnsupported, unpackIt, "it is one part of a split archive")
	// ErrUnreadable is also what to say if the decoder dies.
	ErrUnreadable = fault.New(fault.ErrDamaged, "Download it again. If 7-Zip opens it, unpack it and open the folder.",
		"the archive is damaged, or packed in a way that Packice does not read")
)

// ToZip writes the ZIP. progress counts unpacked bytes of a 7z, and packed bytes of a RAR,
// which does not say beforehand how much it holds.
func ToZip(
	ctx context.Context, out io.Writer, archive io.ReaderAt, size int64, progress func(done, total int64),
) error {
	c := converter{
		source: &source{ctx: ctx, archive: archive, size: size}, progress: progress,
		out: zip.NewWriter(out), room: max(size*maxExpansion, smallSize), chunk: make([]byte, 256<<10),
		sizes: map[string]int64{},
	}
	head := make([]byte, 8)
	_, _ = c.source.ReadAt(head, 0) // the source keeps its failure
	convert := c.fromRAR
	if signature.Of(head) == signature.SevenZip {
		convert = c.fromSevenZip
	}
	if err := convert(); err != nil {
		return c.explain(err)
	}
	return c.out.Close()
}

type converter struct {
	source  *source
	out     *zip.Writer
	room    int64
	members int
	chunk   []byte
	// sizes has the size of each file that has been written.
	sizes map[string]int64

	progress func(done, total int64)
	// claimed is how many bytes a 7z says that it holds, and written how many have been unpacked.
	claimed, written int64
}

// explain turns a failure into an error for the user. The decoders report a cancellation or a failed read as damaged
// data, so those are checked first.
func (c *converter) explain(err error) error {
	read, isRead := errors.AsType[*sevenzip.ReadError](err)
	switch _, isWorded := errors.AsType[*fault.Error](err); {
	case c.source.failure != nil:
		return c.source.failure
	case isWorded:
		return err
	case isRead && read.Encrypted, errors.Is(err, rardecode.ErrArchiveEncrypted),
		errors.Is(err, rardecode.ErrArchivedFileEncrypted):
		return errPassword
	case errors.Is(err, rardecode.ErrMultiVolume), errors.Is(err, rardecode.ErrFileNameRequired):
		return errVolumes
	}
	return ErrUnreadable
}

func (c *converter) fromSevenZip() error {
	archive, err := sevenzip.NewReader(c.source, c.source.size)
	if err != nil {
		return err
	}
	for _, member := range archive.File {
		c.claimed += int64(min(member.UncompressedSize, uint64(c.room)+1))
		if c.claimed > c.room {
			return errBomb
		}
	}
	for _, member := range archive.File {
		switch {
		case member.Mode().IsDir():
			err = c.addFolder(member.Name)
		case member.Mode().IsRegular():
			err = c.addSevenZip(member)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// addSevenZip checks the member's CRC, which the library leaves to its caller.
func (c *converter) addSevenZip(member *sevenzip.File) error {
	data, err := member.Open()
	if err != nil {
		return err
	}
	defer data.Close()
	sum := crc32.NewIEEE()
	if err := c.add(member.Name, member.Modified, io.TeeReader(data, sum)); err != nil {
		return err
	}
	if member.CRC32 != 0 && member.CRC32 != sum.Sum32() {
		return ErrUnreadable
	}
	return nil
}

func (c *converter) fromRAR() error {
	archive, err := rardecode.NewReader(io.NewSectionReader(c.source, 0, c.source.size),
		rardecode.MaxDictionarySize(maxDictionary))
	for err == nil {
		var member *rardecode.FileHeader
		member, err = archive.Next()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
		case member.UnPackedSize > c.room:
			return errBomb
		case member.LinkType == rardecode.LinkTypeFileCopy, member.LinkType == rardecode.LinkTypeHardLink:
			err = c.addCopy(member.Name, member.ModificationTime, member.LinkTarget)
		case member.Mode().IsDir():
			err = c.addFolder(member.Name)
		case member.Mode().IsRegular():
			err = c.add(member.Name, member.ModificationTime, archive)
		}
	}
	return err
}

func (c *converter) add(name string, modified time.Time, data io.Reader) error {
	file, err := c.create(&zip.FileHeader{Name: name, Modified: modified})
	if err != nil {
		return err
	}
	written, err := io.CopyBuffer(sink{file, c.source, c.advance}, io.LimitReader(data, c.room+1), c.chunk)
	return cmp.Or(err, c.count(name, written))
}

func (c *converter) advance(n int) {
	c.written += int64(n)
	if c.claimed > 0 {
		c.progress(c.written, c.claimed)
	} else {
		c.progress(c.source.start, c.source.size)
	}
}

// addCopy adds a file whose bytes are those of an earlier one. They are not written again.
func (c *converter) addCopy(name string, modified time.Time, original string) error {
	size, found := c.sizes[original]
	if !found {
		return ErrUnreadable
	}
	_, err := c.create(&zip.FileHeader{Name: name, Modified: modified, Comment: zipfs.CopyOf + original})
	return cmp.Or(err, c.count(name, size))
}

// addFolder keeps a folder even if it is empty, since a mod's manifest may name it.
func (c *converter) addFolder(name string) error {
	_, err := c.create(&zip.FileHeader{Name: strings.TrimSuffix(name, "/") + "/"})
	return err
}

func (c *converter) create(header *zip.FileHeader) (io.Writer, error) {
	c.members++
	if c.members > maxMembers {
		return nil, errBomb
	}
	header.Method = zip.Store
	file, err := c.out.CreateHeader(header)
	if err != nil {
		return nil, fault.In("", err)
	}
	return file, nil
}

// count takes a file's size from the room that is left.
func (c *converter) count(name string, size int64) error {
	c.sizes[name] = size
	c.room -= size
	if c.room < 0 {
		return errBomb
	}
	return nil
}
