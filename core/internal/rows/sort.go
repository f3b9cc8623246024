package rows

import (
	"context"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/internal/game"
)

// sortedRows is every row in a column's order, ties in load order. It is nil for load order itself.
func (t *Table) sortedRows(ctx context.Context, column string, from *mount.Partition, progress game.Progress) ([]uint32, error) {
	c := t.columns
	if rows, done := t.sorted[column]; done {
		return rows, nil
	}
	sorter := sorter{ctx: ctx, progress: progress, total: int64(c.count())}
	number := func(key func(row int) uint64) {
		sorter.key = func(row, _ int) (uint64, bool) { return key(row), false }
	}
	switch {
	case column == "id" && hasIDs(c):
		number(func(row int) uint64 { return uint64(c.id(row)) })
	case column == "size":
		number(func(row int) uint64 { return uint64(c.size(row)) })
	case column == "source":
		number(func(row int) uint64 { return uint64(c.source(row)) })
	case column == "state":
		number(func(row int) uint64 { return uint64(c.state(row, from)) })
	case column == "type":
		sorter.key = func(row, depth int) (uint64, bool) { return textKey(c.kind(row), depth) }
	case column == "name":
		sorter.key = t.nameKey()
	default:
		return nil, nil
	}
	rows := make([]uint32, c.count())
	for i := range rows {
		rows[i] = uint32(i)
	}
	sorter.sort(rows, make([]uint64, c.count()), 0)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if column != "state" {
		t.sorted[column] = rows
	}
	return rows, nil
}

// nameKey orders by folder, then by what follows the folder.
func (t *Table) nameKey() func(row, depth int) (uint64, bool) {
	numbers := t.folderNumbers()
	ranks := t.folders.ranks()
	bracketed := hasIDs(t.columns)
	return func(row, depth int) (uint64, bool) {
		if depth == 0 {
			return uint64(ranks[numbers[row]]), true
		}
		name := t.columns.folded(row)
		if numbers[row] != noFolder {
			if bracketed {
				name = strings.TrimLeft(name, "[")
			}
			name = name[len(t.folders.paths[numbers[row]]):]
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
		keys[i] = key
		deeper = deeper || more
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
			if s.progress != nil {
				s.progress(s.done, s.total)
			}
			if s.ctx.Err() != nil {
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
				rows[at], rows[low] = rows[low], rows[at]
				keys[at], keys[low] = keys[low], key
				low++
				at++
			case key > pivot:
				high--
				rows[at], rows[high] = rows[high], rows[at]
				keys[at], keys[high] = keys[high], key
			default:
				at++
			}
		}
		s.partition(rows[:low], keys[:low], tie)
		tie(rows[low:high], keys[low:high])
		rows, keys = rows[high:], keys[high:]
	}
}
