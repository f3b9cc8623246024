package listfile

import (
	"bufio"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"

	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/internal/base/lzma"
)

// 7z is read here, and not by a library, so that no count or dictionary size in a file decides how much is allocated.
const (
	signatureSize = 32
	maxHeader     = 4 << 20
	// maxDictionary is what 7-Zip's highest level uses.
	maxDictionary = 256 << 20
	// maxPassedOver is how much of an archive is unpacked in search of a list.
	maxPassedOver = 32 << 20

	methodCopy, methodLZMA, methodLZMA2 = "\x00", "\x03\x01\x01", "\x21"
)

// folder is 7z's name for files that are packed as one stream.
type folder struct {
	// method is empty for a chain of coders, such as a filter or a password.
	method     string
	properties []byte
	packedAt   int64
	packedSize int64
	size       int64
	members    []member
}

type member struct {
	size   int64
	crc    uint32
	hasCRC bool
}

func openSevenZip(file *source) (text, error) {
	folders, err := readFolders(file)
	if err != nil {
		return text{}, err
	}
	budget := int64(maxPassedOver)
	for _, f := range folders[:min(len(folders), maxMembers)] {
		if !f.readable() {
			continue
		}
		m, at, err := f.findList(file, &budget)
		if errors.Is(err, errNotAList) {
			continue
		} else if err != nil {
			return text{}, err
		}
		if m.size > hashlist.MaxSize {
			return text{}, errTooLong
		}
		r, err := f.open(file, at+m.size)
		if err == nil {
			_, err = io.CopyN(io.Discard, r, at)
		}
		return text{&checksumReader{r: r, want: m}, m.size}, err
	}
	return text{}, errSevenZipHoldsNoList
}

func (f folder) readable() bool {
	return f.method == methodCopy || f.method == methodLZMA && len(f.properties) == 5 ||
		f.method == methodLZMA2 && len(f.properties) == 1
}

// findList returns the first member that begins like a list, and its place in the folder.
func (f folder) findList(file *source, budget *int64) (member, int64, error) {
	var starts []int64
	var at, reach int64
	for _, m := range f.members[:min(len(f.members), maxMembers)] {
		if at <= *budget {
			starts = append(starts, at)
			reach = at + min(m.size, headSize)
		}
		at += m.size
	}
	*budget -= reach
	r, err := f.open(file, reach)
	if err != nil {
		return member{}, 0, err
	}
	for i, start := range starts {
		content := io.LimitReader(r, f.members[i].size)
		if _, err := sniffed(content, 0); !errors.Is(err, errNotAList) {
			return f.members[i], start, err
		}
		if _, err := io.Copy(io.Discard, content); err != nil {
			return member{}, 0, err
		}
	}
	return member{}, 0, errNotAList
}

// open unpacks the folder's first n bytes, with a dictionary no larger than they can use.
func (f folder) open(file *source, n int64) (io.Reader, error) {
	packed := bufio.NewReaderSize(io.NewSectionReader(file, f.packedAt, f.packedSize), headSize)
	if f.method == methodCopy {
		return io.LimitReader(packed, n), nil
	}
	// LZMA2 stores its dictionary size in one byte, as 2 or 3 times a power of two. LZMA stores it in full.
	dictionary := int64(2|f.properties[0]&1) << (min(f.properties[0], 40)/2 + 11)
	if f.method == methodLZMA {
		dictionary = int64(binary.LittleEndian.Uint32(f.properties[1:]))
	}
	if min(dictionary, n) > maxDictionary {
		return nil, errLargeDictionary
	}
	if f.method == methodLZMA2 {
		return lzma.NewReader2(packed, f.properties, uint64(n))
	}
	return lzma.NewReader(packed, f.properties, uint64(n))
}

// checksumReader ends in an error unless a member is whole.
type checksumReader struct {
	r    io.Reader
	want member
	size int64
	crc  uint32
}

func (c *checksumReader) Read(p []byte) (int, error) {
	n, err := c.r.Read(p)
	c.size += int64(n)
	c.crc = crc32.Update(c.crc, crc32.IEEETable, p[:n])
	if errors.Is(err, io.EOF) && (c.size != c.want.size || c.want.hasCRC && c.crc != c.want.crc) {
		err = errDamaged
	}
	return n, err
}
