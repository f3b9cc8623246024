package rows

import (
	"cmp"
	"context"
	"strings"
)

// noFolder is the number of the place where hints and unnamed rows lie.
const noFolder = 0

// folders numbers the folders that rows lie in, so that work on a million rows is done once for each folder.
type folders struct {
	paths   []string
	numbers map[string]int32
	// ranks has each folder's place in alphabetical order, and ofRow each row's folder.
	ranks, ofRow []int32
}

func newFolders() *folders {
	f := &folders{numbers: map[string]int32{}}
	// No path holds a NUL, and this sorts after all of them.
	f.number("\xff\x00")
	return f
}

func (f *folders) number(path string) int32 {
	n, met := f.numbers[path]
	if !met {
		n = int32(len(f.paths))
		f.numbers[path] = n
		f.paths = append(f.paths, path)
	}
	return n
}

// of is the folder of a lower-case path.
func (f *folders) of(path string) int32 { return f.number(path[:strings.LastIndexByte(path, '/')+1]) }

// ofResourceID is the folder of its innermost path.
func (f *folders) ofResourceID(name string) int32 {
	path := sourcePath(name)
	if len(path) == len(name) {
		return noFolder
	}
	return f.of(path)
}

func eachFolder(c columns, folderOf func(name string) int32) []int32 {
	numbers := make([]int32, c.count())
	for row := range numbers {
		numbers[row] = folderOf(c.folded(row))
	}
	return numbers
}

// Prepare joins the rows to their names and folders, which the first search or sort must otherwise wait for.
func (t *Table) Prepare(ctx context.Context) error {
	if t.folders != nil {
		return nil
	}
	f := newFolders()
	f.ofRow = t.columns.numberFolders(ctx, f)
	if err := ctx.Err(); err != nil {
		return err
	}
	byPath := make([]uint32, len(f.paths))
	for i := range byPath {
		byPath[i] = uint32(i)
	}
	keyFunc(func(folder, depth int) (uint64, bool) {
		// Here the empty path, which is the top folder, comes first.
		return textKey(cmp.Or(f.paths[folder], "\x00"), depth)
	}).sort(byPath, make([]uint64, len(byPath)), 0)
	f.ranks = make([]int32, len(byPath))
	for rank, folder := range byPath {
		f.ranks[folder] = int32(rank)
	}
	f.numbers = nil
	t.folders = f
	return nil
}
