package explorer

import (
	"context"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/wasm/internal/host"
)

// sortedRows is every row in a column's order, ties in load order. It is nil for load order itself.
func (s *Session) sortedRows(ctx context.Context, column string, from *mount.Partition) ([]uint32, error) {
	t := s.table
	if rows, done := t.sorted[column]; done {
		return rows, nil
	}
	sorter := sorter{ctx: ctx, progress: host.Stage(s.host, "Sorting"), total: int64(t.count)}
	number := func(key func(row int) uint64) {
		sorter.key = func(row, _ int) (uint64, bool) { return key(row), false }
	}
	switch {
	case column == "id" && t.id != nil:
		number(func(row int) uint64 { return uint64(t.id(row)) })
	case column == "size":
		number(func(row int) uint64 { return uint64(t.size(row)) })
	case column == "source":
		number(func(row int) uint64 { return uint64(t.source(row)) })
	case column == "state":
		number(func(row int) uint64 { return uint64(t.state(row, from)) })
	case column == "type":
		sorter.key = func(row, depth int) (uint64, bool) {
			kind := t.kind(row)
			return textKey(t.kinds.texts[kind], depth)
		}
	case column == "name":
		sorter.key = t.nameKey()
	default:
		return nil, nil
	}
	rows := make([]uint32, t.count)
	for i := range rows {
		rows[i] = uint32(i)
	}
	sorter.sort(rows, make([]uint64, t.count), 0)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if column != "state" {
		t.sorted[column] = rows
	}
	return rows, nil
}

// nameKey orders by folder, then by what follows the folder.
func (t *table) nameKey() func(row, depth int) (uint64, bool) {
	numbers := t.folderNumbers()
	ranks := t.folders.ranks()
	return func(row, depth int) (uint64, bool) {
		if depth == 0 {
			return uint64(ranks[numbers[row]]), true
		}
		name := t.folded(row)
		if numbers[row] != noFolder {
			if t.id != nil {
				name = strings.TrimLeft(name, "[")
			}
			name = name[len(t.folders.texts[numbers[row]]):]
		}
		return textKey(name, depth-1)
	}
}

// textKey is eight bytes of a text, and whether any are left. An empty text sorts last.
func textKey(text string, depth int) (key uint64, more bool) {
	if text == "" {
		return math.MaxUint64, false
	}
	var chunk [8]byte
	n := copy(chunk[:], text[min(len(text), 8*depth):])
	return binary.BigEndian.Uint64(chunk[:]), n == 8
}

// sorter is a multi-key quicksort. Paths share long beginnings, which a
// comparison sort would read again and again; this reads each eight bytes once.
type sorter struct {
	ctx         context.Context
	key         func(row, depth int) (key uint64, more bool)
	progress    func(done, total int64)
	done, total int64
}

func (s *sorter) sort(rows []uint32, keys []uint64, depth int) {
	deeper := false
	for i, row := range rows {
		key, more := s.key(int(row), depth)
		keys[i], deeper = key, deeper || more
	}
	s.partition(rows, keys, func(tied []uint32, keys []uint64) {
		if deeper && len(tied) > 1 {
			s.sort(tied, keys, depth+1)
			return
		}
		slices.Sort(tied)
		s.done += int64(len(tied))
	})
}

// partition orders rows by keys, and hands each run of equal keys to tie.
func (s *sorter) partition(rows []uint32, keys []uint64, tie func([]uint32, []uint64)) {
	for len(rows) > 0 {
		if len(rows) > cancelStride/4 {
			if s.progress(s.done, s.total); s.ctx.Err() != nil {
				return
			}
		}
		pivot := keys[len(keys)/2]
		if len(keys) > 32 {
			pivot = keys[rand.IntN(len(keys))]
		}
		low, high := 0, len(rows)
		for at := 0; at < high; {
			switch key := keys[at]; {
			case key < pivot:
				rows[at], rows[low], keys[at], keys[low] = rows[low], rows[at], keys[low], key
				low++
				at++
			case key > pivot:
				high--
				rows[at], rows[high], keys[at], keys[high] = rows[high], rows[at], keys[high], key
			default:
				at++
			}
		}
		s.partition(rows[:low], keys[:low], tie)
		tie(rows[low:high], keys[low:high])
		rows, keys = rows[high:], keys[high:]
	}
}
