package rpkg

import (
	"cmp"
	"errors"
	"slices"

	"github.com/packice/packice/core/fault"
)

// margin is how much is read beyond the stated size of the tables, in case that size is slightly too small.
const margin = 4 << 10

// readTables reads the tables into r. room is the number of bytes between their start and the first resource's data.
func (p *probe) readTables(r *Reader, room int64) error {
	offsetsSize := p.count * int64(r.Layout.offsetEntrySize())
	if stated := offsetsSize + p.metadataSize; stated <= room && stated >= p.leastTableBytes() {
		if stated > maxTableBytes {
			return tooLarge("its tables take %d bytes, and the limit is %d", stated, maxTableBytes)
		}
		length := min(stated+margin, room)
		if err := p.walk(r, offsetsSize, length); !errors.Is(err, fault.ErrDamaged) || length == room {
			return err
		}
	}
	// The stated size is no use, but the tables cannot reach past any resource's data.
	offsets, err := p.bytes(r.tablesStart, offsetsSize)
	if err != nil {
		return err
	}
	for place := range slices.Chunk(offsets, r.Layout.offsetEntrySize()) {
		offset := le.Uint64(place[8:])
		if p.farPastEnd(offset) {
			return errImplausible
		}
		if before := int64(offset) - r.tablesStart; before >= p.leastTableBytes() {
			room = min(room, before)
		}
	}
	return p.walk(r, offsetsSize, min(room, maxTableBytes))
}

// walk reads length bytes of tables, and works out their layout by trying each one. If both layouts can be read, it
// prefers the one whose records end where the header says and where the data begins. If that does not decide it, the
// top byte of the first ID does.
func (p *probe) walk(r *Reader, offsetsSize, length int64) error {
	tables, err := p.bytes(r.tablesStart, length)
	if err != nil {
		return err
	}
	r.offsets = tables[:offsetsSize]
	r.records = make([]uint32, p.count)
	metadata := tables[offsetsSize:]
	layouts := []Layout{Classic, FirstLight}
	if p.header.Layout == Alpha {
		layouts = []Layout{Alpha}
	} else if r.ID(0).Top() != 0 {
		layouts = []Layout{FirstLight, Classic}
	}
	var failure error
	var best Layout
	var bestFits bool
	for _, r.Layout = range layouts {
		if err := r.indexRecords(metadata, p.size); err != nil {
			failure = cmp.Or(failure, err)
			continue
		}
		asStated := int64(len(r.metadata)) == p.metadataSize
		meetsData := len(r.metadata) == len(metadata)
		if asStated && meetsData {
			r.TableSizesWrong = p.offsetsSize != offsetsSize
			return nil
		}
		if fits := asStated || meetsData; best == "" || fits && !bestFits {
			best = r.Layout
			bestFits = fits
		}
	}
	if best == "" {
		return failure
	}
	r.Layout = best
	err = r.indexRecords(metadata, p.size)
	r.TableSizesWrong = p.offsetsSize != offsetsSize || int64(len(r.metadata)) != p.metadataSize
	return err
}

// indexRecords finds each metadata record, and checks all that Entry will rely on.
func (r *Reader) indexRecords(metadata []byte, fileSize int64) error {
	recordSize := r.Layout.recordSize()
	placeSize := r.Layout.offsetEntrySize()
	base := r.tablesStart + int64(len(r.offsets))
	at := 0
	for i := range r.records {
		record := metadata[at:]
		if len(record) < recordSize {
			return fault.Damaged(base+int64(at), "the metadata table", "ends after %d of %d resources", i,
				len(r.records))
		}
		chunkSize := int(le.Uint32(record[4:]))
		if chunk := record[recordSize:]; chunkSize != 0 &&
			(chunkSize < 4 || chunkSize > len(chunk) || 4+9*int(le.Uint32(chunk)&countMask) != chunkSize) {
			return fault.Damaged(base+int64(at)+4, "the reference list", "of %s does not fit its stated size", r.ID(i))
		}
		place := r.offsets[i*placeSize:][:placeSize]
		offset := le.Uint64(place[8:])
		stored := uint64(le.Uint32(record[recordSize-12:]))
		if placeSize > 16 && le.Uint32(place[16:])&^scrambledBit != 0 {
			stored = uint64(le.Uint32(place[16:]) &^ scrambledBit)
		}
		if offset > uint64(fileSize) || offset+stored > uint64(fileSize) {
			return fault.Damaged(fileSize, "the file",
				"ends before the data of %s does, so it was probably cut short", r.ID(i))
		}
		r.records[i] = uint32(at)
		at += recordSize + chunkSize
	}
	r.metadata = metadata[:at]
	return nil
}
