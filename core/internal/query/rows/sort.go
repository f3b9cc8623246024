package rows

// This file sorts a million rows quickly enough to follow a click. One counting pass puts the rows into buckets that
// are in order. A bucket is sorted only when one of its rows is shown.

import (
	"encoding/binary"
	"maps"
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/packice/packice/core/glacier/mount"
)

// order is how a column sorts: by bucket, then by key, then in load order.
type order struct {
	// bucket is below buckets.
	buckets int
	bucket  func(row int) int
	// key is nil where the rows of a bucket are all equal.
	key keyFunc
}

// orderOf reports false for load order.
func (t *Table) orderOf(column string, from *mount.Partition) (order, bool) {
	c := t.columns
	switch {
	case column == "id" && hasIDs(c):
		return idOrder(c), true
	case column == "size":
		bucket := func(row int) int { return sizeBucket(uint64(c.size(row))) }
		return order{sizeBucket(math.MaxUint64) + 1, bucket,
			func(row, _ int) (uint64, bool) { return uint64(c.size(row)), false }}, true
	case column == "source":
		return order{buckets: len(t.sources), bucket: c.source}, true
	case column == "state":
		return order{buckets: int(mount.Deletes) + 1,
			bucket: func(row int) int { return int(c.state(row, from)) }}, true
	case column == "type":
		return typeOrder(c), true
	case column == "name":
		return t.nameOrder(), true
	}
	return order{}, false
}

// idOrder's buckets are an ID's top 16 bits. A game has only one or two top bytes, so the next eight bits do the work.
func idOrder(c columns) order {
	return order{
		1 << 16, func(row int) int { return int(c.id(row) >> 48) }, func(row, _ int) (uint64, bool) {
			return uint64(c.id(row)), false
		},
	}
}

// sizeBucket joins a number's bit length to its first seven bits, as a float would. The result sorts as the number
// does, and spreads small and large sizes alike over many buckets.
func sizeBucket(n uint64) int {
	const kept = 7
	dropped := max(0, bits.Len64(n)-kept)
	return dropped<<kept | int(n>>dropped)
}

func typeOrder(c columns) order {
	names, numberOf := c.kinds()
	// As everywhere, an empty text sorts last.
	sorted := append(slices.DeleteFunc(slices.Sorted(maps.Keys(names)),
		func(name string) bool { return name == "" }), "")
	ranks := make([]int, len(names))
	for name, number := range names {
		ranks[number] = slices.Index(sorted, name)
	}
	return order{buckets: len(sorted), bucket: func(row int) int { return ranks[numberOf[row]] }}
}

func numberKinds(c searchable) (numbers map[string]int, ofRow []int32) {
	numbers = map[string]int{}
	ofRow = make([]int32, c.count())
	for row := range ofRow {
		ofRow[row] = numberFor(numbers, c.kind(row))
	}
	return numbers, ofRow
}

func numberFor(numbers map[string]int, kind string) int32 {
	if _, met := numbers[kind]; !met {
		numbers[kind] = len(numbers)
	}
	return int32(numbers[kind])
}

// nameOrder is by folder, then by what follows the folder. Rows with no name come last, by the ID that they show.
func (t *Table) nameOrder() order {
	c, f := t.columns, t.folders
	bracketed := hasIDs(c)
	last := int32(f.len() - 1)
	unnamed := func(row int) bool { return f.ofRow[row] == last && bracketed && c.lowerName(row) == "" }
	byID := idOrder(c)
	key := func(row, depth int) (uint64, bool) {
		switch {
		case unnamed(row):
			return byID.key(row, depth)
		case depth == 0:
			return uint64(f.ofRow[row]), true
		}
		name := c.lowerName(row)
		if folder := f.path(int(f.ofRow[row])); folder != noFolderPath {
			if bracketed {
				name = strings.TrimLeft(name, "[")
			}
			name = name[len(folder):]
		}
		return textKey(name, depth-1)
	}
	// Neighbouring folders share a bucket, so that the buckets fit the processor's cache.
	shared := max(0, bits.Len(uint(f.len()))-12)
	named := f.len()>>shared + 1
	bucket := func(row int) int {
		if unnamed(row) {
			return named + byID.bucket(row)
		}
		return int(f.ofRow[row] >> shared)
	}
	return order{named + byID.buckets, bucket, key}
}

// textKey is eight bytes of a text, and whether any are left. An empty text sorts last.
func textKey(text string, depth int) (key uint64, more bool) {
	if text == "" {
		return math.MaxUint64, false
	}
	text = text[min(len(text), 8*depth):]
	if len(text) >= 8 {
		return binary.BigEndian.Uint64([]byte(text[:8])), true
	}
	var chunk [8]byte
	copy(chunk[:], text)
	return binary.BigEndian.Uint64(chunk[:]), false
}

// lazySorted holds rows in their buckets, and sorts each bucket on first use.
type lazySorted struct {
	rows []uint32
	key  keyFunc
	// ends has the end of each bucket in rows.
	ends   []uint32
	sorted []bool
}

// arrange is a counting sort of rows into buckets. rows is in load order, or nil for all the rows up to count.
func (o order) arrange(rows []uint32, count int) *lazySorted {
	b := &lazySorted{
		rows: make([]uint32, count), key: o.key, ends: make([]uint32, o.buckets+1), sorted: make([]bool, o.buckets),
	}
	buckets := make([]int32, count)
	for from := 0; from < count; from += rowsPerCall {
		b.count(o, rows, buckets[:min(from+rowsPerCall, count)], from)
	}
	for i := range o.buckets {
		b.ends[i+1] += b.ends[i]
	}
	for from := 0; from < count; from += rowsPerCall {
		b.place(rows, buckets[:min(from+rowsPerCall, count)], from)
	}
	b.ends = b.ends[:o.buckets]
	return b
}

func rowAt(rows []uint32, position int) int {
	if rows == nil {
		return position
	}
	return int(rows[position])
}

func (b *lazySorted) count(o order, rows []uint32, buckets []int32, from int) {
	for at := from; at < len(buckets); at++ {
		bucket := o.bucket(rowAt(rows, at))
		buckets[at] = int32(bucket)
		b.ends[bucket+1]++
	}
}

// place puts each row at the next free position of its bucket. b.ends starts with each bucket's start, and ends up with
// its end.
func (b *lazySorted) place(rows []uint32, buckets []int32, from int) {
	for at := from; at < len(buckets); at++ {
		next := &b.ends[buckets[at]]
		b.rows[*next] = uint32(rowAt(rows, at))
		*next++
	}
}

func (b *lazySorted) at(position int) int {
	bucket, _ := slices.BinarySearch(b.ends, uint32(position)+1)
	if b.key != nil && !b.sorted[bucket] {
		start := uint32(0)
		if bucket > 0 {
			start = b.ends[bucket-1]
		}
		rows := b.rows[start:b.ends[bucket]]
		b.key.sort(rows, make([]uint64, len(rows)), 0)
		b.sorted[bucket] = true
	}
	return int(b.rows[position])
}
