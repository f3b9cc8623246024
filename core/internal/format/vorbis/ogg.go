package vorbis

import (
	"encoding/binary"
	"hash/crc32"
	"io"
	"math/bits"
)

const (
	// A page lists the lengths of up to 255 segments. A packet is some full segments and then a shorter one.
	maxSegments, fullSegment = 255, 255
	// usualPageSize keeps pages small enough for a player to seek quickly.
	usualPageSize = 4096

	continuedFlag, firstFlag, lastFlag = 1, 2, 4
	// noGranule marks a page on which no packet ends.
	noGranule = -1
)

// oggWriter puts one stream's packets into pages, as RFC 3533 describes. It keeps its first error.
type oggWriter struct {
	out            io.Writer
	err            error
	pages          uint32
	isContinued    bool
	granule        int64
	segments, body []byte
}

// add appends a packet. granule is the number of samples that have been decoded once it has.
func (w *oggWriter) add(packet []byte, granule int64) {
	if len(w.body) >= usualPageSize || len(w.segments) == maxSegments {
		w.endPage(0)
	}
	for {
		size := min(len(packet), fullSegment)
		w.segments, w.body, packet = append(w.segments, byte(size)), append(w.body, packet[:size]...), packet[size:]
		if size < fullSegment {
			w.granule = granule
			return
		}
		if len(w.segments) == maxSegments {
			w.endPage(0)
			w.isContinued = true
		}
	}
}

func (w *oggWriter) endPage(flags byte) {
	const serialNumber, checksumAt = 1, 22
	if w.isContinued {
		flags |= continuedFlag
	}
	page := binary.LittleEndian.AppendUint64(append([]byte("OggS\x00"), flags), uint64(w.granule))
	for _, field := range []uint32{serialNumber, w.pages, 0} {
		page = binary.LittleEndian.AppendUint32(page, field)
	}
	page = append(append(append(page, byte(len(w.segments))), w.segments...), w.body...)
	binary.LittleEndian.PutUint32(page[checksumAt:], checksum(page))
	if w.err == nil {
		_, w.err = w.out.Write(page)
	}
	w.pages++
	w.isContinued, w.granule, w.segments, w.body = false, noGranule, w.segments[:0], w.body[:0]
}

// checksum is Ogg's CRC. It has the usual CRC-32's polynomial, but takes bits from the other end and inverts nothing.
// So mirroring the bytes and the result, and undoing the two inversions, lets the library compute it.
func checksum(page []byte) uint32 {
	mirrored := make([]byte, len(page))
	for i, b := range page {
		mirrored[i] = bits.Reverse8(b)
	}
	return bits.Reverse32(^crc32.Update(^uint32(0), crc32.IEEETable, mirrored))
}
