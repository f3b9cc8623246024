package rpkg_test

import (
	"io"
	"testing"

	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
)

// sparse is a file of zeros but for a few pieces. It counts the bytes read.
type sparse struct {
	pieces map[int64][]byte
	read   int
}

func (s *sparse) ReadAt(p []byte, at int64) (int, error) {
	s.read += len(p)
	clear(p)
	for start, piece := range s.pieces {
		if start < at+int64(len(p)) && at < start+int64(len(piece)) {
			copy(p[max(0, start-at):], piece[max(0, at-start):])
		}
	}
	return len(p), nil
}

func TestHugeBaseIsReadByItsTablesAlone(t *testing.T) {
	const size, far = 36_000_000_000, 35_000_000_000
	// The low half of each ID, taken as a deletion count, fits inside the file.
	for _, first := range []rrid.ID{
		0x00ABCDEF_00000000, 0x00ABCDEF_00000002, 0x00ABCDEF_007FFFFF, 0x00ABCDEF_F0000000,
	} {
		for _, h := range []rpkg.Header{{Version: 1}, {Version: 2}, {Version: 2, PatchNumber: 3}} {
			entries := []rpkg.Entry{{ID: first, Size: 4_000_000_000}, {ID: 7, Offset: far, Size: 3}}
			entries[0].Offset = int64(len(h.AppendTables(nil, entries)))
			file := &sparse{pieces: map[int64][]byte{0: h.AppendTables(nil, entries), far: []byte("far")}}
			r := must(rpkg.NewReader(file, size))
			if data := must(content(r, 1)); r.Patch || r.ID(0) != first || string(data) != "far" {
				t.Errorf("%s in %v: read as %v with data %q", first, h, r.Header, data)
			}
			must(io.ReadFull(must(r.Open(r.Entry(0))), make([]byte, 100)))
			if file.read > 160<<10 {
				t.Errorf("%s in %v: %d bytes were read", first, h, file.read)
			}
		}
	}
}

func TestGapAfterTheTablesIsNeitherReadNorAMistake(t *testing.T) {
	for layout, id := range map[rpkg.Layout]rrid.ID{
		rpkg.Classic: 0x00A1A2A3A4A5A6A7, rpkg.FirstLight: 0x01A1A2A3A4A5A6A7,
	} {
		for _, gap := range []int64{4, 5_000_000_000} {
			h, entries := rpkg.Header{Version: 2, Layout: layout}, []rpkg.Entry{{ID: id, Size: 3}}
			entries[0].Offset = int64(len(h.AppendTables(nil, entries))) + gap
			file := &sparse{pieces: map[int64][]byte{0: h.AppendTables(nil, entries)}}
			r := must(rpkg.NewReader(file, entries[0].Offset+3))
			if r.Layout != layout || r.TableSizesWrong || file.read > 160<<10 {
				t.Errorf("%s with a gap of %d: %s, sizes wrong %v, %d bytes read", layout, gap, r.Layout,
					r.TableSizesWrong, file.read)
			}
		}
	}
}
