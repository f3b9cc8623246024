package listfile

import (
	"compress/gzip"
	"encoding/binary"
	"errors"
	"io"
	"io/fs"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/internal/base/signature"
	"github.com/packice/packice/core/internal/base/zipfs"
)

// maxMembers is how many of an archive's files are looked at.
const maxMembers = 256

// open recognises the file's format and starts to decode it. It fails unless the text begins like a list.
func open(file *source) (text, error) {
	head, err := io.ReadAll(io.LimitReader(file.whole(), headSize))
	switch format := signature.Of(head); {
	case err != nil:
		return text{}, err
	case len(head) == 0:
		return text{}, errEmpty
	case format == signature.Gzip:
		return openGzip(file)
	case format == signature.SevenZip:
		return openSevenZip(file)
	case format == signature.Zip:
		return openZip(file)
	case format == signature.HMLA:
		return text{}, errLocalisation
	case !hashlist.Sniff(head):
		// Brotli has no signature, so it is tried last.
		return openSML(file)
	case file.size > hashlist.MaxSize:
		return text{}, errTooLong
	}
	return text{file.whole(), file.size}, nil
}

func openGzip(file *source) (text, error) {
	r, err := gzip.NewReader(file.whole())
	if err != nil {
		return text{}, err
	}
	var size [4]byte
	if _, err := file.r.ReadAt(size[:], file.size-4); err != nil && !errors.Is(err, io.EOF) {
		file.failure = err
		return text{}, err
	}
	return sniffed(r, int64(binary.LittleEndian.Uint32(size[:])))
}

func openZip(file *source) (text, error) {
	const name = "archive"
	archive, err := zipfs.Open(filetree.New(filetree.File{Path: name, Size: file.size,
		Open: func() (io.ReaderAt, error) { return file, nil }}), name)
	if err != nil {
		return text{}, err
	}
	var list text
	looked := 0
	err = fs.WalkDir(archive, ".", func(member string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		list, err = openMember(archive, member)
		looked++
		if err != nil && !errors.Is(err, errNotAList) {
			return err
		}
		if err == nil || looked == maxMembers {
			return fs.SkipAll
		}
		return nil
	})
	if err == nil && list.Reader == nil {
		err = errZipHoldsNoList
	}
	return list, err
}

func openMember(archive fs.FS, name string) (text, error) {
	r, size, err := filetree.OpenAt(archive, name)
	if errors.Is(err, fault.ErrUnsupported) {
		return text{}, errNotAList
	} else if err != nil {
		return text{}, err
	}
	list, err := sniffed(io.NewSectionReader(r, 0, size), size)
	if err == nil && size > hashlist.MaxSize {
		err = errTooLong
	}
	return list, err
}
