package unpacked

import (
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
)

// packageMeta is a <package>.meta: a package's bytes up to the end of its offset table.
type packageMeta struct {
	header rpkg.Header
	order  []rrid.ID
}

func formatPackageMeta(r *rpkg.Reader) []byte {
	entries := make([]rpkg.Entry, r.Len())
	for i := range entries {
		entries[i] = r.Entry(i)
	}
	start := len(r.AppendTables(nil, nil))
	return r.AppendTables(nil, entries)[:start+len(entries)*offsetEntrySize(r.Layout)]
}

func offsetEntrySize(layout rpkg.Layout) int {
	if layout == rpkg.Alpha {
		return 16
	}
	return 20
}

// parsePackageMeta leaves the layout empty unless it is alpha, as nothing here tells the others apart.
func parsePackageMeta(data []byte) (packageMeta, error) {
	damaged := fault.New(fault.ErrDamaged,
		"Extract the package again, or delete this file. Without it, the output's name decides whether a patch "+
			"is made.",
		"its length does not fit the header, deletions and offset table that it should hold")
	h := rpkg.Header{Version: 1}
	switch alpha := (rpkg.Header{Version: 1, Layout: rpkg.Alpha}).AppendTables(nil, nil); {
	case strings.HasPrefix(string(data), "2KPR"):
		h.Version = 2
	case strings.HasPrefix(string(data), string(alpha[:20])):
		h.Layout = rpkg.Alpha
	}
	headerEnd := len(h.AppendTables(nil, nil))
	if len(data) < headerEnd {
		return packageMeta{}, damaged
	}
	h.Addon = h.Version == 2 && data[9] == 1
	entrySize := offsetEntrySize(h.Layout)
	tableStart := int64(len(data)) - int64(le.Uint32(data[headerEnd-12:]))*int64(entrySize)
	if listSize := tableStart - int64(headerEnd); listSize != 0 {
		if listSize < 4 || listSize != 4+8*int64(le.Uint32(data[headerEnd:])) {
			return packageMeta{}, damaged
		}
		h.Patch = true
		h.Deletions = idsOf(data[headerEnd+4:tableStart], 8)
	}
	return packageMeta{h, idsOf(data[tableStart:], entrySize)}, nil
}

func idsOf(table []byte, entrySize int) []rrid.ID {
	ids := make([]rrid.ID, len(table)/entrySize)
	for i := range ids {
		ids[i] = rrid.ID(le.Uint64(table[i*entrySize:]))
	}
	return ids
}
