// Package zipfs opens a ZIP archive as a file system whose members can be read
// at any offset, without holding a member in memory.
package zipfs

import (
	"archive/zip"
	"errors"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
)

const (
	// Deflate cannot expand data more than this.
	maxExpansion  = 1032
	encryptedFlag = 1
)

// Open lists the archive called name. Each member opens the archive anew, so the result needs no closing.
func Open(fsys fs.FS, name string) (fs.FS, error) {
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
		return nil, fault.New(fault.ErrDamaged, "Download it again.", "not a whole ZIP archive")
	}
	var files []filetree.File
	paths := pathSet{}
	for _, member := range archive.File {
		// Some Windows tools write backslashes, and macOS adds a shadow of each file.
		at := strings.ToValidUTF8(strings.ReplaceAll(member.Name, `\`, "/"), "_")
		if !strings.HasSuffix(at, "/") && !strings.HasPrefix(at, "__MACOSX/") {
			at = path.Clean("/" + at)[1:]
			if err := paths.add(at); err != nil {
				return nil, err
			}
			files = append(files, filetree.File{
				Path: at, Size: int64(member.UncompressedSize64 &^ (1 << 63)), ModTime: member.Modified,
				Open: func() (io.ReaderAt, error) { return openMember(member, info.Size()) },
			})
		}
	}
	return filetree.New(files...), nil
}

func openMember(member *zip.File, archiveSize int64) (io.ReaderAt, error) {
	if member.Flags&encryptedFlag != 0 || member.Method != zip.Store && member.Method != zip.Deflate {
		return nil, fault.New(fault.ErrUnsupported, "Unpack the archive with 7-Zip or the like and open the folder.",
			"its ZIP archive has a password or an unusual compression method")
	}
	if member.CompressedSize64 > uint64(archiveSize) || member.UncompressedSize64/maxExpansion > member.CompressedSize64 ||
		member.Method == zip.Store && member.UncompressedSize64 != member.CompressedSize64 {
		return nil, fault.New(fault.ErrDamaged, "Download the archive again.", "its ZIP archive misstates its size")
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
