package listfile

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"io"

	"github.com/packice/packice/core/glacier/hashlist"
)

// maxMembers is how many of an archive's files are looked at.
const maxMembers = 256

// open tells the file's form, and fails unless its text begins like a list.
func open(file *source) (text, error) {
	head, err := io.ReadAll(io.LimitReader(file.whole(), headSize))
	begins := func(magic string) bool { return bytes.HasPrefix(head, []byte(magic)) }
	switch {
	case err != nil:
		return text{}, err
	case len(head) == 0:
		return text{}, errEmpty
	case begins("\x1f\x8b"):
		return openGzip(file)
	case begins("7z\xbc\xaf\x27\x1c"):
		return openSevenZip(file)
	case begins("PK\x03\x04"), begins("PK\x05\x06"):
		return openZip(file)
	case begins("HMLA"), begins("ALMH"):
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
	archive, err := zip.NewReader(file, file.size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return text{}, err
	}
	const encryptedFlag = 1
	for _, member := range archive.File[:min(len(archive.File), maxMembers)] {
		r, err := member.Open()
		if errors.Is(err, zip.ErrAlgorithm) || member.Flags&encryptedFlag != 0 {
			continue
		} else if err != nil {
			return text{}, err
		}
		list, err := sniffed(r, int64(min(member.UncompressedSize64, hashlist.MaxSize)))
		if err == nil && member.UncompressedSize64 > hashlist.MaxSize {
			err = errTooLong
		}
		if !errors.Is(err, errNotAList) {
			return list, err
		}
	}
	return text{}, errZipHoldsNoList
}
