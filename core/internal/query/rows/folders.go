package rows

import (
	"cmp"
	"context"
	"encoding/binary"
	"math/rand/v2"
	"strings"
	"unsafe"
)

// Rows with no known path are in the folder numbered noFolder. Its path is noFolderPath, which no real folder can have,
// and which sorts last.
const (
	noFolder     = 0
	noFolderPath = "\xff\x00"
)

// folders numbers the folders that rows lie in, so that sorting, grouping and filtering a million rows needs to look at
// each folder's path only once. There may be a million folders too, so each is stored as a span of a name, which gives
// the garbage collector no pointer to follow.
type folders struct {
	// name returns a name by its number. A folder's span is in the first name that it was met in.
	name  func(number int) string
	spans []folderSpan
	// ofRow has each row's folder.
	ofRow []int32
	// sorted is set once the folders have been renumbered in alphabetical order. It has each one's index in spans.
	sorted []uint32

	// slots is a hash table of folder numbers, with linear probing and 0 for an empty slot. It is dropped once every
	// row has its number.
	slots []int32
	seed  uint64
}

// folderSpan locates a folder's path inside a name.
type folderSpan struct {
	name, start, end int32
	hash             uint32
}

// begin makes room for the worst case, in which each of count names has a folder of its own.
func (f *folders) begin(count int, name func(number int) string) {
	f.name = name
	f.spans = make([]folderSpan, 1, count+1)
	f.slots = make([]int32, count+count/2+1)
	f.seed = rand.Uint64() | 1
}

func (f *folders) len() int { return len(f.spans) }

func (f *folders) path(folder int) string {
	if f.sorted != nil {
		folder = int(f.sorted[folder])
	}
	if folder == noFolder {
		return noFolderPath
	}
	p := f.spans[folder]
	return f.name(int(p.name))[p.start:p.end]
}

// hash goes eight bytes at a time, which in WebAssembly is several times quicker than a map's.
func (f *folders) hash(path string) uint32 {
	rest := unsafe.Slice(unsafe.StringData(path), len(path))
	var sum uint64
	for ; len(rest) >= 8; rest = rest[8:] {
		sum = (sum ^ sum>>32 ^ binary.LittleEndian.Uint64(rest)) * f.seed
	}
	for _, c := range rest {
		sum = (sum ^ sum>>32 ^ uint64(c)) * f.seed
	}
	return uint32(sum >> 32)
}

// within returns the number of a path's folder, and adds the folder if it is new. The path begins at start in the name
// with that number.
func (f *folders) within(name, start int, path string) int32 {
	path = path[:strings.LastIndexByte(path, '/')+1]
	hash := f.hash(path)
	for at := int(uint64(hash) * uint64(len(f.slots)) >> 32); ; at = (at + 1) % len(f.slots) {
		if f.slots[at] == 0 {
			f.slots[at] = int32(len(f.spans))
			f.spans = append(f.spans, folderSpan{int32(name), int32(start), int32(start + len(path)), hash})
			return f.slots[at]
		}
		if folder := f.slots[at]; f.spans[folder].hash == hash && f.path(int(folder)) == path {
			return folder
		}
	}
}

// of is the folder of a name that is a lower-case path.
func (f *folders) of(name int) int32 { return f.within(name, 0, f.name(name)) }

// ofResourceID is the folder of its innermost path.
func (f *folders) ofResourceID(name int) int32 {
	text := f.name(name)
	path := sourcePath(text)
	if len(path) == len(text) {
		return noFolder
	}
	return f.within(name, len(text)-len(strings.TrimLeft(text, "[")), path)
}

func (f *folders) ofEach(c columns, folderOf func(name int) int32) []int32 {
	f.begin(c.count(), c.lowerName)
	numbers := make([]int32, c.count())
	for row := range numbers {
		numbers[row] = folderOf(row)
	}
	return numbers
}

// Prepare looks up the name, type and folder of every row. The first search or sort does that itself if it has not been
// called.
func (t *Table) Prepare(ctx context.Context) error {
	if t.folders == nil {
		t.columns.kinds()
		f := new(folders)
		f.ofRow = t.columns.numberFolders(ctx, f)
		if err := ctx.Err(); err != nil {
			return err
		}
		f.slots = nil
		t.folders = f
	}
	if t.folders.sorted == nil {
		return t.folders.sort(ctx)
	}
	return nil
}

func (f *folders) sort(ctx context.Context) error {
	byPath := make([]uint32, f.len())
	for i := range byPath {
		byPath[i] = uint32(i)
	}
	var stopped error
	calls := 0
	keyFunc(func(folder, depth int) (uint64, bool) {
		calls++
		if calls%rowsPerCall == 0 {
			stopped = ctx.Err()
		}
		if stopped != nil {
			return 0, false
		}
		// Here the empty path, which is the top folder, comes first.
		return textKey(cmp.Or(f.path(folder), "\x00"), depth)
	}).sort(byPath, make([]uint64, len(byPath)), 0)
	if stopped != nil {
		return stopped
	}
	ranks := make([]int32, len(byPath))
	for rank, folder := range byPath {
		ranks[folder] = int32(rank)
	}
	for row, folder := range f.ofRow {
		f.ofRow[row] = ranks[folder]
	}
	f.sorted = byPath
	return nil
}
