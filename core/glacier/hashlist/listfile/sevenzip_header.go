package listfile

import (
	"encoding/binary"
	"hash/crc32"
	"io"
	"math/bits"
)

// The property IDs of a 7z header.
const (
	idEnd           = 0x00
	idHeader        = 0x01
	idMainStreams   = 0x04
	idPackInfo      = 0x06
	idUnpackInfo    = 0x07
	idSubstreams    = 0x08
	idSizes         = 0x09
	idCRCs          = 0x0A
	idFolders       = 0x0B
	idUnpackedSizes = 0x0C
	idMemberCounts  = 0x0D
	idPackedHeader  = 0x17
)

// An archive with more streams or files than this is no hash list's.
const maxCount = 1 << 16

// readFolders reads where an archive's contents lie. Their names are of no use here.
func readFolders(file *source) ([]folder, error) {
	var signature [signatureSize]byte
	if _, err := file.ReadAt(signature[:], 0); err != nil {
		return nil, err
	}
	le := binary.LittleEndian
	at := le.Uint64(signature[12:])
	size := le.Uint64(signature[20:])
	if room := uint64(file.size - signatureSize); at > room || size > room-at {
		return nil, errDamaged
	}
	stored := folder{
		method: methodCopy, packedAt: signatureSize + int64(at), packedSize: int64(size), size: int64(size),
	}
	stored.members = []member{{size: stored.size, crc: le.Uint32(signature[28:]), hasCRC: true}}
	h := stored.header(file)
	if h.accept(idPackedHeader) {
		packed := h.streams()
		if h.err != nil || len(packed) != 1 || len(packed[0].members) != 1 {
			return nil, errDamaged
		}
		h = packed[0].header(file)
	}
	if !h.accept(idHeader) || !h.accept(idMainStreams) {
		return nil, h.err
	}
	folders := h.streams()
	return folders, h.err
}

func (f folder) header(file *source) *header {
	if !f.readable() || f.size > maxHeader {
		return &header{err: errSevenZipHoldsNoList}
	}
	r, err := f.open(file, f.size)
	if err != nil {
		return &header{err: err}
	}
	data, err := io.ReadAll(&checksumReader{r: r, want: f.members[0]})
	return &header{rest: data, err: err}
}

// header is what remains to be parsed. After a failure every read gives zero, and err says why.
type header struct {
	rest []byte
	err  error
}

func (h *header) require(condition bool) {
	if !condition && h.err == nil {
		h.err = errDamaged
	}
}

func (h *header) bytes(n int) []byte {
	h.require(n <= len(h.rest))
	if h.err != nil {
		return make([]byte, n)
	}
	taken := h.rest[:n]
	h.rest = h.rest[n:]
	return taken
}

// accept passes over the next byte if it is id.
func (h *header) accept(id byte) bool {
	return h.err == nil && len(h.rest) > 0 && h.rest[0] == id && h.bytes(1) != nil
}

// number reads one of 7z's variable-length integers. The leading one bits of the first byte count the bytes that
// follow. Those are the low bytes of the value, and the rest of the first byte is its top.
func (h *header) number() int64 {
	first := h.bytes(1)[0]
	extra := bits.LeadingZeros8(^first)
	var low [8]byte
	copy(low[:], h.bytes(extra))
	value := binary.LittleEndian.Uint64(low[:]) | uint64(first&(0x7F>>extra))<<(8*extra)
	// The bound keeps sums from overflowing.
	h.require(value < 1<<44)
	if h.err != nil {
		return 0
	}
	return int64(value)
}

func (h *header) count(limit int) int {
	n := h.number()
	if n > int64(limit) {
		h.err = errSevenZipHoldsNoList
		return 0
	}
	return int(n)
}

