// Package zipfs opens a ZIP archive as a file system whose members can be read
// at any offset, without holding a member in memory.
package zipfs

import (
	"archive/zip"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"path"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
)

const (
	// Deflate cannot expand data more than this.
	maxExpansion  = 1032
	encryptedFlag = 1
)

// CopyOf starts the comment of a member that has the bytes of an earlier one, whose name follows it.
// A RAR can store equal files once, and this is how the ZIP that is made from it says the same.
const CopyOf = "packice:copy-of:"

// Archive is a ZIP archive's files and folders.
type Archive struct {
	fs.StatFS
	// Locked says why some members cannot be read at all, and is nil if all can.
	Locked error
}

// Open lists the archive called name. Each member opens the archive anew, so the result needs no closing.
func Open(fsys fs.FS, name string) (*Archive, error) {
	info, err := fs.Stat(fsys, name)
	if err != nil {
		return nil, err
	}
	source := &directoryLimiter{ReaderAt: pathReader{fsys, name}}
	archive, err := zip.NewReader(source, info.Size())
	source.listed = true
	if errors.Is(err, errLargeDirectory) {
		return nil, err
	}
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		if _, err := filetree.Head(fsys, name, 1); err != nil {
			return nil, err
		}
		return nil, fault.New(fault.ErrDamaged, "Download it again.", "the ZIP archive is incomplete or damaged")
	}
	return list(archive.File, info.Size())
}

func list(members []*zip.File, archiveSize int64) (*Archive, error) {
	var files []filetree.File
	var locked error
	paths := pathSet{}
	byName := map[string]*zip.File{}
	for _, member := range members {
		// Some Windows tools write backslashes, and macOS adds a shadow of each file.
		name := strings.ReplaceAll(nameOf(member), `\`, "/")
		if strings.HasPrefix(name, "__MACOSX/") {
			continue
		}
		at := path.Clean("/" + name)[1:]
		if err := paths.add(at); err != nil {
			return nil, err
		}
		if strings.HasSuffix(name, "/") || member.Mode().IsDir() && member.UncompressedSize64 == 0 {
			files = append(files, filetree.File{Path: at + "/"})
			continue
		}
		data := member
		if original, isCopy := strings.CutPrefix(member.Comment, CopyOf); isCopy && byName[original] != nil {
			data = byName[original]
		}
		byName[member.Name] = data
		locked = cmp.Or(locked, whyUnreadable(data))
		files = append(files, filetree.File{
			Path: at, Size: int64(data.UncompressedSize64 &^ (1 << 63)), ModTime: member.Modified,
			Open: func() (io.ReaderAt, error) { return openMember(data, archiveSize) },
		})
	}
	return &Archive{filetree.New(files...).(fs.StatFS), locked}, nil
}

// IsDeflated reports whether a reader leads to a compressed member, in which going back means decompressing
// it again from its start. It looks through any number of [io.SectionReader]s.
func IsDeflated(r io.ReaderAt) bool {
	for {
		switch reader := r.(type) {
		case interface {
			Outer() (io.ReaderAt, int64, int64)
		}:
			r, _, _ = reader.Outer()
		case checksumReader:
			r = reader.source
		case *inflater:
			return true
		default:
			return false
		}
	}
}

// nameOf reads a name that is not UTF-8 in the format's own code page. It may have been
// written in another and so look odd, but names that differ stay different.
func nameOf(member *zip.File) string {
	if utf8.ValidString(member.Name) {
		return member.Name
	}
	name, _ := charmap.CodePage437.NewDecoder().String(member.Name) // every byte has a character
	return name
}

func whyUnreadable(member *zip.File) error {
	const unpackIt = "Unpack the archive with a program such as 7-Zip, and open the folder."
	switch {
	case member.Flags&encryptedFlag != 0:
		return fault.New(fault.ErrUnsupported, unpackIt, "the ZIP archive has a password")
	case member.Method != zip.Store && member.Method != zip.Deflate:
		return fault.New(fault.ErrUnsupported, unpackIt,
			"the ZIP archive uses a compression method that Packice does not read, such as Deflate64")
	}
	return nil
}

func openMember(member *zip.File, archiveSize int64) (io.ReaderAt, error) {
	if err := whyUnreadable(member); err != nil {
		return nil, err
	}
	if member.CompressedSize64 > uint64(archiveSize) ||
		member.UncompressedSize64/maxExpansion > member.CompressedSize64 ||
		member.Method == zip.Store && member.UncompressedSize64 != member.CompressedSize64 {
		return nil, fault.New(fault.ErrDamaged, "Download the archive again.",
			"its ZIP archive gives the wrong size for it")
	}
	raw, err := member.OpenRaw()
	if errors.Is(err, zip.ErrFormat) || errors.Is(err, io.EOF) {
		return nil, damaged()
	}
	if err != nil {
		return nil, err
	}
	stored, ok := raw.(*io.SectionReader)
	if !ok {
		return nil, errors.New("zipfs: archive/zip no longer gives random access to a member")
	}
	sum := &checksum{size: int64(member.UncompressedSize64), want: member.CRC32}
	if member.Method == zip.Store {
		return checksumReader{stored, sum}, nil
	}
	return checksumReader{&inflater{stored: stored, sum: sum}, sum}, nil
}

func damaged() error {
	return fault.New(fault.ErrDamaged, "Download the archive again.", "its ZIP archive is damaged")
}

// pathReader opens the file for each read.
type pathReader struct {
	fsys fs.FS
	name string
}

func (r pathReader) ReadAt(p []byte, at int64) (int, error) {
	file, _, err := filetree.OpenAt(r.fsys, r.name)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	return file.ReadAt(p, at)
}