// crcs reads the checksums of those members that have one.
func (h *header) crcs(members []*member) {
	var present []byte
	if h.accept(0) {
		present = h.bytes((len(members) + 7) / 8)
	} else {
		h.bytes(1)
	}
	for i, m := range members {
		m.hasCRC = present == nil || present[i/8]&(0x80>>(i%8)) != 0
		if m.hasCRC {
			m.crc = binary.LittleEndian.Uint32(h.bytes(crc32.Size))
		}
	}
}

// streams reads a StreamsInfo record, which says where each folder's packed data is, how it is coded, and how it
// divides into files.
func (h *header) streams() []folder {
	bounds := h.packInfo()
	h.require(h.accept(idUnpackInfo) && h.accept(idFolders))
	folders := make([]folder, h.count(maxCount))
	h.require(h.accept(0))
	outputs := make([]int, len(folders))
	wholes := make([]*member, len(folders))
	for i := range folders {
		var packed int
		packed, outputs[i] = h.coders(&folders[i])
		h.require(packed > 0 && packed < len(bounds))
		if h.err != nil {
			return nil
		}
		folders[i].packedAt = bounds[0]
		folders[i].packedSize = bounds[1] - bounds[0]
		bounds = bounds[packed:]
	}
	h.require(h.accept(idUnpackedSizes))
	for i := range folders {
		f := &folders[i]
		for range outputs[i] {
			f.size = max(f.size, h.number())
		}
		f.members = []member{{size: f.size}}
		wholes[i] = &f.members[0]
	}
	if h.accept(idCRCs) {
		h.crcs(wholes)
	}
	h.require(h.accept(idEnd))
	if h.accept(idSubstreams) {
		h.members(folders)
	}
	h.require(h.accept(idEnd))
	return folders
}

// packInfo returns where each packed stream begins, and where the last ends.
func (h *header) packInfo() []int64 {
	h.require(h.accept(idPackInfo))
	bounds := []int64{signatureSize + h.number()}
	streams := make([]*member, h.count(maxCount))
	h.require(h.accept(idSizes))
	for i := range streams {
		streams[i] = new(member)
		bounds = append(bounds, bounds[i]+h.number())
	}
	if h.accept(idCRCs) {
		h.crcs(streams)
	}
	h.require(h.accept(idEnd))
	return bounds
}

// coders reads a folder's methods, and counts its packed streams and its coders' outputs.
func (h *header) coders(f *folder) (packed, outputs int) {
	const idLength, manyStreams, hasProperties, maxCoders = 0x0F, 0x10, 0x20, 64
	inputs := 0
	for range h.count(maxCoders) {
		flags := h.bytes(1)[0]
		f.method = string(h.bytes(int(flags & idLength)))
		in, out := 1, 1
		if flags&manyStreams != 0 {
			in, out = h.count(maxCoders), h.count(maxCoders)
		}
		inputs += in
		outputs += out
		if flags&hasProperties != 0 {
			f.properties = h.bytes(h.count(maxCount))
		}
	}
	if inputs != 1 || outputs != 1 {
		f.method = ""
	}
	// Every output but one is bound to an input. The other inputs are packed streams, numbered if there are several.
	numbers := 2 * (outputs - 1)
	packed = inputs - (outputs - 1)
	if packed > 1 {
		numbers += packed
	}
	for range numbers {
		h.number()
	}
	return packed, outputs
}

// members splits folders into their files.
func (h *header) members(folders []folder) {
	if room := maxCount; h.accept(idMemberCounts) {
		for i := range folders {
			n := h.count(room)
			room -= n
			if n != 1 {
				folders[i].members = make([]member, n)
			}
		}
	}
	sized := h.accept(idSizes)
	var unchecked []*member
	for _, f := range folders {
		left := f.size
		for i := range f.members {
			m := &f.members[i]
			m.size = left
			if i < len(f.members)-1 {
				m.size = h.number()
				h.require(sized && m.size <= left)
			}
			left -= m.size
			if !m.hasCRC {
				unchecked = append(unchecked, m)
			}
		}
	}
	if h.accept(idCRCs) {
		h.crcs(unchecked)
	}
	h.require(h.accept(idEnd))
}
